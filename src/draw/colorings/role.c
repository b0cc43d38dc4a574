/* Which ships go in, and which come out.
 *
 * A census of each frame finds the ships in free flight. One that is just where an input would be by then is
 * that input, and any other was made. So nothing is carried from frame to frame, and the colours are right
 * after any jump. */
#include "analysis/census.h"
#include "draw/colorings/kinds.h"

/* Cells around the view that are counted too, so that a ship on its edge is whole. */
enum { SHIP_ROOM = 32 };

static bool is_input(struct coloring *coloring, const struct cells *ship, const struct cells *inputs) {
    const struct span *first = &ship->items[0];
    /* Most ships fail at their first cell, which spares going through all the inputs. */
    if (!cells_state_at(inputs, first->x + __builtin_ctzll(first->mask), first->y))
        return false;
    return cells_select(coloring->task, ship, inputs, false, &coloring->spare) && coloring->spare.count == 0;
}

static bool give_roles(struct coloring *coloring, const struct cycles *ships, int64_t generation,
                       const struct rule *rule) {
    struct cells *inputs = &coloring->remembered;
    if (!cycles_at(coloring->task, &(struct world){.rule = rule}, &coloring->plan->inputs, generation,
                   inputs))
        return false;
    for (size_t i = 0; i < ships->count; i++) {
        const struct cells *ship = &ships->items[i].cells;
        if (!cells_add_in_state(coloring->task, &coloring->over, ship,
                                is_input(coloring, ship, inputs) ? ROLE_INPUT : ROLE_OUTPUT))
            return false;
    }
    return cells_normalize(coloring->task, &coloring->over);
}

bool role_observe(struct coloring *coloring, struct source *source) {
    const struct rule *rule = source_world(source)->rule;
    int64_t generation = source_generation(source);
    coloring->over.count = 0;
    if (!source_cells(source, rect_grow(coloring->plan->region, SHIP_ROOM), &coloring->live))
        return false;
    struct census census = {0};
    if (census_take_common_ships(coloring->task, rule, &coloring->live, generation, &census) &&
        census.ships.count)
        give_roles(coloring, &census.ships, generation, rule);
    census_free(&census);
    return task_ok(coloring->task);
}
