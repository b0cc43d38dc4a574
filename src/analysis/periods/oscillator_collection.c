/* A collection of oscillators has a period too long for any search. It is the least common multiple of those
 * of its parts.
 *
 * The pattern is run for a while, and each cell that ever differs from the start is noted. Those cells form
 * rotors, too far apart to share a neighbour. All other cells have stood still, whatever the one rotor beside
 * them did. So if each rotor has come back once, it does so for ever. */
#include "analysis/clusters/ships.h"
#include "analysis/periods/proofs.h"

enum { SHORTEST_RUN = 64, LONGEST_RUN = 4096, RUN_GROWTH = 4, LARGEST_COLLECTION = 50000 };
/* Listing so many spans takes about a quarter of a second. */
enum { MOST_SPANS = 4000000 };
/* An oscillator's phases lie within so many cells of each other. */
enum { WIDEST_SWING = 32 };
/* Collections are often lettered in loose cells, which die at once. */
enum { FADING_TIME = 8 };

struct collection {
    struct universe *universe;
    int64_t start, run;
    struct cells given;
    struct cells now, changed; /* working space */
    struct work_meter meter;   /* counts spans */
    int64_t period;
    struct rect reach; /* of the rotors */
};

/* The places whose state is not the given one. */
static bool find_changed(struct collection *collection, int64_t age, struct rect window) {
    struct task *task = universe_task(collection->universe);
    struct cells *changed = &collection->changed;
    changed->count = 0;
    collection->meter.spent += (double)collection->given.count;
    if (meter_spent(&collection->meter))
        return false;
    if (!universe_seek(collection->universe, collection->start + age) ||
        !universe_cells(collection->universe, window, &collection->now))
        return false;
    if (!cells_subtract(task, &collection->now, &collection->given, changed) ||
        !cells_subtract(task, &collection->given, &collection->now, changed))
        return false;
    return cells_normalize(task, changed);
}

static bool gather_rotors(struct collection *collection, struct cells *rotors) {
    struct task *task = universe_task(collection->universe);
    struct cells fresh = {0};
    bool ok = true;
    for (int64_t age = 1; ok && age <= collection->run; age++) {
        ok = find_changed(collection, age, RECT_EVERYTHING) &&
             cells_select(task, &collection->changed, rotors, false, &fresh);
        if (!ok || !fresh.count)
            continue;
        collection->meter.spent += (double)rotors->count;
        ok = cells_add_all(task, rotors, &fresh) && cells_normalize(task, rotors);
    }
    cells_free(&fresh);
    return ok;
}

/* 0 if the rotor is not back within the run. */
static int64_t find_rotor_period(struct collection *collection, const struct cells *rotor) {
    struct task *task = universe_task(collection->universe);
    struct rect window = cells_bounds(rotor);
    struct cells differing = {0};
    int64_t period = 0;
    for (int64_t age = 1; age <= collection->run && !period; age++) {
        if (!find_changed(collection, age, window) ||
            !cells_select(task, &collection->changed, rotor, true, &differing))
            break;
        if (!differing.count)
            period = age;
    }
    cells_free(&differing);
    return period;
}

static bool add_rotor(void *context, const struct cells *rotor) {
    struct collection *collection = context;
    int64_t period = find_rotor_period(collection, rotor);
    if (!period)
        return false;
    int128 common =
        (int128)(collection->period / greatest_common_divisor(collection->period, period)) * period;
    collection->period = (int64_t)common;
    return common <= NUMBER_LIMIT / 4;
}

static bool all_rotors_return(struct collection *collection) {
    struct universe *universe = collection->universe;
    int64_t gap = NARROW_GAP * (int64_t)universe_world(universe)->rule->range;
    struct cells rotors = {0};
    collection->period = 1;
    bool holds = gather_rotors(collection, &rotors) &&
                 clusters_visit(universe_task(universe), &rotors, gap, add_rotor, collection);
    collection->reach = cells_bounds(&rotors);
    cells_free(&rotors);
    return holds;
}

static bool holds_from(struct collection *collection, int64_t start) {
    collection->start = start;
    return universe_seek(collection->universe, start) &&
           universe_cells(collection->universe, RECT_EVERYTHING, &collection->given) &&
           all_rotors_return(collection);
}

/* It holds from `high` on. Leaves the collection at the first generation from which it does. */
static bool find_beginning(struct collection *collection, int64_t low, int64_t high) {
    collection->meter.limit = METER_UNLIMITED;
    while (low < high && task_ok(universe_task(collection->universe))) {
        int64_t middle = low + (high - low) / 2;
        if (holds_from(collection, middle))
            high = middle;
        else
            low = middle + 1;
    }
    return holds_from(collection, high);
}

static void record(struct classifier *classifier, const struct collection *collection) {
    struct classification *classification = classifier->classification;
    classification->kind = collection->start == classifier->start ? KIND_OSCILLATOR : KIND_SETTLES;
    classification->motion = (struct motion){.period = collection->period};
    classification->settles_at = collection->start;
    classification->final_population = cells_population(&collection->given);
    classification->core = rect_union(cells_bounds(&collection->given), collection->reach);
    classification->core_generation = collection->start;
}

bool prove_collection(struct classifier *classifier) {
    struct universe *universe = classifier->universe;
    struct task *task = universe_task(universe);
    const struct world *world = universe_world(universe);
    bool has_joined_edges = !grid_is_infinite(&world->grid) && world->grid.topology != TOPOLOGY_PLANE;
    if (has_joined_edges || world->rule->alternates ||
        !rect_holds(rect_grow(classifier->classification->first_bounds, WIDEST_SWING),
                    universe_bounds(universe)) ||
        universe_population(universe) > LARGEST_COLLECTION)
        return true;
    struct collection collection = {
        .universe = universe, .run = SHORTEST_RUN, .meter = {.limit = MOST_SPANS}};
    int64_t faded = classifier->start + FADING_TIME;
    while (collection.run <= LONGEST_RUN && task_ok(task) && !holds_from(&collection, faded))
        collection.run *= RUN_GROWTH;
    if (collection.run <= LONGEST_RUN && find_beginning(&collection, classifier->start, faded))
        record(classifier, &collection);
    cells_free(&collection.given);
    cells_free(&collection.now);
    cells_free(&collection.changed);
    return task_ok(task);
}
