/* Steps a large torus or plane of bits in bands, on several threads. */
#ifndef LIFEGIF_ENGINE_BANDS_H
#define LIFEGIF_ENGINE_BANDS_H

#include "engine/kernel.h"

/* An even number, so that the parity stays. */
enum { BAND_GENERATIONS = 16 };

/* Rows of `stride` words, in which the cell x is bit x + 1. */
struct bit_rows {
    const struct kernels *kernels;
    const struct circuit *circuits;
    struct grid grid;
    size_t stride;
};

struct bands;

/* NULL, with no error, where bands would not pay or there is no room for them. */
struct bands *bands_create(struct task *task, struct bit_rows rows);
/* Advances BAND_GENERATIONS from the rows at `in` to those at `out`. */
void bands_advance(struct bands *bands, int parity, const uint64_t *in, uint64_t *out);
void bands_destroy(struct bands *bands);

/* Fills in the cell beyond each end of so many rows. The grid must be plain. */
void bit_rows_fill_sides(const struct bit_rows *rows, uint64_t *first, int64_t count);

#endif
