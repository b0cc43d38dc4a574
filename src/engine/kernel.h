/* Bit-sliced stepping of two-state rules: a word holds a row of cells, bit i to the left of bit i + 1, and a
 * few dozen logic operations step all of them at once. The three bit engines share these kernels. */
#ifndef LIFEGIF_ENGINE_KERNEL_H
#define LIFEGIF_ENGINE_KERNEL_H

#include "rule/rule.h"

enum { CIRCUIT_MOST_GATES = 160, KERNEL_PADDING = 32, TILE_WIDTH = 62, TILE_HEIGHT = 32 };

/* A rule's table as a chain of selections. Value 0 is dead, 1 is alive, and 2 + i is the output of gate i. */
struct circuit {
    bool is_life;  /* B3/S23 has adders of its own */
    bool is_quiet; /* empty space stays empty */
    int gate_count, result;
    struct gate {
        uint8_t place, if_dead, if_alive;
    } gates[CIRCUIT_MOST_GATES];
    /* The table itself, as bits. Three cells of a row make an octal digit, with the west one as its lowest
     * bit. The own row and the row above are the digits of the byte's index, and the row below picks its bit.
     */
    uint8_t table[RULE_TABLE_SIZE / 8];
};

/* One circuit for leaving an even generation, and one for an odd. The rule must be bitwise. */
void circuits_compile(const struct rule *rule, struct circuit circuits[2]);

/* How much longer than Life's it takes, in the work of so many blocks of 1,024 cells. */
static inline uint64_t circuit_extra_work(const struct circuit *circuit, uint64_t blocks) {
    return circuit->is_life ? 0 : blocks * (uint64_t)circuit->gate_count;
}

/* A tile's cells are bits 1 to 62 of its rows; the outer two bits are clear. */
struct tile_input {
    const uint64_t *west, *own, *east;
    uint64_t above, below; /* the neighbouring rows, outer bits filled in */
};

/* Which bits differ from what the output held before. */
struct tile_change {
    uint64_t any_row, top_row, bottom_row;
    int population; /* of the output, if anything differs */
};

struct kernels {
    /* Steps `rows` rows of `stride` words. Reads a row and a word beyond each end, and both arrays need
     * KERNEL_PADDING more words after that. The first and last bit of a row see the rows next to it. */
    void (*grid)(const struct circuit *circuit, const uint64_t *in, uint64_t *out, size_t stride,
                 size_t rows);
    struct tile_change (*tile)(const struct circuit *circuit, const struct tile_input *in, uint64_t *out);
    /* Steps the 32x32 square made of four 16x16 quarters up to 8 times, and gives its middle. */
    void (*square)(const struct circuit circuits[2], int parity, int count, const uint16_t *const quarters[4],
                   uint16_t *middle);
    /* The live cells of that middle after each of the 8 steps. */
    void (*count_square)(const struct circuit *circuit, const uint16_t *const quarters[4], uint32_t *counts);
};

/* The fastest kernels that this processor runs, or the portable ones. */
const struct kernels *kernels_choose(bool simd);

extern const struct kernels portable_kernels, avx2_kernels, avx512_kernels;

#endif
