/* Only the top row of pixels is painted for each row of cells: the ground, the overlays below, the trail, the
 * live cells a run at a time, the overlays above, and the upright grid lines. That row is copied down through
 * its cells, and the level grid lines and the arrows go on last. At one pixel a cell, two-colour frames take
 * the engine's words as they are. */
#include "draw/raster/painters.h"

#include "base/bytes.h"

/* In a smaller cell the triangle is a row or two of pixels, and points nowhere. */
enum { SMALLEST_ARROW = 7 };

struct painter {
    const struct board *board;
    struct picture *picture;
    struct rect window; /* in cells */
    struct rect pixels; /* of the board */
    /* The pixel at which each column and row of the window begins, and that at which the last ends. They may
     * lie outside the board. */
    const int64_t *columns, *rows;
    const uint8_t *inks; /* of the spans that are being painted, by state */
    const struct canvas *canvas;
    const struct disc *disc; /* while round cells are stamped, on the finished ground */
    int64_t indents[2];      /* of the window's even and odd rows */
};

/* The pixels of `count` cells, from the window's column and row. */
static inline struct rect cell_pixels(const struct painter *painter, int64_t column, int64_t row,
                                      int64_t count) {
    int64_t indent = painter->indents[row & 1];
    return (struct rect){painter->columns[column] - indent, painter->rows[row],
                         painter->columns[column + count] - indent, painter->rows[row + 1]};
}

/* The board's pixels in a row of the window. */
static struct rect band_of(const struct painter *painter, int64_t row) {
    struct rect band = painter->pixels;
    band.top = max64(band.top, painter->rows[row]);
    band.bottom = min64(band.bottom, painter->rows[row + 1]);
    return band;
}

static void paint_ground(const struct painter *painter) {
    uint8_t ink = painter->board->inks->states[0];
    /* With a pixel a cell, every row is a top row. */
    if (viewport_cell_size(painter->board->transform->viewport) <= 1) {
        picture_fill(painter->picture, painter->pixels, ink);
        return;
    }
    for (int64_t row = 0; row < rect_height(painter->window); row++) {
        struct rect top_row = band_of(painter, row);
        top_row.bottom = min64(top_row.bottom, top_row.top + 1);
        picture_fill(painter->picture, top_row, ink);
    }
}

static inline void paint_run(const struct painter *painter, int64_t column, int64_t row, int64_t count,
                             uint8_t ink) {
    struct rect pixels = rect_clip(cell_pixels(painter, column, row, count), painter->pixels);
    if (!rect_empty(pixels))
        picture_fill_row(painter->picture, pixels.top, pixels.left, pixels.right, ink);
}

static void paint_span(void *context, const struct span *span) {
    const struct painter *painter = context;
    int64_t column = span->x - painter->window.left;
    int64_t row = span->y - painter->window.top;
    uint8_t ink = painter->inks[span->state];
    for (uint64_t mask = span->mask; mask;) {
        int length;
        int first = take_run(&mask, &length);
        paint_run(painter, column + first, row, length, ink);
    }
}

static void paint_overlays(struct painter painter, bool over) {
    const struct board *board = painter.board;
    for (size_t i = 0; i < board->overlay_count && task_continue(source_task(board->source)); i++) {
        const struct cell_overlay *overlay = &board->overlays[i];
        painter.inks = overlay->inks;
        if (overlay->over == over)
            lattice_visit_cells(board->transform->lattice, overlay->cells, painter.window, paint_span,
                                &painter);
    }
}

static inline uint64_t reverse_bits(uint64_t bits) {
    bits = (bits & 0x5555555555555555U) << 1 | (bits >> 1 & 0x5555555555555555U);
    bits = (bits & 0x3333333333333333U) << 2 | (bits >> 2 & 0x3333333333333333U);
    bits = (bits & 0x0f0f0f0f0f0f0f0fU) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0fU);
    return __builtin_bswap64(bits);
}

/* In place of paint_span(), where a cell is a bit of the picture. */
static void copy_span(void *context, const struct span *span) {
    const struct painter *painter = context;
    int64_t x = painter->columns[0] + span->x - painter->window.left;
    uint64_t cells = span->mask;
    /* The span may begin left of the picture, though none of its cells does. */
    if (x < 0) {
        cells >>= -x;
        x = 0;
    }
    /* Cells count from the low bit, and pixels from the high one. */
    uint64_t bits = reverse_bits(cells);
    int64_t y = painter->rows[span->y - painter->window.top];
    uint8_t *word = picture_row(painter->picture, y) + (x >> 6) * 8;
    int64_t shift = x & 63;
    store_big(word, load_big(word) | bits >> shift);
    if (shift)
        store_big(word + 8, load_big(word + 8) | bits << (64 - shift));
}

