/* Compresses one frame of a GIF.
 *
 * 1. The frame is cropped to the rectangle that changed.
 * 2. A sample of its rows tells how much transparency would save, and that picks a style (gif_rows.h). A
 * small frame tries a second style too, and the greatest effort tries all. The smallest result is kept.
 * 3. The rows become runs of equal symbols, for lzw_runs.c. If those turn out short, the rows become packed
 *    symbols instead, for lzw.c.
 *
 * Why it is fast: a row that repeats the one above, as most do when cells are large, is not worked out again;
 * and where runs are long, the compressor never sees the pixels. */
#include "output/encode/gif_frame.h"

#include "base/bytes.h"
#include "output/encode/gif_rows.h"
#include "output/encode/lzw.h"
#include "output/encode/lzw_runs.h"

/* The styles change over at these percentages of the edges saved. Transparency is a further symbol, which
 * costs bytes of its own. It also halves the speed on two colours, so a large or hurried frame asks more of
 * it. */
enum { WORTHWHILE_SAVING = 15, WORTHWHILE_IN_HASTE = 45, SPARSE_SAVING = 65, LARGE_FRAME = 1 << 18 };

/* With few bytes in a frame the estimate is poor, and a second try is cheap. It is made unless the estimate
 * is plain even so. */
enum { CHEAP_BYTES = 1500, PLAINLY_OPAQUE = 12, PLAINLY_SPARSE = 90 };

/* Pixels win where runs are shorter than this, and in frames so busy that most meet a full table. */
enum { BITS_PER_RUN = 12, MOST_RUNS = 1 << 16 };

/* See struct lzw_input. */
enum { NO_LOOK_AHEAD = 0, LOOK_AHEAD_PERCENT = 20 };

/* GIF has no smaller "minimum code size". */
enum { LEAST_CODE_SIZE = 2 };

struct scratch {
    struct lzw *lzw;
    struct lzw_runs *lzw_runs;
    struct buffer symbols, attempt;
    struct runs runs, row_runs;
    struct gif_rows rows;
    bool repeats[CANVAS_LIMIT];        /* a row of pixels is as the one above */
    bool symbols_repeat[CANVAS_LIMIT]; /* so are its symbols; from the rect's top */
};

/* The tries at one frame. The packet holds the best so far. */
struct contest {
    struct task *task;
    struct scratch *scratch;
    struct gif_frame frame;
    bool may_hide;
    int code_size;
    struct packet *packet;
    enum style best;
};

/* Makes the row's symbols, unless they are those of the row above. Tells whether it did. */
static bool next_row(const struct contest *contest, int64_t y, enum style style) {
    struct scratch *scratch = contest->scratch;
    if (scratch->repeats[y] && (style == STYLE_OPAQUE || picture_row_repeats(contest->frame.previous, y)))
        return false;
    if (y == contest->frame.rect.top)
        scratch->rows.ends_hidden = false;
    gif_rows_make(&scratch->rows, &contest->frame, y, style);
    return true;
}

/* Joins the rows into one list of runs. Leaves it empty where they turn out too short to pay. */
static bool make_runs(const struct contest *contest, enum style style) {
    const struct gif_frame *frame = &contest->frame;
    struct scratch *scratch = contest->scratch;
    int bits = gif_symbol_bits(frame, style);
    int64_t height = rect_height(frame->rect);
    int64_t most = min64(MOST_RUNS, frame->width * height * bits / BITS_PER_RUN);
    /* The rows so far may have their share of those, and that of an eighth of all rows more. */
    int64_t grace = height / 8 + 1;
    scratch->runs.count = 0;
    scratch->runs.row_width = (size_t)frame->width;
    scratch->runs.row_repeats = scratch->symbols_repeat;
    for (int64_t row = 0; row < height; row++) {
        scratch->symbols_repeat[row] = !next_row(contest, frame->rect.top + row, style);
        if (!scratch->symbols_repeat[row]) {
            scratch->row_runs.count = 0;
            if (!runs_add_symbols(contest->task, &scratch->row_runs, scratch->rows.row, (size_t)frame->width,
                                  bits, gif_commonest(frame, style)))
                return false;
        }
        if (!runs_add_all(contest->task, &scratch->runs, &scratch->row_runs))
            return false;
        if ((int64_t)scratch->runs.count * height > most * (row + grace)) {
            scratch->runs.count = 0;
            break;
        }
    }
    return true;
}

