/* What the next generation does. A copy of the cells in view and of their neighbours takes that step, so the
 * source never has to go back. */
#include "draw/colorings/kinds.h"
#include "source/simulation.h"

/* A recording has its next frame already. Nothing changes in its last. */
static bool read_recorded(struct coloring *coloring, struct source *source, struct cells *next) {
    int64_t generation = source_generation(source);
    return source_seek(source, min64(generation + 1, source->recorded_frames - 1)) &&
           source_live_cells(source, coloring->plan->region, next) && source_seek(source, generation);
}

static bool read_next(struct coloring *coloring, struct source *source, struct cells *next) {
    if (source->recorded_frames)
        return read_recorded(coloring, source, next);
    const struct world *world = source_world(source);
    struct rect region = coloring->plan->region;
    /* Joined edges bring neighbours from anywhere. */
    struct rect needed =
        grid_is_infinite(&world->grid) ? rect_grow(region, world->rule->range) : RECT_EVERYTHING;
    if (!source_cells(source, needed, next))
        return false;
    int64_t parity = source_generation(source) % 2;
    struct source *copy = simulation_create(universe_create(coloring->task, world, next, parity));
    bool ok = copy && source_seek(copy, parity + 1) && source_live_cells(copy, region, next);
    source_destroy(copy);
    return ok;
}

bool change_observe(struct coloring *coloring, struct source *source) {
    struct cells *next = &coloring->spare;
    if (!read_next(coloring, source, next) ||
        !source_live_cells(source, coloring->plan->region, &coloring->live))
        return false;
    return cells_select(coloring->task, next, &coloring->live, false, &coloring->under) &&
           cells_select(coloring->task, &coloring->live, next, false, &coloring->over);
}
