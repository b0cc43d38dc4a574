/* What figures draw on any surface, out of its few functions. */
#ifndef LIFEGIF_RENDER_PEN_H
#define LIFEGIF_RENDER_PEN_H

#include "render/surface.h"

/* Wraps the lettering's text at the width of `box`, and centres each line in it from its top. Returns the
 * bottom of the last line. */
int64_t pen_paragraph(struct surface *surface, struct lettering lettering, struct rect box);
/* A line of the shape's width, with a head whose tip is at `to`. */
void pen_arrow(struct surface *surface, struct shape style, struct spot from, struct spot to);
/* The outermost pixels of a rect. */
void pen_frame(struct surface *surface, struct rect rect, uint8_t ink);

/* One line whose middle is at the spot, or as near to it as keeps the line within its clip. */
void pen_word(struct surface *surface, struct lettering lettering, struct spot middle);
/* The ellipse that touches the four sides of a box. */
void pen_ellipse(struct surface *surface, struct shape style, struct spot center, struct spot radii);

#endif
