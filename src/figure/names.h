/* A label beside each object in view that the library knows. */
#ifndef LIFEGIF_FIGURE_NAMES_H
#define LIFEGIF_FIGURE_NAMES_H

#include "figure/panel.h"

MUST_CHECK bool names_begin(struct panel *panel);
void names_draw(const struct panel *panel, const struct transform *transform, struct surface *surface);

#endif
