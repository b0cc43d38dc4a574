/* Steps rules of many states and range 1 by calling `next` for each cell. Where that is a search through a
 * table, its answers are remembered in a small direct-mapped cache: a pattern shows few of the blocks that
 * could occur. */
#include "rule/family.h"

enum {
    MEMO_BITS = 14,
    ROWS_PER_CHECK = 256,
    /* A search this long, through 65,536 transitions, takes microseconds: it is worth a look at the clock. */
    SLOW_LOOK_UP = 1024
};

/* A zeroed entry matches no block. */
struct memo {
    uint64_t first_eight;
    uint16_t last_plus_one;
    uint8_t next;
};

/* Returns the first eight cells as one word. Corners that the rule ignores are left at 0, which shares memos.
 */
static inline uint64_t gather(const uint8_t *center, ptrdiff_t stride, bool corners, uint8_t cells[PLACES]) {
    uint64_t first_eight = 0;
#pragma GCC unroll 9
    for (int place = 0; place < PLACES; place++) {
        bool corner = place % 2 == 0 && place != CENTER;
        cells[place] = corner && !corners ? 0 : center[(place / 3 - 1) * stride + place % 3 - 1];
        if (place != SOUTH_EAST)
            first_eight = first_eight << 8 | cells[place];
    }
    return first_eight;
}

static inline uint8_t recall(const struct stepper *stepper, uint64_t first_eight,
                             const uint8_t cells[PLACES]) {
    const struct rule *rule = stepper->rule;
    uint64_t folded = (first_eight ^ first_eight >> 31) + cells[SOUTH_EAST] * 0x10001001U;
    struct memo *memo = (struct memo *)stepper->scratch + (folded * GOLDEN_MULTIPLIER >> (64 - MEMO_BITS));
    uint16_t last_plus_one = (uint16_t)(cells[SOUTH_EAST] + 1);
    if (memo->first_eight == first_eight && memo->last_plus_one == last_plus_one)
        return memo->next;
    if (rule->look_up_length >= SLOW_LOOK_UP && !task_continue(stepper->task))
        return 0;
    *memo = (struct memo){first_eight, last_plus_one, rule->next(rule, cells)};
    return memo->next;
}

static void step_cells(const struct stepper *stepper, const uint8_t *in, uint8_t *out, ptrdiff_t stride,
                       int64_t width) {
    const struct rule *rule = stepper->rule;
    bool corners = rule->neighborhood != NEIGHBORHOOD_VON_NEUMANN;
    bool remembers = rule->look_up_length > 0;
    for (int64_t x = 0; x < width; x++) {
        uint8_t cells[PLACES];
        uint64_t first_eight = gather(in + x, stride, corners, cells);
        out[x] = remembers ? recall(stepper, first_eight, cells) : rule->next(rule, cells);
    }
}

static bool step(struct stepper *stepper, int parity, const struct block *block) {
    const struct rule *rule = stepper->rule;
    (void)parity;
    if (rule->look_up_length > 0 && !stepper_reserve(stepper, sizeof(struct memo) << MEMO_BITS))
        return false;
    for (int64_t y = 0; y < block->height; y++) {
        ptrdiff_t row = y * block->stride;
        if (rule->step_row)
            rule->step_row(rule, block->in + row, block->out + row, block->stride, block->width);
        else
            step_cells(stepper, block->in + row, block->out + row, block->stride, block->width);
        if ((y + 1) % ROWS_PER_CHECK == 0 && !task_continue(stepper->task))
            return false;
    }
    return task_ok(stepper->task);
}

static bool is_quiet(const struct rule *rule) {
    static const uint8_t EMPTY[PLACES] = {0};
    return rule->next(rule, EMPTY) == 0;
}

const struct stepping function_stepping = {.step = step, .is_quiet = is_quiet};

/* With two states the function is also a table, which the bit engines can run. */
static void tabulate(struct rule *rule) {
    for (unsigned index = 0; index < RULE_TABLE_SIZE; index++) {
        uint8_t cells[PLACES];
        for (int place = 0; place < PLACES; place++)
            cells[place] = (index & PLACE_BIT(place)) != 0;
        rule->table[0][index] = rule->next(rule, cells);
        rule->table[1][index] = rule->table[0][index];
    }
}

void function_stepping_adopt(struct rule *rule) {
    assert(rule->next);
    rule->hashable = true;
    rule->bitwise = rule->states == 2 && is_quiet(rule);
    /* These are mostly machines, which HashLife does well on unless they fill their box. */
    rule->prices = (struct rule_prices){.cell = 5, .free_area = 256, .area_per_live_cell = 2};
    if (rule->bitwise)
        tabulate(rule);
}
