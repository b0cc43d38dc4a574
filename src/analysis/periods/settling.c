/* Proves that a pattern has settled. ships.c splits it into fleets of ships and a rest. Each part is run
 * alone until it returns, and no two may ever meet. Their cycles then tell what the pattern would have been
 * at any earlier generation had it always been settled, and a search finds the first at which it was just
 * that. */
#include "analysis/clusters/ships.h"
#include "analysis/periods/proofs.h"

#include "base/memory.h"

/* Ships are looked for up to a few times the population's period, since a glider's never changes. */
enum { SHIP_PERIOD_MULTIPLE = 4, SHORTEST_SHIP_SEARCH = 32, LONGEST_SHIP_SEARCH = 400 };

/* A second try is for large ships, whose parts lie far apart. It is costly, so it waits for a
 * pattern that has lasted a while, and has a longer population period than the small ships give. */
enum { WIDE_GAP_AGE = 256, SMALL_SHIP_PERIOD = 4 };

/* A machine may reach so many cells past where it was given. Its period is looked at in that many
 * generations' steps, or in fewer where no ship is about. */
enum { MACHINE_MARGIN = 256, FEWEST_LOOKS = 16, MOST_LOOKS = 1024 };
enum { FAR_STRIDE_GROWTH = 16 };
/* In spans. */
enum { LARGE_PATTERN = 10000 };

/* Runs each part alone to confirm its cycle, and checks that no two can meet. The rest becomes the last part.
 */
static bool parts_hold(struct classifier *classifier, struct sorting *sorting) {
    struct task *task = universe_task(classifier->universe);
    const struct world *world = universe_world(classifier->universe);
    int64_t now = universe_generation(classifier->universe);
    struct cycles *parts = &sorting->ships;
    struct cycle rest = {.cells = sorting->rest,
                         .generation = now,
                         .motion = {.period = 1},
                         .envelope = cells_bounds(&sorting->rest)};
    if (!ARRAY_PUSH(task, parts, rest))
        return false;
    sorting->rest = (struct cells){0};
    /* Running a large pattern is costly, and the rest's envelope can only be larger than it is now. */
    for (size_t i = 0; classifier->cells.count > LARGE_PATTERN && i + 1 < parts->count; i++)
        if (!cycle_never_meets(world, &parts->items[i], &rest))
            return false;
    for (size_t i = 0; i < parts->count; i++) {
        struct cycle *part = &parts->items[i];
        /* A rest that takes longer than half the population scan has not been seen to repeat. */
        bool is_rest = i + 1 == parts->count;
        int64_t longest = is_rest ? (now - classifier->start) / 2 : part->motion.period;
        if (!cycle_find(task, world, part, longest, &classifier->meter) || !part->motion.period)
            return false;
        for (size_t j = 0; j < i; j++)
            if (!cycle_never_meets(world, part, &parts->items[j]))
                return false;
    }
    return true;
}

/* What the parts would show at a generation. The last of them is the rest. A large one is read from `rest`, a
 * universe that has it within its envelope, and has jumped over it before. */
static bool predict(struct classifier *classifier, const struct cycles *parts, struct universe *rest,
                    int64_t generation, struct cells *cells) {
    struct task *task = universe_task(classifier->universe);
    const struct world *world = universe_world(classifier->universe);
    if (!rest)
        return cycles_at(task, world, parts, generation, cells);
    struct cycles ships = {.items = parts->items, .count = parts->count - 1};
    const struct cycle *cycle = &parts->items[ships.count];
    struct cells staying = {0};
    bool ok = universe_seek(rest, cycle->generation +
                                      floor_mod(generation - cycle->generation, cycle->motion.period)) &&
              universe_cells(rest, cycle->envelope, &staying) &&
              cycles_at(task, world, &ships, generation, cells) && cells_add_all(task, cells, &staying) &&
              cells_normalize(task, cells);
    cells_free(&staying);
    return ok;
}

/* The pattern has settled at the first generation that is just its final parts, run backward. That is no
 * later than theirs. */
static bool find_settling(struct classifier *classifier, const struct cycles *parts, struct universe *rest) {
    struct universe *universe = classifier->universe;
    struct task *task = universe_task(universe);
    struct cells expected = {0};
    int64_t low = classifier->population_period_begins;
    int64_t high = parts->items[parts->count - 1].generation;
    /* It is usually the generation at which the population settles, or soon after. Each try at a large rest
     * is costly. */
    int64_t growth = rest ? FAR_STRIDE_GROWTH : 2;
    for (int64_t stride = 1; low < high && task_ok(task);
         stride = min64(stride, high / growth + 1) * growth) {
        int64_t tried = min64(low + stride - 1, low + (high - low) / 2);
        if (!universe_seek(universe, tried) ||
            !universe_cells(universe, RECT_EVERYTHING, &classifier->cells) ||
            !predict(classifier, parts, rest, tried, &expected))
            break;
        if (cells_equal(&expected, &classifier->cells))
            high = tried;
        else
            low = tried + 1;
    }
    if (task_ok(task) && predict(classifier, parts, rest, high, &expected))
        classifier->classification->final_population = cells_population(&expected);
    classifier->classification->settles_at = high;
    cells_free(&expected);
    return task_ok(task);
}

static bool is_lone_fleet(const struct cycles *parts) {
    return parts->count == 2 && !parts->items[1].cells.count;
}

