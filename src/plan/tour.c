/* A tour stays a while on whole cells where the most happens, pulls back to the whole pattern while time
 * speeds up, and stays there.
 *
 * The busiest place is found from far to near. The cells of a region are counted in blocks at two
 * generations, and the window of blocks whose counts differ the most becomes the next region. So a huge
 * pattern costs its blocks, and not its cells. A signal on a wire changes no count, so in a rule of many
 * states the cells that changed are counted, where there are few enough to list. */
#include "plan/tour.h"
#include "plan/framing.h"

#include "base/memory.h"

#include <math.h>

/* The close view has 32 by 24 blocks of 4 cells, which is 5 pixels a cell on the usual canvas. */
enum { MOST_BLOCKS = 256, WINDOW_COLUMNS = 32, WINDOW_ROWS = 24, CLOSEST_LEVEL = 2 };
/* The generations between the two counts. After six, blinkers and pulsars look as they did, so only what
 * really moves counts. Six more pass before the first count, so that lettering made of loose cells has died.
 */
enum { COMPARED_GAP = 6 };
/* Listing this many cells twice takes about a second. */
enum { MOST_LISTED_CELLS = 4000000 };
/* The most and the fewest frames of a tour. The camera starts to pull back after 27% of them, and has
 * finished after 83%. */
enum { TOUR_FRAMES = 150, FEWEST_FRAMES = 30, PULL_BEGINS = 27, PULL_ENDS = 83 };
/* A tour aims at a file of 4 MB. A frame costs about one byte for every two cells, but never more than a
 * frame of pure noise does. */
enum { BYTES_AIMED_AT = 4000000, NOISY_FRAME_BYTES = 60000, CELLS_PER_BYTE = 2 };
/* A tour's length in generations is the pattern's width times 32 if it grows, and times 4 if it is a machine.
 * The other three numbers limit that length. */
enum {
    GROWING_TIME = 32,
    MACHINE_TIME = 4,
    SHORTEST_TOUR = 4096,
    LONGEST_MACHINE_TOUR = 1 << 15,
    LONGEST_TOUR = 1 << 20
};
/* Beyond this, or twice what it began with, the pattern has shown its growth, and more would be slow. */
enum { GROWN_POPULATION = 100000 };
/* The shortest tour of a pattern whose generations are costly to compute. */
enum { COSTLY_TOUR = 512 };
enum { TOUR_KEYFRAMES = 4 };
enum { SHOWN_SHOTS = 8 };
/* The work allowed for trying how far a circuit can be run, about half a second. Drawing the frames takes
 * several times as long. */
#define CIRCUIT_WORK 2e8
/* A pattern of 100,000 to 10 million cells, with over 1,000 empty cells for each, is mostly long streams of
 * ships. HashLife is slow on those. Larger patterns are made of identical metapixels, on which it is fast. */
enum { FEWEST_STREAMING = 100000, MOST_STREAMING = 10000000, STREAMING_ROOM = 1000 };
/* The last view has a border of a fortieth of the pattern's size. */
enum { BORDER_PARTS = 40 };
/* A frame of a sparse pattern costs this share of a dense one's, which it reaches at the density of a young
 * soup. */
#define SPARSE_SHARE 0.1
#define FULL_DENSITY 0.3

struct block_sums {
    double *sums; /* of the blocks, after a row and a column of zeros */
    int64_t columns, rows;
    double sign;
};

static double *sum_at(const struct block_sums *sums, int64_t column, int64_t row) {
    return &sums->sums[row * (sums->columns + 1) + column];
}

static void add_block(void *context, int64_t column, int64_t row, double count) {
    const struct block_sums *sums = context;
    *sum_at(sums, column + 1, row + 1) += sums->sign * count;
}

/* Of a rect of blocks, once the sums are running ones. */
static double sum_within(const struct block_sums *sums, struct rect blocks) {
    return *sum_at(sums, blocks.right, blocks.bottom) - *sum_at(sums, blocks.left, blocks.bottom) -
           *sum_at(sums, blocks.right, blocks.top) + *sum_at(sums, blocks.left, blocks.top);
}

