/* Why it is fast: only one row of pixels is painted for each row of cells, a run of live cells at a time, and
 * then copied down. At one pixel a cell, two-colour frames take the engine's words as they are. */
#include "render/painters.h"

#include "base/bytes.h"

enum { SMALLEST_ARROW = 7 };

struct painter {
    const struct renderer *renderer;
    struct picture *picture;
    struct rect window, board;
    /* Where each column and row of the window begins, and where the last ends. They may lie outside the
     * board. */
    const int64_t *columns, *rows;
    int64_t half_cell;
};

static void find_edges(struct axis axis, int64_t first, int64_t count, double into, int64_t *edges) {
    /* Halves round down, as they do in matplotlib. */
    for (int64_t i = 0; i <= count; i++)
        edges[i] =
            axis.origin - (int64_t)into +
            (axis.cells == 1 ? (first + i) * axis.pixels
                             : floor_div(2 * (first + i) * axis.pixels + axis.cells - 1, 2 * axis.cells));
}

/* The pixels of `count` cells, from the window's column and row. */
static inline struct rect cell_pixels(const struct painter *painter, int64_t column, int64_t row,
                                      int64_t count) {
    int64_t shift = (painter->window.top + row) & 1 ? painter->half_cell : 0;
    return (struct rect){painter->columns[column] - shift, painter->rows[row],
                         painter->columns[column + count] - shift, painter->rows[row + 1]};
}

static inline void paint_run(const struct painter *painter, int64_t column, int64_t row, int64_t count,
                             uint8_t ink) {
    struct rect pixels = rect_clip(cell_pixels(painter, column, row, count), painter->board);
    if (!rect_empty(pixels))
        picture_fill_row(painter->picture, pixels.top, pixels.left, pixels.right, ink);
}

static void paint_span(void *context, const struct span *visited) {
    struct span span = *visited;
    const struct painter *painter = context;
    while (span.mask) {
        int length, first = take_run(&span.mask, &length);
        paint_run(painter, span.x + first - painter->window.left, span.y - painter->window.top, length,
                  painter->renderer->inks.states[span.state]);
    }
}

static void copy_span(void *context, const struct span *visited) {
    struct span span = *visited;
    const struct painter *painter = context;
    int64_t x = painter->columns[0] + span.x - painter->window.left;
    uint64_t bits = x < 0 ? span.mask >> -x : span.mask;
    x = max64(x, 0);
    /* Cells count from the low bit and pixels from each byte's high one. */
    bits = (bits & 0x5555555555555555U) << 1 | (bits >> 1 & 0x5555555555555555U);
    bits = (bits & 0x3333333333333333U) << 2 | (bits >> 2 & 0x3333333333333333U);
    bits = __builtin_bswap64((bits & 0x0f0f0f0f0f0f0f0fU) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0fU));
    uint8_t *at = picture_row(painter->picture, painter->rows[span.y - painter->window.top]) + (x >> 6) * 8;
    store_big(at, load_big(at) | bits >> (x & 63));
    if (x & 63)
        store_big(at + 8, load_big(at + 8) | bits << (64 - (x & 63)));
}

static void paint_trail(const struct painter *painter) {
    const struct renderer *renderer = painter->renderer;
    const struct trail *trail = &renderer->trail;
    uint32_t length = (uint32_t)renderer->look.trail, now = trail->now;
    for (int64_t row = 0; row < rect_height(painter->window); row++) {
        const uint32_t *stamps =
            trail->stamps + floor_mod(painter->window.top + row, trail->height) * trail->width;
        for (int64_t column = 0, count = rect_width(painter->window),
                     x = floor_mod(painter->window.left, trail->width);
             column < count; column++, x = x + 1 == trail->width ? 0 : x + 1) {
            uint32_t faded = now - stamps[x] - 1;
            if (faded < length && stamps[x])
                paint_run(painter, column, row, 1,
                          renderer->inks.trail[faded * (uint32_t)renderer->inks.trail_levels / length]);
        }
    }
}

/* Copies the painted row of pixels down through its row of cells. Grid lines take each cell's first pixels.
 */
