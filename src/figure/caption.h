/* A panel's label, set under its board. In a style, the lines after the first are smaller and fainter. */
#ifndef LIFEGIF_FIGURE_CAPTION_H
#define LIFEGIF_FIGURE_CAPTION_H

#include "figure/panel.h"

/* Fills in the facts that the study has found. They point into the panel. */
void caption_learn_fate(struct panel *panel);
/* The room for a filled-in label that wraps at `width`, with the space above it. */
struct size caption_measure(const struct panel *panel, const char *text, int64_t width);
void caption_draw(const struct panel *panel, const char *text, struct rect box, struct surface *surface);

#endif
