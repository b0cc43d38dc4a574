#include "draw/overlays/overlays.h"

#include "model/palette.h"

#include <math.h>

static int64_t pixel_near(double place) {
    return (int64_t)floor(fmin(fmax(place + 0.5, 0), CANVAS_LIMIT));
}

/* The pixels of the grid's rows from `top` up to `bottom`, which lie one under the other. */
static struct rect pixels_of_rows(const struct transform *transform, struct rect grid, int64_t top,
                                  int64_t bottom) {
    double left = transform_point(transform, (struct point){(double)grid.left - 0.5, (double)top}).x;
    double right = transform_point(transform, (struct point){(double)grid.right - 0.5, (double)top}).x;
    return (struct rect){
        pixel_near(left), pixel_near(transform_point(transform, (struct point){0, (double)top - 0.5}).y),
        pixel_near(right), pixel_near(transform_point(transform, (struct point){0, (double)bottom - 0.5}).y)};
}

/* Polygons are tinted one by one, as the board is drawn. */
void outside_draw(struct panel_state *state, const struct transform *transform, struct surface *surface) {
    const struct inks *inks = &state->panel->inks;
    if (!inks->has_outside || transform->viewport->polygons)
        return;
    struct rect grid = grid_rect(&source_world(state->source)->grid);
    struct rect board = transform_place(transform, transform->viewport->board);
    struct rect whole = pixels_of_rows(transform, grid, grid.top, grid.bottom);
    struct rect ends[] = {{board.left, board.top, board.right, whole.top},
                          {board.left, whole.bottom, board.right, board.bottom}};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        surface->fill(surface, rect_clip(board, ends[i]), inks->outside);
    struct rect window = transform_window(transform);
    int64_t last = min64(window.bottom, grid.bottom);
    for (int64_t row = max64(window.top, grid.top); row < last;) {
        int64_t next = lattice_slant(transform->lattice) > 0 ? row + 1 : last;
        struct rect band = pixels_of_rows(transform, grid, row, next);
        surface->fill(surface, rect_clip(board, (struct rect){board.left, band.top, band.left, band.bottom}),
                      inks->outside);
        surface->fill(surface,
                      rect_clip(board, (struct rect){band.right, band.top, board.right, band.bottom}),
                      inks->outside);
        row = next;
    }
}
