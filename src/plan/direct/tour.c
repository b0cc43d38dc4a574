/* A tour begins on whole cells where the pattern does its work, pulls back to the whole while time speeds up,
 * and stays there. Where the whole of a machine is only specks or a line, it stays close for most of the
 * time, if there is something to see.
 *
 * Its length is found by trial. A copy of the pattern jumps ahead by doublings, within a fixed amount of
 * work, and is looked at from afar:
 *
 *   what grows    runs to the doubling at which it fills the picture best
 *   a machine     runs until the whole has been seen to change, and eight times as long
 */
#include "plan/direct/tour.h"

#include <math.h>

#include "base/memory.h"
#include "plan/direct/close_view.h"
#include "plan/direct/density.h"
#include "plan/direct/file_size.h"
#include "plan/direct/framing.h"

/* The usual frames of a tour. A scattered giant, whose every generation is slow, gets three seconds' worth.
 */
enum { TOUR_FRAMES = 210, SCATTERED_TOUR_FRAMES = 90 };

/* In generations. The shortest shows a glider's way across the close view several times. The longest takes a
 * metacell through 30 steps. */
enum { SHORTEST_TOUR = 2048, LONGEST_TOUR = 1 << 20 };
/* Beyond this, or twice what it began with, the pattern has shown its growth, and more would be slow. */
enum { GROWN_POPULATION = 100000 };
/* The work of the trial, about half a second. Drawing the frames goes on from what it has learnt. */
#define TRIAL_WORK 3e8
/* A machine that is seen to build something gets more, so that it may finish. */
#define BUILDING_WORK (5 * TRIAL_WORK)
/* More cells take too long to copy. Such a pattern is made of identical metacells, on which HashLife is fast.
 */
enum { MOST_COPIED_CELLS = 10000000 };
/* Such a pattern gets so many generations, which take a metacell through about four steps. */
enum { TOUR_OF_METACELLS = 1 << 17 };
/* From afar, a pattern is so many blocks a side. */
enum { FAR_BLOCKS = 64 };
/* Its change is seen once this share of its cells is elsewhere. */
#define SEEN_CHANGE 0.125
/* It then runs so many times as long, so that the change is seen to go on. */
enum { TIMES_THE_FIRST_CHANGE = 8 };
/* It is sparse if less than this share of a square of blocks has any cells. */
#define SPARSE_SHARE 0.125
/* A machine builds something once the cells near it have grown by one such part, which is more than its
 * sparks. */
enum { BUILDING_DIVISOR = 8 };
/* The view between the close one and the whole holds this part of the tour's time. */
enum { EARLY_DIVISOR = 8 };

struct trial {
    struct source *copy;
    struct rect given, close; /* the pattern's bounds at the start, and the close view */
    int64_t start;
};

static struct block_comparison look_from_afar(struct source *source, struct block_grid grid,
                                              const double *before) {
    double *now = block_grid_count(source, grid);
    struct block_comparison comparison =
        now ? block_grid_compare(grid, before ? before : now, now) : (struct block_comparison){0};
    memory_free(now);
    return comparison;
}

/* The part of a square around the rect in which the source's present cells are seen from afar. */
static double filled_share(struct source *source, struct rect whole) {
    struct block_grid grid = block_grid_over(source, whole, FAR_BLOCKS, 0);
    double side = (double)max64(grid.columns, grid.rows);
    return (double)look_from_afar(source, grid, NULL).lit / (side * side);
}

/* A later doubling must be clearly better, since a line that only gets longer shows nothing new. */
static int64_t length_of_growth(struct trial trial) {
    uint128 population = source_population(trial.copy);
    uint128 most = population > GROWN_POPULATION / 2 ? 2 * population : GROWN_POPULATION;
    int64_t best = 0;
    double best_share = 0;
    for (int64_t length = 1; length <= LONGEST_TOUR && source_seek(trial.copy, trial.start + length);
         length *= 2) {
        double share = filled_share(trial.copy, rect_union(trial.given, source_bounds(trial.copy)));
        if (length <= SHORTEST_TOUR || share > best_share + best_share / 2) {
            best = length;
            best_share = share;
        }
        if (source_population(trial.copy) > most)
            break;
    }
    return best;
}

static int64_t population_within(struct source *source, struct rect rect) {
    struct cells cells = {0};
    int64_t population = source_cells(source, rect, &cells) ? cells_population(&cells) : 0;
    cells_free(&cells);
    return population;
}

