/* The small active patterns that conduits pass on, such as the Herschel. */
#ifndef LIFEGIF_ANALYSIS_OBJECTS_SIGNALS_H
#define LIFEGIF_ANALYSIS_OBJECTS_SIGNALS_H

#include "analysis/clusters/form.h"

struct signal_shape {
    uint64_t shape;
    const struct form *form;
};

/* Each signal in each orientation. A zeroed struct knows none. */
struct signal_table {
    ARRAY_OF(struct signal_shape) shapes;
};

/* The forms go into the arena. */
MUST_CHECK bool signal_table_fill(struct task *task, struct arena *arena, struct signal_table *table);
/* Whether the normalized cells are just a signal, and its track if they are. */
bool signal_table_find(const struct signal_table *table, const struct cells *cells, int64_t generation,
                       struct track *track);

#endif
