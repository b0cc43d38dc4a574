/* A stretch of pixels that did not change may be written as it is, or as transparent. LZW's output grows with
 * the number of edges, where one symbol follows another. A transparent stretch has exactly two, so it is used
 * where the stretch as it is would have more.
 *
 * Why it is fast: changes and edges are found 64 pixels at a time, as bits. */
#include "output/encode/gif_rows.h"

#include "base/bytes.h"

enum { TRANSPARENT_EDGES = 2 };
/* In pixels. */
enum { LONG_STRETCH = 48 };
/* The estimate looks at about so many pixels, in a number of rows between these limits. */
enum { SAMPLED_PIXELS = 16384, FEWEST_SAMPLED_ROWS = 8, MOST_SAMPLED_ROWS = 40 };

/* The most edges with which a stretch stays opaque. */
static const int64_t KEPT_EDGES[] = {[STYLE_USUAL] = TRANSPARENT_EDGES,
                                     [STYLE_SPARSE] = TRANSPARENT_EDGES - 1,
                                     [STYLE_SPARING] = 2 * TRANSPARENT_EDGES};

/* In both of these, the row's first pixel is its own left neighbour. */
static void find_changes_in_bits(struct gif_rows *rows, const struct gif_frame *frame, int64_t y) {
    picture_pack_row(frame->picture, y, frame->rect.left, frame->width, 1, (uint8_t *)rows->pixels);
    picture_pack_row(frame->previous, y, frame->rect.left, frame->width, 1, (uint8_t *)rows->changed);
    int64_t words = ceil_div(frame->width, 64);
    uint64_t before = load_big(&rows->pixels[0]) >> 63;
    for (int64_t i = 0; i < words; i++) {
        uint64_t pixels = load_big(&rows->pixels[i]);
        uint64_t neighbors = before << 63 | pixels >> 1;
        rows->pixels[i] = pixels;
        rows->changed[i] = pixels ^ load_big(&rows->changed[i]);
        rows->edges[i] = pixels ^ neighbors;
        before = pixels & 1;
    }
}

/* For 64 pixels, the first in the highest bit. */
static inline uint64_t find_differing(const uint8_t *a, const uint8_t *b) {
    uint64_t bits = 0;
    for (int x = 0; x < 64; x += 16)
        bits |= find_differing_bytes(a + x, b + x) << x;
    return bits ? reverse_bits(bits) : 0;
}

static void find_changes_in_bytes(struct gif_rows *rows, const struct gif_frame *frame, int64_t y) {
    const uint8_t *now = picture_row(frame->picture, y) + frame->rect.left;
    const uint8_t *old = picture_row(frame->previous, y) + frame->rect.left;
    for (int64_t word = 0; 64 * word < frame->width; word++) {
        rows->changed[word] = find_differing(now + 64 * word, old + 64 * word);
        /* Each pixel against the next, which is the next one's edge. */
        rows->pixels[word] = find_differing(now + 64 * word, now + 64 * word + 1);
        rows->edges[word] = rows->pixels[word] >> 1 | (word ? rows->pixels[word - 1] << 63 : 0);
    }
}

/* Fills `changed`, and `edges` with the pixels that differ from their left neighbour. */
static void find_changes(struct gif_rows *rows, const struct gif_frame *frame, int64_t y) {
    if (frame->picture->depth == 1)
        find_changes_in_bits(rows, frame, y);
    else
        find_changes_in_bytes(rows, frame, y);
    int64_t words = ceil_div(frame->width, 64);
    uint64_t past_end = low_bits(64 * words - frame->width);
    rows->changed[words - 1] &= ~past_end;
    rows->edges[words - 1] &= ~past_end;
    rows->changed[words] = 0;
    rows->edges[words] = 0;
}

/* The first place from `x` on whose bit, XOR `flip`, is set; or `end`. */
static inline int64_t next_bit(const uint64_t *bits, uint64_t flip, int64_t x, int64_t end) {
    for (; x < end; x = (x | 63) + 1) {
        uint64_t rest = (bits[x >> 6] ^ flip) << (x & 63);
        if (rest)
            return min64(x + __builtin_clzll(rest), end);
    }
    return end;
}

static inline int64_t next_set(const uint64_t *bits, int64_t x, int64_t end) {
    return next_bit(bits, 0, x, end);
}

static inline int64_t next_clear(const uint64_t *bits, int64_t x, int64_t end) {
    return next_bit(bits, UINT64_MAX, x, end);
}

static inline int64_t count_edges(const struct gif_rows *rows, int64_t x, int64_t end) {
    int64_t count = 0;
    for (; x < end; x = (x | 63) + 1)
        count += count_bits(rows->edges[x >> 6] & word_bits_within(x, end));
    return count;
}

static inline void hide(struct gif_rows *rows, int64_t x, int64_t end) {
    for (; x < end; x = (x | 63) + 1)
        rows->drawn[x >> 6] &= ~word_bits_within(x, end);
}

/* The stretch after a row's last change, from `tail` on, runs on into that before its first, at `head`, as it
 * does in the stream when the next row is the same. Returns the edges saved. */
static inline int64_t choose_ends(struct gif_rows *rows, int64_t head, int64_t tail, int64_t width,
                                  enum style style) {
    int64_t edges = count_edges(rows, tail, width) + count_edges(rows, 0, head + 1);
    bool unchanged_row = head == width;
    if (style == STYLE_SPARSE)
        rows->ends_hidden = true;
    else if (unchanged_row)
        rows->ends_hidden = rows->ends_hidden || edges > 0;
    else
        rows->ends_hidden = edges > KEPT_EDGES[style];
    if (!rows->ends_hidden)
        return 0;
    hide(rows, 0, head);
    hide(rows, tail, width);
    return unchanged_row ? edges : edges - TRANSPARENT_EDGES;
}

