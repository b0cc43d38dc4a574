/* The cells are split into clusters (clusters.c). The recognizer then tells how each moves. */
#include "analysis/clusters/ships.h"

#include "analysis/clusters/clusters.h"
#include "analysis/clusters/recognizer.h"
#include "base/memory.h"

/* Under a wider rule, the sweeps would cost more than the classifier may spend. */
enum { WIDEST_RANGE = 32 };
/* The work charged for one point in one sweep, with its share of the sorting. */
enum { SWEEP_COST = 100 };
/* A fleet of a longer period takes no more ships, so that the common multiple cannot overflow. */
enum { LONGEST_FLEET_PERIOD = 1 << 20 };

/* Escaping ships are looked for only to frame a picture, so that search is a small one, for the common ships.
 */
enum { MOST_CELLS_WITH_ESCAPING_SHIPS = MOST_SORTED_CELLS / 8, LONGEST_ESCAPING_SHIP_PERIOD = 16 };
#define ESCAPING_SHIP_WORK 1e8

struct ship_finder {
    struct task *task;
    struct recognizer *recognizer;
    int64_t generation, longest;
};

/* Fills in the cycle's cells, and its motion and envelope if it has them. */
static bool find_cycle(const struct ship_finder *finder, struct cell_list cluster, struct cycle *cycle) {
    return cluster_cells(finder->task, cluster, &cycle->cells) &&
           recognize_motion(finder->recognizer, cycle, finder->longest);
}

static void enter_cluster(const struct ship_finder *finder, struct cell_list cluster,
                          struct sorting *sorting) {
    struct cycle cycle = {.generation = finder->generation};
    bool is_ship = find_cycle(finder, cluster, &cycle) && motion_moves(cycle.motion);
    if (is_ship && ARRAY_PUSH(finder->task, &sorting->ships, cycle))
        return;
    cells_add_all(finder->task, &sorting->rest, &cycle.cells);
    cells_free(&cycle.cells);
}

/* Running a large cluster is costly, so the small ones get the first chance to fail. */
static bool refutes(const struct ship_finder *finder, struct cell_list all, struct sorting_demand demand) {
    /* In cells: about a common ship, and a small flotilla. */
    enum { SMALL_CLUSTER = 32, MEDIUM_CLUSTER = 256 };
    static const size_t SIZE_LIMITS[] = {0, SMALL_CLUSTER, MEDIUM_CLUSTER, SIZE_MAX};
    if (!demand.applies || all.count <= CHEAPLY_SORTED_CELLS)
        return false;
    struct cycle cycle = {.generation = finder->generation};
    bool refuted = false;
    for (size_t round = 1; round < COUNT_OF(SIZE_LIMITS); round++)
        for (size_t first = 0; first < all.count && !refuted && task_continue(finder->task);) {
            struct cell_list cluster = cluster_at(all, first);
            first += cluster.count;
            if (cluster.count <= SIZE_LIMITS[round - 1] || cluster.count > SIZE_LIMITS[round])
                continue;
            if (!cluster_cells(finder->task, cluster, &cycle.cells) ||
                !demand.applies(demand.context, &cycle.cells))
                continue;
            cycle.motion = (struct motion){0};
            refuted = find_cycle(finder, cluster, &cycle) && !motion_moves(cycle.motion);
        }
    cells_free(&cycle.cells);
    return refuted;
}

bool ships_pick_out(struct task *task, const struct world *world, const struct cells *cells,
                    int64_t generation, int64_t gap, int64_t longest, struct work_meter *meter,
                    struct sorting *sorting) {
    size_t count = (size_t)cells_population(cells);
    if (count > MOST_SORTED_CELLS || grid_is_bounded(&world->grid) || world->rule->range > WIDEST_RANGE)
        return cells_add_all(task, &sorting->rest, cells) && cells_normalize(task, &sorting->rest);
    meter->spent += (double)count * SWEEP_COST * (double)gap;
    struct recognizer recognizer;
    struct ship_finder finder = {task, &recognizer, generation, longest};
    struct cell_list all = {0};
    if (recognizer_init_for_motions(task, world, meter, &recognizer) &&
        clusters_form(task, cells, gap, &all)) {
        sorting->is_refuted = refutes(&finder, all, sorting->demand);
        for (size_t first = 0; first < count && !sorting->is_refuted && task_continue(task);) {
            struct cell_list cluster = cluster_at(all, first);
            enter_cluster(&finder, cluster, sorting);
            first += cluster.count;
        }
    }
    memory_free(all.items);
    recognizer_free(&recognizer);
    return task_ok(task) && cells_normalize(task, &sorting->rest);
}

