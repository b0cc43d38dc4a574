#include "draw/picture.h"

#include "base/memory.h"

bool picture_init(struct task *task, struct picture *picture, int64_t width, int64_t height, int depth) {
    assert(depth == 1 || depth == 8);
    assert(width >= 1 && width <= CANVAS_LIMIT && height >= 1 && height <= CANVAS_LIMIT);
    size_t words = (size_t)ceil_div(width * depth, 64) + 1;
    *picture = (struct picture){.width = width, .height = height, .depth = depth, .stride = 8 * words};
    picture->pixels = memory_alloc(task, (size_t)height, picture->stride);
    return picture->pixels != NULL;
}

void picture_free(struct picture *picture) {
    memory_free(picture->pixels);
    picture->pixels = NULL;
}

/* The whole words of a row at a bit a pixel that a rect touches, and its bits in the first and the last. */
struct stretch {
    size_t first, last; /* in bytes */
    uint64_t first_bits, last_bits;
};

static struct stretch stretch_of(struct rect rect) {
    int64_t last_word = (rect.right - 1) / 64;
    return (struct stretch){.first = (size_t)(rect.left / 64 * 8),
                            .last = (size_t)(last_word * 8),
                            .first_bits = word_bits_within(rect.left, rect.right),
                            .last_bits = word_bits_within(max64(rect.left, last_word * 64), rect.right)};
}

static inline void blend(uint8_t *word, uint64_t bits, uint64_t mask) {
    store_big(word, (load_big(word) & ~mask) | (bits & mask));
}

static void fill_bits(struct picture *picture, struct rect rect, uint8_t index) {
    struct stretch stretch = stretch_of(rect);
    uint64_t ink = index ? UINT64_MAX : 0;
    size_t stride = picture->stride;
    uint8_t *row = picture_row(picture, rect.top);
    for (int64_t y = rect.top; y < rect.bottom; y++) {
        blend(row + stretch.first, ink, stretch.first_bits);
        for (size_t at = stretch.first + 8; at < stretch.last; at += 8)
            store_big(row + at, ink);
        blend(row + stretch.last, ink, stretch.last_bits);
        row += stride;
    }
}

void picture_fill(struct picture *picture, struct rect rect, uint8_t index) {
    if (rect_empty(rect))
        return;
    assert(rect_holds(picture_rect(picture), rect) && (picture->depth == 8 || index <= 1));
    if (index == 0 && rect_width(rect) == picture->width) {
        memset(picture_row(picture, rect.top), 0, (size_t)rect_height(rect) * picture->stride);
        return;
    }
    if (picture->depth == 1) {
        fill_bits(picture, rect, index);
        return;
    }
    for (int64_t y = rect.top; y < rect.bottom; y++)
        picture_fill_row(picture, y, rect.left, rect.right, index);
}

static void repeat_bytes(struct picture *picture, struct rect rect, size_t first, size_t count) {
    const uint8_t *top = picture_row(picture, rect.top) + first;
    for (int64_t y = rect.top + 1; y < rect.bottom; y++)
        memcpy(picture_row(picture, y) + first, top, count);
}

static void repeat_bits(struct picture *picture, struct rect rect) {
    struct stretch stretch = stretch_of(rect);
    size_t stride = picture->stride;
    uint8_t *top = picture_row(picture, rect.top);
    uint64_t first = load_big(top + stretch.first);
    uint64_t last = load_big(top + stretch.last);
    for (uint8_t *row = top + stride; row < top + (size_t)rect_height(rect) * stride; row += stride) {
        blend(row + stretch.first, first, stretch.first_bits);
        for (size_t at = stretch.first + 8; at < stretch.last; at += 8)
            memcpy(row + at, top + at, 8);
        blend(row + stretch.last, last, stretch.last_bits);
    }
}

