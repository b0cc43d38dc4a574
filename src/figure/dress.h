/* What a panel has around its board, and the type that a figure is set in. */
#ifndef LIFEGIF_FIGURE_DRESS_H
#define LIFEGIF_FIGURE_DRESS_H

#include "render/type.h"

struct plot_request {
    bool wanted, logarithmic;
    int64_t height; /* of its curve, in pixels; 0 to choose */
};

struct types {
    struct type body;
    struct type small; /* for a caption's further lines, and for numbers */
    struct type heading, title;
};

/* The layout fills this in. Places count from the stage's corner. */
struct dress {
    const struct types *types; /* NULL for a plain panel, whose label is on its stage in the pixel font */
    struct rect caption, plot;
    struct rect whole; /* holds those, the rulers and the stage */
    bool among_others;
};

#endif
