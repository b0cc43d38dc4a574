/* Which ships go in, and which come out.
 *
 * A census of generation 0 finds the inputs, whose flight can be foretold for any later generation. A census
 * of each frame finds the ships in free flight. One that is just where an input would be is that input, and
 * any other was made. So nothing is carried from frame to frame, and the colours are right after any jump.
 * In a loop every ship is made anew each time round, so there are no inputs. */
#include "figure/coloring.h"

#include "analysis/census.h"
#include "render/accents.h"
#include "render/palette.h"

enum role { ROLE_INPUT = 1, ROLE_OUTPUT };

/* Cells around the view that are counted too, so that a ship on its edge is whole. */
enum { SHIP_ROOM = 32 };
/* That of the copperhead and the loafer fits, and a reaction is soon given up. */
enum { LONGEST_SHIP_PERIOD = 12 };
/* For each census. Past it, the rest of a busy frame stays plain. */
#define CENSUS_WORK 2e7

struct roles {
    struct coloring coloring;
    struct world world; /* without edges, since a ship is told by running it alone */
    struct cycles inputs;
    struct cells foretold;
    bool idle;
};

static bool take_census(struct roles *roles, struct universe *universe, struct rect rect,
                        struct census *census) {
    struct coloring *coloring = &roles->coloring;
    struct effort_meter meter = {.limit = CENSUS_WORK};
    int64_t gap = CENSUS_SHIP_GAP * (int64_t)roles->world.rule->range;
    return universe_cells(universe, rect, &coloring->live) &&
           census_take(coloring->task, &roles->world, &coloring->live, universe_generation(universe), gap,
                       LONGEST_SHIP_PERIOD, &meter, census);
}

static bool cast(struct roles *roles, const struct cycles *ships) {
    struct coloring *coloring = &roles->coloring;
    for (size_t i = 0; i < ships->count; i++) {
        const struct cells *cells = &ships->items[i].cells;
        const struct span *first = &cells->items[0];
        /* Most ships fail at their first cell, which spares going through all that was foretold. */
        bool is_input = cells_state_at(&roles->foretold, first->x + __builtin_ctzll(first->mask), first->y) &&
                        cells_select(coloring->task, cells, &roles->foretold, false, &coloring->spare) &&
                        coloring->spare.count == 0;
        if (!coloring_add(coloring->task, &coloring->over, cells, is_input ? ROLE_INPUT : ROLE_OUTPUT))
            return false;
    }
    return cells_normalize(coloring->task, &coloring->over);
}

static bool observe(struct coloring *coloring, struct universe *universe) {
    struct roles *roles = (struct roles *)coloring;
    if (roles->idle)
        return true;
    struct census census = {0};
    coloring->over.count = 0;
    if (take_census(roles, universe, rect_grow(coloring->region, SHIP_ROOM), &census) && census.ships.count &&
        cycles_at(coloring->task, &roles->world, &roles->inputs, universe_generation(universe),
                  &roles->foretold))
        cast(roles, &census.ships);
    census_free(&census);
    return task_ok(coloring->task);
}

static bool find_inputs(struct roles *roles, struct universe *universe) {
    struct census census = {0};
    if (!universe_seek(universe, 0))
        return false;
    if (universe_population(universe) <= CENSUS_MOST_CELLS &&
        take_census(roles, universe, RECT_EVERYTHING, &census)) {
        roles->idle = census.ships.count == 1 && census.rest.count == 0;
        census_form_fleets(roles->coloring.task, &census);
    }
    roles->inputs = census.ships;
    cells_free(&census.rest);
    return task_ok(roles->coloring.task);
}

static bool begin(struct coloring *coloring, const struct brief *brief) {
    struct roles *roles = (struct roles *)coloring;
    struct universe *universe = brief->director->universe;
    roles->world = (struct world){.rule = universe_world(universe)->rule};
    /* What flies as a whole has no inputs, even if it could be taken apart. */
    roles->idle = brief->director->fate.kind == KIND_SPACESHIP || !rule_is_quiet(roles->world.rule);
    if (roles->idle)
        return true;
    if (plan_generation(brief->plan, 0) > LONGEST_MEMORY)
        task_warn(coloring->task,
                  "colouring by role starts at the first frame, so every ship counts as output");
    else if (!brief->plan->loops && !find_inputs(roles, universe))
        return false;
    if (roles->idle)
        return true;
    if (roles->inputs.count)
        coloring->over_inks[ROLE_INPUT] =
            palette_ink(brief->palette, accent_color(brief->look, &brief->scheme, COLOR_INPUT));
    coloring->over_inks[ROLE_OUTPUT] =
        palette_ink(brief->palette, accent_color(brief->look, &brief->scheme, COLOR_OUTPUT));
    return true;
}

static void release(struct coloring *coloring) {
    struct roles *roles = (struct roles *)coloring;
    cycles_free(&roles->inputs);
    cells_free(&roles->foretold);
}

const struct coloring_type role_coloring = {
    .size = sizeof(struct roles), .begin = begin, .observe = observe, .release = release};
