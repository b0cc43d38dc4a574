/* The ship that a part sends out, and the machines that must outlive a meeting with it. */
#ifndef LIFEGIF_SCENE_MEETING_STREAM_H
#define LIFEGIF_SCENE_MEETING_STREAM_H

#include "analysis/objects/objects.h"

/* It belongs to an arena. */
struct stream {
    struct track ship;          /* its form is NULL if the part sends none */
    struct motion input;        /* of the scene's first ship that is used up; zeroed if none is */
    int64_t period;             /* with which the whole scene repeats; at least 1 */
    struct track_list machines; /* all of the scene that stays in place, and lasts */
    bool has_company; /* the scene is several ships and nothing else, so any of them may take part */
};

/* `part` has some of the scene's cells. Both are normalized, and at generation 0. */
MUST_CHECK bool stream_find(struct task *task, const struct world *world, const struct cells *scene,
                            const struct cells *part, struct arena *arena, struct stream *stream);

#endif