static bool cells_are_bits(const struct painter *painter) {
    const struct board *board = painter->board;
    const struct viewport *viewport = board->transform->viewport;
    bool pixel_a_cell = viewport->x.pixels == 1 && viewport->x.cells == 1 && viewport->y.pixels == 1 &&
                        viewport->y.cells == 1;
    bool inks_are_states = source_world(board->source)->rule->states == 2 && board->inks->states[0] == 0 &&
                           board->inks->states[1] == 1;
    return painter->picture->depth == 1 && pixel_a_cell && inks_are_states && !board->trail &&
           !board->overlay_count && board->transform->lattice == lattice_square();
}

static void stamp_cell(const struct painter *painter, int64_t column, int64_t row, uint8_t ink) {
    struct rect cell = cell_pixels(painter, column, row, 1);
    int64_t line = painter->board->has_gridlines ? 1 : 0;
    disc_stamp(painter->canvas, painter->disc, cell.left + line, cell.top + line, painter->pixels, ink);
}

/* Each is stamped once, in its final ink, since a second overlay would leave a rim of the first. */
static void stamp_span(void *context, const struct span *span) {
    const struct painter *painter = context;
    int64_t drift = lattice_column(painter->board->transform->lattice, 0, span->y);
    for (uint64_t mask = span->mask; mask; mask &= mask - 1) {
        int64_t x = span->x + __builtin_ctzll(mask);
        uint8_t ink = board_overlay_ink(painter->board, true, x - drift, span->y, painter->inks[span->state]);
        stamp_cell(painter, x - painter->window.left, span->y - painter->window.top, ink);
    }
}

static inline void paint_faded(const void *context, int64_t x, int64_t y, uint32_t level) {
    const struct painter *painter = context;
    const struct board *board = painter->board;
    if (board->overlay_count &&
        board_hides_trail(board, x - lattice_column(board->transform->lattice, 0, y), y))
        return;
    int64_t column = x - painter->window.left;
    int64_t row = y - painter->window.top;
    if (painter->disc)
        stamp_cell(painter, column, row, board->inks->trail[level]);
    else
        paint_run(painter, column, row, 1, board->inks->trail[level]);
}

static void paint_trail(const struct painter *painter) {
    trail_visit(painter->board->trail, painter->window, painter->board->inks->trail_levels, paint_faded,
                painter);
}

/* Grid lines take each cell's first pixels. A board that stands still also gets the lines that would lie just
 * past its right and bottom edges, on its last pixels. */
static bool has_closing_lines(const struct painter *painter) {
    return !painter->board->transform->camera.rides;
}

/* The upright grid lines of every other row of cells. */
struct upright_lines {
    struct upright_line {
        int32_t x;
        uint8_t ink;
    } * items;
    size_t count;
};

static struct upright_lines list_upright_lines(const struct painter *painter, int64_t row) {
    struct task *task = source_task(painter->board->source);
    struct rect pixels = painter->pixels;
    struct upright_lines lines = {
        .items = memory_alloc(task, (size_t)rect_width(painter->window) + 1, sizeof *lines.items)};
    for (int64_t column = 0; lines.items && column <= rect_width(painter->window); column++) {
        int64_t x = painter->columns[column] - painter->indents[row];
        if (x == pixels.right && has_closing_lines(painter))
            x--;
        if (x >= pixels.left && x < pixels.right)
            lines.items[lines.count++] = (struct upright_line){
                (int32_t)x, inks_line(painter->board->inks, painter->window.left + column)};
    }
    return lines;
}

/* The picture is a copy, which the compiler need not read again after each pixel. */
static void paint_upright_lines(struct picture picture, struct upright_lines lines, int64_t y) {
    for (size_t i = 0; i < lines.count; i++)
        picture_set(&picture, lines.items[i].x, y, lines.items[i].ink);
}

static void paint_level_lines(const struct painter *painter, int64_t row, struct rect band) {
    uint8_t ink = inks_line(painter->board->inks, painter->window.top + row);
    if (painter->rows[row] == band.top)
        picture_fill_row(painter->picture, band.top, band.left, band.right, ink);
    if (painter->rows[row + 1] == painter->pixels.bottom && has_closing_lines(painter))
        picture_fill_row(painter->picture, band.bottom - 1, band.left, band.right, ink);
}

