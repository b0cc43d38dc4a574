/* A colouring looks at the generations that its plan names, and keeps two sets of cells whose states are its
 * classes. One is drawn under the live cells, and the other over them. */
#ifndef LIFEGIF_DRAW_COLORINGS_COLORING_H
#define LIFEGIF_DRAW_COLORINGS_COLORING_H

#include "model/plan.h"
#include "source/source.h"

struct coloring {
    const struct coloring_plan *plan;
    struct task *task;
    int64_t seen; /* the last generation that it looked at; -1 for none */
    struct cells under, over;
    struct cells remembered;  /* the colouring's own, from one generation to the next */
    struct cells live, spare; /* working space */
};

struct coloring coloring_begin(struct task *task, const struct coloring_plan *plan);
/* Looks at the source's generation, which is later than the last that it saw. */
MUST_CHECK bool coloring_observe(struct coloring *coloring, struct source *source);
void coloring_end(struct coloring *coloring);

#endif
