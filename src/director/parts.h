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
bool timing_has_cells(struct universe *universe, struct rect window);
/* Whether the window shows the same, moved, over a few periods from the universe's present. */
bool timing_repeats(struct universe *universe, struct motion motion, struct rect window);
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

/* Whether the director has a free hand with the length and the view. */
static inline bool direction_is_automatic(const struct direction *direction) {
    return direction->length.kind == LENGTH_AUTO && direction->view.framing == FRAMING_DEFAULT &&
           !direction->step && !direction->keyframes.count && !strip_is_given(&direction->strip) &&
           !direction->revised;
}

static inline bool direction_allows_tour(const struct direction *direction) {
    return direction->search == SEARCH_BY_WORK && !direction->stage.cell_size &&
           direction->stage.layout == LAYOUT_TIGHT;
}

static inline bool fate_is_zoomed_out(const struct fate *fate) {
    return stage_usual_reduction(max64(rect_width(fate->first_bounds), 1),
                                 max64(rect_height(fate->first_bounds), 1)) > 1;
}

/* A large machine that spreads has only let a few ships go. */
static inline bool fate_is_growing(const struct fate *fate) {
    if (fate->kind != KIND_UNKNOWN)
        return kind_grows(fate->kind);
    if (fate->growth == GROWTH_BOUNDED)
        return fate->spreads && !fate_is_zoomed_out(fate);
    return fate->growth != GROWTH_UNSEEN;
}

/* tour.c: gives the direction its keyframes. */
bool tour_plan(struct director *director, struct direction *direction);
/* told.c: checks the user's period, and makes it the fate where that is unknown. */
bool told_period_adopt(struct director *director, const struct direction *direction);

#endif
