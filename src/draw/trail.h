/* For each cell near the camera, when it was last alive. */
#ifndef LIFEGIF_DRAW_TRAIL_H
#define LIFEGIF_DRAW_TRAIL_H

#include "model/plan.h"

/* The map wraps around, so a moving camera shifts nothing. It only clears the places that come into reach. A
 * zeroed struct is no trail. */
struct trail {
    const struct trail_plan *plan;
    uint32_t *stamps; /* 0 for never */
    int64_t width, height;
    struct rect covered; /* the cells that the map stands for, in the view's coordinates */
    int64_t recorded;    /* the last generation in it; -1 for none */
    uint32_t now;        /* that generation's stamp */
};

MUST_CHECK bool trail_init(struct task *task, struct trail *trail, const struct trail_plan *plan);
void trail_free(struct trail *trail);
/* Stamps the cells of a generation after the last that was recorded. After a gap, all before has faded. */
void trail_record(struct trail *trail, struct source *source, const struct transform *transform);

/* The stamps of a row of the view. Its column x is at floor_mod(x, width). */
static inline uint32_t *trail_row(const struct trail *trail, int64_t row) {
    return trail->stamps + floor_mod(row, trail->height) * trail->width;
}

/* Takes a fading cell at (x, y) of the view, and how faded it is, from 0 up to the number of levels. */
typedef void trail_visitor(const void *context, int64_t x, int64_t y, uint32_t level);

/* It is inline so that the visitor is too. */
static inline void trail_visit(const struct trail *trail, struct rect window, int levels,
                               trail_visitor *visitor, const void *context) {
    uint32_t length = (uint32_t)trail->plan->span.lookback;
    uint32_t previous = trail->now - 1;
    window = rect_clip(window, trail->covered);
    for (int64_t y = window.top; y < window.bottom; y++) {
        const uint32_t *stamps = trail_row(trail, y);
        int64_t place = floor_mod(window.left, trail->width);
        for (int64_t x = window.left; x < window.right; x++) {
            /* For a cell that lives now, this wraps around to more than any length. */
            uint32_t faded = previous - stamps[place];
            if (faded < length && stamps[place])
                visitor(context, x, y, faded * (uint32_t)levels / length);
            place = place + 1 == trail->width ? 0 : place + 1;
        }
    }
}

#endif
