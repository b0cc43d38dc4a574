/* Chooses the view, and how it moves.
 *
 * The camera first takes the pattern's own motion, if it has one. A survey then runs through the generations
 * and gathers the bounds of what should be seen, each carried back by that motion to the first frame. What
 * should be seen depends on the classification:
 *
 *   a gun, a puffer, looping ash   the core that repeats, and a stretch of its output, over one period
 *   what sends ships off           all but those ships, which would shrink the rest to a speck
 *   anything else                  every cell of every frame
 */
#include "plan/direct/framing.h"
#include "plan/direct/fitting.h"

/* Taking ships out of a frame lists all its cells, so a long run is sampled. So is a long period. */
enum { MOST_SAMPLES = 512 };

/* The room around an engine, in cells, is a part of the pattern's size. At the least it holds a whole ship,
 * and at the most it leaves the engine the larger part. */
enum { ROOM_DIVISOR = 3, LEAST_ROOM = 14, MOST_ROOM = 60 };

/* The wake that is shown behind a puffer is two periods' travel, so that it is seen to repeat, within these
 * limits in cells. */
enum { SHORTEST_WAKE = 45, LONGEST_WAKE = 100 };

/* Bounds gathered over many generations, as a camera with this motion sees them. */
struct bounds_survey {
    struct source *source;
    const struct sequence *sequence;
    struct motion motion; /* in the view's coordinates */
    bool ignores_marks;
    bool holds_all_cells;
    struct rect now; /* of the present generation */
    struct rect all; /* of those before, at the first frame */
};

/* Marks that the pattern was given with are part of it, unless the camera leaves them behind. */
static bool counts_marks(const struct bounds_survey *survey) {
    return !survey->ignores_marks ||
           (source_generation(survey->source) == 0 && !motion_moves(survey->motion));
}

static void add_span(void *context, const struct span *span) {
    struct bounds_survey *survey = context;
    if (!source_world(survey->source)->rule->marks[span->state] || counts_marks(survey))
        survey->now = rect_union(survey->now, lattice_footprint(survey->sequence->lattice, *span));
}

static void close_sample(struct bounds_survey *survey) {
    struct motion motion = survey->motion;
    int64_t age = source_generation(survey->source) - survey->sequence->first;
    survey->all = rect_union(survey->all, motion_carry(motion, survey->now, -age));
    /* Between whole cells, the camera is somewhere between that rounding and the other. */
    if (motion_moves(motion)) {
        int64_t dx = multiply_divide(motion.dx, age, motion.period);
        int64_t dy = multiply_divide(motion.dy, age, motion.period);
        survey->all = rect_union(survey->all, rect_move(survey->now, -dx, -dy));
    }
    survey->now = (struct rect){0};
}

static bool survey_frames(struct bounds_survey *survey) {
    survey->holds_all_cells = true;
    const struct sequence *sequence = survey->sequence;
    for (int64_t frame = 0; frame < sequence->frames; frame++) {
        if (!source_seek(survey->source, sequence_generation(sequence, frame)))
            return false;
        if (counts_marks(survey))
            survey->now = lattice_bounds(sequence->lattice, survey->source);
        else
            source_visit(survey->source, RECT_EVERYTHING, add_span, survey);
        close_sample(survey);
        task_progress(source_task(survey->source), "framing", (double)frame / (double)sequence->frames);
    }
    return true;
}

/* Like survey_frames(), but without the ships that fly off for good. */
static bool survey_action(struct bounds_survey *survey, const struct cycles *escaping_ships) {
    const struct sequence *sequence = survey->sequence;
    struct source *source = survey->source;
    struct task *task = source_task(source);
    struct cells cells = {0};
    struct cells ships = {0};
    struct cells rest = {0};
    int64_t samples = min64(sequence->frames, MOST_SAMPLES);
    for (int64_t i = 0; i < samples; i++) {
        int64_t frame = i * (sequence->frames - 1) / max64(samples - 1, 1);
        int64_t generation = sequence_generation(sequence, frame);
        rest.count = 0;
        if (!source_seek(source, generation) || !source_cells(source, RECT_EVERYTHING, &cells) ||
            !cycles_at(task, source_world(source), escaping_ships, generation, &ships) ||
            !cells_select(task, &cells, &ships, false, &rest))
            break;
        /* A pattern that is given as ships, or begins as nothing else, is about those ships. */
        bool about_ships = generation == 0 || (frame == 0 && rest.count == 0);
        const struct cells *seen = about_ships ? &cells : &rest;
        for (size_t j = 0; j < seen->count; j++)
            add_span(survey, &seen->items[j]);
        close_sample(survey);
    }
    cells_free(&cells);
    cells_free(&ships);
    cells_free(&rest);
    return task_ok(task);
}

