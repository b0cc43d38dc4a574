#include "figure/rulers.h"

#include "figure/ticks.h"
#include "render/pen.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* In pixels. */
enum { TICK_LENGTH = 4, TICK_CLEARANCE = 3 };

static struct slice spell(int64_t number, char text[DECIMAL_SIZE]) {
    snprintf(text, DECIMAL_SIZE, "%" PRId64, number);
    return slice_of(text);
}

/* Of the longest number in a rect, with a sign and a digit to spare for a camera that moves. */
static double widest_number(struct type type, struct rect cells) {
    int64_t farthest =
        max64(max64(abs64(cells.left), abs64(cells.right)), max64(abs64(cells.top), abs64(cells.bottom)));
    char text[DECIMAL_SIZE];
    return type_width(type, spell(-farthest, text));
}

static struct rect cells_seen(const struct panel *panel) {
    const struct plan *plan = &panel->plan;
    struct rect seen = rect_union(
        plan->view, motion_carry(plan->motion, plan->view, plan_last_generation(plan) - plan->first));
    for (size_t i = 0; i < plan->pose_count; i++) {
        const struct keyframe *keyframe = &panel->direction.keyframes.items[i];
        /* No cell goes further than its rule's range in a generation, and few patterns are wider than this.
         */
        struct rect reach = rect_grow((struct rect){0}, min64(keyframe->generation + 1000, NUMBER_LIMIT));
        seen = rect_union(seen, keyframe->view.framing == FRAMING_RECT ? keyframe->view.rect : reach);
    }
    return seen;
}

struct size rulers_measure(const struct panel *panel) {
    if (!panel->rulers)
        return (struct size){0};
    struct type type = panel->dress.types->small;
    /* A board may show more than its view. */
    double digit = type_width(type, slice_of("0"));
    return (struct size){(int64_t)ceil(widest_number(type, cells_seen(panel)) + digit) + TICK_LENGTH +
                             TICK_CLEARANCE,
                         type_line_height(type) + TICK_LENGTH};
}

struct ruling {
    const struct transform *transform;
    struct surface *surface;
    struct lettering lettering;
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
        double x = transform_spot(ruling.transform, (struct spot){(double)(tick * ruling.step), last_row}).x;
        if (x < (double)ruling.board.left || x >= (double)ruling.board.right)
            continue;
        struct rect mark = {(int64_t)x, bottom, (int64_t)x + 1, bottom + TICK_LENGTH};
        ruling.surface->fill(ruling.surface, mark, ruling.lettering.ink);
        ruling.lettering.text = spell(tick * ruling.step, text);
        pen_word(ruling.surface, ruling.lettering,
                 (struct spot){x, (double)(mark.bottom + type_middle(ruling.lettering.type))});
    }
}

static void draw_rows(struct ruling ruling) {
    char text[DECIMAL_SIZE];
    int64_t left = ruling.board.left;
    double half_line = (double)ruling.lettering.type.size / 2;
    for (int64_t tick = ceil_div(ruling.cells.top, ruling.step);
         tick <= floor_div(ruling.cells.bottom, ruling.step); tick++) {
        double y = transform_spot(ruling.transform, (struct spot){0, (double)(tick * ruling.step)}).y;
        if (y < (double)ruling.board.top + half_line || y >= (double)ruling.board.bottom)
            continue;
        struct rect mark = {left - TICK_LENGTH, (int64_t)y, left, (int64_t)y + 1};
        ruling.surface->fill(ruling.surface, mark, ruling.lettering.ink);
        ruling.lettering.text = spell(tick * ruling.step, text);
        double half = type_width(ruling.lettering.type, ruling.lettering.text) / 2;
        pen_word(ruling.surface, ruling.lettering,
                 (struct spot){(double)(mark.left - TICK_CLEARANCE) - half, y});
    }
}

void rulers_draw(const struct panel *panel, const struct transform *transform, struct surface *surface) {
    if (!panel->rulers)
        return;
    struct type type = panel->dress.types->small;
    struct rect cells = lattice_cells_in(transform->lattice, transform_window(transform));
    /* Numbers stand an em apart. */
    double step = ticks_step((widest_number(type, cells) + type.size) / transform_cell_size(transform));
    struct ruling ruling = {.transform = transform,
                            .surface = surface,
                            .lettering = {.type = type,
                                          .ink = panel->pass->faint_ink,
                                          .clip = transform_place(transform, panel->dress.whole)},
                            .board = transform_place(transform, transform->stage->board),
                            .cells = cells,
                            .step = (int64_t)fmin(step, (double)NUMBER_LIMIT)};
    draw_columns(ruling);
    draw_rows(ruling);
}
