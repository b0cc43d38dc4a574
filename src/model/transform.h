/* The one mapping from cells to pixels. Whatever is drawn on a board finds its place through this. */
#ifndef LIFEGIF_MODEL_TRANSFORM_H
#define LIFEGIF_MODEL_TRANSFORM_H

#include "model/viewport.h"
#include "source/lattice.h"

/* Edges count in this many parts of a pixel. On a viewport that is not shaded they fall on whole pixels. */
enum { SUBPIXELS = 256 };

/* Where the view stands for one frame. */
struct camera {
    int64_t x, y; /* the cell at the origin of the viewport's axes */
    /* How many of that cell's pixels lie before the origin; whole unless the viewport is shaded. */
    double into_x, into_y;
    double scale, row_scale; /* on a shaded viewport, pixels to a column and to a row */
    bool rides;              /* it moves with the pattern, so shading must not depend on where that is */
};

struct transform {
    const struct lattice *lattice;
    const struct viewport *viewport;
    struct camera camera;
    int64_t x, y; /* where the viewport lies on the surface */
};

/* A rect of the viewport, such as its board, on the surface. */
static inline struct rect transform_place(const struct transform *transform, struct rect pixels) {
    return rect_move(pixels, transform->x, transform->y);
}

/* The cells that the board shows any part of, in the view's coordinates. */
struct rect transform_window(const struct transform *transform);

/* Where a place of the universe lies on the surface. Whole coordinates are a cell's centre. */
struct point transform_point(const struct transform *transform, struct point place);
/* The place at the middle of the board, in the view's coordinates. Whole ones are a cell's corner. */
struct point transform_center(const struct transform *transform);
/* In pixels, which need not be whole. */
double transform_cell_size(const struct transform *transform);

/* The same transform, on a viewport that is not shaded if a glide's cells happen to end on whole pixels. So
 * it is painted as a fixed view is. It points to `viewport`. */
struct transform transform_in_whole_pixels(const struct transform *transform, struct viewport *viewport);

/* Blocks of 2^level cells a side, from the view's cell (x, y) on. Only a shaded viewport takes a level above
 * 0.
 */
struct blocks {
    int64_t x, y, columns, rows;
    int level;
};

/* Stores where each column and row of blocks begins, and where the last ends, in subpixels from the board's
 * corner: `columns` + 1 numbers across, and `rows` + 1 down. They may lie outside the board. */
void transform_edges(const struct transform *transform, struct blocks blocks, int64_t *across, int64_t *down);

#endif
