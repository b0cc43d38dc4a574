/* For how many generations each cell has lived, up to OLDEST_AGE. */
#include "draw/colorings/kinds.h"

bool age_observe(struct coloring *coloring, struct source *source) {
    struct task *task = coloring->task;
    struct cells *survivors = &coloring->spare;
    if (source_generation(source) != coloring->seen + 1)
        coloring->over.count = 0;
    if (!source_live_cells(source, coloring->plan->region, &coloring->live) ||
        !cells_select(task, &coloring->over, &coloring->live, true, survivors))
        return false;
    for (size_t i = 0; i < survivors->count; i++)
        if (survivors->items[i].state < OLDEST_AGE)
            survivors->items[i].state++;
    /* The newborn are of age 1, which is their state already. */
    if (!cells_select(task, &coloring->live, survivors, false, &coloring->over))
        return false;
    return cells_add_all(task, &coloring->over, survivors) && cells_normalize(task, &coloring->over);
}
