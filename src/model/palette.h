/* The colours of a picture. An ink is the index of one of them. */
#ifndef LIFEGIF_MODEL_PALETTE_H
#define LIFEGIF_MODEL_PALETTE_H

#include <string.h>

#include "base/color.h"

enum { PALETTE_SIZE = 256 };

struct palette {
    uint32_t colors[PALETTE_SIZE]; /* 0xRRGGBB */
    int count;
    /* The last so many are only for cells that are mixed, under a zoom or between generations. Soft edges
     * keep to the others, and so look the same with and without those. */
    int for_mixing;
    bool transparent; /* index 0 is */
};

static inline bool palette_equal(const struct palette *a, const struct palette *b) {
    return a->count == b->count && memcmp(a->colors, b->colors, (size_t)a->count * sizeof *a->colors) == 0;
}

/* The index of the solid colour that is nearest, of the first `count`, which are two or more. */
uint8_t palette_nearest_of(const struct palette *palette, int count, uint32_t color);

static inline uint8_t palette_nearest(const struct palette *palette, uint32_t color) {
    return palette_nearest_of(palette, palette->count, color);
}

/* An edge of one ink over another is softened in so many steps. Fewer make small text ragged. */
enum { BLEND_STEPS = 6 };

#endif
