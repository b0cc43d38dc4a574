/* Which two generations a frame lies between, where cells fade from one to the next. */
#ifndef LIFEGIF_DRAW_BLENDING_H
#define LIFEGIF_DRAW_BLENDING_H

#include "model/plan.h"

struct blending {
    int64_t from, to; /* frames; at the end of a loop, the second is its first */
    uint8_t share;    /* of the way, out of FULL_FADE; 0 if the frame shows just its own generation */
    struct transform transform; /* for the cells of `to` */
};

/* For a moment so much of the way to the next frame. Under keyframes, the frames that repeat a generation lie
 * on the way to the next. */
struct blending blending_at(const struct sequence *sequence, int64_t frame, uint8_t share);
/* All that the camera shows on that way, in the cells of `from`. */
struct rect blending_window(const struct sequence *sequence, struct blending blending);
/* The same places among the cells of `to`. They differ where a ship's loop begins again. */
struct rect blending_carry(const struct sequence *sequence, struct blending blending, struct rect window);

#endif
