/* From the partial jobs of one item to the jobs of its shots and panels. */
#ifndef LIFEGIF_BATCH_COMPOSITION_H
#define LIFEGIF_BATCH_COMPOSITION_H

#include "batch/items.h"

/* The config, an entry of `renders`, the swept values, the flags, a shot and a panel. */
enum { MOST_PARTIAL_JOBS = 6 };

/* From the lowest. */
struct job_stack {
    const struct job *partials[MOST_PARTIAL_JOBS];
    size_t count;
};

/* These put what they return into the items' arena, and return NULL on a failure. */
MUST_CHECK const struct job *composition_job(struct task *task, struct items *items, struct job_stack stack);
/* Takes the stack's job, which has shots or panels. */
MUST_CHECK const struct panel_jobs *composition_panels(struct task *task, struct items *items,
                                                       struct job_stack stack, const struct job *whole,
                                                       const struct piped_input *piped);

/* What to call a pattern that is given as a string, or as an object with a name or a file; empty if nothing
 * fits. */
struct slice pattern_name(const cJSON *pattern);

#endif
