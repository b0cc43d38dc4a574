/* Chooses the view, and how it moves.
 *
 * The camera first takes the pattern's own motion, if it has one. A survey then runs through the generations
 * and gathers the bounds of what should be seen, each carried back by that motion to the first frame. What
 * should be seen depends on the fate:
 *
 *   a gun, a puffer, looping ash   the core that repeats, and a stretch of its output, over one period
 *   what sends ships off           all but those ships, which would shrink the rest to a speck
 *   anything else                  every cell of every frame
 */
#include "director/parts.h"

#include "analysis/census.h"

/* Taking ships out of a frame lists all its cells, so a long run is sampled. A period is sampled more finely,
 * as it costs only the window. */
enum { MOST_FRAME_SAMPLES = 256, MOST_PERIOD_SAMPLES = 1024 };
enum { FRAMES_PER_REPORT = 16 };

/* The room around an engine, in cells, grows with the pattern's size between two limits. At the least it
 * holds a whole ship or piece of debris, clear of the engine. At the most it leaves the engine the larger
 * part. */
enum {
    LEAST_ROOM = 14,
    MOST_GUN_ROOM = 60,
    MOST_PUFFER_ROOM = 30,
    GUN_ROOM_DIVISOR = 3,
    PUFFER_ROOM_DIVISOR = 2
};

/* The wake that is shown behind a puffer is two periods' travel, so that it is seen to repeat, within limits
 * in cells. A large puffer gets a part of its size besides. */
enum {
    WAKE_PERIODS = 2,
    SHORTEST_WAKE = 40,
    LONGEST_WAKE = 90,
    WAKE_SIZE_DIVISOR = 3,
    MOST_WAKE_BY_SIZE = 200
};

/* A given pattern wider than this is no engine with its escorts, but one that has been running already. */
enum { LARGEST_FLEET = 2000 };

/* In these generations a glider goes 150 cells, well past the most room that a gun gets. */
enum { GUN_WARM_UP = 600 };

/* Bounds gathered over many generations, as a camera with this motion sees them. */
struct survey {
    struct universe *universe;
    const struct plan *plan;
    struct motion motion; /* in the view's coordinates */
    bool ignores_marks;
    struct rect now; /* of the present generation */
    struct rect all; /* of those before, at the first frame */
};

/* Marks that the pattern was given with are part of it, unless the camera leaves them behind. */
static bool counts_marks(const struct survey *survey) {
    return !survey->ignores_marks ||
           (universe_generation(survey->universe) == 0 && !motion_moves(survey->motion));
}

static void add_span(void *context, const struct span *span) {
    struct survey *survey = context;
    if (!universe_world(survey->universe)->rule->marks[span->state] || counts_marks(survey))
        survey->now = rect_union(survey->now, lattice_footprint(survey->plan->lattice, *span));
}

static void close_sample(struct survey *survey) {
    struct motion motion = survey->motion;
    int64_t age = universe_generation(survey->universe) - survey->plan->first;
    survey->all = rect_union(survey->all, motion_carry(motion, survey->now, -age));
    /* Between whole cells, the camera is somewhere between that rounding and the other. */
    if (motion_moves(motion)) {
        int64_t dx = multiply_divide(motion.dx, age, motion.period);
        int64_t dy = multiply_divide(motion.dy, age, motion.period);
        survey->all = rect_union(survey->all, rect_move(survey->now, -dx, -dy));
    }
    survey->now = (struct rect){0};
}

static bool survey_frames(struct survey *survey) {
    const struct plan *plan = survey->plan;
    for (int64_t frame = 0; frame < plan->frames; frame++) {
        if (!universe_seek(survey->universe, plan_generation(plan, frame)))
            return false;
        if (counts_marks(survey))
            survey->now = lattice_bounds(plan->lattice, survey->universe);
        else
            universe_visit(survey->universe, RECT_EVERYTHING, add_span, survey);
        close_sample(survey);
        if (frame % FRAMES_PER_REPORT == 0)
            task_progress(universe_task(survey->universe), "framing", (double)frame / (double)plan->frames);
    }
    return true;
}

