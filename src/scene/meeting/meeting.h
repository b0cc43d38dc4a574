/* Places a part so that it meets an earlier one. */
#ifndef LIFEGIF_SCENE_MEETING_MEETING_H
#define LIFEGIF_SCENE_MEETING_MEETING_H

#include "scene/loading.h"

/* Replaces the cells of the last of the parts. The others are in their places. */
MUST_CHECK bool meeting_place(struct task *task, const struct job *job, struct loaded_part *parts,
                              size_t count, const struct world *world, struct inputs *inputs);

#endif
