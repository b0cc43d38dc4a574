/* Draws a plan's frames on a surface, with the cells that the sources give. */
#ifndef LIFEGIF_DRAW_DRAWING_H
#define LIFEGIF_DRAW_DRAWING_H

#include "draw/surface.h"

struct drawing;

/* There is a source for each panel of each shot. */
MUST_CHECK struct drawing *drawing_create(struct task *task, const struct plan *plan,
                                          struct source *const *sources);
/* Draws every pixel of a frame, with its corner at (x, y). Frames come fastest in their order. */
MUST_CHECK bool drawing_draw_frame(struct drawing *drawing, int64_t frame, int64_t x, int64_t y,
                                   struct surface *surface);
/* Takes NULL. */
void drawing_destroy(struct drawing *drawing);

#endif
