#include "draw/picture.h"

#include "base/memory.h"

bool picture_init(struct task *task, struct picture *picture, int64_t width, int64_t height, int depth) {
    assert(depth == 1 || depth == 8);
    assert(width >= 1 && height >= 1);
    size_t words = (size_t)ceil_div(width * depth, 64) + 1;
    *picture = (struct picture){.width = width, .height = height, .depth = depth, .stride = 8 * words};
    picture->pixels = memory_alloc(task, (size_t)height * picture->stride + READING_SLACK, 1);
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

void picture_put_row(struct picture *picture, int64_t y, int64_t left, const uint8_t *indices,
                     int64_t count) {
    uint8_t *row = picture_row(picture, y);
    if (picture->depth == 8) {
        memcpy(row + left, indices, (size_t)count);
        return;
    }
    int64_t x = left;
    int64_t right = left + count;
    for (; x < right && x % 8; x++)
        picture_set(picture, x, y, indices[x - left]);
    for (; x + 8 <= right; x += 8)
        row[x / 8] = gather_low_bits(load_big(indices + (x - left)));
    for (; x < right; x++)
        picture_set(picture, x, y, indices[x - left]);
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

static const uint8_t *row_or_blank(const struct picture *picture, int64_t y) {
    static const uint8_t BLANK[CANVAS_LIMIT + 8];
    return picture ? picture_row(picture, y) : BLANK;
}

static bool row_differs(const struct picture *picture, const struct picture *other, int64_t y) {
    return memcmp(picture_row(picture, y), row_or_blank(other, y), picture->stride) != 0;
}

/* It works inward from each side, so what lies well within the changes is never looked at. */
struct rect picture_changes(const struct picture *picture, const struct picture *other) {
    struct rect changes = {.left = INT64_MAX, .bottom = picture->height};
    while (changes.top < changes.bottom && !row_differs(picture, other, changes.top))
        changes.top++;
    if (changes.top == changes.bottom)
        return (struct rect){0, 0, 1, 1};
    while (!row_differs(picture, other, changes.bottom - 1))
        changes.bottom--;
    for (int64_t y = changes.top; y < changes.bottom; y++) {
        const uint8_t *row = picture_row(picture, y);
        const uint8_t *other_row = row_or_blank(other, y);
        size_t before = (size_t)min64(ceil_div(min64(changes.left, INT32_MAX), 8), (int64_t)picture->stride);
        size_t after = (size_t)changes.right / 8;
        if (memcmp(row, other_row, before) != 0 ||
            memcmp(row + after, other_row + after, picture->stride - after) != 0)
            widen_to_changes(row, other_row, (int64_t)picture->stride, &changes.left, &changes.right);
    }
    changes.left /= picture->depth;
    changes.right = ceil_div(changes.right, picture->depth);
    return changes;
}

int picture_bits_for(int indices) {
    int bits = 1;
    while (indices > 1 << bits)
        bits *= 2;
    return bits;
}

static void join_pairs(const uint8_t *restrict bytes, size_t pairs, int bits, uint8_t *restrict out) {
    uint16_t factor = (uint16_t)(1 << bits);
    for (size_t i = 0; i < pairs; i++)
        out[i] = (uint8_t)((uint16_t)(bytes[2 * i] * factor) | bytes[2 * i + 1]);
}

void picture_pack_bytes(const uint8_t *bytes, int64_t count, int bits, uint8_t *out) {
    if (bits == 8) {
        memmove(out, bytes, (size_t)count);
        return;
    }
    /* Neighbours close up in pairs, again and again, in a loop that becomes vector code. */
    enum { PIECE = 512 };
    uint8_t pieces[2][PIECE];
    for (int64_t first = 0; first < count; first += PIECE) {
        size_t size = (size_t)min64(count - first, PIECE);
        size_t padded = (size + 7) / 8 * 8;
        const uint8_t *from = bytes + first;
        if (size < padded) {
            memcpy(pieces[1], from, size);
            memset(pieces[1] + size, 0, padded - size);
            from = pieces[1];
        }
        for (int taken = bits, turn = 0; taken < 8; taken *= 2, turn ^= 1) {
            padded /= 2;
            join_pairs(from, padded, taken, pieces[turn]);
            from = pieces[turn];
        }
        memcpy(out + first / 8 * bits, from, padded);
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
