#include "analysis/census.h"

#include "base/digest.h"
#include "base/memory.h"

enum { LARGEST_SHIP = 4000, KNOWN_SHAPES = 512 };

struct point {
    int64_t x, y;
    size_t cluster; /* first a link toward the cluster's first point, then that point */
    uint8_t state;
};

/* Ash has thousands of objects and few shapes. */
struct known_shape {
    uint64_t shape;
    struct motion motion;
    struct rect envelope; /* about the shape's corner */
};

static int compare_places(const void *first, const void *second) {
    const struct point *a = first, *b = second;
    return a->y != b->y ? compare64(a->y, b->y) : compare64(a->x, b->x);
}

static int compare_clusters(const void *first, const void *second) {
    const struct point *a = first, *b = second;
    return a->cluster != b->cluster ? compare64((int64_t)a->cluster, (int64_t)b->cluster)
                                    : compare_places(a, b);
}

static size_t find_first(struct point *points, size_t index) {
    while (points[index].cluster != index)
        index = points[index].cluster = points[points[index].cluster].cluster;
    return index;
}

static void form_clusters(struct point *points, size_t count, int64_t gap) {
    memory_sort(points, count, sizeof *points, compare_places);
    for (size_t i = 0; i < count; i++)
        points[i].cluster = i;
    for (int64_t down = 0; down <= gap; down++)
        for (size_t i = 0, near = 0; i < count; i++) {
            struct point from = {.x = points[i].x - gap, .y = points[i].y + down};
            while (near < count && compare_places(&points[near], &from) < 0)
                near++;
            for (size_t j = near; j < count && points[j].y == from.y && points[j].x <= points[i].x + gap;
                 j++) {
                size_t a = find_first(points, i), b = find_first(points, j);
                points[a > b ? a : b].cluster = a > b ? b : a;
            }
        }
    for (size_t i = 0; i < count; i++)
        points[i].cluster = find_first(points, i);
    memory_sort(points, count, sizeof *points, compare_clusters);
}

static bool classify(struct task *task, const struct world *world, const struct point *points, size_t count,
                     int64_t longest, struct effort_meter *meter, struct known_shape *known,
                     struct cycle *cycle) {
    struct digest digest = {0};
    for (size_t i = 0; i < count; i++) {
        if (!cells_add_run(task, &cycle->cells, points[i].x, points[i].y, 1, points[i].state))
            return false;
        digest_add_number(&digest, points[i].x - points[0].x);
        digest_add_number(&digest, (points[i].y - points[0].y) * 256 + points[i].state);
    }
    uint64_t shape = digest_number(digest);
    known += shape % KNOWN_SHAPES;
    if (!cells_normalize(task, &cycle->cells) || count > LARGEST_SHIP)
        return task_ok(task);
    if (known->shape != shape) {
        if (meter_spent(meter) || !cycle_find(task, world, cycle, longest, meter))
            return task_ok(task);
        *known = (struct known_shape){shape, cycle->motion,
                                      rect_move(cycle->envelope, -points[0].x, -points[0].y)};
    }
    cycle->motion = known->motion;
    cycle->envelope = rect_move(known->envelope, points[0].x, points[0].y);
    return true;
}

bool census_take(struct task *task, const struct world *world, const struct cells *cells, int64_t generation,
                 int64_t gap, int64_t longest, struct effort_meter *meter, struct census *census) {
    size_t count = (size_t)cells_population(cells), filled = 0;
    if (count > CENSUS_MOST_CELLS || grid_is_bounded(&world->grid) || world->rule->range > 32)
        return cells_add_all(task, &census->rest, cells);
    struct point *points = memory_alloc(task, count, sizeof *points);
    struct known_shape *known = points ? memory_alloc(task, KNOWN_SHAPES, sizeof *known) : NULL;
    for (size_t i = 0; known && i < cells->count; i++)
        for (struct span span = cells->items[i]; span.mask; span.mask &= span.mask - 1)
            points[filled++] = (struct point){span.x + __builtin_ctzll(span.mask), span.y, 0, span.state};
    meter->spent += (double)count * 100 * (double)gap;
    form_clusters(points, filled, gap);
    for (size_t first = 0, end = 0; first < filled && task_continue(task); first = end) {
        while (end < filled && points[end].cluster == points[first].cluster)
            end++;
        struct cycle cycle = {.generation = generation};
        if (classify(task, world, points + first, end - first, longest, meter, known, &cycle) &&
            motion_moves(cycle.motion) && ARRAY_PUSH(task, &census->ships, cycle))
            continue;
        cells_add_all(task, &census->rest, &cycle.cells);
        cells_free(&cycle.cells);
    }
    memory_free(points);
    memory_free(known);
    return task_ok(task) && cells_normalize(task, &census->rest);
}

bool census_take_output(struct task *task, const struct world *world, const struct cells *cells,
                        int64_t generation, int64_t period, struct effort_meter *meter,
                        struct census *census) {
    /* A ship's period mostly divides its source's, but need not. Looking further than this costs more than it
     * finds. */
    enum { SHORTEST_SEARCH = 16, LONGEST_SEARCH = 200 };
    return census_take(task, world, cells, generation, CENSUS_USUAL_GAP * (int64_t)world->rule->range,
                       clamp64(period, SHORTEST_SEARCH, LONGEST_SEARCH), meter, census);
}

bool census_form_fleets(struct task *task, struct census *census) {
    struct cycle *ships = census->ships.items;
    size_t fleets = 0;
    for (size_t i = 0; i < census->ships.count; i++) {
        struct cycle ship = ships[i], *fleet = ships;
        while (fleet < ships + fleets &&
               !(motion_same_velocity(fleet->motion, ship.motion) && fleet->motion.period < 1 << 20))
            fleet++;
        if (fleet == ships + fleets) {
            ships[fleets++] = ship;
            continue;
        }
        fleet->motion = motion_common(fleet->motion, ship.motion);
        fleet->envelope = rect_union(fleet->envelope, ship.envelope);
        cells_add_all(task, &fleet->cells, &ship.cells);
        cells_free(&ship.cells);
    }
    census->ships.count = fleets;
    for (size_t i = 0; i < fleets; i++)
        if (!cells_normalize(task, &ships[i].cells))
            return false;
    return task_ok(task);
}

void census_free(struct census *census) {
    cycles_free(&census->ships);
    cells_free(&census->rest);
}

bool census_find_escapees(struct universe *universe, struct cycles *fleets) {
    struct task *task = universe_task(universe);
    const struct world *world = universe_world(universe);
    struct cells cells = {0};
    struct census census = {0};
    if (universe_population(universe) <= CENSUS_MOST_CELLS / 8 &&
        universe_cells(universe, RECT_EVERYTHING, &cells) &&
        census_take(task, world, &cells, universe_generation(universe), 3 * (int64_t)world->rule->range, 16,
                    &(struct effort_meter){0, 1e8}, &census)) {
        struct cycle rest = {.motion = {1, 0, 0}, .envelope = cells_bounds(&census.rest)};
        size_t kept = 0;
        for (size_t i = 0; i < census.ships.count; i++) {
            if (census.rest.count && cycle_never_meets(world, &census.ships.items[i], &rest))
                census.ships.items[kept++] = census.ships.items[i];
            else
                cells_free(&census.ships.items[i].cells);
        }
        census.ships.count = kept;
        census_form_fleets(task, &census);
    }
    *fleets = census.ships;
    cells_free(&census.rest);
    cells_free(&cells);
    return task_ok(task);
}
