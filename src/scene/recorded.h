/* The scene of a recording, which has a size and colours, and no rule. */
#ifndef LIFEGIF_SCENE_RECORDED_H
#define LIFEGIF_SCENE_RECORDED_H

#include "scene/scene.h"

/* Takes a scene with its job and its recording. Gives it a stand-in for a rule, and a grid. Rejects the keys
 * that need a true rule, unless they were only inherited. */
MUST_CHECK bool recorded_scene_complete(struct task *task, struct scene *scene);

#endif
