/* What figures draw on any surface, out of its few functions. */
#ifndef LIFEGIF_DRAW_PEN_H
#define LIFEGIF_DRAW_PEN_H

#include "draw/surface.h"

/* Wraps the line's text at the width of `box`, and centres each line in it from its top. Returns the
 * bottom of the last line. */
int64_t pen_paragraph(struct surface *surface, struct text_line line, struct rect box);
/* A line of the shape's width, with a head whose tip is at `to`. */
void pen_arrow(struct surface *surface, struct shape style, struct point from, struct point to);
/* The outermost pixels of a rect. */
void pen_frame(struct surface *surface, struct rect rect, uint8_t ink);

/* One line whose middle is at the point, or as near to it as keeps the line within its clip. */
void pen_word(struct surface *surface, struct text_line line, struct point middle);
/* The ellipse that touches the four sides of a box. */
void pen_ellipse(struct surface *surface, struct shape style, struct point center, struct point radii);

#endif