static void finish_row(const struct painter *painter, int64_t row, bool closed) {
    struct picture *picture = painter->picture;
    struct rect board = painter->board, band = rect_clip((struct rect){board.left, painter->rows[row],
                                                                       board.right, painter->rows[row + 1]},
                                                         board);
    bool ruled = painter->renderer->look.gridlines;
    uint8_t ink = painter->renderer->inks.grid;
    if (rect_empty(band))
        return;
    for (int64_t column = 0; ruled && column <= rect_width(painter->window); column++) {
        int64_t x = cell_pixels(painter, column, row, 0).left;
        x -= closed && x == board.right;
        if (x >= board.left && x < board.right)
            picture_fill_row(picture, band.top, x, x + 1, ink);
    }
    for (int64_t y = band.top + 1; y < band.bottom; y++)
        memcpy(picture_row(picture, y), picture_row(picture, band.top), picture->stride);
    if (ruled && painter->rows[row] == band.top)
        picture_fill(picture, (struct rect){band.left, band.top, band.right, band.top + 1}, ink);
    if (ruled && closed && painter->rows[row + 1] == board.bottom)
        picture_fill(picture, (struct rect){band.left, band.bottom - 1, band.right, band.bottom}, ink);
}

/* Cuts a triangle out of each cell that points somewhere. */
static void paint_arrows(void *context, const struct span *visited) {
    struct span span = *visited;
    const struct painter *painter = context;
    char arrow = universe_world(painter->renderer->universe)->rule->arrows[span.state];
    for (; arrow && span.mask; span.mask &= span.mask - 1) {
        struct rect cell = cell_pixels(painter, span.x + __builtin_ctzll(span.mask) - painter->window.left,
                                       span.y - painter->window.top, 1);
        cell.left += painter->renderer->look.gridlines;
        cell.top += painter->renderer->look.gridlines;
        int64_t side = min64(rect_width(cell), rect_height(cell)), inset = (side + 1) / 4,
                depth = (side + 1) / 2 - inset;
        for (int64_t i = 0; i < depth; i++) {
            int64_t along = (side - depth + 1) / 2 + i, from = inset + i, to = side - from;
            along = arrow == 'W' || arrow == 'N' ? side - 1 - along : along;
            struct rect line = arrow == 'E' || arrow == 'W' ? (struct rect){along, from, along + 1, to}
                                                            : (struct rect){from, along, to, along + 1};
            picture_fill(painter->picture, rect_clip(rect_move(line, cell.left, cell.top), painter->board),
                         0);
        }
    }
}

bool paint_crisp(struct renderer *renderer, const struct camera *camera, struct picture *picture) {
    const struct stage *stage = &renderer->stage;
    struct rect window = stage_window(stage, camera);
    int64_t columns = rect_width(window), rows = rect_height(window), cell = stage->x.pixels / stage->x.cells;
    if (!memory_reserve(renderer->task, &renderer->edges.items, &renderer->edges.capacity,
                        (size_t)(columns + rows + 2), sizeof(int64_t)))
        return false;
    int64_t *edges = renderer->edges.items;
    find_edges(stage->x, window.left - camera->x, columns, camera->into_x, edges);
    find_edges(stage->y, window.top - camera->y, rows, camera->into_y, edges + columns + 1);
    struct painter painter = {
        renderer, picture, window, stage->board, edges, edges + columns + 1, stage->sheared ? cell / 2 : 0};
    for (int64_t row = 0; row < rows; row++)
        if (painter.rows[row] < stage->board.bottom)
            memset(picture_row(picture, max64(painter.rows[row], stage->board.top)), 0, picture->stride);
    if (renderer->look.trail)
        paint_trail(&painter);
    bool direct = picture->depth == 1 && !stage->white_surround && cell == 1 && !stage->sheared &&
                  !renderer->look.trail && universe_world(renderer->universe)->rule->states == 2;
    stage_visit(renderer->universe, stage->sheared, window, direct ? copy_span : paint_span, &painter);
    for (int64_t row = 0; !direct && row < rows; row++)
        finish_row(&painter, row, !camera->rides);
    if (cell >= SMALLEST_ARROW && !universe_world(renderer->universe)->rule->ages)
        stage_visit(renderer->universe, stage->sheared, window, paint_arrows, &painter);
    return task_ok(renderer->task);
}
