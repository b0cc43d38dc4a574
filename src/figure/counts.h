/* Each cell's number of live neighbours, printed on it. */
#ifndef LIFEGIF_FIGURE_COUNTS_H
#define LIFEGIF_FIGURE_COUNTS_H

#include "figure/panel.h"

/* Decides whether the cells are large enough, and finds the inks. Follows the colourings. */
void counts_begin(struct panel *panel, const struct scheme *scheme);
void counts_draw(const struct panel *panel, const struct board *board, struct surface *surface);

#endif
