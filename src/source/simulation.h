/* The source that runs a rule. */
#ifndef LIFEGIF_SOURCE_SIMULATION_H
#define LIFEGIF_SOURCE_SIMULATION_H

#include "source/source.h"

/* Takes over the universe, even on a failure. Takes NULL, and then returns NULL. */
MUST_CHECK struct source *simulation_create(struct universe *universe);
/* For the analysis, which needs more of a simulation than its cells. */
struct universe *simulation_universe(const struct source *source);

#endif
