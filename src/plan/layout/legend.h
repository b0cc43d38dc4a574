/* Lays out the legend under a figure, in rows of swatches with their words. */
#ifndef LIFEGIF_PLAN_LAYOUT_LEGEND_H
#define LIFEGIF_PLAN_LAYOUT_LEGEND_H

#include "plan/layout/layout.h"

/* The room that it takes in rows of at most that width, with the space above it. */
struct size legend_measure(const struct layout *layout, int64_t width);
/* Adds its signs, in the same rows, with the corner of that room at (x, y). */
MUST_CHECK bool legend_place(struct layout *layout, int64_t width, int64_t x, int64_t y);

#endif
