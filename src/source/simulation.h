/* The source that runs a rule. */
#ifndef LIFEGIF_SOURCE_SIMULATION_H
#define LIFEGIF_SOURCE_SIMULATION_H

#include "source/source.h"

/* Takes over the universe, even on a failure. Takes NULL, and then returns NULL. */
MUST_CHECK struct source *simulation_create(struct universe *universe);
/* For the analysis, which needs more of a simulation than its cells. */
struct universe *simulation_universe(const struct source *source);

/* A copy from the present on, which jumps ahead until it has done so much work. It then goes no further,
 * without an error. NULL on a failure. */
MUST_CHECK struct source *simulation_begin_trial(struct source *source, double work);
/* Raises that to `work` in all. */
void simulation_extend_trial(struct source *trial, double work);
/* Destroys the trial, which may be NULL. The source keeps what it has learnt. */
void simulation_end_trial(struct source *source, struct source *trial);

#endif
