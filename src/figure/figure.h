/* A figure is panels in their places, with one timeline and one palette. A plain picture is a figure of one
 * panel, and a sheet is one of the same panel held at each of its frames. */
#ifndef LIFEGIF_FIGURE_FIGURE_H
#define LIFEGIF_FIGURE_FIGURE_H

#include "figure/panel.h"

struct slot {
    struct panel *panel; /* planned for pictures */
    int64_t x, y;
    bool still;
    int64_t frame; /* of the panel, if it is still */
};

/* It begins with its task, and all else zero. */
struct figure {
    struct task *task;
    /* These hold all slots: the figure lasts as long as its longest panel, and a shorter one keeps its last
     * frame. */
    int64_t width, height, frames;
    struct palette palette; /* whole once the slots are added; where no slot lies, index 0 shows */
    ARRAY_OF(struct slot) slots;
    int64_t covered; /* pixels within slots */
};

/* Begins a pass of the slot's panel. Slots must not overlap. Only a figure of one frame may show a panel in
 * several slots, and then in the order of its frames. */
MUST_CHECK bool figure_add(struct figure *figure, struct slot slot);
/* Draws every pixel of a frame. They come in their order. */
MUST_CHECK bool figure_draw(struct figure *figure, int64_t frame, struct surface *surface);
/* Ends the panels' passes. */
void figure_free(struct figure *figure);

#endif
