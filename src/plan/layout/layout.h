/* Gives a figure's panels their sizes, and puts them in their places with the signs between them. */
#ifndef LIFEGIF_PLAN_LAYOUT_LAYOUT_H
#define LIFEGIF_PLAN_LAYOUT_LAYOUT_H

#include "model/plan.h"
#include "plan/color/palette_draft.h"
#include "plan/setup.h"

/* A shot while it is being planned. */
struct layout {
    const struct figure_setup *setup;
    struct panel *panels; /* one for each of the setup's */
    struct arena *arena;  /* holds what the plan points to */
    struct palette_draft *draft;
    struct inset *insets[PANEL_LIMIT]; /* of each panel */

    ARRAY_OF(struct slot) slots;
    ARRAY_OF(struct sign) signs;
    struct types types;
    struct rect caption_box; /* of the whole figure */
    int64_t width, height, frames;
    int64_t padding, gap; /* as they came out */
    bool loops;
};

/* Takes a layout with its setup, and panels that have only their sequences. Fills in all that has to do with
 * places and lengths. `cell_sizes` has each panel's, or 0 to choose. Free the slots and signs even
 * after a failure. */
MUST_CHECK bool layout_compose(struct layout *layout, const int64_t *cell_sizes, int64_t max_frames);

#endif
