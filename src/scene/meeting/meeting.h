/* Places a part so that it meets an earlier one. */
#ifndef LIFEGIF_SCENE_MEETING_MEETING_H
#define LIFEGIF_SCENE_MEETING_MEETING_H

#include "scene/loading.h"
#include "scene/meeting/stream.h"

/* What a scene's meetings hand on to each other, so that a long chain is not followed from its start for each
 * link. A zeroed struct knows nothing. The caller frees the arena. */
struct meetings {
    struct arena arena;
    size_t parts;         /* of the scene when a machine last met a lone ship; 0 if none has */
    struct stream stream; /* that came in then */
    struct track machine;
};

/* Replaces the cells of the last of the parts. The others are in their places. */
MUST_CHECK bool meeting_place(struct task *task, const struct job *job, struct loaded_part *parts,
                              size_t count, const struct world *world, struct inputs *inputs,
                              struct meetings *meetings);

#endif
