/* The steps of layout_compose() that deal in pixels. */
#ifndef LIFEGIF_FIGURE_ARRANGEMENT_H
#define LIFEGIF_FIGURE_ARRANGEMENT_H

#include "figure/layout.h"

#include <math.h>

/* A figure's slots, in rows. The layout has its types, and its slots without their places. */
struct arrangement {
    struct task *task;
    const struct page *page;
    struct layout *layout;
    struct size reserve;  /* pixels of a given size that are kept free, since an earlier try overflowed */
    struct size overflow; /* by which this try does */
    int64_t columns;
    struct size view;   /* in cells, that the panels share */
    double row_height;  /* the tallest of their rows, in cells' widths */
    struct size room;   /* in pixels, for each stage; 0 where a stage is left to choose */
    int64_t cell_size;  /* that they share; 0 where cells are smaller than pixels */
    int64_t text_width; /* at which captions and headings wrap, unless their board is wider */
};

/* Whether an arrow leads to a slot. */
static inline bool arrangement_has_arrow(const struct layout *layout, size_t index) {
    const struct slot *slot = &layout->slots.items[index];
    return index > 0 && (slot->frame > 0 || slot->panel->arrow);
}

/* The pixels to a cell at which the shared view fits so much room. */
static inline double arrangement_scale(const struct arrangement *arrangement, struct size room) {
    return fmin((double)room.width / (double)arrangement->view.width,
                (double)room.height / (double)arrangement->view.height / arrangement->row_height);
}

/* spacing.c: what lies between and around panels whose cells have that size. */
int64_t spacing_gap(const struct arrangement *arrangement, int64_t cell_size);
int64_t spacing_padding(const struct arrangement *arrangement, int64_t cell_size);
/* With the gaps on both of its sides. */
int64_t spacing_arrow(const struct arrangement *arrangement, size_t index);
struct sign spacing_arrow_sign(const struct layout *layout, size_t index);
/* The room for a text above something, with the space under it. */
struct size spacing_headline(struct type type, const char *text, int64_t width);

/* sizing.c: chooses the columns and the room, before the panels have stages. */
MUST_CHECK bool arrangement_size(struct arrangement *arrangement);
/* placing.c: gives the slots and signs their places, and the layout its size, once they have. */
MUST_CHECK bool arrangement_place(struct arrangement *arrangement);

#endif
