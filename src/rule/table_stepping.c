/* Steps rules that are a table over the 512 blocks of 3x3 cells, each cell in state 1 or not. A cell that
 * fails the table ages.
 *
 * In general a row is walked with the block's index, shifted by a column at each cell. Most Generations rules
 * only count, though, and go a vector at a time. */
#include "rule/family.h"

#include "base/memory.h"
#include "rule/lanes/lanes.h"

#include <string.h>

enum { ROWS_PER_CHECK = 256 };

/* Moves an index one cell east. Each octal digit is a row of the block. */
static inline unsigned shift_in(unsigned index, const uint8_t *column, ptrdiff_t stride) {
    unsigned kept = index << 1 & 0666;
    return kept | (unsigned)(column[-stride] == 1) << 6 | (unsigned)(column[0] == 1) << 3 |
           (column[stride] == 1);
}

static void look_up_row(const struct rule *rule, int parity, const uint8_t *in, uint8_t *out,
                        ptrdiff_t stride, int64_t width) {
    unsigned index = shift_in(shift_in(0, in - 1, stride), in, stride);
    for (int64_t x = 0; x < width; x++) {
        index = shift_in(index, in + x + 1, stride);
        bool lives = in[x] < 2 && rule->table[parity][index];
        out[x] = lives ? 1 : rule_aged(rule, in[x]);
    }
}

static bool step(struct stepper *stepper, int parity, const struct block *block) {
    const struct rule *rule = stepper->rule;
    const struct lane_steppers *lanes = lane_steppers_choose(stepper->task->simd, block->width);
    if (rule->definition && lanes)
        return lanes->counting(stepper, block);
    for (int64_t y = 0; y < block->height; y++) {
        ptrdiff_t row = y * block->stride;
        look_up_row(rule, parity, block->in + row, block->out + row, block->stride, block->width);
        if ((y + 1) % ROWS_PER_CHECK == 0 && !task_continue(stepper->task))
            return false;
    }
    return true;
}

static bool is_quiet(const struct rule *rule) {
    return !rule->table[0][0];
}

const struct stepping table_stepping = {.step = step, .is_quiet = is_quiet};

/* False if two blocks of the same key have different results. */
static bool find_keys(const struct rule *rule, struct counting *counting) {
    uint32_t living = 0;
    uint32_t dying = 0;
    for (unsigned index = 0; index < RULE_TABLE_SIZE; index++) {
        int key = count_bits(index) + (index & PLACE_BIT(CENTER) ? COUNTING_ALIVE : 0);
        if (rule->table[0][index])
            living |= 1U << key;
        else
            dying |= 1U << key;
    }
    for (uint32_t rest = living; rest; rest &= rest - 1)
        counting->keys[counting->key_count++] = (uint8_t)__builtin_ctz(rest);
    return !(living & dying);
}

bool table_stepping_adopt(struct task *task, struct rule *rule) {
    struct counting counting = {0};
    bool counts = rule->states > 2 && find_keys(rule, &counting);
    rule->bitwise = rule->states == 2;
    rule->hashable = true;
    rule->ages = true;
    /* Generations patterns are mostly chaotic, so HashLife pays only where they are very sparse. */
    rule->prices =
        (struct rule_prices){.cell = counts ? 0.3 : 1.9, .free_area = 65536, .area_per_live_cell = 2000};
    if (!counts)
        return true;
    rule->definition = memory_alloc(task, 1, sizeof counting);
    if (rule->definition)
        memcpy(rule->definition, &counting, sizeof counting);
    return rule->definition != NULL;
}
