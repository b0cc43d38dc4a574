/* Where the board lies in a panel, and how large its cells are. */
#ifndef LIFEGIF_MODEL_VIEWPORT_H
#define LIFEGIF_MODEL_VIEWPORT_H

#include "base/number.h"

/* `pixels` for every `cells`, starting at the pixel `origin`. */
struct axis {
    int64_t origin, pixels, cells;
};

struct viewport {
    int64_t width, height;
    struct rect board; /* the pixels that show cells */
    struct axis x, y;
    bool shaded;   /* cells do not end on whole pixels, and a pixel shows how much of it is alive */
    bool polygons; /* cells have their true shape, so rows and columns differ in size */
    bool white_surround;
};

/* The whole pixels from one column to the next; 0 if the viewport is shaded. */
static inline int64_t viewport_cell_size(const struct viewport *viewport) {
    return viewport->shaded ? 0 : viewport->x.pixels / viewport->x.cells;
}

#endif
