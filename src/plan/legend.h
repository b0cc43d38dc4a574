/* The legend under a figure: a swatch and a word for each colour that means something in any of its panels.
 */
#ifndef LIFEGIF_PLAN_LEGEND_H
#define LIFEGIF_PLAN_LEGEND_H

#include "plan/layout.h"

/* Fills in the layout's entries. */
MUST_CHECK bool legend_gather(struct layout *layout);
/* The room that it takes in rows of at most that width, with the space above it. */
struct size legend_measure(const struct layout *layout, int64_t width);
/* Adds its signs, in the same rows, with the corner of that room at (x, y). */
MUST_CHECK bool legend_place(struct layout *layout, int64_t width, int64_t x, int64_t y);

#endif