void picture_repeat_top_row(struct picture *picture, struct rect rect) {
    assert(!rect_empty(rect) && rect_holds(picture_rect(picture), rect));
    if (rect_width(rect) == picture->width)
        repeat_bytes(picture, rect, 0, picture->stride);
    else if (picture->depth == 8)
        repeat_bytes(picture, rect, (size_t)rect.left, (size_t)rect_width(rect));
    else
        repeat_bits(picture, rect);
}

bool picture_row_repeats(const struct picture *picture, int64_t y) {
    return memcmp(picture_row(picture, y), picture_row(picture, y - 1), picture->stride) == 0;
}

/* Moves `left` and `right`, which count bits, out to hold all that differs between two rows. */
static void widen_to_changes(const uint8_t *a, const uint8_t *b, int64_t stride, int64_t *left,
                             int64_t *right) {
    for (int64_t at = 0; at * 8 < *left; at += 8) {
        uint64_t differs = load_big(a + at) ^ load_big(b + at);
        if (differs)
            *left = min64(*left, at * 8 + __builtin_clzll(differs));
    }
    for (int64_t at = stride - 8; at * 8 + 64 > *right; at -= 8) {
        uint64_t differs = load_big(a + at) ^ load_big(b + at);
        if (differs)
            *right = max64(*right, at * 8 + 64 - __builtin_ctzll(differs));
    }
}

struct rect picture_changes(const struct picture *picture, const struct picture *other) {
    static const uint8_t BLANK[CANVAS_LIMIT + 8];
    int64_t left = INT64_MAX;
    int64_t right = 0;
    int64_t top = INT64_MAX;
    int64_t bottom = 0;
    for (int64_t y = 0; y < picture->height; y++) {
        const uint8_t *row = picture_row(picture, y);
        const uint8_t *other_row = other ? picture_row(other, y) : BLANK;
        if (memcmp(row, other_row, picture->stride) == 0)
            continue;
        top = min64(top, y);
        bottom = y + 1;
        widen_to_changes(row, other_row, (int64_t)picture->stride, &left, &right);
    }
    if (bottom == 0)
        return (struct rect){0, 0, 1, 1};
    return (struct rect){left / picture->depth, top, ceil_div(right, picture->depth), bottom};
}

int picture_bits_for(int indices) {
    int bits = 1;
    while (indices > 1 << bits)
        bits *= 2;
    return bits;
}

void picture_pack_bytes(const uint8_t *bytes, int64_t count, int bits, uint8_t *out) {
    if (bits == 8) {
        memmove(out, bytes, (size_t)count);
        return;
    }
    /* Eight at a time: neighbours close up in pairs, then fours, then all. */
    for (int64_t i = 0; i < count; i += 8) {
        uint64_t word = load_big(bytes + i) & ~low_bits(max64(i + 8 - count, 0) * 8);
        word = (word & 0x00ff00ff00ff00ffU) | (word & 0xff00ff00ff00ff00U) >> (8 - bits);
        word = (word & 0x0000ffff0000ffffU) | (word & 0xffff0000ffff0000U) >> (16 - 2 * bits);
        word = (word & 0x00000000ffffffffU) | (word & 0xffffffff00000000U) >> (32 - 4 * bits);
        store_big(out + i / 8 * bits, word << (64 - 8 * bits));
    }
}

void picture_pack_row(const struct picture *picture, int64_t y, int64_t left, int64_t count, int bits,
                      uint8_t *out) {
    const uint8_t *row = picture_row(picture, y);
    if (picture->depth == 8) {
        picture_pack_bytes(row + left, count, bits, out);
        return;
    }
    row += left / 8;
    int64_t shift = left & 7;
    /* Whole words that need no shift are copied. */
    int64_t copied = shift ? 0 : count / 64 * 64;
    memmove(out, row, (size_t)copied / 8);
    for (int64_t i = copied; i < count; i += 64) {
        uint64_t next_byte = row[i / 8 + 8];
        uint64_t word = load_big(row + i / 8) << shift | next_byte >> (8 - shift);
        uint64_t past_end = low_bits(max64(i + 64 - count, 0));
        store_big(out + i / 8, word & ~past_end);
    }
}
