/* The steps of director_plan(), in their order. */
#ifndef LIFEGIF_DIRECTOR_PARTS_H
#define LIFEGIF_DIRECTOR_PARTS_H

#include "director/director.h"

/* The view of cells with these bounds. Where there are none, it lies around the origin. */
static inline struct rect framing_fit(struct rect bounds, int64_t margin) {
    return rect_grow(rect_empty(bounds) ? (struct rect){0, 0, 1, 1} : bounds, margin);
}

/* timing.c: the frames and their generations. Tells whether they are one period of a loop. */
bool timing_choose(const struct director *director, const struct direction *direction, struct plan *plan,
                   bool *loops);
/* strip.c: in place of that, for a strip. */
bool strip_time(const struct director *director, const struct direction *direction, struct plan *plan);

static inline bool strip_needs_end(const struct strip *strip) {
    return strip->chosen || (strip->count && strip->moments[strip->count - 1] == MOMENT_END);
}

/* framing.c: the view and its motion, on the plan's lattice. */
bool framing_choose(const struct director *director, const struct direction *direction, bool loops,
                    struct plan *plan);
/* timing.c: moves a loop on, by whole periods, to where all that its first frame's window shows repeats. */
bool timing_find_seamless(const struct director *director, const struct direction *direction,
                          struct rect window, struct plan *plan);

/* keyframes.c: in place of the above. The poses' generations come first, and their views once there is a
 * stage. */
bool keyframes_time(struct task *task, const struct direction *direction, struct plan *plan);
bool keyframes_frame(struct universe *universe, const struct direction *direction, struct plan *plan);
int64_t keyframes_generation(const struct plan *plan, int64_t frame);
struct camera keyframes_camera(const struct plan *plan, int64_t frame);

#endif
