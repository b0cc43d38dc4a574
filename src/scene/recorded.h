/* The scene of a recording, which has a size and colours, and no rule. */
#ifndef LIFEGIF_SCENE_RECORDED_H
#define LIFEGIF_SCENE_RECORDED_H

#include "scene/scene.h"

/* Takes a scene with its job and its recording. Gives it a stand-in for a rule, and a grid. Rejects the keys
 * that need a true rule, unless they were only inherited. */
MUST_CHECK bool recorded_scene_complete(struct task *task, struct scene *scene);
/* What a job says of an array's values. */
struct meaning_wishes recorded_wishes(const struct job *job);

/* Takes two scenes of shades. */
bool recorded_scenes_have_one_map(const struct scene *a, const struct scene *b);
/* Of a figure's panels, those that have a legend, one colour map and no range of their own get one range, and
 * so one colour bar. It must come before their cells are read. */
void recorded_scenes_share_ranges(const struct scene *const *scenes, size_t count);

#endif
