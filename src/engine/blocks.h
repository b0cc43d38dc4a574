/* Counts cells in blocks of 2^level a side, which tile a rect. */
#ifndef LIFEGIF_ENGINE_BLOCKS_H
#define LIFEGIF_ENGINE_BLOCKS_H

#include "cells/cells.h"

/* Takes live cells of the block in that column and row of the rect; one block may come in several parts. */
typedef void density_visitor(void *context, int64_t column, int64_t row, double count);

struct binner {
    struct rect rect;
    int level;
    density_visitor *visitor;
    void *context;
};

/* These two are visitors, whose context is a binner. They take what lies within its rect. */
void bin_block(void *context, int64_t x, int64_t y, double count);
void bin_span(void *context, const struct span *span);

/* Widens a rect to multiples of the blocks' side. */
struct rect align_to_blocks(struct rect rect, int level);

#endif
