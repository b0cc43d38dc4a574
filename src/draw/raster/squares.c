/* Squares of whole pixels. Each row of cells becomes one row of pixels, which takes the upright grid lines
 * and is then copied down through its cells. The level lines go on last.
 *
 * Why it is fast: a cell is written as a word of eight pixels or more, whose surplus the next cell covers;
 * and the row begins as bare ground, so eight dead cells are passed with one comparison. */
#include "draw/raster/painters.h"

/* In a smaller cell the triangle is a row or two of pixels, and points nowhere. */
enum { SMALLEST_ARROW = 7 };
/* What a row's last cell may write beyond it. */
enum { ROW_SLACK = 16 };

struct painter {
    const struct board *board;
    const struct mesh *mesh;
    struct picture *picture;
    int64_t width; /* of the board */
    /* For even and odd rows: each column's first pixel and the end of the last, kept within the board. */
    int32_t *starts[2];
    /* For those too: the inks of the upright lines, and all bits set where there is none. */
    uint8_t *lines[2], *gaps[2];
    uint8_t *row;
    bool has_pixel_a_cell, has_lines;
};

bool mesh_find(struct canvas *canvas, const struct board *board, struct mesh *mesh) {
    const struct transform *transform = board->transform;
    struct rect window = transform_window(transform);
    *mesh = (struct mesh){.pixels = transform_place(transform, transform->viewport->board),
                          .columns = rect_width(window),
                          .rows = rect_height(window)};
    for (int64_t row = 0; row < 2; row++)
        mesh->indents[row] = transform->viewport->shaded
                                 ? lattice_indent(transform->lattice, window.top + row,
                                                  (int64_t)(transform_cell_size(transform) * SUBPIXELS))
                                 : lattice_indent(transform->lattice, window.top + row,
                                                  viewport_cell_size(transform->viewport)) *
                                       SUBPIXELS;
    struct blocks cells = {.x = window.left, .y = window.top, .columns = mesh->columns, .rows = mesh->rows};
    return canvas_find_edges(canvas, transform, cells, &mesh->edges);
}

/* Grid lines take each cell's first pixels. A board that stands still also gets the lines that would lie just
 * past its right and bottom edges, on its last pixels. */
static bool has_closing_lines(const struct painter *painter) {
    return !painter->board->transform->camera.rides;
}

static void survey_columns(struct painter *painter, int parity) {
    const struct mesh *mesh = painter->mesh;
    int64_t first_cell = transform_window(painter->board->transform).left;
    memset(painter->lines[parity], 0, (size_t)painter->width);
    memset(painter->gaps[parity], UINT8_MAX, (size_t)painter->width);
    for (int64_t column = 0; column <= mesh->columns; column++) {
        int64_t x = (mesh->edges.across[column] - mesh->indents[parity]) / SUBPIXELS;
        painter->starts[parity][column] = (int32_t)clamp64(x, 0, painter->width);
        painter->has_pixel_a_cell &= x == column;
        if (x == painter->width && has_closing_lines(painter))
            x--;
        if (painter->has_lines && x >= 0 && x < painter->width) {
            painter->lines[parity][x] = board_line_ink(painter->board, first_cell + column);
            painter->gaps[parity][x] = 0;
        }
    }
    painter->has_pixel_a_cell &= mesh->columns == painter->width;
}

static bool begin(struct canvas *canvas, struct painter *painter) {
    size_t edges = (size_t)painter->mesh->columns + 1;
    size_t length = (size_t)painter->width + ROW_SLACK;
    if (!buffer_reserve(canvas->task, &canvas->rows, 2 * edges * sizeof(int32_t) + 5 * length))
        return false;
    int32_t *starts = (void *)canvas->rows.data;
    painter->row = (uint8_t *)(starts + 2 * edges);
    for (int parity = 0; parity < 2; parity++) {
        painter->starts[parity] = starts + (size_t)parity * edges;
        painter->lines[parity] = painter->row + (size_t)(1 + 2 * parity) * length;
        painter->gaps[parity] = painter->lines[parity] + length;
        survey_columns(painter, parity);
    }
    return true;
}

