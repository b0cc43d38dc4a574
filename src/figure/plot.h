/* The population under the board, with axes and a cursor at the frame's generation. */
#ifndef LIFEGIF_FIGURE_PLOT_H
#define LIFEGIF_FIGURE_PLOT_H

#include "figure/panel.h"

/* The least room that it takes. */
struct size plot_measure(const struct panel *panel);
/* Runs through the frames for the curve, and finds its inks. */
MUST_CHECK bool plot_begin(struct panel *panel, const struct scheme *scheme);
void plot_draw(const struct panel *panel, const struct transform *transform, struct surface *surface);
void plot_end(struct panel *panel);

#endif
