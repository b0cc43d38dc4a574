/* A frame covers only the rectangle that changed. It is compressed in the style that promises most, or in
 * several to keep the smallest.
 *
 * Why it is fast: a row that repeats the one above, as most do when cells are large, is not worked out again;
 * and where runs are long, the compressor gets runs and never sees the pixels. */
#include "encode/gif_frame.h"

#include "base/bytes.h"
#include "encode/gif_rows.h"
#include "encode/lzw.h"
#include "encode/lzw_runs.h"

enum { SMALL_FRAME = 1 << 18, CHEAP_BYTES = 1500 };
enum repetition { ROW_DIFFERS, ROW_REPEATS, ROW_REPEATS_IN_BOTH };

struct scratch {
    struct lzw *lzw;
    struct lzw_runs *lzw_runs;
    struct buffer symbols, other;
    struct runs runs, row_runs;
    struct gif_rows rows;
    uint8_t repetitions[CANVAS_LIMIT];
};

static void find_repetitions(struct scratch *scratch, const struct gif_frame *frame, bool may_hide) {
    for (int64_t y = frame->rect.top; y < frame->rect.bottom; y++)
        scratch->repetitions[y] = y == frame->rect.top || !picture_row_repeats(frame->picture, y)
                                      ? ROW_DIFFERS
                                  : may_hide && picture_row_repeats(frame->previous, y) ? ROW_REPEATS_IN_BOTH
                                                                                        : ROW_REPEATS;
}

/* Makes the row's symbols, unless they are those of the row above. */
static bool next_row(struct scratch *scratch, const struct gif_frame *frame, int64_t y, int style) {
    if (scratch->repetitions[y] >= (style == STYLE_OPAQUE ? ROW_REPEATS : ROW_REPEATS_IN_BOTH))
        return false;
    scratch->rows.ends_hidden &= y > frame->rect.top;
    gif_rows_make(&scratch->rows, frame, y, style);
    return true;
}

/* Joins the rows into one list of runs. Leaves it empty where they turn out too short to pay. */
static bool make_runs(struct task *task, struct scratch *scratch, const struct gif_frame *frame, int style) {
    /* Pixels win where runs are shorter than this, and in frames so busy that most meet a full table. */
    enum { BITS_PER_RUN = 12, MOST_RUNS = 1 << 16 };
    int bits = gif_symbol_bits(frame, style);
    int64_t height = rect_height(frame->rect),
            most = min64(MOST_RUNS, frame->width * height * bits / BITS_PER_RUN);
    scratch->runs.count = 0;
    for (int64_t y = frame->rect.top; y < frame->rect.bottom; y++) {
        if (next_row(scratch, frame, y, style)) {
            scratch->row_runs.count = 0;
            if (!runs_add_symbols(task, &scratch->row_runs, scratch->rows.row, (size_t)frame->width, bits,
                                  gif_commonest(frame, style)))
                return false;
        }
        if (!runs_add_all(task, &scratch->runs, &scratch->row_runs))
            return false;
        /* The rows so far may have their share, and that of an eighth more. */
        if ((int64_t)scratch->runs.count * height > most * (y - frame->rect.top + height / 8 + 1)) {
            scratch->runs.count = 0;
            break;
        }
    }
    return true;
}

/* Joins the rows into one stream of symbols. */
static bool make_symbols(struct task *task, struct scratch *scratch, const struct gif_frame *frame,
                         int style) {
    size_t row_bits = (size_t)(frame->width * gif_symbol_bits(frame, style)),
           total = row_bits * (size_t)rect_height(frame->rect), position = 0;
    if (!buffer_reserve(task, &scratch->symbols, total / 8 + 16 + LZW_PADDING))
        return false;
    uint8_t *symbols = (uint8_t *)scratch->symbols.data;
    for (int64_t y = frame->rect.top; y < frame->rect.bottom; y++, position += row_bits) {
        next_row(scratch, frame, y, style);
        uint8_t *out = symbols + position / 8;
        size_t shift = position % 8;
        if (!shift) {
            memcpy(out, scratch->rows.row, (row_bits + 7) / 8);
            continue;
        }
        uint64_t carried = (uint64_t)(*out >> (8 - shift)) << (64 - shift);
        for (size_t at = 0; at * 8 < row_bits + shift; at += 8) {
            uint64_t word = load_big(scratch->rows.row + at);
            store_big(out + at, carried | word >> shift);
            carried = word << (64 - shift);
        }
    }
    symbols[total / 8] &= (uint8_t)(0xff00 >> total % 8);
    memset(symbols + total / 8 + 1, 0, LZW_PADDING);
    return true;
}

