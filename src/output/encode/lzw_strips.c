/* LZW for busy frames of many colours, such as shades, in which a table is of little use once it is full.
 *
 * Why it is fast: the pixels are cut into strips, each with tables of its own. The strips go through one loop
 * without a branch, and hide each other's cache misses. A table has a few slots for the strings that go on
 * from each code, by the low bits of the next symbol. Two that want one slot are rare among neighbouring
 * shades; the older is then forgotten, which costs only bytes. */
#include "output/encode/lzw.h"

#include "base/number.h"
#include "output/encode/lzw_codes.h"

enum { STRIPS = 4, SLOT_BITS = 4, SLOTS = 1 << SLOT_BITS };
/* A table with room for fewer codes counts as full, so that the loop is not entered for just a few steps. */
enum { LEAST_ROOM = 24 };
/* Stands for a clear among a strip's codes. */
enum { NEW_TABLE = UINT16_MAX };

struct strip {
    uint16_t *table; /* an entry is a code, under the symbol's high bits; 0 for none */
    const uint8_t *at, *end;
    uint16_t *first_code, *out;
    size_t string; /* the code of what has been matched so far */
    size_t next_code;
};

static void begin_table(struct strip *strip, const struct lzw_input *input) {
    memset(strip->table, 0, (size_t)CODES * SLOTS * sizeof *strip->table);
    *strip->out++ = NEW_TABLE;
    strip->string = *strip->at++ ^ input->commonest;
    strip->next_code = ((size_t)1 << input->code_size) + 2;
}

/* A code is always written, and kept only if the string ends. */
static inline void take_symbol(struct strip *strip, size_t symbol) {
    uint16_t *slot = strip->table + strip->string * SLOTS + symbol % SLOTS;
    size_t high_bits = symbol / SLOTS << FULL_WIDTH;
    size_t longer = *slot ^ high_bits;
    size_t ends = longer - 1 >= CODES - 1;
    size_t all_if_ends = -ends;
    *slot = (uint16_t)(high_bits | (strip->next_code & all_if_ends) | (longer & ~all_if_ends));
    *strip->out = (uint16_t)strip->string;
    strip->out += ends;
    strip->next_code += ends;
    strip->string = (symbol & all_if_ends) | (longer & ~all_if_ends);
}

/* The steps that it can take, whatever its pixels. A full table is begun again first. */
static size_t make_room(struct strip *strip, const struct lzw_input *input) {
    if (strip->at < strip->end && CODES - strip->next_code < LEAST_ROOM) {
        *strip->out++ = (uint16_t)strip->string;
        begin_table(strip, input);
    }
    return (size_t)min64(strip->end - strip->at, (int64_t)(CODES - strip->next_code));
}

static void match_strips(struct strip strips[STRIPS], const struct lzw_input *input) {
    uint8_t commonest = input->commonest;
    while (true) {
        size_t steps = CODES;
        for (size_t i = 0; i < STRIPS; i++)
            steps = (size_t)min64((int64_t)steps, (int64_t)make_room(&strips[i], input));
        if (!steps)
            break;
        /* Copies, which the compiler keeps in registers as far as it can. */
        struct strip own[STRIPS];
        memcpy(own, strips, sizeof own);
        for (size_t step = 0; step < steps; step++)
#pragma GCC unroll 4
            for (size_t i = 0; i < STRIPS; i++)
                take_symbol(&own[i], own[i].at[step] ^ commonest);
        for (size_t i = 0; i < STRIPS; i++) {
            strips[i] = own[i];
            strips[i].at += steps;
        }
    }
    for (struct strip *strip = strips; strip < strips + STRIPS; strip++) {
        while (make_room(strip, input))
            take_symbol(strip, *strip->at++ ^ commonest);
        *strip->out++ = (uint16_t)strip->string;
    }
}

static void put_codes(const struct strip *strip, int code_size, struct code_stream *stream) {
    struct code_stream codes = *stream;
    for (const uint16_t *code = strip->first_code; code < strip->out; code++) {
        if (*code == NEW_TABLE) {
            codes_clear(&codes, code_size);
            continue;
        }
        codes_put_bits(&codes, *code, codes.width);
        codes_count_entry(&codes);
    }
    *stream = codes;
}

bool lzw_strips_compress(struct task *task, struct buffer *room, const struct lzw_input *input,
                         struct code_stream *codes, struct buffer *out) {
    assert(input->bits == 8 && input->count >= STRIPS);
    size_t share = input->count / STRIPS;
    /* A code for each pixel, a clear for each table, and what is left over for the last strip. */
    size_t most_codes = share + share / (CODES / 2) + 2 * (size_t)STRIPS;
    size_t strip_size = (size_t)CODES * SLOTS + most_codes;
    if (!buffer_reserve(task, room, STRIPS * strip_size * sizeof(uint16_t)))
        return false;
    struct strip strips[STRIPS];
    for (size_t i = 0; i < STRIPS; i++) {
        uint16_t *table = (uint16_t *)(void *)room->data + i * strip_size;
        uint16_t *first_code = table + (size_t)CODES * SLOTS;
        strips[i] = (struct strip){.table = table,
                                   .first_code = first_code,
                                   .out = first_code,
                                   .at = input->symbols + i * share,
                                   .end = input->symbols + (i + 1 < STRIPS ? (i + 1) * share : input->count)};
        begin_table(&strips[i], input);
    }
    match_strips(strips, input);
    for (size_t i = 0; i < STRIPS; i++) {
        if (!codes_make_room(task, codes, out, (size_t)(strips[i].out - strips[i].first_code)))
            return false;
        put_codes(&strips[i], input->code_size, codes);
    }
    return true;
}
