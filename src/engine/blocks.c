#include "engine/blocks.h"

/* Distances are unsigned, since a rect can be wider than 2^63. */
void bin_block(void *context, int64_t x, int64_t y, double count) {
    const struct binner *binner = context;
    uint64_t column = ((uint64_t)x - (uint64_t)binner->rect.left) >> binner->level;
    uint64_t row = ((uint64_t)y - (uint64_t)binner->rect.top) >> binner->level;
    binner->visitor(binner->context, (int64_t)column, (int64_t)row, count);
}

void bin_span(void *context, const struct span *span) {
    const struct binner *binner = context;
    for (uint64_t rest = span->mask; rest;) {
        int first = __builtin_ctzll(rest);
        uint64_t from_left = (uint64_t)(span->x + first) - (uint64_t)binner->rect.left;
        uint64_t to_block_end = (~from_left & low_bits(binner->level)) + 1;
        uint64_t in_block = low_bits(first + (int64_t)to_block_end);
        bin_block(context, span->x + first, span->y, count_bits(rest & in_block));
        rest &= ~in_block;
    }
}

struct rect align_to_blocks(struct rect rect, int level) {
    int64_t low = (int64_t)low_bits(level);
    return (struct rect){rect.left & ~low, rect.top & ~low, (rect.right + low) & ~low,
                         (rect.bottom + low) & ~low};
}