static void widen_cells(const struct painter *painter, const uint8_t *restrict inks,
                        const int32_t *restrict starts) {
    uint8_t *restrict row = painter->row;
    int64_t columns = painter->mesh->columns;
    uint64_t ground = painter->board->inks->states[0] * LOW_BIT_OF_EACH_BYTE;
    memset(row, (uint8_t)ground, (size_t)painter->width);
    for (int64_t first = 0; first < columns; first += 8) {
        if (load_little(inks + first) == ground)
            continue;
        int64_t end = min64(first + 8, columns);
        for (int64_t column = first; column < end; column++) {
            uint64_t eight = inks[column] * LOW_BIT_OF_EACH_BYTE;
            int32_t x = starts[column];
            do {
                memcpy(row + x, &eight, sizeof eight);
                x += 8;
            } while (x < starts[column + 1]);
        }
        memcpy(row + starts[end], &ground, sizeof ground);
    }
}

static const uint8_t *make_row(const struct painter *painter, const uint8_t *inks, int64_t parity) {
    if (painter->has_pixel_a_cell)
        return inks;
    widen_cells(painter, inks, painter->starts[parity]);
    uint8_t *restrict row = painter->row;
    const uint8_t *restrict lines = painter->lines[parity];
    const uint8_t *restrict gaps = painter->gaps[parity];
    int64_t lined = painter->has_lines ? painter->width : 0;
    for (int64_t x = 0; x < lined; x++)
        row[x] = (row[x] & gaps[x]) | lines[x];
    return row;
}

void paint_squares(struct canvas *canvas, const struct board *board, const struct mesh *mesh,
                   const struct picture *inks) {
    if (board->transform->viewport->shaded) {
        paint_zoomed_squares(canvas, board, mesh, inks);
        return;
    }
    struct rect pixels = mesh->pixels;
    struct painter painter = {.board = board,
                              .mesh = mesh,
                              .picture = canvas->picture,
                              .width = rect_width(pixels),
                              .has_pixel_a_cell = true,
                              .has_lines = board_has_gridlines(board)};
    if (!begin(canvas, &painter))
        return;
    int64_t first_cell = transform_window(board->transform).top;
    for (int64_t row = 0; row < mesh->rows; row++) {
        int64_t top = pixels.top + mesh->edges.down[row] / SUBPIXELS;
        int64_t bottom = pixels.top + mesh->edges.down[row + 1] / SUBPIXELS;
        struct rect band = rect_clip(pixels, (struct rect){pixels.left, top, pixels.right, bottom});
        if (rect_empty(band))
            continue;
        picture_put_row(canvas->picture, band.top, band.left,
                        make_row(&painter, picture_row(inks, row), row & 1), painter.width);
        picture_repeat_top_row(canvas->picture, band);
        if (!painter.has_lines)
            continue;
        uint8_t ink = board_line_ink(board, first_cell + row);
        if (top == band.top)
            picture_fill_row(canvas->picture, band.top, band.left, band.right, ink);
        if (bottom == pixels.bottom && has_closing_lines(&painter))
            picture_fill_row(canvas->picture, band.bottom - 1, band.left, band.right, ink);
    }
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
        line = rect_clip(rect_move(line, cell.left, cell.top), painter->mesh->pixels);
        picture_fill(painter->picture, line, painter->board->inks->states[0]);
    }
}

static void cut_arrows(void *context, const struct span *span) {
    const struct painter *painter = context;
    const struct mesh *mesh = painter->mesh;
    char heading = source_world(painter->board->source)->rule->arrows[span->state];
    if (!heading)
        return;
    struct rect window = transform_window(painter->board->transform);
    int64_t row = span->y - window.top;
    const int64_t *down = mesh->edges.down + row;
    int64_t line = painter->has_lines ? 1 : 0;
    for (uint64_t mask = span->mask; mask; mask &= mask - 1) {
        const int64_t *across = mesh->edges.across + (span->x + __builtin_ctzll(mask) - window.left);
        struct rect cell = {(across[0] - mesh->indents[row & 1]) / SUBPIXELS + line,
                            down[0] / SUBPIXELS + line, (across[1] - mesh->indents[row & 1]) / SUBPIXELS,
                            down[1] / SUBPIXELS};
        cut_arrow(painter, rect_move(cell, mesh->pixels.left, mesh->pixels.top), heading);
    }
}

void paint_arrows(struct canvas *canvas, const struct board *board, const struct mesh *mesh) {
    const struct rule *rule = source_world(board->source)->rule;
    bool has_arrows = false;
    for (int state = 1; state < rule->states; state++)
        has_arrows |= rule->arrows[state] != 0;
    if (!has_arrows || transform_cell_size(board->transform) < SMALLEST_ARROW)
        return;
    struct painter painter = {
        .board = board, .mesh = mesh, .picture = canvas->picture, .has_lines = board_has_gridlines(board)};
    lattice_visit(board->transform->lattice, board->source, transform_window(board->transform), cut_arrows,
                  &painter);
}
