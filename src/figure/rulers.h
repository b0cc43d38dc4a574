/* Coordinates along a board's left and bottom edges. */
#ifndef LIFEGIF_FIGURE_RULERS_H
#define LIFEGIF_FIGURE_RULERS_H

#include "figure/panel.h"

/* The room that they take beside the stage, and under it. The panel must be framed. */
struct size rulers_measure(const struct panel *panel);
void rulers_draw(const struct panel *panel, const struct transform *transform, struct surface *surface);

#endif
