/* Takes apart still lifes and oscillators that lie close, but do not need each other. */
#ifndef LIFEGIF_ANALYSIS_SEPARATION_H
#define LIFEGIF_ANALYSIS_SEPARATION_H

#include "analysis/cycle.h"

/* Adds to `pieces` those of a cycle that stays in place, if it has several and each runs alone just as they
 * do together. `places` has all that the cycle ever covers. */
bool separate_pieces(struct task *task, const struct world *world, const struct cycle *whole,
                     const struct cells *places, struct cycles *pieces);

#endif
