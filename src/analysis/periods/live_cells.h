/* History, Super and Investigator rules run a rule of two states, and add marks and walls. A ship's marks
 * would pass for a puffer's trail, so such a pattern is classified on a copy that has none. */
#ifndef LIFEGIF_ANALYSIS_PERIODS_LIVE_CELLS_H
#define LIFEGIF_ANALYSIS_PERIODS_LIVE_CELLS_H

#include "engine/universe.h"

/* A zeroed struct is no copy. */
struct live_copy {
    struct rule *rule;
    struct universe *universe; /* marked at the original's present generation */
    int64_t walls;             /* how many of its cells are walls, which kill what touches them */
};

/* False if the universe has no use for a copy, and on a failure. Free the copy in either case. */
MUST_CHECK bool live_copy_make(struct universe *universe, struct live_copy *copy);
void live_copy_free(struct live_copy *copy);

#endif