/* Copies `count` bits to a bit's position in `symbols`, and up to two words of rubbish after them. */
static void append_bits(uint8_t *symbols, size_t position, const uint8_t *bits, size_t count) {
    uint8_t *out = symbols + position / 8;
    size_t shift = position % 8;
    if (!shift) {
        memcpy(out, bits, (count + 7) / 8);
        return;
    }
    uint64_t carried = (uint64_t)(*out >> (8 - shift)) << (64 - shift);
    for (size_t at = 0; at * 8 < count + shift; at += 8) {
        uint64_t word = load_big(bits + at);
        store_big(out + at, carried | word >> shift);
        carried = word << (64 - shift);
    }
}

/* Joins the rows into one stream of symbols. */
static bool make_symbols(const struct contest *contest, enum style style) {
    const struct gif_frame *frame = &contest->frame;
    struct scratch *scratch = contest->scratch;
    size_t row_bits = (size_t)(frame->width * gif_symbol_bits(frame, style));
    size_t total = row_bits * (size_t)rect_height(frame->rect);
    if (!buffer_reserve(contest->task, &scratch->symbols, total / 8 + 2 * sizeof(uint64_t) + LZW_PADDING))
        return false;
    uint8_t *symbols = (uint8_t *)scratch->symbols.data;
    for (int64_t y = frame->rect.top; y < frame->rect.bottom; y++) {
        next_row(contest, y, style);
        append_bits(symbols, (size_t)(y - frame->rect.top) * row_bits, scratch->rows.row, row_bits);
    }
    uint8_t used_in_last = (uint8_t)(0xff00 >> total % 8);
    symbols[total / 8] &= used_in_last;
    memset(symbols + total / 8 + 1, 0, LZW_PADDING);
    return true;
}

static bool compress_runs(const struct contest *contest) {
    struct scratch *scratch = contest->scratch;
    if (!scratch->lzw_runs)
        scratch->lzw_runs = lzw_runs_create(contest->task);
    return scratch->lzw_runs && lzw_runs_compress(contest->task, scratch->lzw_runs, &scratch->runs,
                                                  contest->code_size, &scratch->attempt);
}

static bool compress_symbols(const struct contest *contest, enum style style, unsigned look_ahead) {
    const struct gif_frame *frame = &contest->frame;
    struct scratch *scratch = contest->scratch;
    if (!scratch->lzw)
        scratch->lzw = lzw_create(contest->task);
    if (!scratch->lzw || !make_symbols(contest, style))
        return false;
    struct lzw_input input = {.symbols = (uint8_t *)scratch->symbols.data,
                              .count = (size_t)(frame->width * rect_height(frame->rect)),
                              .bits = gif_symbol_bits(frame, style),
                              .code_size = contest->code_size,
                              .commonest = gif_commonest(frame, style),
                              .look_ahead = look_ahead};
    return lzw_compress(contest->task, scratch->lzw, &input, &scratch->attempt);
}

static bool compress(const struct contest *contest, enum style style, unsigned look_ahead) {
    buffer_truncate(&contest->scratch->attempt, 0);
    if (look_ahead)
        return compress_symbols(contest, style, look_ahead);
    if (!make_runs(contest, style))
        return false;
    return contest->scratch->runs.count ? compress_runs(contest)
                                        : compress_symbols(contest, style, NO_LOOK_AHEAD);
}

/* Compresses the frame in one style, and keeps the result if it is the smallest so far. */
static bool compete(struct contest *contest, enum style style, unsigned look_ahead) {
    if (!compress(contest, style, look_ahead))
        return false;
    struct buffer held = contest->packet->bytes;
    if (held.size && held.size <= contest->scratch->attempt.size)
        return true;
    contest->packet->bytes = contest->scratch->attempt;
    contest->packet->see_through = style != STYLE_OPAQUE;
    contest->scratch->attempt = held;
    contest->best = style;
    return true;
}

