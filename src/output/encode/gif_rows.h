/* Turns the rows of a GIF frame into symbols, choosing which unchanged pixels become transparent. */
#ifndef LIFEGIF_OUTPUT_ENCODE_GIF_ROWS_H
#define LIFEGIF_OUTPUT_ENCODE_GIF_ROWS_H

#include "draw/picture.h"

/* Which stretches of unchanged pixels become transparent. */
enum style {
    STYLE_OPAQUE,  /* none */
    STYLE_USUAL,   /* those that have more edges than a transparent one */
    STYLE_SPARSE,  /* also those with as many, and every long one, so that the background is all one symbol */
    STYLE_SPARING, /* only those that have more than twice as many */
};

/* With a word of zeros after the last, and one for loads that run over. */
enum { ROW_WORDS = CANVAS_LIMIT / 64 + 2 };

struct gif_frame {
    const struct picture *previous, *picture;
    struct rect rect;
    int64_t width;
    uint8_t see_through; /* the transparent index */
    int bits;            /* of a symbol, in a frame of many colours */
};

struct gif_rows {
    uint8_t row[CANVAS_LIMIT + 64]; /* the result: packed symbols, the first in the highest bits */
    /* A bit for each pixel of the row, the first in the highest bit. */
    uint64_t pixels[ROW_WORDS], changed[ROW_WORDS], edges[ROW_WORDS], drawn[ROW_WORDS];
    bool ends_hidden; /* the last row ended in a transparent stretch; false before a frame's first */
};

static inline int gif_symbol_bits(const struct gif_frame *frame, enum style style) {
    if (frame->picture->depth == 8)
        return frame->bits;
    return style == STYLE_OPAQUE ? 1 : 2;
}

/* A symbol is its palette index XOR this. */
static inline uint8_t gif_commonest(const struct gif_frame *frame, enum style style) {
    return style == STYLE_OPAQUE ? 0 : frame->see_through;
}

/* Fills `row` from the picture's row `y`. */
void gif_rows_make(struct gif_rows *rows, const struct gif_frame *frame, int64_t y, enum style style);
/* The percentage of the edges that transparency would save, in a sample of the rows. */
int64_t gif_rows_estimate_saving(struct gif_rows *rows, const struct gif_frame *frame);

#endif
