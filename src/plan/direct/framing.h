/* Chooses what part of the plane a panel shows. */
#ifndef LIFEGIF_PLAN_DIRECT_FRAMING_H
#define LIFEGIF_PLAN_DIRECT_FRAMING_H

#include "model/sequence.h"
#include "plan/direct/findings.h"

/* Fills in the view and its motion, for a sequence that has its generations and its lattice. */
MUST_CHECK bool framing_choose(const struct findings *findings, const struct frame_request *request,
                               struct sequence *sequence);

/* The view of cells with these bounds. Where there are none, it lies around the origin. */
static inline struct rect framing_fit(struct rect bounds, int64_t margin) {
    return rect_grow(rect_empty(bounds) ? (struct rect){0, 0, 1, 1} : bounds, margin);
}

/* The same velocity in a view's coordinates, over as many periods as make it whole there. */
struct motion framing_motion_in_view(const struct lattice *lattice, struct motion motion);

#endif