/* Takes the parts over. */
static void record(struct classification *classification, struct cycles *parts) {
    /* Where nothing stays, a lone fleet is what remains to be looked at. */
    if (is_lone_fleet(parts)) {
        cells_free(&parts->items[1].cells);
        parts->count = 1;
    }
    parts->count--;
    struct cycle *rest = &parts->items[parts->count];
    classification->kind = KIND_SETTLES;
    classification->motion = rest->motion;
    classification->core = rest->envelope;
    classification->core_generation = rest->generation;
    cells_free(&rest->cells);
    classification->escaping_ships = *parts;
    *parts = (struct cycles){0};
}

static bool conclude(struct classifier *classifier, struct cycles *parts) {
    int64_t now = universe_generation(classifier->universe);
    if (!find_settling(classifier, parts, NULL))
        return false;
    /* All of it in one cycle from the start is an oscillator or a ship, which the population scan is about to
     * see. */
    bool one_cycle = parts->count == 1 || is_lone_fleet(parts);
    if (one_cycle && classifier->classification->settles_at == classifier->start)
        return universe_seek(classifier->universe, now);
    record(classifier->classification, parts);
    return true;
}

/* `gap` counts in ranges of the rule. */
static bool try_gap(struct classifier *classifier, int64_t gap) {
    struct task *task = universe_task(classifier->universe);
    const struct world *world = universe_world(classifier->universe);
    int64_t longest = clamp64(SHIP_PERIOD_MULTIPLE * classifier->population_period, SHORTEST_SHIP_SEARCH,
                              LONGEST_SHIP_SEARCH);
    struct sorting sorting = {0};
    if (ships_pick_out(task, world, &classifier->cells, universe_generation(classifier->universe),
                       gap * world->rule->range, longest, &classifier->meter, &sorting) &&
        ships_form_fleets(task, &sorting) && parts_hold(classifier, &sorting))
        conclude(classifier, &sorting.ships);
    sorting_free(&sorting);
    return task_ok(task);
}

bool prove_settled(struct classifier *classifier) {
    int64_t age = universe_generation(classifier->universe) - classifier->start;
    bool may_have_large_ships = !grid_is_bounded(&universe_world(classifier->universe)->grid) &&
                                age > WIDE_GAP_AGE &&
                                (classifier->population_period > SMALL_SHIP_PERIOD || classifier->last_try);
    if (!try_gap(classifier, USUAL_GAP))
        return false;
    if (classifier->classification->kind != KIND_UNKNOWN || !may_have_large_ships)
        return true;
    return try_gap(classifier, WIDE_GAP);
}

/* The envelope serves to keep ships apart from the rest. Without them, the classifier's own universe is the
 * rest.
 */
static bool confirm_rest(struct classifier *classifier, const struct sorting *sorting, struct cycle *rest) {
    if (!sorting->ships.count)
        return cycle_confirm(classifier->universe, rest,
                             max64(MACHINE_MARGIN, rest->motion.period / FEWEST_LOOKS));
    if (rest->motion.period > (int64_t)MACHINE_MARGIN * MOST_LOOKS)
        return false;
    struct universe *alone =
        universe_create(universe_task(classifier->universe), universe_world(classifier->universe),
                        &rest->cells, rest->generation);
    bool holds = alone && cycle_confirm(alone, rest, MACHINE_MARGIN);
    universe_destroy(alone);
    return holds;
}

/* Ships within a machine are no escaping ships, so only what lies outside the given pattern is taken apart.
 */
static bool find_far_parts(struct classifier *classifier, struct sorting *sorting) {

    struct task *task = universe_task(classifier->universe);
    const struct world *world = universe_world(classifier->universe);
    int64_t now = universe_generation(classifier->universe);
    struct rect origin = rect_grow(classifier->classification->first_bounds, MACHINE_MARGIN);
    struct cycle rest = {.generation = now, .motion = {.period = classifier->population_period}};
    struct cells outside = {0};
    bool holds = universe_cells(classifier->universe, origin, &rest.cells) &&
                 cells_subtract(task, &classifier->cells, &rest.cells, &outside) &&
                 ships_pick_out(task, world, &outside, now, USUAL_GAP, SHORTEST_SHIP_SEARCH,
                                &classifier->meter, sorting) &&
                 sorting->rest.count == 0 && ships_form_fleets(task, sorting) &&
                 confirm_rest(classifier, sorting, &rest);
    cells_free(&outside);
    for (size_t i = 0; holds && i < sorting->ships.count; i++) {
        struct cycle *fleet = &sorting->ships.items[i];
        holds = cycle_find(task, world, fleet, fleet->motion.period, &classifier->meter) &&
                fleet->motion.period && cycle_never_meets(world, fleet, &rest);
        for (size_t j = 0; holds && j < i; j++)
            holds = cycle_never_meets(world, fleet, &sorting->ships.items[j]);
    }
    if (holds && ARRAY_PUSH(task, &sorting->ships, rest))
        return true;
    cells_free(&rest.cells);
    return false;
}

bool prove_settled_far(struct classifier *classifier) {
    struct sorting sorting = {0};
    struct classification *classification = classifier->classification;
    bool can_jump = grid_is_infinite(&universe_world(classifier->universe)->grid);
    if (find_far_parts(classifier, &sorting) &&
        find_settling(classifier, &sorting.ships, can_jump ? classifier->universe : NULL)) {
        bool recurs = sorting.ships.count == 1 && classification->settles_at == classifier->start;
        record(classification, &sorting.ships);
        if (recurs)
            classification->kind = KIND_OSCILLATOR;
    }
    sorting_free(&sorting);
    return task_ok(universe_task(classifier->universe));
}