/* Returns the window's first column and row. Of equals, the first in reading order wins. */
static struct size find_busiest_window(const struct block_sums *sums) {
    for (int64_t row = 1; row <= sums->rows; row++)
        for (int64_t column = 1; column <= sums->columns; column++)
            *sum_at(sums, column, row) = fabs(*sum_at(sums, column, row)) + *sum_at(sums, column - 1, row) +
                                         *sum_at(sums, column, row - 1) - *sum_at(sums, column - 1, row - 1);
    int64_t width = min64(WINDOW_COLUMNS, sums->columns);
    int64_t height = min64(WINDOW_ROWS, sums->rows);
    struct size best = {(sums->columns - width) / 2, (sums->rows - height) / 2};
    double most = 0;
    for (int64_t top = 0; top + height <= sums->rows; top++) {
        for (int64_t left = 0; left + width <= sums->columns; left++) {
            struct rect window = {left, top, left + width, top + height};
            struct rect middle = {window.left + width / 4, window.top + height / 4, window.right - width / 4,
                                  window.bottom - height / 4};
            double whole = sum_within(sums, window);
            /* The middle counts twice, which centres the action. */
            double inner = sum_within(sums, middle);
            if (whole + inner > most) {
                most = whole + inner;
                best = (struct size){left, top};
            }
        }
    }
    return best;
}

static int level_for(struct rect region) {
    int level = CLOSEST_LEVEL;
    while (max64(rect_width(region), rect_height(region)) >> level > MOST_BLOCKS)
        level++;
    return level;
}

static bool has_differences(const struct block_sums *sums) {
    for (int64_t row = 1; row <= sums->rows; row++)
        for (int64_t column = 1; column <= sums->columns; column++)
            if (*sum_at(sums, column, row) != 0)
                return true;
    return false;
}

/* `changed` holds the cells that changed, or is NULL. */
static void count_changes(struct source *source, struct source *changed, int64_t start, struct rect blocks,
                          int level, struct block_sums *sums) {
    sums->sign = 1;
    if (changed) {
        source_density(changed, blocks, level, add_block, sums);
        return;
    }
    for (int count = 0; count < 2 && source_seek(source, start + (int64_t)(count + 1) * COMPARED_GAP);
         count++) {
        sums->sign = count ? 1 : -1;
        source_density(source, blocks, level, add_block, sums);
    }
}

static bool narrow_to_busiest(struct source *source, struct source *changed, int64_t start, int level,
                              struct rect *region) {
    struct task *task = source_task(source);
    struct rect blocks = source_align(source, *region, level);
    struct block_sums sums = {.columns = (int64_t)(((int128)blocks.right - blocks.left) >> level),
                              .rows = (int64_t)(((int128)blocks.bottom - blocks.top) >> level)};
    sums.sums = memory_alloc(task, (size_t)((sums.columns + 1) * (sums.rows + 1)), sizeof(double));
    if (!sums.sums)
        return false;
    count_changes(source, changed, start, blocks, level, &sums);
    /* A machine that waits for its signal is shown where it has the most cells. */
    if (task_ok(task) && !has_differences(&sums))
        source_density(source, blocks, level, add_block, &sums);
    if (task_ok(task)) {
        struct size corner = find_busiest_window(&sums);
        int64_t side = (int64_t)1 << level;
        struct rect window = {0, 0, min64(WINDOW_COLUMNS, sums.columns) * side,
                              min64(WINDOW_ROWS, sums.rows) * side};
        *region = rect_move(window, blocks.left + corner.width * side, blocks.top + corner.height * side);
    }
    memory_free(sums.sums);
    return task_ok(task);
}