static int64_t length_of_work(struct trial trial) {
    struct rect given = trial.given;
    int64_t cells_nearby = population_within(trial.copy, trial.close);
    struct block_grid grid = block_grid_over(trial.copy, given, FAR_BLOCKS, 0);
    double population = (double)source_population(trial.copy);
    double *first = block_grid_count(trial.copy, grid);
    int64_t reached = 0;
    int64_t wanted = 0;
    for (int64_t length = 1;
         first && length <= (wanted ? wanted : LONGEST_TOUR) && source_seek(trial.copy, trial.start + length);
         length *= 2) {
        reached = length;
        bool builds = length > SHORTEST_TOUR && population_within(trial.copy, trial.close) >
                                                    cells_nearby + cells_nearby / BUILDING_DIVISOR;
        if (builds)
            simulation_extend_trial(trial.copy, BUILDING_WORK);
        if (!wanted && look_from_afar(trial.copy, grid, first).moved >= SEEN_CHANGE * population)
            wanted = clamp64(TIMES_THE_FIRST_CHANGE * length, SHORTEST_TOUR, LONGEST_TOUR);
    }
    memory_free(first);
    /* Where the whole never changes, a glider has the time to cross it. */
    int64_t crossing =
        GLIDER_GENERATIONS_PER_CELL * min64(max64(rect_width(given), rect_height(given)), LONGEST_TOUR);
    return wanted ? reached : min64(reached, max64(crossing, SHORTEST_TOUR));
}

/* Takes a source at the tour's start. A failure stays in the task. */
static int64_t length_by_trial(struct source *source, struct rect close, bool grows) {
    struct trial trial = {
        .given = framing_fit(source_bounds(source), 0), .close = close, .start = source_generation(source)};
    trial.copy = simulation_begin_trial(source, TRIAL_WORK);
    int64_t length = 0;
    if (trial.copy)
        length = grows ? length_of_growth(trial) : length_of_work(trial);
    simulation_end_trial(source, trial.copy);
    return max64(length, TOUR_FRAMES);
}

static int64_t choose_length(const struct findings *findings, const struct frame_request *request,
                             struct rect close) {
    const struct classification *classification = &findings->classification;
    struct source *source = findings->source;
    const struct world *world = source_world(source);
    if (request->length.kind == LENGTH_COUNT)
        return request->length.count - 1;
    if (kind_ends(classification->kind) && classification->settles_at - request->start > TOUR_FRAMES)
        return classification->settles_at - request->start;
    if (classification->scattered)
        return SCATTERED_TOUR_FRAMES;
    /* A ship has no more to show later, and would shrink to a speck on its way. */
    if (classification->kind == KIND_SPACESHIP || request->start > NUMBER_LIMIT - LONGEST_TOUR)
        return TOUR_FRAMES;
    if (!world->rule->hashable || !grid_is_infinite(&world->grid))
        return clamp64(classification->searched, TOUR_FRAMES, SHORTEST_TOUR);
    if (source_population(source) > MOST_COPIED_CELLS)
        return TOUR_OF_METACELLS;
    return length_by_trial(source, close, classification_is_growing(classification));
}

/* All that the pattern covers in so many generations. Leaves the source at their end if it grows. */
static bool find_whole(const struct findings *findings, int64_t start, int64_t length, struct rect *whole) {
    const struct classification *classification = &findings->classification;
    if (!source_seek(findings->source, start))
        return false;
    *whole = framing_fit(source_bounds(findings->source), 0);
    if (classification->kind == KIND_SPACESHIP)
        *whole = rect_union(*whole, motion_carry(classification->motion, *whole, length));
    if (kind_ends(classification->kind))
        *whole = rect_union(*whole, classification->core);
    if (!classification_is_growing(classification))
        return true;
    if (!source_seek(findings->source, start + length))
        return false;
    *whole = rect_union(*whole, source_bounds(findings->source));
    return true;
}

/* The early view holds what has grown in the first eighth of the time. */
enum tour_view { VIEW_CLOSEST, VIEW_CLOSE, VIEW_EARLY, VIEW_WHOLE, TOUR_VIEWS };

/* A keyframe, in hundredths of the tour's frames and of its generations. */
struct stop {
    int64_t frames, generations;
    enum tour_view view;
};

static const struct stop OF_GROWTH[] = {{0, 0, VIEW_CLOSE},
                                        {25, 0, VIEW_CLOSE},
                                        {55, 6, VIEW_EARLY},
                                        {80, 50, VIEW_WHOLE},
                                        {100, 100, VIEW_WHOLE}};
