/* A set of cells as a list of spans, each up to 64 cells of one row and one state. A dense soup takes half a
 * byte a cell, and empty space nothing. Spans are also what goes into and comes out of every engine. */
#ifndef LIFEGIF_CELLS_CELLS_H
#define LIFEGIF_CELLS_CELLS_H

#include "base/number.h"
#include "base/task.h"

struct span {
    int64_t x, y;
    uint64_t mask; /* bit i is the cell (x + i, y); never 0 */
    uint8_t state; /* never 0 */
};

/* Where spans overlap, the lower state counts. A zeroed struct is empty. */
struct cells {
    struct span *items;
    size_t count, capacity;
};

/* By pointer: a struct this size, passed by value, stalls the processor on every call. */
typedef void span_visitor(void *context, const struct span *span);

static inline struct rect span_rect(struct span span) {
    return (struct rect){span.x + __builtin_ctzll(span.mask), span.y,
                         span.x + 64 - __builtin_clzll(span.mask), span.y + 1};
}

/* The bits of a span at `x` that lie within the rect's columns. */
static inline uint64_t span_columns(int64_t x, struct rect rect) {
    if (rect.right <= x || rect.left >= x + 64)
        return 0;
    return (rect.right >= x + 64 ? UINT64_MAX : low_bits(rect.right - x)) &
           (rect.left <= x ? UINT64_MAX : ~low_bits(rect.left - x));
}

/* Adds `length` cells from (x, y) rightward; none if `state` is 0. Rejects places past 2^62. */
bool cells_add_run(struct task *task, struct cells *cells, int64_t x, int64_t y, int64_t length, int state);
bool cells_add_all(struct task *task, struct cells *cells, const struct cells *more);
/* The same, but all that is added takes the one state. */
bool cells_add_in_state(struct task *task, struct cells *cells, const struct cells *more, int state);
void cells_free(struct cells *cells);

struct rect cells_bounds(const struct cells *cells);
int64_t cells_population(const struct cells *cells);
/* Whether any cell is within the rect. */
bool cells_lie_in(const struct cells *cells, struct rect rect);
void cells_move(struct cells *cells, int64_t dx, int64_t dy);
/* Makes each cell a square of so many a side, about the origin. */
MUST_CHECK bool cells_enlarge(struct task *task, struct cells *cells, int64_t side);
/* Mirrors, then turns clockwise, about the origin. */
MUST_CHECK bool cells_transform(struct task *task, struct cells *cells, bool flip_x, bool flip_y,
                                int quarter_turns);

/* Brings cells into their one normal form: spans that do not overlap, cut at multiples of 64, in the order of
 * y, x and state. The functions below take that form. */
MUST_CHECK bool cells_normalize(struct task *task, struct cells *cells);
bool cells_are_normal(const struct cells *cells);
bool cells_equal(const struct cells *a, const struct cells *b);
/* Adds to `rest` the cells of `a` that `b` does not have in the same state. */
MUST_CHECK bool cells_subtract(struct task *task, const struct cells *a, const struct cells *b,
                               struct cells *rest);

/* Replaces `chosen` by the cells of `a` at whose places `b` has a cell of any state, or else by those where
 * it has none. They keep their states, and their form. */
MUST_CHECK bool cells_select(struct task *task, const struct cells *a, const struct cells *b, bool inside,
                             struct cells *chosen);
/* Adds to `whole` those of `more` at whose places it has no cell, and keeps it normalized. */
MUST_CHECK bool cells_unite(struct task *task, struct cells *whole, const struct cells *more);

/* Takes away the cells that both have, and adds the others. Leaves `whole` to be normalized. */
MUST_CHECK bool cells_toggle(struct task *task, struct cells *whole, const struct cells *cells);
/* The first span of the row, or of a later one. */
size_t cells_find_row(const struct cells *cells, int64_t y);
/* The first span that begins at that place, or later in reading order. */
size_t cells_find_place(const struct cells *cells, int64_t x, int64_t y);
/* 0 where there is no cell. */
int cells_state_at(const struct cells *cells, int64_t x, int64_t y);

/* Whether the span begins before that place, in reading order. */
static inline bool span_lies_before(const struct span *span, int64_t x, int64_t y) {
    return span->y < y || (span->y == y && span->x < x);
}

#endif
