/* Where nearly every tile is awake, a bounded grid is quicker: it has no tiles to look after, and runs on all
 * cores. So a large soup on the infinite plane is put into a box with room around it. It runs there for as
 * long as nothing comes near enough to feel the walls. */
#include "engine/universe_state.h"

#include "base/memory.h"

/* In cells, and so in generations. Gliders take nearly four times the room to reach the ring. */
enum { ROOM = 192, RING = 64 };
/* After so long, the soup may have calmed down enough for tiles. Less is not worth the change. */
enum { LONGEST_STAY = 1024, SHORTEST_STAY = 128 };
enum { CELLS_PER_WORK = 64, SMALLEST_BOX = 1 << 20 };

static struct rect box_around(struct universe *universe) {
    struct rect box = rect_grow(universe_bounds(universe), ROOM);
    /* Spans then keep their normal form on the way in and out. */
    box.left -= floor_mod(box.left, 64);
    return box;
}

bool universe_suits_box(struct universe *universe, int64_t count) {
    const struct world *world = &universe->world;
    if (count < SHORTEST_STAY || universe->pace.direct_rate < (double)SMALLEST_BOX / CELLS_PER_WORK)
        return false;
    if (!world->rule->bitwise || world->rule->alternates || world->engine || universe->offset_x ||
        universe->offset_y)
        return false;
    double area = rect_area(box_around(universe));
    /* The cells are listed, and held in two generations, which takes up to a byte for each. */
    return area / CELLS_PER_WORK < universe->pace.direct_rate &&
           area < (double)memory_available(universe->task) &&
           rect_holds(rect_grow(RECT_EVERYTHING, -LONGEST_STAY), box_around(universe));
}

static bool has_empty_ring(struct universe *boxed, struct cells *scratch) {
    struct rect all = grid_rect(&boxed->world.grid);
    const struct rect sides[] = {{0, 0, all.right, RING},
                                 {0, all.bottom - RING, all.right, all.bottom},
                                 {0, 0, RING, all.bottom},
                                 {all.right - RING, 0, all.right, all.bottom}};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (!universe_cells(boxed, sides[i], scratch) || scratch->count)
            return false;
    return true;
}

static bool move_cells(struct universe *from, int64_t dx, int64_t dy, struct cells *cells) {
    if (!universe_cells(from, RECT_EVERYTHING, cells))
        return false;
    cells_move(cells, dx, dy);
    return cells_normalize(from->task, cells);
}

bool universe_run_in_box(struct universe *universe, int64_t count) {
    struct rect box = box_around(universe);
    struct world world = {
        .rule = universe->world.rule,
        .grid = {.width = rect_width(box), .height = rect_height(box), .topology = TOPOLOGY_PLANE}};
    struct cells cells = {0};
    struct universe *boxed = NULL;
    if (move_cells(universe, -box.left, -box.top, &cells))
        boxed = universe_create(universe->task, &world, &cells, 0);
    int64_t stay = min64(count, LONGEST_STAY);
    int64_t stayed = 0;
    for (bool going = boxed != NULL; going && stayed < stay;) {
        int64_t steps = min64(RING, stay - stayed);
        going = boxed->active->type->advance(boxed->active, 0, steps) && has_empty_ring(boxed, &cells);
        stayed += steps;
    }
    bool ok = boxed && task_ok(universe->task) && move_cells(boxed, box.left, box.top, &cells) &&
              universe_reload(universe, &cells);
    if (ok)
        universe->generation += stayed;
    universe_destroy(boxed);
    cells_free(&cells);
    return ok;
}
