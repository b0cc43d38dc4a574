/* Which way a piece goes, and how to turn it so that it goes another. */
#ifndef LIFEGIF_PIPELINE_HEADING_H
#define LIFEGIF_PIPELINE_HEADING_H

#include "pipeline/source.h"

/* Sets the piece's quarter turns, which follow its part's flip. A ship and a puffer go by their own motion,
 * and a gun by that of its ships. The piece's cells must be listed. */
MUST_CHECK bool heading_turn(struct task *task, struct piece *piece, const struct rule *rule);

/* The motion of a piece that is a ship or a puffer; else none. Its cells must be listed. */
MUST_CHECK bool heading_find_travel(struct task *task, struct piece *piece, const struct rule *rule,
                                    struct motion *motion);

#endif