/* Even what the classifier did not understand may have sent ships off by the last frame. */
static bool survey_unknown(struct bounds_survey *survey) {
    if (!survey_frames(survey))
        return false;
    /* A pattern that is given as ships is about those ships. */
    if (sequence_last_generation(survey->sequence) == 0)
        return true;
    struct cycles escaping_ships = {0};
    bool ok = findings_escaping_ships(survey->source, &escaping_ships);
    if (ok && escaping_ships.count) {
        survey->all = (struct rect){0};
        survey->holds_all_cells = false;
        ok = survey_action(survey, &escaping_ships);
    }
    cycles_free(&escaping_ships);
    return ok;
}

static struct rect engine_with_wake(const struct classification *classification, int64_t size) {
    struct motion motion = classification->motion;
    struct rect engine = classification->core;
    /* The core leaves out the escorts. The pattern as given has them, unless it was only the engine's seed.
     */
    struct rect given = motion_carry(motion, classification->first_bounds,
                                     classification->core_generation - classification->first_generation);
    if (size < LARGEST_ENGINE && rect_meets(given, engine))
        engine = rect_union(engine, given);
    int64_t stride = motion_stride(motion);
    int64_t wake = clamp64(2 * stride, SHORTEST_WAKE, LONGEST_WAKE);
    struct rect behind = rect_move(engine, -motion.dx * wake / stride, -motion.dy * wake / stride);
    return rect_union(engine, behind);
}

/* The engine of a gun or puffer, with enough of what it puts out to show what that is. */
static struct rect engine_window(const struct classification *classification) {
    int64_t size = max64(rect_width(classification->first_bounds), rect_height(classification->first_bounds));
    int64_t room = clamp64(size / ROOM_DIVISOR, LEAST_ROOM, MOST_ROOM);
    if (classification->kind == KIND_GUN)
        return rect_grow(classification->core, room);
    if (classification->kind == KIND_PUFFER)
        return rect_grow(engine_with_wake(classification, size), room);
    return classification->core;
}

/* The generations until the output has reached the window's edge: for a puffer, twice the time to cross it.
 */
static int64_t time_to_fill_window(const struct classification *classification, struct rect window) {
    if (classification->kind == KIND_SETTLES)
        return 0;
    if (!motion_moves(classification->motion))
        return SLOW_SHIP_GENERATIONS_PER_CELL * (int64_t)MOST_ROOM;
    int64_t across = max64(rect_width(window), rect_height(window));
    return 2 * across * classification->motion.period / motion_stride(classification->motion);
}

/* One period of the part that repeats. */
static bool survey_engine(struct bounds_survey *survey, const struct classification *classification) {
    struct rect window = engine_window(classification);
    struct motion motion = classification->motion;
    int64_t first = max64(classification->core_generation + time_to_fill_window(classification, window),
                          survey->sequence->first);
    int64_t step = ceil_div(motion.period, MOST_SAMPLES);
    for (int64_t generation = first; generation < first + motion.period; generation += step) {
        if (!source_seek(survey->source, generation))
            return false;
        struct rect carried = motion_carry(motion, window, generation - classification->core_generation);
        source_visit(survey->source, carried, add_span, survey);
        close_sample(survey);
    }
    return true;
}

/* The edges are divided first, since their sum could overflow. */
static int64_t middle_over(int64_t low, int64_t high, int64_t divisor) {
    return low / (2 * divisor) + high / (2 * divisor);
}

/* Following what has no known speed: straight from where it starts to where it ends. */
static bool find_drift(struct source *source, const struct sequence *sequence, struct motion *motion) {
    int64_t last = sequence_last_generation(sequence);
    if (!source_seek(source, sequence->first))
        return false;
    struct rect from = source_bounds(source);
    if (!source_seek(source, last))
        return false;
    struct rect to = source_bounds(source);
    if (rect_empty(from) || rect_empty(to) || last == sequence->first)
        return true;
    /* It goes down by pairs of rows, which suits every lattice. */
    int64_t row_pairs = middle_over(to.top, to.bottom, 2) - middle_over(from.top, from.bottom, 2);
    *motion = (struct motion){.period = last - sequence->first,
                              .dx = middle_over(to.left, to.right, 1) - middle_over(from.left, from.right, 1),
                              .dy = 2 * row_pairs};
    return true;
}

struct motion framing_motion_in_view(const struct lattice *lattice, struct motion motion) {
    int64_t rows = lattice_row_period(lattice);
    int64_t laps = rows / greatest_common_divisor(rows, motion.dy);
    return (struct motion){.period = motion.period * laps,
                           .dx = lattice_column(lattice, motion.dx * laps, motion.dy * laps),
                           .dy = motion.dy * laps};
}

/* A still of a gun or a puffer holds all its cells, while they can be drawn whole. Any picture that is no
 * loop does so if the engine's window is empty at first, since the engine is yet to be built. */
static bool shows_all_of_engine(const struct classification *classification,
                                const struct bounds_survey *survey) {
    const struct sequence *sequence = survey->sequence;
    if (!source_seek(survey->source, sequence->first))
        return false;
    struct rect bounds = framing_fit(source_bounds(survey->source), 0);
    if (sequence->frames == 1 && viewport_usual_reduction(rect_width(bounds), rect_height(bounds)) == 1)
        return true;
    struct rect window = motion_carry(classification->motion, engine_window(classification),
                                      sequence->first - classification->core_generation);
    return !source_has_cells(survey->source, window);
}

