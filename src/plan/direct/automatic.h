/* Completes what a job leaves open about its frames. */
#ifndef LIFEGIF_PLAN_DIRECT_AUTOMATIC_H
#define LIFEGIF_PLAN_DIRECT_AUTOMATIC_H

#include "plan/direct/frames.h"

/* Replaces `request` by a more definite one where the usual picture would be a poor one, and chooses the
 * frames for it. `room` is what the panel would get if it stood alone. A tour becomes keyframes. */
MUST_CHECK bool automatic_choose_frames(const struct findings *findings, struct viewport_request room,
                                        struct arena *arena, struct frame_request *request,
                                        struct sequence *sequence);

#endif
