/* In a figure, the places beyond a bounded grid are tinted, so that its edge shows. */
#ifndef LIFEGIF_FIGURE_OUTSIDE_H
#define LIFEGIF_FIGURE_OUTSIDE_H

#include "figure/panel.h"

/* Finds their ink, if any frame shows them. */
void outside_begin(const struct panel *panel, const struct scheme *scheme);
void outside_draw(const struct panel *panel, const struct transform *transform, struct surface *surface);

#endif
