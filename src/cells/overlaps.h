/* How one set of cells lies on another. All sets here are normalized, and their states do not count. */
#ifndef LIFEGIF_CELLS_OVERLAPS_H
#define LIFEGIF_CELLS_OVERLAPS_H

#include "base/arena.h"
#include "cells/cells.h"

/* A set of cells, moved. */
struct moved_cells {
    const struct cells *cells;
    int64_t dx, dy;
};

/* Whether `whole` has a cell at every one of those places, and whether it has one at any. */
bool cells_have_all(const struct cells *whole, struct moved_cells places);
bool cells_have_any(const struct cells *whole, struct moved_cells places);
/* Takes away the cells at those places. That can leave spans empty, so cells_drop_empty() must follow the
 * last call. */
void cells_erase(struct cells *whole, struct moved_cells places);
void cells_drop_empty(struct cells *cells);
/* Adds the cells, and leaves `whole` to be normalized. */
bool cells_add_moved(struct task *task, struct cells *whole, struct moved_cells more);
/* Replaces `copy` by the cells. */
bool cells_copy(struct task *task, const struct cells *cells, struct cells *copy);
/* Replaces `wide` by every place within one step of a cell, in state 1. */
MUST_CHECK bool cells_widen(struct task *task, const struct cells *cells, struct cells *wide);
/* Takes away the cells outside the rect. */
void cells_clip(struct cells *cells, struct rect rect);
/* A hash of the cells and their states that is the same wherever they lie. */
uint64_t cells_shape(const struct cells *cells);
/* A copy that belongs to the arena, and must not grow. A failure stays in the task. */
struct cells cells_keep(struct task *task, struct arena *arena, const struct cells *cells);

#endif