/* Like survey_frames(), but without the ships that fly off for good. */
static bool survey_action(struct survey *survey, const struct cycles *escapees) {
    const struct plan *plan = survey->plan;
    struct universe *universe = survey->universe;
    struct task *task = universe_task(universe);
    struct cells cells = {0};
    struct cells ships = {0};
    struct cells rest = {0};
    int64_t samples = min64(plan->frames, MOST_FRAME_SAMPLES);
    for (int64_t i = 0; i < samples; i++) {
        int64_t frame = i * (plan->frames - 1) / max64(samples - 1, 1);
        int64_t generation = plan_generation(plan, frame);
        rest.count = 0;
        if (!universe_seek(universe, generation) || !universe_cells(universe, RECT_EVERYTHING, &cells) ||
            !cycles_at(task, universe_world(universe), escapees, generation, &ships) ||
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

/* Even what the study did not understand may have sent ships off by the last frame. */
static bool survey_unknown(struct survey *survey) {
    struct cycles escapees = {0};
    bool ok = universe_seek(survey->universe, plan_last_generation(survey->plan)) &&
              census_find_escapees(survey->universe, &escapees);
    if (ok)
        ok = escapees.count ? survey_action(survey, &escapees) : survey_frames(survey);
    cycles_free(&escapees);
    return ok;
}

static struct rect puffer_window(const struct fate *fate, int64_t size) {
    struct motion motion = fate->motion;
    struct rect engine = fate->core;
    /* The core leaves out the escorts. The pattern as given has them, unless it was only the engine's seed.
     */
    struct rect given =
        motion_carry(motion, fate->first_bounds, fate->core_generation - fate->first_generation);
    if (size < LARGEST_FLEET && rect_meets(given, engine))
        engine = rect_union(engine, given);
    int64_t stride = motion_stride(motion);
    int64_t wake = clamp64(WAKE_PERIODS * stride, SHORTEST_WAKE, LONGEST_WAKE);
    wake += min64(size / WAKE_SIZE_DIVISOR, MOST_WAKE_BY_SIZE);
    struct rect behind = rect_move(engine, -motion.dx * wake / stride, -motion.dy * wake / stride);
    int64_t room = clamp64(size / PUFFER_ROOM_DIVISOR, LEAST_ROOM, MOST_PUFFER_ROOM);
    return rect_grow(rect_union(engine, behind), room);
}

/* The engine of a gun or puffer, with enough of what it puts out to show what that is. */
static struct rect engine_window(const struct fate *fate) {
    int64_t size = max64(rect_width(fate->first_bounds), rect_height(fate->first_bounds));
    if (fate->kind == KIND_GUN)
        return rect_grow(fate->core, clamp64(size / GUN_ROOM_DIVISOR, LEAST_ROOM, MOST_GUN_ROOM));
    if (fate->kind == KIND_PUFFER)
        return puffer_window(fate, size);
    return fate->core;
}

/* The generations until the output has reached the window's edge: for a puffer, twice the time to cross it.
 */
static int64_t warm_up(const struct fate *fate, struct rect window) {
    if (fate->kind == KIND_SETTLES)
        return 0;
    if (!motion_moves(fate->motion))
        return GUN_WARM_UP;
    int64_t across = max64(rect_width(window), rect_height(window));
    return 2 * across * fate->motion.period / motion_stride(fate->motion);
}

/* One period of the part that repeats. */
static bool survey_engine(struct survey *survey, const struct fate *fate) {
    struct rect window = engine_window(fate);
    struct motion motion = fate->motion;
    int64_t first = max64(fate->core_generation + warm_up(fate, window), survey->plan->first);
    int64_t step = ceil_div(motion.period, MOST_PERIOD_SAMPLES);
    for (int64_t generation = first; generation < first + motion.period; generation += step) {
        if (!universe_seek(survey->universe, generation))
            return false;
        struct rect carried = motion_carry(motion, window, generation - fate->core_generation);
        universe_visit(survey->universe, carried, add_span, survey);
        close_sample(survey);
    }
    return true;
}

/* The edges are divided first, since their sum could overflow. */
static int64_t middle_over(int64_t low, int64_t high, int64_t divisor) {
    return low / (2 * divisor) + high / (2 * divisor);
}

/* Following what has no known speed: straight from where it starts to where it ends. */
static bool find_drift(struct universe *universe, const struct plan *plan, struct motion *motion) {
    int64_t last = plan_last_generation(plan);
    if (!universe_seek(universe, plan->first))
        return false;
    struct rect from = universe_bounds(universe);
    if (!universe_seek(universe, last))
        return false;
    struct rect to = universe_bounds(universe);
    if (rect_empty(from) || rect_empty(to) || last == plan->first)
        return true;
    /* It goes down by pairs of rows, which suits every lattice. */
    int64_t row_pairs = middle_over(to.top, to.bottom, 2) - middle_over(from.top, from.bottom, 2);
    *motion = (struct motion){.period = last - plan->first,
                              .dx = middle_over(to.left, to.right, 1) - middle_over(from.left, from.right, 1),
                              .dy = 2 * row_pairs};
    return true;
}

/* The same velocity in a view's coordinates, over as many periods as make it whole there. */
static struct motion motion_in_view(const struct lattice *lattice, struct motion motion) {
    int64_t rows = lattice_row_period(lattice);
    int64_t laps = rows / greatest_common_divisor(rows, motion.dy);
    return (struct motion){.period = motion.period * laps,
                           .dx = lattice_column(lattice, motion.dx * laps, motion.dy * laps),
                           .dy = motion.dy * laps};
}

/* A still of a gun or a puffer holds all its cells, while they can be drawn whole. Any picture that is no
 * loop does so if the engine's window is empty at first, since the engine is yet to be built. */
static bool shows_all_of_engine(const struct fate *fate, const struct survey *survey) {
    const struct plan *plan = survey->plan;
    if (!universe_seek(survey->universe, plan->first))
        return false;
    struct rect bounds = framing_fit(universe_bounds(survey->universe), 0);
    if (plan->frames == 1 && stage_usual_reduction(rect_width(bounds), rect_height(bounds)) == 1)
        return true;
    struct rect window = motion_carry(fate->motion, engine_window(fate), plan->first - fate->core_generation);
    return !timing_has_cells(survey->universe, window);
}

static bool survey_view(const struct fate *fate, enum framing framing, bool loops, struct survey *survey) {
    if (framing == FRAMING_ALL || (kind_grows(fate->kind) && !loops && shows_all_of_engine(fate, survey)))
        return survey_frames(survey);
    survey->ignores_marks = fate->ignores_marks;
    bool looping_ash = fate->kind == KIND_SETTLES && loops && !rect_empty(fate->core);
    bool has_engine = kind_grows(fate->kind) || looping_ash;
    bool drifts = framing == FRAMING_FOLLOW && !loops && fate->kind != KIND_OSCILLATOR;
    struct motion motion = {0};
    if (has_engine || fate->kind == KIND_SPACESHIP)
        motion = fate->motion;
    else if (drifts && !find_drift(survey->universe, survey->plan, &motion))
        return false;
    survey->motion = motion_in_view(survey->plan->lattice, motion);
    if (has_engine)
        return survey_engine(survey, fate);
    if (framing == FRAMING_AUTO && fate->escapees.count)
        return survey_action(survey, &fate->escapees);
    if (framing == FRAMING_AUTO && fate->kind == KIND_UNKNOWN)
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
static struct rect span_the_tube(struct rect view, const struct grid *grid) {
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

static bool fit_view(const struct director *director, const struct direction *direction, bool loops,
                     struct plan *plan) {
    const struct grid *grid = &universe_world(director->universe)->grid;
    bool by_default = direction->view.framing == FRAMING_DEFAULT;
    enum framing framing = by_default ? FRAMING_AUTO : direction->view.framing;
    /* A strip's view stands still, so that movement shows. */
    bool would_move = framing == FRAMING_FOLLOW || motion_moves(director->fate.motion);
    if (grid_is_bounded(grid) || (plan->moments && would_move))
        framing = FRAMING_ALL;
    plan->fitted = true;
    struct survey survey = {.universe = director->universe, .plan = plan};
    if (!survey_view(&director->fate, framing, loops, &survey))
        return false;
    task_use(universe_task(director->universe), KEY_MARGIN);
    struct rect view = framing_fit(survey.all, direction->margin);
    view = widen(view, direction->least_view);
    if (by_default)
        view = span_the_tube(view, grid);
    plan->view = lattice_clip(plan->lattice, view, grid_rect(grid));
    plan->motion = survey.motion;
    return true;
}

bool framing_choose(const struct director *director, const struct direction *direction, bool loops,
                    struct plan *plan) {
    const struct grid *grid = &universe_world(director->universe)->grid;
    task_use(universe_task(director->universe), KEY_VIEW);
    plan->motion = (struct motion){0};
    if (direction->view.framing == FRAMING_RECT) {
        if (motion_moves(direction->track))
            plan->motion = motion_in_view(plan->lattice, direction->track);
        plan->view =
            motion_carry(plan->motion, lattice_view_of(plan->lattice, direction->view.rect), plan->first);
        return true;
    }
    if (direction->view.framing != FRAMING_DEFAULT || !grid_is_bounded(grid))
        return fit_view(director, direction, loops, plan);
    plan->view = lattice_view_of(plan->lattice, grid_rect(grid));
    return true;
}
