/* Plans a figure's panels together, and puts them in their places with the signs between them. */
#ifndef LIFEGIF_FIGURE_LAYOUT_H
#define LIFEGIF_FIGURE_LAYOUT_H

#include "figure/panel.h"

enum { PANEL_LIMIT = 256, SPACING_AUTO = -1 };

/* What is asked of the figure as a whole. */
struct page {
    const char *title;        /* NULL for none */
    int64_t columns;          /* 0 to choose */
    int64_t gap, padding;     /* or SPACING_AUTO */
    int64_t font_size;        /* 0 to choose */
    struct size size, within; /* as in a stage's request */
    int64_t max_frames;
    /* These are the user's own, so they do not shrink to fit `size`. */
    bool keeps_font_size, keeps_padding;
    /* Text is set by the layout, and is no part of a stage. The faces are NULL for the pixel font. */
    bool dressed;
    struct typeface *regular, *bold;
};

struct slot {
    struct panel *panel;
    int64_t x, y; /* of its stage */
    bool still;
    int64_t frame; /* of the panel, if it is still */
};

/* A text or an arrow that belongs to no board. An arrow crosses the bottom of its box, under its text. */
struct sign {
    struct rect box;
    const char *text;
    int64_t number; /* stands in place of a text that is NULL */
    struct type type;
    bool arrow;
};

/* It must stay where it is, since its panels point to its types. */
struct layout {
    int64_t width, height;
    int64_t frames; /* a shorter panel keeps its last */
    bool loops;
    int64_t sheet_gap; /* between its frames on a sheet */
    struct types types;
    ARRAY_OF(struct slot) slots;
    ARRAY_OF(struct sign) signs;
};

/* Takes prepared panels, whose plans it replaces. Free the layout even after a failure. */
MUST_CHECK bool layout_compose(struct task *task, const struct page *page, struct panel *panels, size_t count,
                               struct layout *layout);
void layout_free(struct layout *layout);

#endif