/* A universe of the cells whose state is new at the second count. NULL where those are not listed. */
static struct source *list_changes(struct source *source, int64_t start) {
    struct task *task = source_task(source);
    const struct world *world = source_world(source);
    if (world->rule->states == 2 || source_population(source) > MOST_LISTED_CELLS)
        return NULL;
    struct cells counts[2] = {{0}};
    struct cells fresh = {0};
    bool ok = true;
    for (int count = 0; ok && count < 2; count++)
        ok = source_seek(source, start + (int64_t)(count + 1) * COMPARED_GAP) &&
             source_cells(source, RECT_EVERYTHING, &counts[count]);
    ok = ok && cells_subtract(task, &counts[1], &counts[0], &fresh) && cells_normalize(task, &fresh);
    struct source *changed = ok ? simulation_create(universe_create(task, world, &fresh, 0)) : NULL;
    cells_free(&counts[0]);
    cells_free(&counts[1]);
    cells_free(&fresh);
    return changed;
}

static bool find_busiest(struct source *source, int64_t start, struct rect *region) {
    struct source *changed = list_changes(source, start);
    int level = level_for(*region);
    while (narrow_to_busiest(source, changed, start, level, region) && level > CLOSEST_LEVEL)
        level = level_for(*region);
    source_destroy(changed);
    return task_ok(source_task(source));
}

static bool is_streaming(struct source *source) {
    double population = (double)source_population(source);
    return source_world(source)->rule->states == 2 && population > FEWEST_STREAMING &&
           population < MOST_STREAMING && rect_area(source_bounds(source)) > STREAMING_ROOM * population;
}

static int64_t wanted_length(const struct findings *findings, const struct frame_request *request,
                             int64_t size) {
    const struct classification *classification = &findings->classification;
    const struct world *world = source_world(findings->source);
    if (request->length.kind == LENGTH_COUNT)
        return request->length.count - 1;
    if (kind_ends(classification->kind) && classification->motion.period <= SHORTEST_TOUR &&
        classification->settles_at - request->start > TOUR_FRAMES)
        return classification->settles_at - request->start;
    /* A ship has no more to show later, and would shrink to a speck on its way. */
    if (classification->kind == KIND_SPACESHIP)
        return TOUR_FRAMES;
    /* Nor has a giant gun, once it has fired a few times. */
    if (findings->reported.kind == KIND_GUN && !classification_is_growing(classification))
        return clamp64(SHOWN_SHOTS * findings->reported.motion.period, TOUR_FRAMES, LONGEST_MACHINE_TOUR);
    if (classification->scattered)
        return TOUR_FRAMES;
    /* The more cells, the fewer generations, down to one a frame. */
    if (is_streaming(findings->source))
        return max64((int64_t)COSTLY_TOUR * FEWEST_STREAMING / (int64_t)source_population(findings->source),
                     TOUR_FRAMES);
    if (!world->rule->hashable || !grid_is_infinite(&world->grid))
        return clamp64(classification->searched, COSTLY_TOUR, SHORTEST_TOUR);
    if (classification_is_growing(classification))
        return clamp64(GROWING_TIME * min64(size, LONGEST_TOUR), SHORTEST_TOUR, LONGEST_TOUR);
    return clamp64(MACHINE_TIME * min64(size, LONGEST_TOUR), SHORTEST_TOUR, LONGEST_MACHINE_TOUR);
}

/* Doubles the length toward what is wanted, for as long as the pattern has not grown large. */
static int64_t limit_length_by_growth(struct source *source, int64_t start, int64_t wanted, uint128 given) {
    uint128 most = given > GROWN_POPULATION / 2 ? 2 * given : GROWN_POPULATION;
    int64_t length = min64(COSTLY_TOUR, wanted);
    while (length < wanted && source_seek(source, start + length) && source_population(source) < most)
        length = min64(2 * length, wanted);
    return length;
}

/* Some circuits of many states never repeat, and are slow to jump over. Doubles the length likewise, for as
 * long as a bounded HashLife keeps up. */
