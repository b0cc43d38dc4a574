/* What goes in, and what comes out. The plan has their tracks, so nothing is carried from frame to frame. */
#include "draw/colorings/kinds.h"

#include "draw/track_cells.h"

bool role_observe(struct coloring *coloring, struct source *source) {
    const struct coloring_plan *plan = coloring->plan;
    coloring->over.count = 0;
    return track_cells_add_live(source, plan->inputs, plan->region, ROLE_INPUT, &coloring->live,
                                &coloring->over) &&
           track_cells_add_live(source, plan->outputs, plan->region, ROLE_OUTPUT, &coloring->live,
                                &coloring->over) &&
           cells_normalize(coloring->task, &coloring->over);
}
