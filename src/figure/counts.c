#include "figure/counts.h"

#include "render/palette.h"
#include "render/pen.h"

/* In a smaller cell a digit would be under 7 pixels high. */
enum { SMALLEST_COUNTED_CELL = 12 };
/* The type's size in hundredths of the cell's, by the number of digits. */
static const int TYPE_SIZES[] = {0, 56, 48, 36, 28, 22, 19, 16};

void counts_begin(struct panel *panel, const struct scheme *scheme) {
    struct task *task = universe_task(panel->director.universe);
    struct pass *pass = panel->pass;
    if (panel->look.neighbors && stage_cell_size(&panel->plan.stage) < SMALLEST_COUNTED_CELL) {
        task_pass_over(task, KEY_NEIGHBORS, "digits need cells of 12 or more whole pixels");
        return;
    }
    task_use(task, KEY_NEIGHBORS);
    pass->counted = panel->look.neighbors;
    if (!pass->counted)
        return;
    task_use(task, KEY_FONT);
    /* A digit is faint text on what is about as light as the ground, and else of the ground's colour. */
    pass->reverse_ink = palette_ink(pass->palette, scheme->fades_to);
    palette_add_blends(pass->palette, pass->reverse_ink, pass->inks.states[1]);
    for (size_t i = 0; i < pass->coloring_count; i++) {
        palette_add_blends(pass->palette, pass->reverse_ink, pass->colorings[i]->over_inks[1]);
        palette_add_blends(pass->palette, pass->faint_ink, pass->colorings[i]->under_inks[1]);
    }
}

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

static uint8_t ink_on(const struct pass *pass, const struct board *board, int state, int64_t x, int64_t y) {
    uint8_t ground = board_coat_ink(board, state != 0, x, y, board->inks->states[state]);
    const uint32_t *colors = pass->palette->colors;
    bool like_ground = color_is_light(colors[ground]) == color_is_light(colors[pass->reverse_ink]);
    return like_ground ? pass->faint_ink : pass->reverse_ink;
}

static void draw_count(const struct panel *panel, const struct board *board, const struct cells *cells,
                       int64_t x, int64_t y, struct surface *surface) {
    const struct world *world = universe_world(board->universe);
    int count = rect_has_cell(grid_rect(&world->grid), x, y) ? count_neighbors(world, cells, x, y) : 0;
    if (!count)
        return;
    char digits[DECIMAL_SIZE];
    struct slice text = slice_of(number_format((uint128)count, false, digits));
    int64_t size = stage_cell_size(board->transform->stage) * TYPE_SIZES[slice_size(text)] / 100;
    struct lettering lettering = {
        .text = text,
        .type = {.face = panel->dress.types->body.face, .size = (int)max64(size, 1)},
        .ink = ink_on(panel->pass, board, cells_state_at(cells, x, y), x, y),
        .clip = transform_place(board->transform, board->transform->stage->board)};
    struct spot middle = transform_spot(board->transform, (struct spot){(double)x, (double)y});
    lettering.x = middle.x + (board->ruled ? 0.5 : 0) - type_width(lettering.type, text) / 2;
    lettering.y = (int64_t)(middle.y + (board->ruled ? 1 : 0.5)) - type_middle(lettering.type);
    surface->text(surface, &lettering);
}

void counts_draw(const struct panel *panel, const struct board *board, struct surface *surface) {
    const struct world *world = universe_world(board->universe);
    struct task *task = universe_task(board->universe);
    struct rect seen = lattice_cells_in(board->transform->lattice, transform_window(board->transform));
    /* Joined edges bring neighbours from anywhere. */
    struct rect source =
        grid_is_infinite(&world->grid) ? rect_grow(seen, world->rule->range) : RECT_EVERYTHING;
    struct cells cells = {0};
    if (universe_cells(board->universe, source, &cells))
        for (int64_t y = seen.top; y < seen.bottom && task_continue(task); y++)
            for (int64_t x = seen.left; x < seen.right; x++)
                draw_count(panel, board, &cells, x, y, surface);
    cells_free(&cells);
}