static int64_t limit_length_by_work(struct source *source, int64_t start, int64_t wanted) {
    struct task *task = source_task(source);
    struct cells cells = {0};
    struct universe *bounded_hashlife = NULL;
    if (source_seek(source, start) && source_population(source) <= MOST_LISTED_CELLS &&
        source_cells(source, RECT_EVERYTHING, &cells))
        bounded_hashlife =
            universe_create_bounded_hashlife(task, source_world(source), &cells, start, CIRCUIT_WORK);
    cells_free(&cells);
    int64_t length = min64(bounded_hashlife ? SHORTEST_TOUR : COSTLY_TOUR, wanted);
    while (bounded_hashlife && length < wanted &&
           universe_seek(bounded_hashlife, start + min64(2 * length, wanted)))
        length = min64(2 * length, wanted);
    universe_destroy_bounded_hashlife(task, bounded_hashlife);
    return length;
}

static int64_t choose_frame_count(const struct frame_request *request, uint128 population,
                                  struct rect whole) {
    double density = (double)population / fmax(rect_area(whole), 1);
    double bytes = fmin((double)population / CELLS_PER_BYTE, NOISY_FRAME_BYTES) *
                   fmin(1, SPARSE_SHARE + density / FULL_DENSITY);
    int64_t frames = (int64_t)fmin(BYTES_AIMED_AT / fmax(bytes, 1), TOUR_FRAMES);
    return min64(max64(frames, FEWEST_FRAMES), max64(request->max_frames, TOUR_KEYFRAMES + 2));
}

static struct view view_of(struct rect rect) {
    return (struct view){.framing = FRAMING_RECT, .rect = rect};
}

bool tour_choose(const struct findings *findings, const struct frame_request *request, struct arena *arena,
                 struct keyframes *keyframes) {
    struct source *source = findings->source;
    struct task *task = source_task(source);
    int64_t start = request->start;
    if (!source_seek(source, start))
        return false;
    struct rect given = framing_fit(source_bounds(source), 0);
    uint128 population = source_population(source);
    int64_t size = max64(rect_width(given), rect_height(given));
    int64_t length = min64(wanted_length(findings, request, size), NUMBER_LIMIT - start);
    struct rect close = rect_grow(given, WINDOW_ROWS << CLOSEST_LEVEL >> 1);
    if (!find_busiest(source, start, &close))
        return false;
    bool grows =
        classification_is_growing(&findings->classification) || kind_ends(findings->classification.kind);
    if (request->length.kind != LENGTH_COUNT && classification_is_growing(&findings->classification))
        length = limit_length_by_growth(source, start, length, population);
    bool is_circuit = source_world(source)->rule->states > 2;
    if (request->length.kind != LENGTH_COUNT && is_circuit && !grows && length > SHORTEST_TOUR)
        length = limit_length_by_work(source, start, length);
    if (grows && !source_seek(source, start + length))
        return false;
    struct rect whole = classification_is_growing(&findings->classification)
                            ? rect_union(given, source_bounds(source))
                            : given;
    if (findings->classification.kind == KIND_SPACESHIP)
        whole = rect_union(whole, motion_carry(findings->classification.motion, given, length));
    if (kind_ends(findings->classification.kind))
        whole = rect_union(whole, findings->classification.core);
    int64_t frames = choose_frame_count(request, grows ? source_population(source) : population, whole);
    if (findings->classification.scattered)
        frames = min64(frames, 2 * (int64_t)FEWEST_FRAMES);
    whole = rect_grow(whole, request->margin + max64(rect_width(whole), rect_height(whole)) / BORDER_PARTS);
    int64_t begins = max64(frames * PULL_BEGINS / 100, 1);
    int64_t close_generations = min64(begins, length);
    struct keyframe *tour = arena_alloc(task, arena, TOUR_KEYFRAMES, sizeof *tour);
    if (!tour)
        return false;
    tour[0] = (struct keyframe){0, start, view_of(rect_grow(close, request->margin))};
    tour[1] = (struct keyframe){begins, start + close_generations, tour[0].view};
    tour[2] = (struct keyframe){frames * PULL_ENDS / 100, start + max64(length / 2, close_generations),
                                view_of(whole)};
    tour[3] = (struct keyframe){frames - 1, start + length, view_of(whole)};
    *keyframes = (struct keyframes){tour, TOUR_KEYFRAMES};
    return true;
}
