/* Puts the parts of a scene in their places. */
#ifndef LIFEGIF_SCENE_PLACEMENT_H
#define LIFEGIF_SCENE_PLACEMENT_H

#include "scene/loading.h"

/* Enlarges a text or an image as its part says. */
MUST_CHECK bool placement_scale(struct task *task, struct loaded_part *loaded);
/* Lists a part's cells, and advances them by themselves on the infinite plane. Keeps the pattern's `odd`
 * true. */
MUST_CHECK bool placement_advance(struct task *task, struct loaded_part *loaded, const struct rule *rule,
                                  int64_t generations);
/* Flips, turns and moves an advanced part as its part says, or centres it on a bounded grid. */
MUST_CHECK bool placement_put(struct task *task, struct loaded_part *loaded, const struct world *world);
/* Warns where placed parts lie over each other. `shared` is the number of cells that several have. */
void placement_warn_of_overlap(const struct task *task, const struct loaded_part *parts, size_t count,
                               int64_t shared);

#endif
