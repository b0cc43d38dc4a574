/* A frame of palette indices. */
#ifndef LIFEGIF_DRAW_PICTURE_H
#define LIFEGIF_DRAW_PICTURE_H

#include "base/bytes.h"
#include "base/format.h"
#include "base/number.h"
#include "base/task.h"

/* Packing stores whole words, and so writes up to this many bytes past its end. */
enum { PACKING_SLACK = 8 };
/* So many bytes past a picture's last row may be read, which lets a row be taken 64 pixels at a time. */
enum { READING_SLACK = 64 };

struct picture {
    int64_t width, height;
    int depth;     /* 8, or 1 with the leftmost pixel in a byte's highest bit */
    size_t stride; /* a multiple of 8, with 8 or more spare bytes, which stay zero */
    uint8_t *pixels;
};

MUST_CHECK bool picture_init(struct task *task, struct picture *picture, int64_t width, int64_t height,
                             int depth);
void picture_free(struct picture *picture);

static inline uint8_t *picture_row(const struct picture *picture, int64_t y) {
    return picture->pixels + (size_t)y * picture->stride;
}

static inline uint8_t picture_get(const struct picture *picture, int64_t x, int64_t y) {
    const uint8_t *row = picture_row(picture, y);
    if (picture->depth == 8)
        return row[x];
    return row[x >> 3] >> (7 - (x & 7)) & 1;
}

static inline struct rect picture_rect(const struct picture *picture) {
    return (struct rect){0, 0, picture->width, picture->height};
}

/* In a row of a bit a pixel: the bits of `x`'s word from there up to `end`, which lies beyond it. */
static inline uint64_t word_bits_within(int64_t x, int64_t end) {
    int64_t before = x & 63;
    int64_t after = max64((x | 63) + 1 - end, 0);
    return (UINT64_MAX >> before) & (UINT64_MAX << after);
}

/* Sets the pixels of row `y` from `left` up to `right`, which must lie within the picture, to one index. */
static inline void picture_fill_row(struct picture *picture, int64_t y, int64_t left, int64_t right,
                                    uint8_t index) {
    assert(y >= 0 && y < picture->height && left >= 0 && left <= right && right <= picture->width);
    assert(picture->depth == 8 || index <= 1);
    uint8_t *row = picture_row(picture, y);
    if (picture->depth == 8) {
        memset(row + left, index, (size_t)(right - left));
        return;
    }
    uint64_t ink = index ? UINT64_MAX : 0;
    for (int64_t x = left; x < right; x = (x | 63) + 1) {
        uint64_t mask = word_bits_within(x, right);
        uint8_t *word = row + (x >> 6) * 8;
        store_big(word, (load_big(word) & ~mask) | (ink & mask));
    }
}

static inline void picture_set(struct picture *picture, int64_t x, int64_t y, uint8_t index) {
    if (picture->depth == 8)
        picture_row(picture, y)[x] = index;
    else
        picture_fill_row(picture, y, x, x + 1, index);
}

/* Sets `count` pixels of row `y`, from `left` on, to those indices. */
void picture_put_row(struct picture *picture, int64_t y, int64_t left, const uint8_t *indices, int64_t count);
/* Copies the top row of a rect, which must lie within the picture, into its other rows. */
void picture_repeat_top_row(struct picture *picture, struct rect rect);
/* Sets a rect, which must lie within the picture, to one index. */
void picture_fill(struct picture *picture, struct rect rect, uint8_t index);
/* Whether row y is the same as the one above it. */
bool picture_row_repeats(const struct picture *picture, int64_t y);
/* Holds every pixel that differs from `other`, or from index 0 if that is NULL. Never less than one pixel. */
struct rect picture_changes(const struct picture *picture, const struct picture *other);

/* The fewest of 1, 2, 4 and 8 bits that tell so many indices apart. */
int picture_bits_for(int indices);
/* Packs `count` bytes into `bits` bits each, highest first. `out` may be `bytes`. */
void picture_pack_bytes(const uint8_t *bytes, int64_t count, int bits, uint8_t *out);
/* Packs part of a row likewise; a 1-bit picture only at 1 bit. */
void picture_pack_row(const struct picture *picture, int64_t y, int64_t left, int64_t count, int bits,
                      uint8_t *out);

#endif