static const struct stop MOSTLY_WHOLE[] = {
    {0, 0, VIEW_CLOSE}, {20, 0, VIEW_CLOSE}, {60, 10, VIEW_WHOLE}, {100, 100, VIEW_WHOLE}};
static const struct stop MOSTLY_CLOSE[] = {{0, 0, VIEW_CLOSEST},  {15, 0, VIEW_CLOSEST},
                                           {25, 4, VIEW_CLOSEST}, {65, 80, VIEW_CLOSE},
                                           {90, 95, VIEW_WHOLE},  {100, 100, VIEW_WHOLE}};

struct tour {
    int64_t start, length, frames;
    struct rect views[TOUR_VIEWS];
    const struct stop *stops; /* up to the one at the last frame */
};

/* max_frames leaves a frame for each stop at least. */
static int64_t choose_frame_count(const struct findings *findings, const struct frame_request *request,
                                  struct rect whole) {
    int64_t frames = min64(findings->classification.scattered ? SCATTERED_TOUR_FRAMES : TOUR_FRAMES,
                           file_size_most_tour_frames(findings->source, whole));
    return min64(frames, max64(request->max_frames, (int64_t)COUNT_OF(MOSTLY_CLOSE)));
}

static bool make_keyframes(struct task *task, const struct tour *tour, int64_t margin, struct arena *arena,
                           struct keyframes *keyframes) {
    struct keyframe *items = arena_alloc(task, arena, COUNT_OF(MOSTLY_CLOSE), sizeof *items);
    size_t count = 0;
    for (const struct stop *stop = tour->stops;
         items && (!count || items[count - 1].frame < tour->frames - 1); stop++) {
        int64_t frame = (tour->frames - 1) * stop->frames / 100;
        /* Time passes by a generation a frame at least, for as long as the tour has any. */
        int64_t passed =
            max64(multiply_divide(tour->length, stop->generations, 100), min64(frame, tour->length));
        if (count && frame == items[count - 1].frame)
            continue;
        items[count++] =
            (struct keyframe){frame,
                              tour->start + passed,
                              {.framing = FRAMING_RECT, .rect = rect_grow(tour->views[stop->view], margin)}};
    }
    *keyframes = (struct keyframes){items, count};
    return items != NULL;
}

static struct rect with_border(struct rect whole) {
    enum { BORDER_PARTS = 40 };
    return rect_grow(whole, max64(rect_width(whole), rect_height(whole)) / BORDER_PARTS);
}

/* Ships that only pass through the close view leave nothing to watch there. It is looked at after an eighth,
 * a quarter and a half of the time, since another ship may be passing at one of them. */
static bool close_view_empties(struct source *source, const struct tour *tour) {
    for (int64_t divisor = EARLY_DIVISOR; divisor >= 2; divisor /= 2)
        if (source_seek(source, tour->start + tour->length / divisor) &&
            population_within(source, tour->views[VIEW_CLOSE]) == 0)
            return true;
    return false;
}

/* A failure stays in the task. */
static const struct stop *choose_stops(const struct findings *findings, const struct tour *tour,
                                       struct rect whole) {
    const struct classification *classification = &findings->classification;
    if (classification_is_growing(classification) || classification->kind == KIND_SPACESHIP)
        return OF_GROWTH;
    bool is_sparse = filled_share(findings->source, whole) < SPARSE_SHARE;
    if (is_sparse && !close_view_empties(findings->source, tour))
        return MOSTLY_CLOSE;
    return MOSTLY_WHOLE;
}

bool tour_choose(const struct findings *findings, const struct frame_request *request, struct arena *arena,
                 struct keyframes *keyframes) {
    struct source *source = findings->source;
    struct tour tour = {.start = request->start};
    struct rect close;
    if (!close_view_find(source, tour.start, &close) || !source_seek(source, tour.start))
        return false;
    tour.length = min64(choose_length(findings, request, close), NUMBER_LIMIT - tour.start);
    struct rect early;
    struct rect whole;
    if (!find_whole(findings, tour.start, tour.length / EARLY_DIVISOR, &early) ||
        !find_whole(findings, tour.start, tour.length, &whole))
        return false;
    tour.views[VIEW_CLOSEST] = rect_middle_half(close);
    tour.views[VIEW_CLOSE] = close;
    tour.views[VIEW_EARLY] = with_border(early);
    tour.views[VIEW_WHOLE] = with_border(whole);
    tour.frames = choose_frame_count(findings, request, whole);
    tour.stops = choose_stops(findings, &tour, whole);
    return task_ok(source_task(source)) &&
           make_keyframes(source_task(source), &tour, request->margin, arena, keyframes);
}