static void finish_rows(const struct painter *painter) {
    struct upright_lines lines[2] = {{0}};
    for (int64_t row = 0; painter->board->has_gridlines && row < 2; row++)
        lines[row] = list_upright_lines(painter, row);
    for (int64_t row = 0; row < rect_height(painter->window); row++) {
        struct rect band = band_of(painter, row);
        if (rect_empty(band))
            continue;
        paint_upright_lines(*painter->picture, lines[row & 1], band.top);
        picture_repeat_top_row(painter->picture, band);
        if (painter->board->has_gridlines)
            paint_level_lines(painter, row, band);
    }
    memory_free(lines[0].items);
    memory_free(lines[1].items);
}

/* Cuts a triangle out of a cell, one line of pixels at a time from its base to its tip. */
static void cut_arrow(const struct painter *painter, struct rect cell, char heading) {
    int64_t side = min64(rect_width(cell), rect_height(cell));
    int64_t inset = (side + 1) / 4;
    int64_t lines = (side + 1) / 2 - inset;
    int64_t base = (side - lines + 1) / 2;
    for (int64_t i = 0; i < lines; i++) {
        int64_t along = base + i;
        if (heading == 'W' || heading == 'N')
            along = side - 1 - along;
        int64_t from = inset + i;
        int64_t to = side - from;
        struct rect line = {from, along, to, along + 1};
        if (heading == 'E' || heading == 'W')
            line = (struct rect){along, from, along + 1, to};
        line = rect_clip(rect_move(line, cell.left, cell.top), painter->pixels);
        picture_fill(painter->picture, line, painter->board->inks->states[0]);
    }
}

static void paint_arrows(void *context, const struct span *span) {
    const struct painter *painter = context;
    char heading = source_world(painter->board->source)->rule->arrows[span->state];
    if (!heading)
        return;
    for (uint64_t mask = span->mask; mask; mask &= mask - 1) {
        int64_t column = span->x + __builtin_ctzll(mask) - painter->window.left;
        struct rect cell = cell_pixels(painter, column, span->y - painter->window.top, 1);
        if (painter->board->has_gridlines) {
            cell.left++;
            cell.top++;
        }
        cut_arrow(painter, cell, heading);
    }
}

static void paint_squares(struct painter painter) {
    const struct board *board = painter.board;
    if (board->trail)
        paint_trail(&painter);
    lattice_visit(board->transform->lattice, board->source, painter.window, paint_span, &painter);
    paint_overlays(painter, true);
    finish_rows(&painter);
}

static void paint_discs(struct painter painter, struct canvas *canvas) {
    const struct board *board = painter.board;
    struct disc disc;
    finish_rows(&painter);
    if (disc_init(canvas, &disc,
                  viewport_cell_size(board->transform->viewport) - (board->has_gridlines ? 1 : 0))) {
        painter.canvas = canvas;
        painter.disc = &disc;
        if (board->trail)
            paint_trail(&painter);
        lattice_visit(board->transform->lattice, board->source, painter.window, stamp_span, &painter);
    }
    memory_free(disc.cover);
}

static void round_to_pixels(int64_t *edges, int64_t count, int64_t corner) {
    for (int64_t i = 0; i <= count; i++)
        edges[i] = corner + edges[i] / SUBPIXELS;
}

void paint_whole_cells(struct canvas *canvas, const struct board *board) {
    const struct transform *transform = board->transform;
    const struct lattice *lattice = transform->lattice;
    struct rect window = transform_window(transform);
    struct rect pixels = transform_place(transform, transform->viewport->board);
    struct blocks cells = {
        .x = window.left, .y = window.top, .columns = rect_width(window), .rows = rect_height(window)};
    struct edges edges;
    if (!canvas_find_edges(canvas, transform, cells, &edges))
        return;
    round_to_pixels(edges.across, cells.columns, pixels.left);
    round_to_pixels(edges.down, cells.rows, pixels.top);
    int64_t cell_size = viewport_cell_size(transform->viewport);
    struct painter painter = {.board = board,
                              .picture = canvas->picture,
                              .window = window,
                              .pixels = pixels,
                              .columns = edges.across,
                              .rows = edges.down,
                              .inks = board->inks->states,
                              .indents = {lattice_indent(lattice, window.top, cell_size),
                                          lattice_indent(lattice, window.top + 1, cell_size)}};
    paint_ground(&painter);
    if (cells_are_bits(&painter)) {
        source_visit(board->source, window, copy_span, &painter);
        return;
    }
    paint_overlays(painter, false);
    if (board->round)
        paint_discs(painter, canvas);
    else
        paint_squares(painter);
    if (cell_size >= SMALLEST_ARROW && !source_world(board->source)->rule->ages)
        lattice_visit(lattice, board->source, window, paint_arrows, &painter);
}
