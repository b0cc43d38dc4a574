/* GIF's LZW compression, over packed pixels. */
#ifndef LIFEGIF_OUTPUT_ENCODE_LZW_H
#define LIFEGIF_OUTPUT_ENCODE_LZW_H

#include "base/buffer.h"

/* The longest match may run this far past the end of the pixels. */
enum { LZW_PADDING = 4096 + 64 };

struct lzw_input {
    const uint8_t *symbols; /* packed, the first in the highest bits; LZW_PADDING zero bytes follow */
    size_t count;
    int bits;          /* 1, 2, 4 or 8 to a symbol */
    int code_size;     /* GIF's "minimum code size": from 2 to 8, and enough for every index */
    uint8_t commonest; /* a symbol is its palette index XOR this, so that long runs are zeros */
    /* 0 takes each longest match. Else a match may be cut short, which is slower and smaller: while the table
     * grows, only to gain this many percent. */
    unsigned look_ahead;
};

struct lzw;

/* One thread uses a compressor at a time. */
struct lzw *lzw_create(struct task *task);
/* Takes NULL. */
void lzw_destroy(struct lzw *lzw);
/* Appends the codes, packed but not yet cut into sub-blocks. */
bool lzw_compress(struct task *task, struct lzw *lzw, const struct lzw_input *input, struct buffer *out);

/* lzw_strips.c: goes on in a stream of codes with all of an input of 8 bits to a symbol. */
struct code_stream;
MUST_CHECK bool lzw_strips_compress(struct task *task, struct buffer *room, const struct lzw_input *input,
                                    struct code_stream *codes, struct buffer *out);

#endif
