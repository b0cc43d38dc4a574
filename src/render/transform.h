/* The one mapping from cells to pixels. Whatever is drawn on a board finds its place through this. */
#ifndef LIFEGIF_RENDER_TRANSFORM_H
#define LIFEGIF_RENDER_TRANSFORM_H

#include "render/lattice.h"
#include "render/stage.h"

/* Edges count in this many parts of a pixel. On a stage that is not shaded they fall on whole pixels. */
enum { SUBPIXELS = 256 };

/* Where the view stands for one frame. */
struct camera {
    int64_t x, y; /* the cell at the origin of the stage's axes */
    /* How many of that cell's pixels lie before the origin; whole unless the stage is shaded. */
    double into_x, into_y;
    double scale; /* on a shaded stage, pixels to a cell */
    bool rides;   /* it moves with the pattern, so shading must not depend on where that is */
};

struct transform {
    const struct lattice *lattice;
    const struct stage *stage;
    struct camera camera;
    int64_t x, y; /* where the stage lies on the surface */
};

/* A rect of the stage, such as its board, on the surface. */
static inline struct rect transform_place(const struct transform *transform, struct rect pixels) {
    return rect_move(pixels, transform->x, transform->y);
}

/* The cells that the board shows any part of, in the view's coordinates. */
struct rect transform_window(const struct transform *transform);

/* Where a place of the universe lies on the surface. Whole coordinates are a cell's centre. */
struct spot transform_spot(const struct transform *transform, struct spot place);
/* In pixels, which need not be whole. */
double transform_cell_size(const struct transform *transform);

/* Blocks of 2^level cells a side, from the view's cell (x, y) on. Only a shaded stage takes a level above 0.
 */
struct blocks {
    int64_t x, y, columns, rows;
    int level;
};

/* Stores where each column and row of blocks begins, and where the last ends, in subpixels from the board's
 * corner: `columns` + 1 numbers across, and `rows` + 1 down. They may lie outside the board. */
void transform_edges(const struct transform *transform, struct blocks blocks, int64_t *across, int64_t *down);

#endif
