#include "draw/overlays/overlays.h"

#include "draw/pen.h"
#include "model/ticks.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

struct ruling {
    const struct transform *transform;
    struct surface *surface;
    struct text_line line;
    struct rect board, cells;
    int64_t step;
};

static void draw_columns(struct ruling ruling) {
    char text[DECIMAL_SIZE];
    int64_t bottom = ruling.board.bottom;
    /* Slanting columns are numbered where they meet the bottom row. */
    double last_row = (double)(ruling.cells.bottom - 1);
    for (int64_t tick = ceil_div(ruling.cells.left, ruling.step);
         tick <= floor_div(ruling.cells.right, ruling.step); tick++) {
        double x =
            transform_point(ruling.transform, (struct point){(double)(tick * ruling.step), last_row}).x;
        if (x < (double)ruling.board.left || x >= (double)ruling.board.right)
            continue;
        struct rect mark = {(int64_t)x, bottom, (int64_t)x + 1, bottom + TICK_LENGTH};
        ruling.surface->fill(ruling.surface, mark, ruling.line.ink);
        ruling.line.text = ticks_spell_coordinate(tick * ruling.step, text);
        pen_word(ruling.surface, ruling.line,
                 (struct point){x, (double)(mark.bottom + type_middle(ruling.line.type))});
    }
}

static void draw_rows(struct ruling ruling) {
    char text[DECIMAL_SIZE];
    int64_t left = ruling.board.left;
    double half_line = (double)ruling.line.type.size / 2;
    for (int64_t tick = ceil_div(ruling.cells.top, ruling.step);
         tick <= floor_div(ruling.cells.bottom, ruling.step); tick++) {
        double y = transform_point(ruling.transform, (struct point){0, (double)(tick * ruling.step)}).y;
        if (y < (double)ruling.board.top + half_line || y >= (double)ruling.board.bottom)
            continue;
        struct rect mark = {left - TICK_LENGTH, (int64_t)y, left, (int64_t)y + 1};
        ruling.surface->fill(ruling.surface, mark, ruling.line.ink);
        ruling.line.text = ticks_spell_coordinate(tick * ruling.step, text);
        double half = type_width(ruling.line.type, ruling.line.text) / 2;
        pen_word(ruling.surface, ruling.line, (struct point){(double)(mark.left - TICK_CLEARANCE) - half, y});
    }
}

void rulers_draw(struct panel_state *state, const struct transform *transform, struct surface *surface) {
    const struct panel *panel = state->panel;
    if (!panel->has_rulers)
        return;
    struct type type = panel->types.small;
    struct rect cells = lattice_cells_in(transform->lattice, transform_window(transform));
    /* Numbers stand an em apart. */
    double step = ticks_step((ticks_widest_number(type, cells) + type.size) / transform_cell_size(transform));
    struct ruling ruling = {.transform = transform,
                            .surface = surface,
                            .line = {.type = type,
                                     .ink = panel->inks.faint_text,
                                     .clip = transform_place(transform, panel->whole)},
                            .board = transform_place(transform, transform->viewport->board),
                            .cells = cells,
                            .step = (int64_t)fmin(step, (double)NUMBER_LIMIT)};
    draw_columns(ruling);
    draw_rows(ruling);
}
