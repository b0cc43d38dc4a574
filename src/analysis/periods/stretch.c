/* Finds the motion of a wickstretcher whose other end is a machine too, standing or travelling.
 *
 * Each end is at an edge of the pattern, and has the motion that brings the cells around the outermost one
 * back. One end is taken as the engine, and outflow.c is asked to prove that the others only recede from it.
 */
#include "analysis/clusters/ships.h"
#include "analysis/periods/engine_guesses.h"
#include "analysis/periods/outflow.h"
#include "analysis/periods/proofs.h"

enum { EDGES = 4, LONGEST_MULTIPLE = 4 };
/* An engine lies within so many cells of its outermost one. */
enum { ENGINE_REACH = 48 };

struct cell_place {
    int64_t x, y;
};

struct ends {
    struct cell_place places[EDGES];
    struct motion motions[EDGES];
};

/* Of equals, the first in reading order counts. */
static void find_outermost(const struct cells *cells, struct cell_place places[EDGES]) {
    struct rect bounds = cells_bounds(cells);
    for (size_t i = cells->count; i-- > 0;) {
        struct rect span = span_rect(cells->items[i]);
        if (span.top == bounds.top)
            places[0] = (struct cell_place){span.left, span.top};
        if (span.bottom == bounds.bottom)
            places[1] = (struct cell_place){span.left, span.top};
        if (span.left == bounds.left)
            places[2] = (struct cell_place){span.left, span.top};
        if (span.right == bounds.right)
            places[3] = (struct cell_place){span.right - 1, span.top};
    }
}

static struct rect reach_of(struct cell_place place) {
    return rect_grow((struct rect){place.x, place.y, place.x + 1, place.y + 1}, ENGINE_REACH);
}

/* Whether the cells around the place are back after the motion. `copy` is marked at the classifier's present.
 */
static bool returns(struct classifier *classifier, struct universe *copy, struct cell_place place,
                    struct motion motion) {
    int64_t now = universe_generation(classifier->universe);
    struct rect window = reach_of(place);
    struct cells before = {0};
    struct cells after = {0};
    bool ok = universe_cells(classifier->universe, window, &before) &&
              universe_seek(copy, now + motion.period) &&
              universe_cells(copy, rect_move(window, motion.dx, motion.dy), &after);
    cells_move(&after, -motion.dx, -motion.dy);
    bool same = ok && cells_normalize(universe_task(copy), &after) && cells_equal(&before, &after);
    cells_free(&before);
    cells_free(&after);
    return same;
}

/* Whether the cells around the place are back in place, or after one of the guesses. */
static bool find_end(struct classifier *classifier, struct universe *copy, struct cell_place place,
                     const struct engine_guesses *guesses, struct motion *motion) {
    if (returns(classifier, copy, place, *motion))
        return true;
    for (size_t i = 0; i < guesses->count; i++) {
        *motion = guesses->motions[i];
        if (returns(classifier, copy, place, *motion))
            return true;
    }
    return false;
}

/* False unless every edge repeats after the period. */
static bool find_ends(struct classifier *classifier, struct universe *copy, int64_t period,
                      struct ends *ends) {
    if (!universe_seek(copy, universe_generation(classifier->universe) + period))
        return false;
    struct engine_guesses guesses =
        engine_guess(universe_world(copy), cells_bounds(&classifier->cells), universe_bounds(copy), period);
    find_outermost(&classifier->cells, ends->places);
    for (int edge = 0; edge < EDGES; edge++) {
        ends->motions[edge] = (struct motion){.period = period};
        if (!find_end(classifier, copy, ends->places[edge], &guesses, &ends->motions[edge]))
            return false;
    }
    return true;
}

/* The front of a gun's stream moves like an engine, but is only ships. */
static bool is_only_ships(struct classifier *classifier, struct cell_place place, int64_t period) {
    static const int GAPS[] = {USUAL_GAP, WIDE_GAP};
    struct universe *universe = classifier->universe;
    bool only_ships = false;
    for (size_t i = 0; i < COUNT_OF(GAPS) && !only_ships; i++) {
        struct sorting sorting = {0};
        ships_pick_out_of_output(universe_task(universe), universe_world(universe), &classifier->cells,
                                 universe_generation(universe), GAPS[i], period, &classifier->meter,
                                 &sorting);
        only_ships = !cells_lie_in(&sorting.rest, reach_of(place));
        sorting_free(&sorting);
    }
    return only_ships;
}

/* Claims the shortest part of that end's motion that can be proved. */
static bool try_engine(struct classifier *classifier, struct universe *copy, const struct ends *ends,
                       int edge) {
    struct task *task = universe_task(copy);
    struct motion whole = ends->motions[edge];
    int64_t now = universe_generation(classifier->universe);
    struct outflow_claim claim = {.world = universe_world(copy),
                                  .cells = &classifier->cells,
                                  .generation = now,
                                  .age = now - classifier->start,
                                  .ship_gap = USUAL_GAP,
                                  .rest_period = whole.period,
                                  .far_ends = ends->motions,
                                  .far_end_count = EDGES};
    for (int64_t times = whole.period; times >= 1 && !meter_spent(&classifier->proof_meter); times--) {
        if (whole.period % times || whole.dx % times || whole.dy % times)
            continue;
        claim.engine = (struct motion){whole.period / times, whole.dx / times, whole.dy / times};
        if (!rule_allows_step(claim.world->rule, claim.engine.dx, claim.engine.dy) ||
            !returns(classifier, copy, ends->places[edge], claim.engine) ||
            !outflow_is_harmless(task, &claim, &classifier->proof_meter))
            continue;
        classifier->classification->kind = KIND_PUFFER;
        classifier->classification->two_ended = true;
        classifier->classification->motion = claim.engine;
        classifier->classification->core = reach_of(ends->places[edge]);
        classifier->classification->core_generation = now;
        return true;
    }
    return false;
}

static int find_fastest(const struct ends *ends) {
    int fastest = 0;
    for (int edge = 1; edge < EDGES; edge++)
        if (motion_stride(ends->motions[edge]) > motion_stride(ends->motions[fastest]))
            fastest = edge;
    return fastest;
}

bool prove_stretcher(struct classifier *classifier) {
    struct task *task = universe_task(classifier->universe);
    const struct world *world = universe_world(classifier->universe);
    if (!grid_is_infinite(&world->grid) || world->rule->alternates)
        return true;
    struct universe *copy =
        universe_create(task, world, &classifier->cells, universe_generation(classifier->universe));
    bool marked = copy && universe_mark(copy);
    for (int64_t times = 1; marked && times <= LONGEST_MULTIPLE && task_ok(task); times++) {
        int64_t period = times * classifier->population_period;
        struct ends ends = {0};
        if (!find_ends(classifier, copy, period, &ends))
            continue;
        int edge = find_fastest(&ends);
        if (!motion_moves(ends.motions[edge]) || is_only_ships(classifier, ends.places[edge], period) ||
            try_engine(classifier, copy, &ends, edge))
            break;
    }
    universe_destroy(copy);
    return task_ok(task);
}
