/* What a figure is drawn on: a table of a few drawing functions. Places are pixels of the whole figure, and
 * inks are indices of its palette. Each call keeps to its rect, and covers what was drawn there before. */
#ifndef LIFEGIF_RENDER_SURFACE_H
#define LIFEGIF_RENDER_SURFACE_H

#include "render/look.h"
#include "render/trail.h"

/* Cells that are painted in inks of their own. */
struct coat {
    const struct cells *cells; /* normalized */
    const uint8_t *inks;       /* by their states */
    bool over;                 /* it lies over the universe's cells, and not under them and their trail */
};

/* A universe as it is now. It is drawn in one call, so that a surface may take the cells in bulk. */
struct board {
    struct universe *universe;
    const struct transform *transform;
    const struct inks *inks;
    const struct trail *trail; /* NULL for none */
    const struct coat *coats;  /* from the back to the front */
    size_t coat_count;
    bool ruled;
};

/* One line of the pixel font's characters. */
struct lettering {
    struct slice text;
    int64_t x, y; /* its upper left corner */
    int scale;    /* pixels to a dot */
    uint8_t ink;
    struct rect clip;
};

/* The first member of each surface's own struct. A failure stays in the task. */
struct surface {
    void (*fill)(struct surface *surface, struct rect rect, uint8_t ink);
    void (*board)(struct surface *surface, const struct board *board);
    void (*text)(struct surface *surface, const struct lettering *lettering);
};

#endif
