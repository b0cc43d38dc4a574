/* NumPy's types of numbers. */
#ifndef LIFEGIF_PATTERN_RECORDING_NPY_NUMBERS_H
#define LIFEGIF_PATTERN_RECORDING_NPY_NUMBERS_H

#include "base/text.h"

enum number_type {
    NUMBER_BYTE,
    NUMBER_UINT16,
    NUMBER_UINT32,
    NUMBER_UINT64,
    NUMBER_INT8,
    NUMBER_INT16,
    NUMBER_INT32,
    NUMBER_INT64,
    NUMBER_HALF,
    NUMBER_FLOAT,
    NUMBER_DOUBLE,
    NUMBER_LONG_DOUBLE
};

/* Numbers side by side, in this machine's byte order and at any alignment. */
struct numbers {
    enum number_type type;
    const void *bytes;
    size_t count;
};

size_t number_size(enum number_type type);
static inline bool number_is_float(enum number_type type) {
    return type >= NUMBER_HALF;
}

/* Numbers are worked on as doubles, so many at a time, which stay in the fastest cache. It is a multiple of
 * the 3 or 4 channels of a colour. */
enum { BATCH_SIZE = 1536 };

/* Converts the batch that begins at `first`, and returns how many numbers it has. */
size_t numbers_convert(struct numbers numbers, size_t first, double values[BATCH_SIZE]);

/* What an array's header says of its items. */
struct npy_type {
    enum number_type number; /* or either half of a complex one */
    bool is_complex;
    bool is_swapped; /* its bytes are in the other order than this machine's */
};

static inline size_t npy_item_size(struct npy_type type) {
    return (type.is_complex ? 2 : 1) * number_size(type.number);
}

/* Takes a description such as "<f8". Rejects any but a number's. */
MUST_CHECK bool npy_find_type(struct task *task, struct slice description, struct npy_type *type);
/* Turns so many items into plain numbers, in place. False if one has an imaginary part. */
bool npy_make_plain(struct npy_type type, uint8_t *bytes, size_t count);

#endif
