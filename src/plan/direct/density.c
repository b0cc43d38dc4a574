#include "plan/direct/density.h"

#include <math.h>

#include "base/memory.h"

struct block_grid block_grid_over(const struct source *source, struct rect region, int64_t most, int least) {
    struct block_grid grid = {.level = least};
    while (max64(rect_width(region), rect_height(region)) >> grid.level > most)
        grid.level++;
    grid.region = source_align(source, region, grid.level);
    grid.columns = (int64_t)(((int128)grid.region.right - grid.region.left) >> grid.level);
    grid.rows = (int64_t)(((int128)grid.region.bottom - grid.region.top) >> grid.level);
    return grid;
}

struct counter {
    double *counts;
    int64_t columns;
};

static void add_to_block(void *context, int64_t column, int64_t row, double count) {
    const struct counter *counter = context;
    counter->counts[row * counter->columns + column] += count;
}

double *block_grid_count(struct source *source, struct block_grid grid) {
    struct counter counter = {
        .counts = memory_alloc(source_task(source), (size_t)(grid.columns * grid.rows), sizeof(double)),
        .columns = grid.columns};
    if (counter.counts)
        source_density(source, grid.region, grid.level, add_to_block, &counter);
    return counter.counts;
}

struct block_comparison block_grid_compare(struct block_grid grid, const double *before,
                                           const double *after) {
    struct block_comparison comparison = {.blocks = grid.columns * grid.rows};
    for (int64_t i = 0; i < comparison.blocks; i++) {
        comparison.lit += after[i] > 0;
        comparison.changed += before[i] != after[i];
        comparison.flipped += (before[i] > 0) != (after[i] > 0);
        comparison.moved += fabs(after[i] - before[i]);
    }
    return comparison;
}
