/* Catagolue's name for a still life, an oscillator or a ship, which is the same in every phase and
 * orientation. */
#ifndef LIFEGIF_ANALYSIS_CLUSTERS_APGCODE_H
#define LIFEGIF_ANALYSIS_CLUSTERS_APGCODE_H

#include "analysis/clusters/cycle.h"
#include "base/buffer.h"

/* Replaces `code` by that of a cycle in a rule of two states, whose motion is known. */
MUST_CHECK bool apgcode_of(struct task *task, const struct world *world, const struct cycle *cycle,
                           struct buffer *code);

#endif
