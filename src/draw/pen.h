/* What figures draw on any surface, out of its few functions. */
#ifndef LIFEGIF_DRAW_PEN_H
#define LIFEGIF_DRAW_PEN_H

#include "draw/surface.h"

/* Wraps the line's text at the width of `box`, and centres each line in it from its top. Returns the
 * bottom of the last line. */
int64_t pen_paragraph(struct surface *surface, struct text_line line, struct rect box);
/* A line of the shape's width, with a head whose tip is at `to`. */
void pen_arrow(struct surface *surface, struct shape style, struct point from, struct point to);
/* Fills a rect, but for one that lies within it. */
void pen_fill_around(struct surface *surface, struct rect outer, struct rect inner, uint8_t ink);
/* The outermost pixels of a rect. */
void pen_frame(struct surface *surface, struct rect rect, uint8_t ink);

/* One line whose middle is at the point, or as near to it as keeps the line within its clip. */
void pen_word(struct surface *surface, struct text_line line, struct point middle);
/* The ellipse that touches the four sides of a box. */
void pen_ellipse(struct surface *surface, struct shape style, struct point center, struct point radii);

/* The shape, in dashes if it asks for them. */
void pen_stroke(struct surface *surface, const struct shape *shape);
/* A box from one corner to the other, whose corners are cut by so many pixels and so look round. */
void pen_box(struct surface *surface, struct shape style, struct point near, struct point far, double cut);
/* The radius of the disc that holds a text. */
double pen_badge_radius(struct type type, struct slice text);
/* The line's text in a disc of that ink. */
void pen_badge(struct surface *surface, struct text_line line, uint8_t ink, struct point middle);

#endif
