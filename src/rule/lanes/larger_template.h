/* Steps a square neighbourhood of range 7 or less, whose sums fit a byte, so that a vector holds four times
 * the cells that it does in larger_stepping.c. The sums of the columns are kept from row to row. A running
 * sum along the row would go a cell at a time, so each vector of cells adds up its shifted columns instead.
 */
#include "rule/larger.h"

LANES_TARGET static void add_row(uint8_t *restrict columns, const uint8_t *restrict row, int64_t span,
                                 uint8_t weight) {
    for (int64_t x = 0; x < span; x++)
        columns[x] = (uint8_t)(columns[x] + (row[x] == 1 ? weight : 0));
}

/* A condition's limits, each spread over a vector. */
struct spread {
    struct {
        lanes least, extent;
    } items[LANES_MOST_LIMITS];
    size_t count;
};

LANES_TARGET static void spread_limits(const struct condition *condition, struct spread *spread) {
    spread->count = 0;
    for (size_t i = 0; i < condition->count; i++) {
        int64_t least = max64(condition->items[i].least, 0);
        int64_t most = min64(condition->items[i].most, UINT8_MAX);
        if (least > most)
            continue;
        spread->items[spread->count].least = (lanes){0} + (uint8_t)least;
        spread->items[spread->count++].extent = (lanes){0} + (uint8_t)(most - least);
    }
}

/* All ones in the lanes whose sum meets the condition. A sum below the least wraps round to a large one. */
LANES_TARGET static inline lanes meets(lanes sums, const struct spread *spread) {
    lanes met = {0};
    for (size_t i = 0; i < spread->count; i++)
        met |= (lanes)(sums - spread->items[i].least <= spread->items[i].extent);
    return met;
}

/* The last vector overlaps the one before. */
LANES_TARGET static void decide_row(const struct rule *rule, const struct spread *birth,
                                    const struct spread *survival, const uint8_t *columns, const uint8_t *in,
                                    uint8_t *restrict out, int64_t width) {
    int side = 2 * rule->range + 1;
    uint8_t last_state = (uint8_t)(rule->states - 1);
    for (int64_t next = 0; next < width; next += LANES) {
        int64_t x = min64(next, width - LANES);
        lanes sums = {0};
#pragma GCC unroll 15
        for (int shift = 0; shift < 2 * LANES_WIDEST_RANGE + 1 && shift < side; shift++)
            sums += lanes_load(columns + x + shift);
        lanes own = lanes_load(in + x);
        lanes lives = (meets(sums, birth) & (lanes)(own == 0)) | (meets(sums, survival) & (lanes)(own == 1));
        lanes_store_next(out + x, own, lives, last_state);
    }
}

LANES_TARGET static bool step_larger(struct stepper *stepper, const struct block *block) {
    assert(block->width >= LANES);
    int64_t range = stepper->rule->range;
    int64_t span = block->width + 2 * range;
    if (!stepper_reserve(stepper, (size_t)span))
        return false;
    const struct larger *larger = stepper->rule->definition;
    struct spread birth;
    struct spread survival;
    spread_limits(&larger->birth, &birth);
    spread_limits(&larger->survival, &survival);
    uint8_t *columns = stepper->scratch;
    const uint8_t *wide = block->in - range;
    memset(columns, 0, (size_t)span);
    for (int64_t y = -range; y < range; y++)
        add_row(columns, wide + y * block->stride, span, 1);
    for (int64_t y = 0; y < block->height; y++) {
        add_row(columns, wide + (y + range) * block->stride, span, 1);
        decide_row(stepper->rule, &birth, &survival, columns, block->in + y * block->stride,
                   block->out + y * block->stride, block->width);
        add_row(columns, wide + (y - range) * block->stride, span, (uint8_t)-1);
        if ((y + 1) % LANES_ROWS_PER_CHECK == 0 && !task_continue(stepper->task))
            return false;
    }
    return true;
}
