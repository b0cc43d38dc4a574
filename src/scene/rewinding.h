/* Takes a part back in time. */
#ifndef LIFEGIF_SCENE_REWINDING_H
#define LIFEGIF_SCENE_REWINDING_H

#include "scene/loading.h"

/* For a part that repeats, or whose objects each do and have not met yet. */
MUST_CHECK bool rewinding_apply(struct task *task, struct loaded_part *loaded, const struct rule *rule,
                                int64_t generations);

#endif
