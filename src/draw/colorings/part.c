/* Which part of the scene each cell comes from.
 *
 * Parts of one colour are a family. A cell that survives keeps its family. A newborn takes the commonest
 * among its neighbours, and the earliest wins a tie. The places of a part that is a still life always show
 * its family, and pass it on to no other cell. So an eater keeps its colour while it eats, and colours
 * nothing else.
 *
 * The colouring remembers the cells that can pass a family on. */
#include <string.h>

#include "draw/colorings/kinds.h"

/* 0 if no neighbour has a family. */
static int commonest_family(const struct coloring *coloring, const struct world *world, int64_t x,
                            int64_t y) {
    int votes[RULE_MOST_STATES];
    int families = coloring->plan->families;
    memset(votes, 0, (size_t)(families + 1) * sizeof *votes);
    int range = world->rule->range;
    for (int dy = -range; dy <= range; dy++) {
        for (int dx = -range; dx <= range; dx++) {
            int64_t from_x = x + dx;
            int64_t from_y = y + dy;
            if (rule_is_neighbor(world->rule, x, y, dx, dy) && grid_wrap(&world->grid, &from_x, &from_y))
                votes[cells_state_at(&coloring->remembered, from_x, from_y)]++;
        }
    }
    votes[0] = 0;
    int winner = 0;
    for (int family = 1; family <= families; family++)
        if (votes[family] > votes[winner])
            winner = family;
    return winner;
}

/* `active` holds the live cells outside the still lifes. */
static bool inherit(struct coloring *coloring, const struct world *world, const struct cells *active) {
    struct task *task = coloring->task;
    struct cells newborn = {0};
    struct cells next = {0};
    bool ok = cells_select(task, active, &coloring->remembered, false, &newborn) &&
              cells_select(task, &coloring->remembered, active, true, &next);
    for (size_t i = 0; ok && i < newborn.count && task_continue(task); i++) {
        for (struct span span = newborn.items[i]; span.mask; span.mask &= span.mask - 1) {
            int64_t x = span.x + __builtin_ctzll(span.mask);
            cells_add_run(task, &next, x, span.y, 1, commonest_family(coloring, world, x, span.y));
        }
    }
    cells_free(&newborn);
    cells_free(&coloring->remembered);
    coloring->remembered = next;
    return task_ok(task) && cells_normalize(task, &coloring->remembered);
}

/* A family without a colour leaves its cells as they are, so that their roles can show. */
static void drop_plain_cells(struct coloring *coloring) {
    size_t kept = 0;
    for (size_t i = 0; i < coloring->over.count; i++)
        if (coloring->plan->has_color[coloring->over.items[i].state])
            coloring->over.items[kept++] = coloring->over.items[i];
    coloring->over.count = kept;
}

bool part_observe(struct coloring *coloring, struct source *source) {
    struct task *task = coloring->task;
    const struct coloring_plan *plan = coloring->plan;
    struct cells *active = &coloring->spare;
    if (!source_live_cells(source, plan->follows_region_only ? plan->region : RECT_EVERYTHING,
                           &coloring->live) ||
        !cells_select(task, &coloring->live, &plan->still_cells, false, active))
        return false;
    bool followed = coloring->seen < 0 ? cells_select(task, &plan->cells, active, true, &coloring->remembered)
                                       : inherit(coloring, source_world(source), active);
    if (!followed || !cells_select(task, &plan->still_cells, &coloring->live, true, &coloring->over) ||
        !cells_add_all(task, &coloring->over, &coloring->remembered))
        return false;
    drop_plain_cells(coloring);
    return cells_normalize(task, &coloring->over);
}
