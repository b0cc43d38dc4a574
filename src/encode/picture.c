#include "encode/picture.h"

#include "base/memory.h"

bool picture_init(struct task *task, struct picture *picture, int64_t width, int64_t height, int depth) {
    assert(depth == 1 || depth == 8);
    assert(width >= 1 && width <= CANVAS_LIMIT && height >= 1 && height <= CANVAS_LIMIT);
    *picture = (struct picture){width, height, depth, (size_t)ceil_div(width * depth, 64) * 8 + 8, NULL};
    picture->pixels = memory_alloc(task, (size_t)height, picture->stride);
    return picture->pixels != NULL;
}

void picture_free(struct picture *picture) {
    memory_free(picture->pixels);
    picture->pixels = NULL;
}

void picture_fill(struct picture *picture, struct rect rect, uint8_t index) {
    for (int64_t y = rect.top; y < rect.bottom && rect.left < rect.right; y++)
        picture_fill_row(picture, y, rect.left, rect.right, index);
}

bool picture_row_repeats(const struct picture *picture, int64_t y) {
    return memcmp(picture_row(picture, y), picture_row(picture, y - 1), picture->stride) == 0;
}

struct rect picture_changes(const struct picture *picture, const struct picture *other) {
    static const uint8_t BLANK[CANVAS_LIMIT + 8];
    int64_t left = INT64_MAX, right = 0, top = -1, bottom = 0; /* left and right count bits */
    for (int64_t y = 0; y < picture->height; y++) {
        const uint8_t *a = picture_row(picture, y), *b = other ? picture_row(other, y) : BLANK;
        if (memcmp(a, b, picture->stride) == 0)
            continue;
        top = top < 0 ? y : top;
        bottom = y + 1;
        for (int64_t at = 0; at * 8 < left; at += 8) {
            uint64_t differs = load_big(a + at) ^ load_big(b + at);
            if (differs)
                left = min64(left, at * 8 + __builtin_clzll(differs));
        }
        for (int64_t at = (int64_t)picture->stride - 8; at * 8 + 64 > right; at -= 8) {
            uint64_t differs = load_big(a + at) ^ load_big(b + at);
            if (differs)
                right = max64(right, at * 8 + 64 - __builtin_ctzll(differs));
        }
    }
    return top < 0 ? (struct rect){0, 0, 1, 1}
                   : (struct rect){left / picture->depth, top, ceil_div(right, picture->depth), bottom};
}

int picture_bits_for(int indices) {
    return indices <= 2 ? 1 : indices <= 4 ? 2 : indices <= 16 ? 4 : 8;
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
    for (int64_t i = 0; i < count; i += 64) {
        uint64_t word = load_big(row + i / 8) << (left & 7) | (uint64_t)row[i / 8 + 8] >> (8 - (left & 7));
        store_big(out + i / 8, word & ~low_bits(max64(i + 64 - count, 0)));
    }
}
