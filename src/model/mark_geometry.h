/* Where a mark lies, in cells. Planning makes room by this, and drawing goes by it. */
#ifndef LIFEGIF_MODEL_MARK_GEOMETRY_H
#define LIFEGIF_MODEL_MARK_GEOMETRY_H

#include <math.h>

#include "model/plan.h"

static inline int64_t cell_near(double place) {
    return (int64_t)floor(fmin(fmax(place + 0.5, -(double)NUMBER_LIMIT / 2), (double)NUMBER_LIMIT / 2));
}

/* How far the mark has moved by a generation. */
static inline struct point mark_shift(const struct mark *mark, int64_t generation) {
    if (!motion_moves(mark->moves))
        return (struct point){0, 0};
    double periods = (double)generation / (double)mark->moves.period;
    return (struct point){(double)mark->moves.dx * periods, (double)mark->moves.dy * periods};
}

static inline struct point mark_middle(const struct mark *mark) {
    return (struct point){(double)mark->rect.left + (double)(rect_width(mark->rect) - 1) / 2,
                          (double)mark->rect.top + (double)(rect_height(mark->rect) - 1) / 2};
}

/* Of the ellipse through the corners of its rect. */
static inline struct point mark_radii(const struct mark *mark) {
    return (struct point){(double)rect_width(mark->rect) / 2 * M_SQRT2,
                          (double)rect_height(mark->rect) / 2 * M_SQRT2};
}

#endif
