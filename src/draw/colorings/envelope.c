/* Every cell that has lived. */
#include "draw/colorings/kinds.h"

bool envelope_observe(struct coloring *coloring, struct source *source) {
    if (coloring->plan->is_whole)
        return true;
    return source_live_cells(source, coloring->plan->region, &coloring->live) &&
           cells_unite(coloring->task, &coloring->under, &coloring->live);
}