static bool compress(struct task *task, struct scratch *scratch, const struct gif_frame *frame, int style,
                     int code_size, unsigned look_ahead) {
    buffer_truncate(&scratch->other, 0);
    if (!look_ahead && !make_runs(task, scratch, frame, style))
        return false;
    if (!look_ahead && scratch->runs.count)
        return (scratch->lzw_runs || (scratch->lzw_runs = lzw_runs_create(task))) &&
               lzw_runs_compress(task, scratch->lzw_runs, &scratch->runs, code_size, &scratch->other);
    if (!make_symbols(task, scratch, frame, style) || (!scratch->lzw && !(scratch->lzw = lzw_create(task))))
        return false;
    struct lzw_input input = {
        (uint8_t *)scratch->symbols.data, (size_t)(frame->width * rect_height(frame->rect)),
        gif_symbol_bits(frame, style),    code_size,
        gif_commonest(frame, style),      look_ahead};
    return lzw_compress(task, scratch->lzw, &input, &scratch->other);
}

/* Compresses the frame in one style, and keeps the result if it is the smallest so far. */
static bool compete(struct task *task, struct scratch *scratch, const struct movie *movie,
                    const struct gif_frame *frame, int style, unsigned look_ahead, struct packet *packet) {
    if (!compress(task, scratch, frame, style, (int)max64(gif_table_bits(movie), 2), look_ahead))
        return false;
    if (packet->bytes.size && packet->bytes.size <= scratch->other.size)
        return true;
    struct buffer beaten = packet->bytes;
    packet->bytes = scratch->other;
    packet->see_through = style != STYLE_OPAQUE;
    scratch->other = beaten;
    return true;
}

/* Finds the best style with plain matching, and then looks ahead in that one. */
static bool compress_hard(struct task *task, struct scratch *scratch, const struct movie *movie,
                          const struct gif_frame *frame, bool may_hide, struct packet *packet) {
    static const int STYLES[] = {STYLE_OPAQUE, STYLE_USUAL, STYLE_SPARSE, STYLE_SPARING};
    int best = STYLE_OPAQUE;
    for (size_t i = 0; i < (may_hide ? COUNT_OF(STYLES) : 1); i++) {
        size_t before = packet->bytes.size;
        if (!compete(task, scratch, movie, frame, STYLES[i], 0, packet))
            return false;
        best = packet->bytes.size != before ? STYLES[i] : best;
    }
    return compete(task, scratch, movie, frame, best, 20, packet);
}

bool gif_frame_compress(struct task *task, const struct movie *movie, void **memory,
                        const struct picture *previous, const struct picture *picture,
                        struct packet *packet) {
    if (!*memory && !(*memory = memory_alloc(task, 1, sizeof(struct scratch))))
        return false;
    struct scratch *scratch = *memory;
    /* Over a transparent background each frame is wiped after showing, so it must hold all that is not
     * background. */
    packet->rect = previous ? picture_changes(picture, movie->palette.transparent ? NULL : previous)
                            : picture_rect(picture);
    struct gif_frame frame = {previous,
                              picture,
                              packet->rect,
                              rect_width(packet->rect),
                              (uint8_t)movie->palette.count,
                              picture_bits_for(1 << gif_table_bits(movie))};
    bool may_hide = previous && gif_can_see_through(movie);
    find_repetitions(scratch, &frame, may_hide);
    if (movie->playing.effort == EFFORT_MAX)
        return compress_hard(task, scratch, movie, &frame, may_hide, packet);
    /* A third symbol costs bytes of its own, and halves the speed on two colours, which matters on a large
     * frame. */
    int64_t worthwhile =
        movie->playing.effort == EFFORT_FAST || (picture->depth == 1 && rect_area(frame.rect) > SMALL_FRAME)
            ? 45
            : 15;
    int64_t saving = may_hide ? gif_rows_estimate_saving(&scratch->rows, &frame) : 0;
    int style = saving < worthwhile ? STYLE_OPAQUE
                : saving < 65       ? STYLE_USUAL
                                    : STYLE_SPARSE,
        second = style == STYLE_SPARSE ? STYLE_OPAQUE : STYLE_SPARSE;
    if (!compete(task, scratch, movie, &frame, style, 0, packet))
        return false;
    /* With little in a frame the estimate is poor, and a second try is cheap. */
    if (!may_hide || movie->playing.effort == EFFORT_FAST || packet->bytes.size > CHEAP_BYTES ||
        saving > 90 || saving < 12)
        return true;
    return compete(task, scratch, movie, &frame, second, 0, packet);
}

void gif_frame_release(void *memory) {
    struct scratch *scratch = memory;
    buffer_free(&scratch->symbols);
    buffer_free(&scratch->other);
    memory_free(scratch->runs.items);
    memory_free(scratch->row_runs.items);
    memory_free(scratch->lzw);
    memory_free(scratch->lzw_runs);
    memory_free(scratch);
}
