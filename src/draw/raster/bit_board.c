/* A board of two colours, on a picture of a bit a pixel. It needs no inks: a span's bits are widened into
 * pixels as many at a time as fill a word, and are laid on the top row of their cells, which is then copied
 * down. */
#include "draw/raster/painters.h"

/* In pixels. Eight such cells fill a word, and wider ones are painted run by run. */
enum { WIDEST_IN_WORDS = 8 };

struct painter {
    struct picture *picture;
    const struct mesh *mesh;
    struct rect window;
    int64_t cell_size;
    int64_t across, down;            /* from a cell to its pixel, where those are of one size */
    struct rect whole_cells;         /* those that lie wholly on the board, and so need no clipping */
    uint64_t widened[UINT8_MAX + 1]; /* the pixels of each eight cells, from the highest bit */
};

bool is_bit_board(const struct canvas *canvas, const struct board *board) {
    const struct viewport *viewport = board->transform->viewport;
    bool inks_are_states = source_world(board->source)->rule->states == 2 && board->inks->states[0] == 0 &&
                           board->inks->states[1] == 1;
    bool has_plain_squares = !viewport->shaded && viewport->x.cells == 1 && viewport->y.cells == 1 &&
                             board->transform->lattice == lattice_square() && !board_has_gridlines(board) &&
                             !board->round;
    return canvas->picture->depth == 1 && inks_are_states && has_plain_squares && !board->trail &&
           !board->overlay_count && !board->fading;
}

static inline void add_pixels(uint8_t *row, int64_t x, uint64_t pixels) {
    uint8_t *word = row + (x >> 6) * 8;
    int64_t shift = x & 63;
    store_big(word, load_big(word) | pixels >> shift);
    store_big(word + 8, load_big(word + 8) | pixels << 1 << (63 - shift));
}

/* Where each pixel of the board is one cell. */
static void copy_span(void *context, const struct span *span) {
    const struct painter *painter = context;
    int skipped = __builtin_ctzll(span->mask);
    /* Cells count from the low bit, and pixels from the high one. */
    add_pixels(picture_row(painter->picture, span->y + painter->down), span->x + skipped + painter->across,
               reverse_bits(span->mask >> skipped));
}

static void paint_span(void *context, const struct span *span) {
    const struct painter *painter = context;
    const struct mesh *mesh = painter->mesh;
    struct rect board = mesh->pixels;
    int64_t size = painter->cell_size;
    int64_t y = board.top + max64(mesh->edges.down[span->y - painter->window.top] / SUBPIXELS, 0);
    int64_t left = board.left + mesh->edges.across[0] / SUBPIXELS + (span->x - painter->window.left) * size;
    uint64_t whole = size <= WIDEST_IN_WORDS ? span->mask & span_columns(span->x, painter->whole_cells) : 0;
    for (uint64_t rest = span->mask & ~whole; rest;) {
        int length;
        int64_t first = left + take_run(&rest, &length) * size;
        picture_fill_row(painter->picture, y, max64(first, board.left),
                         min64(first + length * size, board.right), 1);
    }
    if (!whole)
        return;
    uint8_t *row = picture_row(painter->picture, y);
    int skipped = __builtin_ctzll(whole);
    left += skipped * size;
    whole >>= skipped;
    for (; whole; whole >>= 8, left += 8 * size)
        add_pixels(row, left, painter->widened[(uint8_t)whole]);
}

static struct rect band_of(const struct mesh *mesh, int64_t row) {
    struct rect band = mesh->pixels;
    band.top += mesh->edges.down[row] / SUBPIXELS;
    band.bottom = mesh->pixels.top + mesh->edges.down[row + 1] / SUBPIXELS;
    return rect_clip(band, mesh->pixels);
}

void paint_bit_board(struct canvas *canvas, const struct board *board, const struct mesh *mesh) {
    int64_t size = viewport_cell_size(board->transform->viewport);
    struct painter painter = {.picture = canvas->picture,
                              .mesh = mesh,
                              .window = transform_window(board->transform),
                              .cell_size = size};
    painter.across = mesh->pixels.left - painter.window.left;
    painter.down = mesh->pixels.top - painter.window.top;
    painter.whole_cells = painter.window;
    painter.whole_cells.left += mesh->edges.across[0] < 0;
    painter.whole_cells.right -= mesh->edges.across[mesh->columns] > rect_width(mesh->pixels) * SUBPIXELS;
    for (unsigned cells = 1; size <= WIDEST_IN_WORDS && cells <= UINT8_MAX; cells++)
        painter.widened[cells] =
            painter.widened[cells >> 1] >> size | (cells & 1 ? ~(UINT64_MAX >> size) : 0);

    bool is_pixel_a_cell =
        size == 1 && mesh->columns == rect_width(mesh->pixels) && mesh->rows == rect_height(mesh->pixels);
    picture_fill(canvas->picture, mesh->pixels, 0);
    source_visit(board->source, painter.window, is_pixel_a_cell ? copy_span : paint_span, &painter);
    for (int64_t row = 0; size > 1 && row < mesh->rows; row++)
        picture_repeat_top_row(canvas->picture, band_of(mesh, row));
}