/* Fills `drawn`, and returns the edges that this saves. */
static int64_t choose_drawn(struct gif_rows *rows, int64_t width, enum style style) {
    memset(rows->drawn, 0xff, (size_t)ceil_div(width, 64) * sizeof *rows->drawn);
    int64_t kept_edges = KEPT_EDGES[style];
    int64_t saved = 0;
    int64_t first_change = next_set(rows->changed, 0, width);
    int64_t end = first_change;
    while (true) {
        int64_t begin = next_clear(rows->changed, end, width);
        end = next_set(rows->changed, begin, width);
        if (end == width)
            return saved + choose_ends(rows, first_change, begin, width, style);
        int64_t edges = count_edges(rows, begin, end + 1);
        if (edges > kept_edges || (style == STYLE_SPARSE && end - begin >= LONG_STRETCH)) {
            hide(rows, begin, end);
            saved += edges - TRANSPARENT_EDGES;
        }
    }
}

/* Moves bit i of the low half to bit 2i. */
static uint64_t spread(uint64_t bits) {
    bits = (bits & 0xffff) | (bits & 0xffff0000U) << 16;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ffU;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0fU;
    bits = (bits | bits << 2) & 0x3333333333333333U;
    return (bits | bits << 1) & 0x5555555555555555U;
}

/* Two bits for each of the low 32 pixels: whether it is drawn, and then its colour if it is. */
static inline uint64_t interleave(uint64_t drawn, uint64_t pixels) {
    if (!(uint32_t)drawn)
        return 0;
    return spread(drawn) << 1 | spread(pixels & drawn);
}

static void make_symbols_of_bits(struct gif_rows *rows, int64_t width) {
    for (int64_t i = 0; i * 64 < width; i++) {
        uint64_t drawn = rows->drawn[i];
        uint64_t pixels = rows->pixels[i];
        store_big(rows->row + 16 * i, interleave(drawn >> 32, pixels >> 32));
        store_big(rows->row + 16 * i + 8, interleave(drawn, pixels));
    }
}

typedef uint8_t byte_vector __attribute__((vector_size(16)));

/* A byte of ones for each of the highest sixteen bits that is set. */
static inline byte_vector mask_of_highest_bits(uint64_t bits) {
    typedef uint64_t two_words __attribute__((vector_size(16)));
    const byte_vector own_bit = {128, 64, 32, 16, 8, 4, 2, 1, 128, 64, 32, 16, 8, 4, 2, 1};
    two_words copies = {(bits >> 56) * LOW_BIT_OF_EACH_BYTE, (bits >> 48 & UINT8_MAX) * LOW_BIT_OF_EACH_BYTE};
    return (byte_vector)(((byte_vector)copies & own_bit) == own_bit);
}

static void make_symbols_of_bytes(struct gif_rows *rows, const struct gif_frame *frame, int64_t y) {
    const uint8_t *pixels = picture_row(frame->picture, y) + frame->rect.left;
    uint8_t *symbols = rows->row;
    for (int64_t word = 0; 64 * word < frame->width; word++, pixels += 64, symbols += 64) {
        uint64_t drawn = rows->drawn[word];
        if (!drawn) {
            memset(symbols, 0, 64);
            continue;
        }
        byte_vector see_through = (byte_vector){0} + frame->see_through;
        for (int x = 0; x < 64; x += 16, drawn <<= 16) {
            byte_vector own;
            memcpy(&own, pixels + x, sizeof own);
            own = (own ^ see_through) & mask_of_highest_bits(drawn);
            memcpy(symbols + x, &own, sizeof own);
        }
    }
    picture_pack_bytes(rows->row, frame->width, frame->bits, rows->row);
}

void gif_rows_make(struct gif_rows *rows, const struct gif_frame *frame, int64_t y, enum style style) {
    if (style == STYLE_OPAQUE) {
        picture_pack_row(frame->picture, y, frame->rect.left, frame->width, gif_symbol_bits(frame, style),
                         rows->row);
        return;
    }
    bool hides_unchanged_row = style == STYLE_SPARSE || rows->ends_hidden;
    if (hides_unchanged_row && memcmp(picture_row(frame->picture, y), picture_row(frame->previous, y),
                                      frame->picture->stride) == 0) {
        rows->ends_hidden = true;
        memset(rows->row, 0, 8 * (size_t)(gif_symbol_bits(frame, style) * ceil_div(frame->width, 64)));
        return;
    }
    find_changes(rows, frame, y);
    choose_drawn(rows, frame->width, style);
    if (frame->picture->depth == 1)
        make_symbols_of_bits(rows, frame->width);
    else
        make_symbols_of_bytes(rows, frame, y);
}

int64_t gif_rows_estimate_saving(struct gif_rows *rows, const struct gif_frame *frame) {
    int64_t samples = clamp64(SAMPLED_PIXELS / frame->width, FEWEST_SAMPLED_ROWS, MOST_SAMPLED_ROWS);
    /* Odd, so that it does not keep step with cells of an even size. */
    int64_t every = rect_height(frame->rect) / samples | 1;
    int64_t edges = 0;
    int64_t saved = 0;
    for (int64_t y = frame->rect.top + every / 2; y < frame->rect.bottom; y += every) {
        find_changes(rows, frame, y);
        saved += choose_drawn(rows, frame->width, STYLE_USUAL);
        edges += count_edges(rows, 0, frame->width);
    }
    return 100 * saved / (edges + 1);
}