bool ships_pick_out_of_output(struct task *task, const struct world *world, const struct cells *cells,
                              int64_t generation, int64_t gap, int64_t period, struct work_meter *meter,
                              struct sorting *sorting) {
    /* A ship's period mostly divides its source's, but need not. Looking further than this costs more than it
     * finds. */
    enum { SHORTEST_SEARCH = 16, LONGEST_SEARCH = 200 };
    return ships_pick_out(task, world, cells, generation, gap * world->rule->range,
                          clamp64(period, SHORTEST_SEARCH, LONGEST_SEARCH), meter, sorting);
}

/* NULL if the ship suits none. */
static struct cycle *fleet_for(struct cycle *fleets, size_t count, struct motion ship) {
    for (size_t i = 0; i < count; i++)
        if (motion_same_velocity(fleets[i].motion, ship) && fleets[i].motion.period < LONGEST_FLEET_PERIOD)
            return &fleets[i];
    return NULL;
}

/* The fleets take the place of the ships, from the front of the same array. */
bool ships_form_fleets(struct task *task, struct sorting *sorting) {
    struct cycle *ships = sorting->ships.items;
    size_t fleets = 0;
    for (size_t i = 0; i < sorting->ships.count; i++) {
        struct cycle ship = ships[i];
        struct cycle *fleet = fleet_for(ships, fleets, ship.motion);
        if (!fleet) {
            ships[fleets++] = ship;
            continue;
        }
        fleet->motion = motion_common(fleet->motion, ship.motion);
        fleet->envelope = rect_union(fleet->envelope, ship.envelope);
        cells_add_all(task, &fleet->cells, &ship.cells);
        cells_free(&ship.cells);
    }
    sorting->ships.count = fleets;
    for (size_t i = 0; i < fleets; i++)
        if (!cells_normalize(task, &ships[i].cells))
            return false;
    return task_ok(task);
}

void sorting_free(struct sorting *sorting) {
    cycles_free(&sorting->ships);
    cells_free(&sorting->rest);
}

/* Where there is nothing but ships, there is nothing to leave. */
static void keep_leaving_ships(const struct world *world, struct sorting *sorting) {
    struct cycle rest = {.motion = {.period = 1}, .envelope = cells_bounds(&sorting->rest)};
    size_t kept = 0;
    for (size_t i = 0; i < sorting->ships.count; i++) {
        struct cycle *ship = &sorting->ships.items[i];
        if (sorting->rest.count && cycle_never_meets(world, ship, &rest))
            sorting->ships.items[kept++] = *ship;
        else
            cells_free(&ship->cells);
    }
    sorting->ships.count = kept;
}

bool ships_find_escaping(struct universe *universe, struct cycles *fleets) {
    struct task *task = universe_task(universe);
    const struct world *world = universe_world(universe);
    int64_t gap = USUAL_GAP * (int64_t)world->rule->range;
    struct work_meter meter = {.limit = ESCAPING_SHIP_WORK};
    struct cells cells = {0};
    struct sorting sorting = {0};
    if (universe_population(universe) <= MOST_CELLS_WITH_ESCAPING_SHIPS &&
        universe_cells(universe, RECT_EVERYTHING, &cells) &&
        ships_pick_out(task, world, &cells, universe_generation(universe), gap, LONGEST_ESCAPING_SHIP_PERIOD,
                       &meter, &sorting)) {
        keep_leaving_ships(world, &sorting);
        ships_form_fleets(task, &sorting);
    }
    *fleets = sorting.ships;
    cells_free(&sorting.rest);
    cells_free(&cells);
    return task_ok(task);
}
