#include "draw/overlays/overlays.h"

#include "draw/pen.h"
#include "model/palette.h"

/* The type's size in hundredths of the cell's, by the number of digits. */
static const int TYPE_SIZES[] = {0, 56, 48, 36, 28, 22, 19, 16};

static bool counts_as_live(const struct rule *rule, int state) {
    return rule_only_marks(rule, 1) ? rule_state_is_on(rule, state) : state == 1;
}

static int count_neighbors(const struct world *world, const struct cells *cells, int64_t x, int64_t y) {
    int count = 0;
    int range = world->rule->range;
    for (int dy = -range; dy <= range; dy++) {
        for (int dx = -range; dx <= range; dx++) {
            int64_t from_x = x + dx;
            int64_t from_y = y + dy;
            if (rule_is_neighbor(world->rule, x, y, dx, dy) && grid_wrap(&world->grid, &from_x, &from_y) &&
                counts_as_live(world->rule, cells_state_at(cells, from_x, from_y)))
                count++;
        }
    }
    return count;
}

static uint8_t ink_on(const struct palette *palette, const struct board *board, int state, int64_t x,
                      int64_t y) {
    uint8_t ground = board_overlay_ink(board, state != 0, x, y, board->inks->states[state]);
    const uint32_t *colors = palette->colors;
    bool like_ground = color_is_light(colors[ground]) == color_is_light(colors[board->inks->reverse_text]);
    return like_ground ? board->inks->faint_text : board->inks->reverse_text;
}

static void draw_count(const struct panel_state *state, const struct board *board, const struct cells *cells,
                       int64_t x, int64_t y, struct surface *surface) {
    const struct world *world = source_world(board->source);
    int count = rect_has_cell(grid_rect(&world->grid), x, y) ? count_neighbors(world, cells, x, y) : 0;
    if (!count)
        return;
    char digits[DECIMAL_SIZE];
    struct slice text = slice_of(number_format((uint128)count, false, digits));
    int64_t size = (int64_t)(transform_cell_size(board->transform) + ROUNDING_SLACK) *
                   TYPE_SIZES[slice_size(text)] / 100;
    struct text_line line = {.text = text,
                             .type = {.face = state->panel->types.body.face, .size = (int)max64(size, 1)},
                             .ink = ink_on(state->palette, board, cells_state_at(cells, x, y), x, y),
                             .clip = transform_place(board->transform, board->transform->viewport->board)};
    line.faded = (uint8_t)(FULL_FADE - board_strength(board, SMALLEST_NUMBERED_CELL));
    struct point middle = transform_point(board->transform, (struct point){(double)x, (double)y});
    line.x = middle.x + (board_has_gridlines(board) ? 0.5 : 0) - type_width(line.type, text) / 2;
    line.y = (int64_t)(middle.y + (board_has_gridlines(board) ? 1 : 0.5)) - type_middle(line.type);
    surface->text(surface, &line);
}

void counts_draw(const struct panel_state *state, const struct board *board, struct surface *surface) {
    const struct world *world = source_world(board->source);
    struct task *task = source_task(board->source);
    struct rect seen = lattice_cells_in(board->transform->lattice, transform_window(board->transform));
    /* Joined edges bring neighbours from anywhere. */
    struct rect needed =
        grid_is_infinite(&world->grid) ? rect_grow(seen, world->rule->range) : RECT_EVERYTHING;
    struct cells cells = {0};
    if (source_cells(board->source, needed, &cells))
        for (int64_t y = seen.top; y < seen.bottom && task_continue(task); y++)
            for (int64_t x = seen.left; x < seen.right; x++)
                draw_count(state, board, &cells, x, y, surface);
    cells_free(&cells);
}
