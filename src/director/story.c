/* The usual picture is one loop, or a run to the end, or 200 generations. It misses the point of these:
 *
 * - A synthesis of a gun or a puffer: its loop shows only what was built, so it runs from the ships' arrival.
 * - A machine that is filling up: it settles before it has shown its work, so it loops.
 * - What is slow, or very long: nothing shows in 200 generations, so it gets a tour. */
#include "director/parts.h"

#include "analysis/census.h"

/* A synthesis is looked for among so many cells, with parts of up to that period. */
enum { LARGEST_SYNTHESIS = 5000, LONGEST_PART_PERIOD = 30 };
/* What was built then runs for a few periods, and long enough for a glider to get clear of it. */
enum { SHOWN_PERIODS = 3, SHORTEST_SHOWING = 150, LONGEST_SHOWING = 600 };
enum { MOST_FAR_FRAMES = 300 };

static bool has_cells(struct universe *universe, const struct cells *cells) {
    struct cells present = {0};
    struct cells missing = {0};
    bool ok = universe_cells(universe, cells_bounds(cells), &present) &&
              cells_subtract(universe_task(universe), cells, &present, &missing);
    bool has_all = missing.count == 0;
    cells_free(&present);
    cells_free(&missing);
    return ok && has_all;
}

/* Whether the cells are ships, and a rest that would do nothing by itself. Ships that are about to meet are
 * told apart only by touch. */
static bool is_ships_and_parts(struct universe *universe, const struct cells *given, struct census *census) {
    struct task *task = universe_task(universe);
    const struct world *world = universe_world(universe);
    struct effort_meter meter = {.limit = METER_UNLIMITED};
    for (int64_t gap = CENSUS_SHIP_GAP; gap >= 1 && task_ok(task); gap--) {
        census_free(census);
        if (!census_take(task, world, given, 0, gap, LONGEST_PART_PERIOD, &meter, census))
            return false;
        struct cycle rest = {.cells = census->rest};
        if (census->ships.count && cycle_find(task, world, &rest, LONGEST_PART_PERIOD, &meter) &&
            rest.motion.period)
            return true;
    }
    return false;
}

/* Ships that are still there once the engine runs are its own. */
static bool is_synthesis(const struct director *director, struct cells *given, struct census *census) {
    struct universe *universe = director->universe;
    struct task *task = universe_task(universe);
    struct motion motion = director->fate.motion;
    int64_t laps = director->fate.grows_from / motion.period + 1;
    if (!is_ships_and_parts(universe, given, census) ||
        !cycles_at(task, universe_world(universe), &census->ships, 0, given))
        return false;
    cells_move(given, laps * motion.dx, laps * motion.dy);
    return cells_normalize(task, given) && universe_seek(universe, laps * motion.period) &&
           !has_cells(universe, given);
}

static bool tell_synthesis(const struct director *director, struct direction *direction) {
    struct universe *universe = director->universe;
    struct cells given = {0};
    struct census census = {0};
    if (universe_seek(universe, 0) && universe_population(universe) <= LARGEST_SYNTHESIS &&
        universe_cells(universe, RECT_EVERYTHING, &given) && is_synthesis(director, &given, &census)) {

        int64_t showing =
            clamp64(SHOWN_PERIODS * director->fate.motion.period, SHORTEST_SHOWING, LONGEST_SHOWING);
        direction->story_length = director->fate.grows_from + showing;
    }
    if (direction->story_length) {
        direction->view.framing = FRAMING_ALL;
        direction->revised = true;
    }
    census_free(&census);
    cells_free(&given);
    return task_ok(universe_task(universe));
}

/* A machine that is filling up still has all that was given, after whole periods, and more besides. */
static bool tell_filling(const struct director *director, struct direction *direction) {
    struct universe *universe = director->universe;
    const struct fate *fate = &director->fate;
    int64_t period = fate->motion.period;
    if (period <= LONGEST_ASH_PERIOD || fate->escapees.count || motion_moves(fate->motion))
        return true;
    struct cells given = {0};
    int64_t filled = direction->start + ceil_div(fate->settles_at - direction->start, period) * period;
    if (universe_seek(universe, direction->start) && universe_cells(universe, RECT_EVERYTHING, &given) &&
        universe_seek(universe, filled) && has_cells(universe, &given))
        direction->length.kind = LENGTH_LOOP;
    cells_free(&given);
    return task_ok(universe_task(universe));
}

static bool is_slow(const struct fate *fate) {
    if (fate->starts_slowly)
        return fate_is_zoomed_out(fate) || fate_is_growing(fate);
    /* A sawtooth may open briskly, but its population stays small while its parts draw apart. */
    if (fate->spreads && fate->growth == GROWTH_BOUNDED)
        return true;
    /* A far-flung seed is a few specks, however quickly those grow. */
    return fate_is_zoomed_out(fate) && fate_is_growing(fate);
}

bool director_choose_story(struct director *director, struct direction *direction) {
    const struct fate *fate = &director->fate;
    const struct grid *grid = &universe_world(director->universe)->grid;
    if (direction->view.framing == FRAMING_TOUR && !direction->keyframes.count)
        return tour_plan(director, direction);

    if (!direction_is_automatic(direction) || !grid_is_infinite(grid))
        return true;
    if (fate->kind == KIND_UNKNOWN) {
        if (is_slow(fate) && direction_allows_tour(direction))
            return tour_plan(director, direction);
        return true;
    }
    /* Such a gun is large, and its loop long. */
    if (fate->found_far && kind_grows(fate->kind) && !direction->max_frames_firm) {
        direction->max_frames = min64(direction->max_frames, MOST_FAR_FRAMES);
        direction->revised = true;
        return true;
    }
    if (kind_grows(fate->kind) && direction->start == 0)
        return tell_synthesis(director, direction);
    if (fate->kind == KIND_SETTLES)
        return tell_filling(director, direction);
    return true;
}
