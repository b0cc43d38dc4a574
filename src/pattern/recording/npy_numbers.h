/* NumPy's types of numbers. */
#ifndef LIFEGIF_PATTERN_RECORDING_NPY_NUMBERS_H
#define LIFEGIF_PATTERN_RECORDING_NPY_NUMBERS_H

#include "base/text.h"

struct npy_type {
    size_t size; /* of a number, or of either half of a complex one */
    bool is_complex;
    bool is_swapped; /* its bytes are in the other order than this machine's */
    bool is_state;   /* each byte is a state as it stands */
    void (*convert)(const uint8_t *bytes, size_t count, size_t stride, double *values);
};

static inline size_t npy_item_size(const struct npy_type *type) {
    return type->is_complex ? 2 * type->size : type->size;
}

/* Takes a description such as "<f8". Rejects any but a number's. */
MUST_CHECK bool npy_find_type(struct task *task, struct slice description, struct npy_type *type);
/* Brings so many items into this machine's byte order, in place. */
void npy_swap_bytes(const struct npy_type *type, uint8_t *bytes, size_t count);

#endif
