/* The magnified copies beside a board. Each has the board's own cells and colours, through a camera of its
 * own. */
#include "draw/overlays/overlays.h"

#include <math.h>

#include "draw/pen.h"

static struct transform transform_of(const struct panel_state *state, const struct inset *inset,
                                     const struct transform *board) {
    int64_t age = source_generation(state->source) - sequence_generation(&state->panel->sequence, 0);
    return (struct transform){.lattice = board->lattice,
                              .viewport = &inset->viewport,
                              .camera = steady_camera(&inset->viewport, inset->view, inset->motion, age),
                              .x = board->x + inset->x,
                              .y = board->y + inset->y};
}

void insets_draw_boards(const struct panel_state *state, struct board board, struct surface *surface) {
    const struct transform *whole = board.transform;
    for (size_t i = 0; i < state->panel->inset_count; i++) {
        const struct inset *inset = &state->panel->insets[i];
        struct transform transform = transform_of(state, inset, whole);
        board.transform = &transform;
        board.inks = &inset->inks;
        board.earlier = NULL;
        board.fading = NULL;
        board.glides = false;
        board.smallest_gridded_cell = inset->has_gridlines ? 1 : 0;
        surface->board(surface, &board);
    }
}

static struct point corner_within(struct rect board, struct point point) {
    return (struct point){fmin(fmax(point.x, (double)board.left + 0.5), (double)board.right - 0.5),
                          fmin(fmax(point.y, (double)board.top + 0.5), (double)board.bottom - 0.5)};
}

/* The part of the board that an inset shows. It is found from where one cell lies on both. */
static struct pixel_box place_on_board(const struct transform *board, const struct transform *inset) {
    struct point cell = {(double)inset->camera.x + lattice_slant(inset->lattice) * (double)inset->camera.y,
                         (double)inset->camera.y};
    struct point on_board = transform_point(board, cell);
    struct point on_inset = transform_point(inset, cell);
    double shrink = transform_cell_size(board) / transform_cell_size(inset);
    struct rect pixels = transform_place(inset, inset->viewport->board);
    struct pixel_box box;
    box.near = (struct point){on_board.x + ((double)pixels.left - on_inset.x) * shrink + 0.5,
                              on_board.y + ((double)pixels.top - on_inset.y) * shrink + 0.5};
    box.far = (struct point){box.near.x + (double)rect_width(pixels) * shrink,
                             box.near.y + (double)rect_height(pixels) * shrink};
    return box;
}

void insets_draw_lines(struct panel_state *state, const struct transform *transform,
                       struct surface *surface) {
    struct rect board = transform_place(transform, transform->viewport->board);
    for (size_t i = 0; i < state->panel->inset_count; i++) {
        const struct inset *inset = &state->panel->insets[i];
        struct transform own = transform_of(state, inset, transform);
        marks_draw(state, &own, surface);
        names_draw(state, &own, surface);
        struct rect pixels = transform_place(&own, inset->viewport.board);
        struct pixel_box copy = {{(double)pixels.left + 0.5, (double)pixels.top + 0.5},
                                 {(double)pixels.right - 0.5, (double)pixels.bottom - 0.5}};
        struct shape style = {.width = inset->line_width, .ink = inset->ink, .clip = RECT_EVERYTHING};
        pen_box(surface, style, copy.near, copy.far, 0);

        struct pixel_box place = place_on_board(transform, &own);
        place = (struct pixel_box){corner_within(board, place.near), corner_within(board, place.far)};
        if (place.near.x == place.far.x || place.near.y == place.far.y)
            continue;
        style.is_dashed = inset->is_dashed;
        pen_box(surface, style, place.near, place.far, 0);
        struct point lines[][2] = {{{place.far.x, place.near.y}, copy.near},
                                   {place.far, {copy.near.x, copy.far.y}}};
        for (size_t line = 0; line < COUNT_OF(lines); line++) {
            style.points = lines[line];
            style.count = 2;
            pen_stroke(surface, &style);
        }
    }
}
