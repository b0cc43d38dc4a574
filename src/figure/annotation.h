/* A panel's notes, from making room for them to drawing them. */
#ifndef LIFEGIF_FIGURE_ANNOTATION_H
#define LIFEGIF_FIGURE_ANNOTATION_H

#include "figure/panel.h"

/* Widens a fitted view to hold them, if its cells will have about that many pixels. */
void annotation_widen_view(struct panel *panel, double cell_size);
/* Finds their inks. */
MUST_CHECK bool annotation_begin(struct panel *panel, const struct scheme *scheme);
/* Adds the tints of the frame that the driver has reached to the pass's coats. */
MUST_CHECK bool annotation_add_tints(const struct panel *panel);
void annotation_draw(const struct panel *panel, const struct transform *transform, struct surface *surface);
void annotation_end(struct panel *panel);

/* Whether a note's text shows the population. */
bool annotation_needs_population(const struct panel *panel);

#endif
