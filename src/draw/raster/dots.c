#include "draw/raster/painters.h"

/* A dot is a pixel wider for each so many pixels of a cell's side. */
enum { CELL_PER_DOT_PIXEL = 16 };

static void paint_on_ground(struct picture *picture, struct rect dot, const struct inks *inks) {
    for (int64_t y = dot.top; y < dot.bottom; y++)
        for (int64_t x = dot.left; x < dot.right; x++)
            if (picture_get(picture, x, y) == inks->states[0])
                picture_set(picture, x, y, inks->dot);
}

void paint_dots(struct canvas *canvas, const struct board *board) {
    const struct transform *transform = board->transform;
    int64_t spacing = board->dot_spacing;
    double cell_size = transform_cell_size(transform);
    if (cell_size * (double)spacing < CLOSEST_DOTS)
        return;
    struct rect window = transform_window(transform);
    struct blocks cells = {
        .x = window.left, .y = window.top, .columns = rect_width(window), .rows = rect_height(window)};
    struct edges edges;
    if (!canvas_find_edges(canvas, transform, cells, &edges))
        return;
    struct rect pixels = transform_place(transform, transform->viewport->board);
    int64_t side = 1 + (int64_t)cell_size / CELL_PER_DOT_PIXEL;
    struct rect dot =
        rect_move((struct rect){0, 0, side, side}, pixels.left - side / 2, pixels.top - side / 2);
    for (int64_t row = floor_mod(-window.top, spacing); row <= cells.rows; row += spacing) {
        int64_t y = floor_div(edges.down[row], SUBPIXELS);
        int64_t indent =
            lattice_indent(transform->lattice, window.top + row, viewport_cell_size(transform->viewport));
        for (int64_t column = floor_mod(-window.left, spacing); column <= cells.columns; column += spacing) {
            int64_t x = floor_div(edges.across[column], SUBPIXELS) - indent;
            paint_on_ground(canvas->picture, rect_clip(rect_move(dot, x, y), pixels), board->inks);
        }
    }
}
