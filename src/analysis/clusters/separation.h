/* Takes apart still lifes and oscillators that lie close, but do not need each other. */
#ifndef LIFEGIF_ANALYSIS_CLUSTERS_SEPARATION_H
#define LIFEGIF_ANALYSIS_CLUSTERS_SEPARATION_H

#include "analysis/clusters/cycle.h"

/* Replaces `lived` by every place that has a cell in so many generations from the present, in state 1. */
MUST_CHECK bool gather_lived_places(struct universe *universe, int64_t generations, struct cells *lived);
/* Adds to `pieces` those of a cycle that stays in place, if it has several and each runs alone just as they
 * do together. */
bool separate_pieces(struct task *task, const struct world *world, const struct cycle *whole,
                     struct cycles *pieces);

#endif
