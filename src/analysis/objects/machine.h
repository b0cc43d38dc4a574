/* The forms of whole patterns. A gun's form is without the ships that it fires, and a reflector's or a
 * conduit's without its gliders or its Herschel. They have no rims, and are NULL on a failure. */
#ifndef LIFEGIF_ANALYSIS_OBJECTS_MACHINE_H
#define LIFEGIF_ANALYSIS_OBJECTS_MACHINE_H

#include "analysis/clusters/form.h"
#include "pattern/library.h"

/* `cells` are the entry's own, normalized. */
MUST_CHECK struct form *form_of_entry(struct task *task, struct arena *arena, const struct world *world,
                                      const struct library_entry *entry, const struct cells *cells);
/* For any normalized cells. What is neither periodic nor a gun gets an active form. */
MUST_CHECK struct form *form_of_pattern(struct task *task, struct arena *arena, const struct world *world,
                                        const struct cells *cells);
/* Replaces `cells` by an entry's, normalized. */
MUST_CHECK bool entry_load_cells(struct task *task, const struct library_entry *entry, struct cells *cells);

#endif
