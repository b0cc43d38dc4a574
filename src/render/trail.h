/* For each cell near the camera, when it was last alive. */
#ifndef LIFEGIF_RENDER_TRAIL_H
#define LIFEGIF_RENDER_TRAIL_H

#include "render/transform.h"

/* The map wraps around, so a moving camera shifts nothing. It is wide enough that what the camera has left
 * behind has faded before its place is used again. A zeroed struct is no trail. */
struct trail {
    int64_t length;   /* in generations */
    uint32_t *stamps; /* 0 for never */
    int64_t width, height;
    int64_t reach;    /* how far the camera can move while a cell fades */
    int64_t recorded; /* the last generation in it; -1 for none */
    uint32_t now;     /* that generation's stamp */
};

/* For a camera that sees `window` cells, and moves by at most `speed` cells in a generation. */
MUST_CHECK bool trail_init(struct task *task, struct trail *trail, int64_t length, struct size window,
                           int64_t speed);
void trail_free(struct trail *trail);

/* Stamps the live cells of a generation after the last that was recorded. After a gap, all before has faded.
 */
void trail_record(struct trail *trail, struct universe *universe, const struct transform *transform);

/* The stamps of a row of the view. Its column x is at floor_mod(x, width). */
static inline uint32_t *trail_row(const struct trail *trail, int64_t row) {
    return trail->stamps + floor_mod(row, trail->height) * trail->width;
}

#endif
