/* How a board becomes pixels:
 *
 *   cells, trails and colourings --> a byte of ink for each cell in view --> rows of pixels
 *
 * cell_inks.c takes the first step for every look. The second is taken by squares.c and discs.c, or by
 * polygons.c. Two cases go round the inks: bit_board.c paints two colours a word at a time, and shade.c a
 * board whose cells are smaller than pixels. Each leaves a failure in the task. */
#ifndef LIFEGIF_DRAW_RASTER_PAINTERS_H
#define LIFEGIF_DRAW_RASTER_PAINTERS_H

#include "base/memory.h"
#include "draw/picture.h"
#include "draw/surface.h"

#include <math.h>

enum { FULL_COVER = FULL_FADE, MIX_STEPS = SHADE_LEVELS };

/* A picture, with working space that is kept from frame to frame. */
struct canvas {
    struct task *task;
    struct picture *picture;
    const struct palette *palette;
    /* By ink, ground and step: one more than the index that serves; 0 until it is needed. The first table is
     * for soft edges, and the second for cells that are mixed. */
    uint8_t *blends, *mixes;
    uint8_t *cover; /* a byte for each pixel; all zero between one mark and the next */
    ARRAY_OF(int64_t) edges;
    struct shading coverage;
    struct picture shades;     /* the last board that was painted from that coverage */
    struct digest shaded_with; /* its inks and thresholds */
    struct cell_inks cell_inks;
    struct buffer rows; /* of pixels that are being made */
    struct tile *tile;  /* the last that polygons.c worked out */
};

/* What transform_edges() gives. */
struct edges {
    int64_t *across, *down;
};

/* The edges last until the next call. */
MUST_CHECK static inline bool canvas_find_edges(struct canvas *canvas, const struct transform *transform,
                                                struct blocks blocks, struct edges *edges) {
    size_t count = (size_t)(blocks.columns + 1 + blocks.rows + 1);
    if (!memory_reserve(canvas->task, &canvas->edges.items, &canvas->edges.capacity, count, sizeof(int64_t)))
        return false;
    edges->across = canvas->edges.items;
    edges->down = edges->across + blocks.columns + 1;
    transform_edges(transform, blocks, edges->across, edges->down);
    return true;
}

/* The functions below need the tables. Each gives the index for an ink that covers so much of a ground, out
 * of FULL_COVER. */
MUST_CHECK bool canvas_prepare_tables(struct canvas *canvas);
uint8_t canvas_find_nearest(const struct canvas *canvas, uint8_t ink, uint8_t ground, int step, int steps);

static inline uint8_t canvas_look_up(const struct canvas *canvas, uint8_t *table, uint8_t ink, uint8_t ground,
                                     int amount, int steps) {
    int step = (amount * steps + FULL_COVER / 2) / FULL_COVER;
    if (step == 0 || ink == ground)
        return ground;
    if (step == steps)
        return ink;
    uint8_t *known = &table[(ink * PALETTE_SIZE + ground) * steps + step];
    if (!*known)
        *known = (uint8_t)(canvas_find_nearest(canvas, ink, ground, step, steps) + 1);
    return (uint8_t)(*known - 1);
}

/* For a soft edge. */
static inline uint8_t canvas_blend(const struct canvas *canvas, uint8_t ink, uint8_t ground, int amount) {
    return canvas_look_up(canvas, canvas->blends, ink, ground, amount, BLEND_STEPS);
}

/* In finer steps, and from the whole palette. */
static inline uint8_t canvas_mix(const struct canvas *canvas, uint8_t ink, uint8_t ground, int amount) {
    return canvas_look_up(canvas, canvas->mixes, ink, ground, amount, MIX_STEPS);
}

/* Fills the canvas's `cell_inks` for the board's window, with all that fades. */
MUST_CHECK bool cell_inks_prepare(struct canvas *canvas, const struct board *board);

/* Where the cells of `cell_inks` lie, in subpixels from the board's corner. */
struct mesh {
    struct rect pixels; /* of the board */
    struct edges edges;
    int64_t columns, rows;
    int64_t indents[2]; /* of the window's even and odd rows */
};

MUST_CHECK bool mesh_find(struct canvas *canvas, const struct board *board, struct mesh *mesh);
/* A square for each of those inks, with grid lines. On a shaded viewport they need not end on whole pixels.
 */
void paint_squares(struct canvas *canvas, const struct board *board, const struct mesh *mesh,
                   const struct picture *inks);
/* zoomed_squares.c: that case. */
void paint_zoomed_squares(struct canvas *canvas, const struct board *board, const struct mesh *mesh,
                          const struct picture *inks);
/* Cuts a triangle out of each square whose state points somewhere. */
void paint_arrows(struct canvas *canvas, const struct board *board, const struct mesh *mesh);
/* The grounds as squares, and a disc on each cell that has another ink in front. */
void paint_discs(struct canvas *canvas, const struct board *board, const struct mesh *mesh);

/* Whether it is just dead and live squares, on a picture of a bit a pixel. */
bool is_bit_board(const struct canvas *canvas, const struct board *board);
void paint_bit_board(struct canvas *canvas, const struct board *board, const struct mesh *mesh);

/* Each pixel by how much of it is alive. */
void paint_shaded(struct canvas *canvas, const struct board *board);

/* dots.c: marks the cells' corners on the bare ground of a board that has been painted. */
void paint_dots(struct canvas *canvas, const struct board *board);

/* polygons.c: cells in their true shape. */
void paint_polygons(struct canvas *canvas, const struct board *board);
void polygons_free_tile(struct tile *tile);
static inline bool polygons_is_outside(const struct board *board, uint8_t ink) {
    return board->inks->has_outside && ink == board->inks->outside;
}
/* The pixels of a cell of the view, on the surface. */
struct polygon polygons_outline(const struct board *board, int64_t column, int64_t row);

/* brush.c: strokes with soft edges. */
/* How much of a pixel is covered whose centre lies so far inside an edge. */
static inline uint8_t brush_cover_at(double depth) {
    return (uint8_t)(clamp_real(depth + 0.5, 0, 1) * FULL_COVER + 0.5);
}

/* From a point to the nearest side of a convex shape, whose points go clockwise; less than 0 outside. */
double brush_depth_in(const struct point *points, size_t count, struct point point);
void paint_shape(struct canvas *canvas, const struct shape *shape);
void paint_text(struct canvas *canvas, const struct text_line *line);

#endif
