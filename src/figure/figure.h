/* A layout while it is drawn: its panels are under way, and share one palette. */
#ifndef LIFEGIF_FIGURE_FIGURE_H
#define LIFEGIF_FIGURE_FIGURE_H

#include "figure/layout.h"

struct figure {
    struct task *task;
    const struct layout *layout;
    struct palette palette; /* index 0 is the page */
};

/* Begins a pass of each panel, which completes the palette. The figure must stay where it is. End it even
 * after a failure. */
MUST_CHECK bool figure_begin(struct task *task, const struct layout *layout, struct figure *figure);
/* Draws every pixel of a frame, with its corner at (x, y). Frames come fastest in their order. */
MUST_CHECK bool figure_draw(struct figure *figure, int64_t frame, int64_t x, int64_t y,
                            struct surface *surface);
void figure_end(struct figure *figure);

#endif