static bool survey_view(const struct classification *classification, enum framing framing, bool loops,
                        struct bounds_survey *survey) {
    if (framing == FRAMING_ALL ||
        (kind_grows(classification->kind) && !loops && shows_all_of_engine(classification, survey)))
        return survey_frames(survey);
    survey->ignores_marks = classification->ignores_marks;
    bool looping_ash = classification->kind == KIND_SETTLES && loops && !rect_empty(classification->core);
    bool has_engine = kind_grows(classification->kind) || looping_ash;
    bool drifts = framing == FRAMING_FOLLOW && !loops && classification->kind != KIND_OSCILLATOR;
    struct motion motion = {0};
    if (has_engine || classification->kind == KIND_SPACESHIP)
        motion = classification->motion;
    else if (drifts && !find_drift(survey->source, survey->sequence, &motion))
        return false;
    survey->motion = framing_motion_in_view(survey->sequence->lattice, motion);
    if (has_engine)
        return survey_engine(survey, classification);
    if (framing == FRAMING_AUTO && classification->escaping_ships.count)
        return survey_action(survey, &classification->escaping_ships);
    if (framing == FRAMING_AUTO && classification->kind == KIND_UNKNOWN)
        return survey_unknown(survey);
    return survey_frames(survey);
}

/* About its middle. */
static struct rect widen(struct rect view, struct size least) {
    int64_t across = max64(least.width - rect_width(view), 0);
    int64_t down = max64(least.height - rect_height(view), 0);
    return (struct rect){view.left - across / 2, view.top - down / 2, view.right + across - across / 2,
                         view.bottom + down - down / 2};
}

/* By default, a tube is seen from wall to wall. */
static struct rect widen_to_walls(struct rect view, const struct grid *grid) {
    struct rect whole = grid_rect(grid);
    if (grid->width) {
        view.left = whole.left;
        view.right = whole.right;
    }
    if (grid->height) {
        view.top = whole.top;
        view.bottom = whole.bottom;
    }
    return view;
}

static bool fit_view(const struct findings *findings, const struct frame_request *request,
                     struct sequence *sequence) {
    const struct grid *grid = &source_world(findings->source)->grid;
    enum framing framing = request->view.framing;
    /* A strip's view stands still, so that movement shows. */
    bool would_move = framing == FRAMING_FOLLOW || motion_moves(findings->classification.motion) ||
                      classification_has_settled(&findings->classification, sequence->first);
    if (grid_is_bounded(grid) || (sequence->is_strip && would_move))
        framing = FRAMING_ALL;
    sequence->fitted = true;
    struct bounds_survey survey = {.source = findings->source, .sequence = sequence};
    if (!survey_view(&findings->classification, framing, sequence->loops, &survey))
        return false;
    struct rect view = framing_fit(survey.all, request->margin);
    view = widen(view, request->least_view);
    if (request->view.framing == FRAMING_AUTO && !grid_is_bounded(grid))
        view = widen_to_walls(view, grid);
    sequence->view = lattice_clip(sequence->lattice, view, grid_rect(grid));
    sequence->motion = survey.motion;
    sequence->holds_all_cells = survey.holds_all_cells;
    return true;
}

/* The request's rect is where the subject lies at the start. */
static void frame_subject(const struct findings *findings, const struct frame_request *request,
                          struct sequence *sequence) {
    const struct grid *grid = &source_world(findings->source)->grid;
    if (motion_moves(request->track) && !grid_is_bounded(grid))
        sequence->motion = framing_motion_in_view(sequence->lattice, request->track);
    struct rect view = framing_fit(lattice_view_of(sequence->lattice, request->view.rect), request->margin);
    view =
        motion_carry(sequence->motion, widen(view, request->least_view), sequence->first - findings->start);
    struct rect on_grid = lattice_clip(sequence->lattice, view, grid_rect(grid));
    /* A region may lie wholly beyond the grid, as a given rectangle may. */
    sequence->view = rect_empty(on_grid) ? view : on_grid;
    sequence->fitted = true;
}

bool framing_choose(const struct findings *findings, const struct frame_request *request,
                    struct sequence *sequence) {
    const struct grid *grid = &source_world(findings->source)->grid;
    sequence->motion = (struct motion){0};
    if (request->view.framing == FRAMING_RECT) {
        if (motion_moves(request->track))
            sequence->motion = framing_motion_in_view(sequence->lattice, request->track);
        sequence->view = motion_carry(
            sequence->motion, lattice_view_of(sequence->lattice, request->view.rect), sequence->first);
        return true;
    }
    if (request->view.framing == FRAMING_OF) {
        frame_subject(findings, request, sequence);
        return true;
    }
    /* Only a bounded grid is left with the default, which is all of it. */
    if (request->view.framing != FRAMING_DEFAULT)
        return fit_view(findings, request, sequence);
    sequence->view = lattice_view_of(sequence->lattice, grid_rect(grid));
    return true;
}
