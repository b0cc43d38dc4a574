/* What both LZW compressors share: the stream of codes, and how long a full table is kept. */
#ifndef LIFEGIF_OUTPUT_ENCODE_LZW_CODES_H
#define LIFEGIF_OUTPUT_ENCODE_LZW_CODES_H

#include "base/buffer.h"
#include "base/bytes.h"

enum { FULL_WIDTH = 12, CODES = 1 << FULL_WIDTH };
/* For the codes that clear and end, and for the word that each write stores. */
enum { SPARE_BYTES = 32 };

struct code_stream {
    uint8_t *out;
    uint64_t pending;
    unsigned pending_bits;
    unsigned next_code, width;
};

static inline void codes_put_bits(struct code_stream *codes, uint64_t value, unsigned count) {
    uint64_t pending = codes->pending | value << codes->pending_bits;
    unsigned total = codes->pending_bits + count;
    uint8_t *out = codes->out;
    codes->out = out + total / 8;
    codes->pending = pending >> (total / 8 * 8);
    codes->pending_bits = total % 8;
    store_little(out, pending);
}

/* Each code that is written while the table grows uses up one entry of it. */
static inline void codes_count_entry(struct code_stream *codes) {
    if (codes->next_code == 1U << codes->width)
        codes->width++;
    codes->next_code++;
}

static inline bool codes_begin(struct task *task, struct code_stream *codes, int code_size,
                               struct buffer *out) {
    if (!buffer_reserve(task, out, SPARE_BYTES))
        return false;
    *codes = (struct code_stream){.out = (uint8_t *)out->data + out->size, .width = (unsigned)code_size + 1};
    return true;
}

static inline bool codes_make_room(struct task *task, struct code_stream *codes, struct buffer *out,
                                   size_t count) {
    out->size = (size_t)(codes->out - (uint8_t *)out->data);
    if (!task_continue(task) || !buffer_reserve(task, out, count * FULL_WIDTH / 8 + SPARE_BYTES))
        return false;
    codes->out = (uint8_t *)out->data + out->size;
    return true;
}

static inline void codes_clear(struct code_stream *codes, int code_size) {
    codes_put_bits(codes, 1U << code_size, codes->width);
    codes->next_code = (1U << code_size) + 2;
    codes->width = (unsigned)code_size + 1;
}

static inline void codes_end(struct code_stream *codes, int code_size, struct buffer *out) {
    codes_put_bits(codes, (1U << code_size) + 1, codes->width);
    buffer_truncate(out, (size_t)(codes->out - (uint8_t *)out->data) + (codes->pending_bits != 0));
}

/* A table that filled over `learnt` of the input has since taken `codes` for `covered`. It serves while it
 * does better than learning it did. If it does far better, the picture has turned plainer, and a new table
 * would do better still. */
static inline bool codes_table_serves(size_t learnt, size_t covered, size_t codes) {
    uint64_t expected = (uint64_t)CODES * covered / (learnt | 1);
    bool better_by_a_sixteenth = codes * 16 <= expected * 15;
    bool four_times_better = codes * 4 < expected;
    return better_by_a_sixteenth && !four_times_better;
}

/* Codes of a full table, whose higher bits are dropped. Four at a time fill six bytes. */
static inline void codes_put_full(struct code_stream *stream, const uint16_t *codes, size_t count) {
    /* A copy stays in registers, whatever the stream's bytes might alias. */
    struct code_stream own = *stream;
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        uint64_t four = 0;
        for (size_t j = 0; j < 4; j++)
            four |= (uint64_t)(codes[i + j] & (CODES - 1)) << (j * FULL_WIDTH);
        codes_put_bits(&own, four, 4 * FULL_WIDTH);
    }
    for (; i < count; i++)
        codes_put_bits(&own, codes[i] & (CODES - 1), FULL_WIDTH);
    *stream = own;
}

#endif
