/* A pattern as it looks from afar: its cells, counted in square blocks. A huge pattern costs only its blocks.
 */
#ifndef LIFEGIF_PLAN_DIRECT_DENSITY_H
#define LIFEGIF_PLAN_DIRECT_DENSITY_H

#include "source/source.h"

/* Blocks of 2^level cells a side, which tile a region. */
struct block_grid {
    struct rect region;
    int level;
    int64_t columns, rows;
};

/* The finest blocks, from the level `least` on, of which neither side of the region has more than `most`. */
struct block_grid block_grid_over(const struct source *source, struct rect region, int64_t most, int least);
/* The source's present cells in each block, row by row. Free them with memory_free(). NULL on a failure. */
MUST_CHECK double *block_grid_count(struct source *source, struct block_grid grid);

struct block_comparison {
    int64_t blocks;
    int64_t lit;     /* the blocks that have cells in the second count */
    int64_t changed; /* those whose counts differ */
    int64_t flipped; /* those that have cells in only one */
    double moved;    /* the sum of the differences, in cells */
};

struct block_comparison block_grid_compare(struct block_grid grid, const double *before, const double *after);

#endif
