/* Tells a close-up source where the coming frames will look. */
#ifndef LIFEGIF_DRAW_FOCUSING_H
#define LIFEGIF_DRAW_FOCUSING_H

#include "model/sequence.h"
#include "source/close_up.h"

/* Takes a close-up that stands at the frame before `frame`. Returns the frame at which to call this again. A
 * failure stays in the task. */
int64_t focus_on_coming_frames(struct source *close_up, const struct sequence *sequence, int64_t frame);

#endif
