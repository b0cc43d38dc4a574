/* What the steps of layout_compose() share. */
#ifndef LIFEGIF_PLAN_LAYOUT_ARRANGEMENT_H
#define LIFEGIF_PLAN_LAYOUT_ARRANGEMENT_H

#include <math.h>

#include "plan/layout/layout.h"

/* One try at arranging a layout's slots in rows. */
struct arrangement {
    struct task *task;
    const struct figure_setup *setup;
    struct layout *layout;
    const int64_t *cell_sizes; /* of each panel; 0 to choose */
    int64_t max_frames;

    /* A figure of a given size may take several tries, which differ in these. */
    struct size size; /* the exact canvas, or 0 */
    int64_t font_size;
    int64_t padding;     /* or SPACING_AUTO */
    struct size reserve; /* pixels that are kept free, since an earlier try overflowed */

    struct size overflow; /* by which this try does */
    int64_t columns;
    struct size view;    /* in cells; it holds any of the panels that share a cell size */
    bool has_large_page; /* the usual one would leave the cells too small */
    double row_height;   /* the tallest of their rows, in cells' widths */
    struct size room;    /* in pixels, for each viewport */
    int64_t cell_size;   /* that they share; 0 where cells are smaller than pixels */
    int64_t text_width;  /* at which captions and headings wrap, unless their board is wider */
};

static inline struct panel *layout_panel(const struct layout *layout, size_t slot) {
    return &layout->panels[layout->slots.items[slot].panel];
}

static inline const struct panel_setup *layout_panel_setup(const struct layout *layout, size_t slot) {
    return &layout->setup->panels[layout->slots.items[slot].panel];
}

/* Whether an arrow leads to a slot, in rows of so many. A strip's does not at the start of a row, where it
 * would come from nowhere. */
static inline bool layout_has_arrow(const struct layout *layout, size_t slot) {
    if (layout->slots.items[slot].frame > 0)
        return true;
    return slot > 0 && layout_panel_setup(layout, slot)->job->arrow;
}

/* The pixels to a cell at which the shared view fits so much room. */
static inline double arrangement_scale(const struct arrangement *arrangement, struct size room) {
    return fmin((double)room.width / (double)arrangement->view.width,
                (double)room.height / (double)arrangement->view.height / arrangement->row_height);
}

static inline bool panel_shares_scale(const struct panel_setup *setup) {
    return !setup->has_own_scale && !setup->sequence.poses;
}

/* sizing.c: the size in cells of the board that a panel shares with those of like size. */
struct size arrangement_board_of(const struct arrangement *arrangement, size_t panel);

/* spacing.c: what lies between and around panels whose cells have that size. */
int64_t spacing_gap(const struct arrangement *arrangement, int64_t cell_size);
int64_t spacing_padding(const struct arrangement *arrangement, int64_t cell_size);
/* With the gaps on both of its sides. */
int64_t spacing_arrow(const struct arrangement *arrangement, size_t index);
struct sign spacing_arrow_sign(const struct layout *layout, size_t index);
/* The room for a text above something, with the space under it. */
struct size spacing_headline(struct type type, const char *text, int64_t width);
/* The room that rulers take beside a viewport, and under it. */
struct size spacing_rulers(const struct panel *panel);

/* sizing.c: chooses the columns and the room, before the panels have viewports. */
MUST_CHECK bool arrangement_size(struct arrangement *arrangement);
/* placing.c: gives the slots and signs their places, and the layout its size, once they have. */
MUST_CHECK bool arrangement_place(struct arrangement *arrangement);

#endif
