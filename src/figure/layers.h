/* What a panel's frame is made of, from the back to the front. */
#ifndef LIFEGIF_FIGURE_LAYERS_H
#define LIFEGIF_FIGURE_LAYERS_H

#include "figure/panel.h"

/* The driver has reached the frame. */
MUST_CHECK bool layers_draw(const struct panel *panel, const struct transform *transform,
                            struct surface *surface);

#endif
