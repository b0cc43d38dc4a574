/* Squares of any size from a pixel on, whose edges fall between pixels.
 *
 * Along one axis the board is a row of stretches, each a cell or the grid line that takes its first pixel.
 * None is narrower than a pixel, so a pixel is a mix of at most two. Each row of cells is first spread across
 * in that way, and each row of pixels is then a mix of at most two such rows. So the picture is as bright at
 * every size. */
#include "draw/raster/painters.h"

struct stretch {
    int32_t cell; /* of the window */
    bool is_line;
    uint8_t line_ink;
};

struct mixed_pixel {
    struct stretch near, far;
    uint8_t share; /* of the far one, out of FULL_COVER */
};

struct axis_survey {
    const int64_t *edges;
    int64_t cells, first_cell, indent;
};

struct painter {
    const struct canvas *canvas;
    const struct picture *inks;
    int line_strength;
    int64_t width;
    struct mixed_pixel *columns[2]; /* for even and odd rows of cells */
    uint8_t *spread[2];             /* an even and an odd row of cells, as pixels */
    int64_t spread_rows[2];
};

static struct stretch stretch_at(const struct board *board, struct axis_survey axis, int64_t cell,
                                 bool is_line) {
    cell = min64(cell, axis.cells - 1);
    return (struct stretch){(int32_t)cell, is_line,
                            is_line ? board_line_ink(board, axis.first_cell + cell) : 0};
}

static void survey_axis(const struct board *board, struct axis_survey axis, int64_t length,
                        struct mixed_pixel *pixels) {
    bool has_lines = board_has_gridlines(board);
    int64_t cell = 0;
    for (int64_t pixel = 0; pixel < length; pixel++) {
        int64_t begin = pixel * SUBPIXELS + axis.indent;
        while (cell + 1 < axis.cells && axis.edges[cell + 1] <= begin)
            cell++;
        bool is_line = has_lines && begin < axis.edges[cell] + SUBPIXELS;
        int64_t end = is_line ? axis.edges[cell] + SUBPIXELS : axis.edges[cell + 1];
        int64_t far_part = clamp64(begin + SUBPIXELS - end, 0, SUBPIXELS);
        pixels[pixel] = (struct mixed_pixel){
            .near = stretch_at(board, axis, cell, is_line),
            .far = stretch_at(board, axis, is_line ? cell : cell + 1, has_lines && !is_line),
            .share = (uint8_t)((far_part * FULL_COVER + SUBPIXELS / 2) / SUBPIXELS)};
    }
}

static inline uint8_t ink_of(const struct painter *painter, struct stretch stretch, uint8_t cell_ink) {
    return stretch.is_line ? canvas_mix(painter->canvas, stretch.line_ink, cell_ink, painter->line_strength)
                           : cell_ink;
}

static const uint8_t *spread_row(struct painter *painter, int64_t row) {
    uint8_t *restrict pixels = painter->spread[row & 1];
    if (painter->spread_rows[row & 1] == row)
        return pixels;
    painter->spread_rows[row & 1] = row;
    const uint8_t *restrict inks = picture_row(painter->inks, row);
    const struct mixed_pixel *restrict columns = painter->columns[row & 1];
    for (int64_t x = 0; x < painter->width; x++) {
        uint8_t near = ink_of(painter, columns[x].near, inks[columns[x].near.cell]);
        uint8_t far = ink_of(painter, columns[x].far, inks[columns[x].far.cell]);
        pixels[x] = near == far ? near : canvas_mix(painter->canvas, far, near, columns[x].share);
    }
    return pixels;
}

static const uint8_t *mix_rows(struct painter *painter, struct mixed_pixel row, uint8_t *restrict pixels) {
    const uint8_t *near = spread_row(painter, row.near.cell);
    if (!row.share && !row.near.is_line)
        return near;
    const uint8_t *far = spread_row(painter, row.far.cell);
    for (int64_t x = 0; x < painter->width; x++) {
        /* Most pixels are as their neighbours. */
        bool is_as_before = x > 0 && near[x] == near[x - 1] && far[x] == far[x - 1];
        pixels[x] = is_as_before ? pixels[x - 1]
                                 : canvas_mix(painter->canvas, ink_of(painter, row.far, far[x]),
                                              ink_of(painter, row.near, near[x]), row.share);
    }
    return pixels;
}

void paint_zoomed_squares(struct canvas *canvas, const struct board *board, const struct mesh *mesh,
                          const struct picture *inks) {
    int64_t width = rect_width(mesh->pixels);
    int64_t height = rect_height(mesh->pixels);
    if (!buffer_reserve(canvas->task, &canvas->rows,
                        (size_t)(2 * width + height) * sizeof(struct mixed_pixel) + 3 * (size_t)width))
        return;
    struct mixed_pixel *rows = (void *)canvas->rows.data;
    uint8_t *pixels = (uint8_t *)(rows + height + 2 * width);
    struct painter painter = {.canvas = canvas,
                              .inks = inks,
                              .width = width,
                              .line_strength = board_strength(board, board->smallest_gridded_cell),
                              .columns = {rows + height, rows + height + width},
                              .spread = {pixels + width, pixels + 2 * width},
                              .spread_rows = {-1, -1}};
    struct rect window = transform_window(board->transform);
    survey_axis(board, (struct axis_survey){mesh->edges.down, mesh->rows, window.top, 0}, height, rows);
    for (int parity = 0; parity < 2; parity++)
        survey_axis(
            board,
            (struct axis_survey){mesh->edges.across, mesh->columns, window.left, mesh->indents[parity]},
            width, painter.columns[parity]);
    for (int64_t y = 0; y < height; y++)
        picture_put_row(canvas->picture, mesh->pixels.top + y, mesh->pixels.left,
                        mix_rows(&painter, rows[y], pixels), width);
}
