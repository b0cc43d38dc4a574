/* Which way a part goes, and how to turn it so that it goes another. */
#ifndef LIFEGIF_SCENE_HEADING_H
#define LIFEGIF_SCENE_HEADING_H

#include "scene/loading.h"

/* Sets the part's quarter turns, which follow its part's flip. A ship and a puffer go by their own motion,
 * and a gun by that of its ships. The part's cells must be listed. */
MUST_CHECK bool heading_turn(struct task *task, struct loaded_part *loaded, const struct rule *rule);

/* The motion of a part that is a ship or a puffer; else none. Its cells must be listed. */
MUST_CHECK bool heading_find_travel(struct task *task, struct loaded_part *loaded, const struct rule *rule,
                                    struct motion *motion);

/* The index in HEADING_WORDS of a motion that moves. An oblique one counts as the axis or diagonal that it is
 * nearest to. */
int heading_of(struct motion motion);

#endif
