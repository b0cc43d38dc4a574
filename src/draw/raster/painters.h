/* The ways of painting a board in pixels. Each paints all of the board and nothing else, and leaves a
 * failure in the task. */
#ifndef LIFEGIF_DRAW_RASTER_PAINTERS_H
#define LIFEGIF_DRAW_RASTER_PAINTERS_H

#include "base/memory.h"
#include "draw/picture.h"
#include "draw/surface.h"

/* A picture, with working space that is kept from frame to frame. */
struct canvas {
    struct task *task;
    struct picture *picture;
    const struct palette *palette;
    uint8_t *blends; /* by ink, ground and step: one more than the index that serves; 0 until it is needed */
    uint8_t *cover;  /* a byte for each pixel; all zero between one mark and the next */
    ARRAY_OF(int64_t) edges;
    struct shading coverage;
    struct picture shades;     /* the last board that was painted from that coverage */
    struct digest shaded_with; /* its inks and thresholds */
    struct picture cell_inks;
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

/* Cells as whole pixels, with trails, grid lines and arrows. */
void paint_whole_cells(struct canvas *canvas, const struct board *board);
/* Each pixel by how much of it is alive. */
void paint_shaded(struct canvas *canvas, const struct board *board);

/* dots.c: marks the cells' corners on the bare ground of a board that has been painted. */
void paint_dots(struct canvas *canvas, const struct board *board);

/* polygons.c: cells in their true shape. */
void paint_polygons(struct canvas *canvas, const struct board *board);
/* Fills the canvas's `cell_inks` with a pixel for each cell of the board's window. */
MUST_CHECK bool polygons_find_inks(struct canvas *canvas, const struct board *board);
static inline bool polygons_is_outside(const struct board *board, uint8_t ink) {
    return board->inks->has_outside && ink == board->inks->outside;
}
/* The pixels of a cell of the view, on the surface. */
struct polygon polygons_outline(const struct board *board, int64_t column, int64_t row);

/* brush.c: strokes with soft edges. */
enum { FULL_COVER = 255 };
/* How much of a pixel is covered whose centre lies so far inside an edge. */
uint8_t brush_cover_at(double depth);
/* From a point to the nearest side of a convex shape, whose points go clockwise; less than 0 outside. */
double brush_depth_in(const struct point *points, size_t count, struct point point);
MUST_CHECK bool brush_prepare_blends(struct canvas *canvas);
/* The index for an ink that covers so much of a ground. It needs the blends prepared. */
uint8_t brush_blend(const struct canvas *canvas, uint8_t ink, uint8_t ground, uint8_t amount);
void paint_shape(struct canvas *canvas, const struct shape *shape);
void paint_text(struct canvas *canvas, const struct text_line *line);

/* A disc that fills the most of a cell, to be stamped many times. Free its `cover` with memory_free(). */
struct disc {
    int64_t side;
    uint8_t *cover;
};

MUST_CHECK bool disc_init(struct canvas *canvas, struct disc *disc, int64_t side);
void disc_stamp(const struct canvas *canvas, const struct disc *disc, int64_t left, int64_t top,
                struct rect clip, uint8_t ink);

#endif
