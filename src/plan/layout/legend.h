/* Lays out the legend under a figure, in rows of swatches with their words, and colour bars. */
#ifndef LIFEGIF_PLAN_LAYOUT_LEGEND_H
#define LIFEGIF_PLAN_LAYOUT_LEGEND_H

#include "plan/layout/layout.h"

/* Two widths: that at which a row wraps, and that of the panels, which a colour bar spans. */
struct legend_room {
    int64_t widest, panels;
};

/* What it takes, with the space above it. */
struct size legend_measure(const struct layout *layout, struct legend_room room);
/* Adds its signs, in the same rows, with the corner of what it takes at (x, y). */
MUST_CHECK bool legend_place(struct layout *layout, struct legend_room room, int64_t x, int64_t y);

#endif
