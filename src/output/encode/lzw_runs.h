/* GIF's LZW compression, over runs of equal pixels. It is the faster one where runs are long. */
#ifndef LIFEGIF_OUTPUT_ENCODE_LZW_RUNS_H
#define LIFEGIF_OUTPUT_ENCODE_LZW_RUNS_H

#include "base/buffer.h"
#include "base/memory.h"

struct run {
    uint32_t length, index;
};

/* No run is empty, and neighbours differ in their palette index. */
struct runs {
    struct run *items;
    size_t count, capacity;
    /* Only for speed: the pixels of a row, or 0; and for each row, whether it is as the one above. */
    size_t row_width;
    const bool *row_repeats;
};

/* Appends `count` symbols, packed as `struct lzw_input` has them and readable to the end of their last 64
 * bits. */
bool runs_add_symbols(struct task *task, struct runs *runs, const uint8_t *symbols, size_t count, int bits,
                      uint8_t commonest);
bool runs_add_all(struct task *task, struct runs *runs, const struct runs *more);

struct lzw_runs;

/* One thread uses a compressor at a time. Free it with memory_free(). */
struct lzw_runs *lzw_runs_create(struct task *task);
/* Appends the codes: the same ones as lzw_compress() until the table fills. Writes an end mark behind the
 * runs, for which runs_add_symbols() and runs_add_all() leave room. */
bool lzw_runs_compress(struct task *task, struct lzw_runs *lzw, struct runs *runs, int code_size,
                       struct buffer *out);

#endif
