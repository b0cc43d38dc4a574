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

/* A scene of a longer period is not seen to repeat, so no place is found in it. */
enum { LONGEST_CHECKED_PERIOD = 8192 };

static inline int64_t stream_common_period(int64_t one, int64_t other) {
    return min64(one / greatest_common_divisor(one, other) * other, LONGEST_CHECKED_PERIOD);
}

/* `part` has some of the scene's cells. Both are normalized, and at generation 0. */
MUST_CHECK bool stream_find(struct task *task, const struct world *world, const struct cells *scene,
                            const struct cells *part, struct arena *arena, struct stream *stream);
/* The stream of the same scene with one more machine, which is known to take its ship and to harm nothing. */
bool stream_go_on(struct task *task, const struct world *world, const struct stream *before,
                  const struct track *machine, struct arena *arena, struct stream *stream);

#endif
