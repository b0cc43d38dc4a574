/* Finds the copies of a form among cells, in any orientation and phase. Each piece of a copy has dead cells
 * all around it. */
#ifndef LIFEGIF_ANALYSIS_OBJECTS_COPIES_H
#define LIFEGIF_ANALYSIS_OBJECTS_COPIES_H

#include "analysis/clusters/form.h"

/* Cells that touch each other. */
struct piece {
    uint64_t signature; /* the same however it is turned */
    struct rect bounds;
};

/* Normalized cells, readied for searches. */
struct searched_cells {
    struct task *task;
    const struct cells *cells;
    int64_t generation, population;
    int orientations;              /* 1 in a rule that is not the same when it is turned */
    ARRAY_OF(struct piece) pieces; /* by their signatures */
};

/* Free it even after a failure. */
MUST_CHECK bool searched_cells_init(struct task *task, const struct rule *rule, const struct cells *cells,
                                    int64_t generation, struct searched_cells *searched);
void searched_cells_free(struct searched_cells *searched);
/* Adds a track for each copy, which lasts from that generation on. Their forms go into the arena. */
bool copies_find(const struct searched_cells *searched, const struct form *form, struct arena *arena,
                 struct tracks *copies);
/* The same for every pattern of the library, in a world whose rule is Life. */
bool copies_find_in_library(const struct searched_cells *searched, const struct world *world,
                            struct arena *arena, struct tracks *copies);

#endif