/* Finds the best style with plain matching, and then looks ahead in that one. */
static bool compress_hard(struct contest *contest) {
    static const enum style HIDING[] = {STYLE_USUAL, STYLE_SPARSE, STYLE_SPARING};
    if (!compete(contest, STYLE_OPAQUE, NO_LOOK_AHEAD))
        return false;
    for (size_t i = 0; contest->may_hide && i < COUNT_OF(HIDING); i++)
        if (!compete(contest, HIDING[i], NO_LOOK_AHEAD))
            return false;
    return compete(contest, contest->best, LOOK_AHEAD_PERCENT);
}

static enum style promising_style(const struct gif_frame *frame, enum effort effort, int64_t saving) {
    bool in_haste =
        effort == EFFORT_FAST || (frame->picture->depth == 1 && rect_area(frame->rect) > LARGE_FRAME);
    if (saving < (in_haste ? WORTHWHILE_IN_HASTE : WORTHWHILE_SAVING))
        return STYLE_OPAQUE;
    return saving < SPARSE_SAVING ? STYLE_USUAL : STYLE_SPARSE;
}

static bool compress_by_estimate(struct contest *contest, enum effort effort) {
    if (!contest->may_hide)
        return compete(contest, STYLE_OPAQUE, NO_LOOK_AHEAD);
    int64_t saving = gif_rows_estimate_saving(&contest->scratch->rows, &contest->frame);
    enum style style = promising_style(&contest->frame, effort, saving);
    if (!compete(contest, style, NO_LOOK_AHEAD))
        return false;
    bool plain = saving < PLAINLY_OPAQUE || saving > PLAINLY_SPARSE;
    if (plain || effort == EFFORT_FAST || contest->packet->bytes.size > CHEAP_BYTES)
        return true;
    return compete(contest, style == STYLE_SPARSE ? STYLE_OPAQUE : STYLE_SPARSE, NO_LOOK_AHEAD);
}

static struct rect crop(const struct movie *movie, const struct picture *previous,
                        const struct picture *picture) {
    if (!previous)
        return picture_rect(picture);
    /* On a clear ground each frame is wiped after showing, so it must hold all that is not ground. */
    return picture_changes(picture, movie->palette.transparent ? NULL : previous);
}

bool gif_frame_compress(struct task *task, const struct movie *movie, void **scratch,
                        const struct picture *previous, const struct picture *picture,
                        struct packet *packet) {
    if (!*scratch)
        *scratch = memory_alloc(task, 1, sizeof(struct scratch));
    if (!*scratch)
        return false;
    packet->rect = crop(movie, previous, picture);
    int table_bits = gif_table_bits(movie);
    struct contest contest = {.task = task,
                              .scratch = *scratch,
                              .frame = {.previous = previous,
                                        .picture = picture,
                                        .rect = packet->rect,
                                        .width = rect_width(packet->rect),
                                        .see_through = (uint8_t)movie->palette.count,
                                        .bits = picture_bits_for(1 << table_bits)},
                              .may_hide = previous && gif_can_see_through(movie),
                              .code_size = (int)max64(table_bits, LEAST_CODE_SIZE),
                              .packet = packet};
    for (int64_t y = packet->rect.top; y < packet->rect.bottom; y++)
        contest.scratch->repeats[y] = y > packet->rect.top && picture_row_repeats(picture, y);
    if (movie->playback.effort == EFFORT_MAX)
        return compress_hard(&contest);
    return compress_by_estimate(&contest, movie->playback.effort);
}

void gif_frame_release(void *memory) {
    struct scratch *scratch = memory;
    buffer_free(&scratch->symbols);
    buffer_free(&scratch->attempt);
    memory_free(scratch->runs.items);
    memory_free(scratch->row_runs.items);
    lzw_destroy(scratch->lzw);
    memory_free(scratch->lzw_runs);
    memory_free(scratch);
}
