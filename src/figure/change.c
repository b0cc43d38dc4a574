/* What the next generation does. A copy of the cells in view and of their neighbours takes that step, so the
 * universe itself never has to go back. */
#include "figure/coloring.h"

#include "render/accents.h"
#include "render/palette.h"

static bool read_next(struct coloring *coloring, struct universe *universe, struct cells *next) {
    const struct world *world = universe_world(universe);
    /* Joined edges bring neighbours from anywhere. */
    struct rect source =
        grid_is_infinite(&world->grid) ? rect_grow(coloring->region, world->rule->range) : RECT_EVERYTHING;
    if (!universe_cells(universe, source, next))
        return false;
    struct universe *copy = universe_create(coloring->task, world, next, universe_generation(universe) % 2);
    bool ok = copy && universe_advance(copy, 1) && coloring_read_live(copy, coloring->region, next);
    universe_destroy(copy);
    return ok;
}

static bool observe(struct coloring *coloring, struct universe *universe) {
    struct cells *next = &coloring->spare;
    return read_next(coloring, universe, next) &&
           coloring_read_live(universe, coloring->region, &coloring->live) &&
           cells_select(coloring->task, next, &coloring->live, false, &coloring->under) &&
           cells_select(coloring->task, &coloring->live, next, false, &coloring->over);
}

static bool begin(struct coloring *coloring, const struct brief *brief) {
    coloring->under_inks[1] =
        palette_ink(brief->palette, accent_color(brief->look, &brief->scheme, COLOR_BORN));
    coloring->over_inks[1] =
        palette_ink(brief->palette, accent_color(brief->look, &brief->scheme, COLOR_DYING));
    return true;
}

const struct coloring_type change_coloring = {
    .size = sizeof(struct coloring), .begin = begin, .observe = observe};
