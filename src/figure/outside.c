#include "figure/outside.h"

#include "render/palette.h"

#include <math.h>

/* The tint lies one such part of the way from dead to alive. */
enum { TINT_PARTS = 9 };

static bool is_seen(const struct plan *plan, const struct grid *grid) {
    int64_t stride = plan->poses ? 1 : max64(plan->frames - 1, 1);
    for (int64_t frame = 0; frame < plan->frames; frame += stride) {
        struct transform transform = plan_transform(plan, frame);
        if (!rect_holds(grid_rect(grid), lattice_cells_in(plan->lattice, transform_window(&transform))))
            return true;
    }
    return false;
}

void outside_begin(const struct panel *panel, const struct scheme *scheme) {
    const struct grid *grid = &universe_world(panel->director.universe)->grid;
    struct inks *inks = &panel->pass->inks;
    bool is_figure = panel->dress.types || panel->plan.stage.polygons;
    inks->has_outside = is_figure && !grid_is_infinite(grid) && is_seen(&panel->plan, grid);
    if (inks->has_outside)
        inks->outside =
            palette_ink(panel->pass->palette, color_mix(scheme->fades_to, scheme->alive, 1, TINT_PARTS));
}

static int64_t pixel_near(double place) {
    return (int64_t)floor(fmin(fmax(place + 0.5, 0), CANVAS_LIMIT));
}

/* The pixels of the grid's rows from `top` up to `bottom`, which lie one under the other. */
static struct rect pixels_of_rows(const struct transform *transform, struct rect grid, int64_t top,
                                  int64_t bottom) {
    double left = transform_spot(transform, (struct spot){(double)grid.left - 0.5, (double)top}).x;
    double right = transform_spot(transform, (struct spot){(double)grid.right - 0.5, (double)top}).x;
    return (struct rect){
        pixel_near(left), pixel_near(transform_spot(transform, (struct spot){0, (double)top - 0.5}).y),
        pixel_near(right), pixel_near(transform_spot(transform, (struct spot){0, (double)bottom - 0.5}).y)};
}

/* Polygons are tinted one by one, as the board is drawn. */
void outside_draw(const struct panel *panel, const struct transform *transform, struct surface *surface) {
    const struct inks *inks = &panel->pass->inks;
    if (!inks->has_outside || transform->stage->polygons)
        return;
    struct rect grid = grid_rect(&universe_world(panel->director.universe)->grid);
    struct rect board = transform_place(transform, transform->stage->board);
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
