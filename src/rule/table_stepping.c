/* Steps rules that are a table over the 512 blocks of 3x3 cells, each cell in state 1 or not. A cell that
 * fails the table ages.
 *
 * In general a row is walked with the block's index, shifted by a column at each cell. Most Generations rules
 * only count, though. They go sixteen cells at a time: a vector of counts is compared with each count that
 * gives life. */
#include "rule/family.h"

#include "base/memory.h"
#include "rule/lanes.h"

#include <string.h>

enum { ROWS_PER_CHECK = 256 };
/* A key is the count of the 3x3 block, plus this for a cell in state 1. */
enum { KEY_ALIVE = 16, MOST_KEYS = 2 * (PLACES + 1) };

/* The definition of a rule that only counts: the keys that give state 1. */
struct counting {
    int key_count;
    uint8_t keys[MOST_KEYS];
};

/* Whether so many cells, the rows above and below, and the column on either side are all in state 0. */
static inline bool is_empty_around(const uint8_t *in, ptrdiff_t stride, int cells) {
    lanes any = {0};
    for (ptrdiff_t row = -stride; row <= stride; row += stride) {
        for (int x = 0; x < cells; x += LANES)
            any |= lanes_load(in + row + x - 1);
        any |= lanes_load(in + row + cells + 1 - LANES);
    }
    uint64_t words[LANES / 8];
    memcpy(words, &any, sizeof words);
    for (size_t i = 1; i < COUNT_OF(words); i++)
        words[0] |= words[i];
    return !words[0];
}

/* Subtracting a comparison counts where it holds. The last stretch overlaps the
 * one before. */
static void count_row(const struct rule *rule, const uint8_t *in, uint8_t *out, ptrdiff_t stride,
                      int64_t width) {
    const struct counting *counting = rule->definition;
    int key_count = counting->key_count;
    uint8_t last_state = (uint8_t)(rule->states - 1);
    lanes wanted[MOST_KEYS];
    for (int i = 0; i < key_count; i++)
        wanted[i] = (lanes){0} + counting->keys[i];
    /* Ships leave most of their bounds empty.  */
    enum { GAP = 4 * LANES };
    bool quiet = !rule->table[0][0];
    for (int64_t next = 0; next < width; next += LANES) {
        if (quiet && next % GAP == 0 && next + GAP <= width && is_empty_around(in + next, stride, GAP)) {
            memset(out + next, 0, GAP);
            next += GAP - LANES;
            continue;
        }
        int64_t x = min64(next, width - LANES);
        lanes own = lanes_load(in + x);
        lanes key = (lanes)(own == 1) & KEY_ALIVE;
#pragma GCC unroll 9
        for (int place = 0; place < PLACES; place++)
            key -= (lanes)(lanes_load(in + x + (place / 3 - 1) * stride + place % 3 - 1) == 1);
        lanes lives = {0};
        for (int i = 0; i < key_count; i++)
            lives |= (lanes)(key == wanted[i]);
        lanes in_play = (lanes)((own & 0xfe) == 0);
        lives &= in_play;
        lanes_store_next(out + x, own, lives, last_state);
    }
}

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
    bool counts = rule->definition && block->width >= LANES;
    for (int64_t y = 0; y < block->height; y++) {
        ptrdiff_t row = y * block->stride;
        if (counts)
            count_row(rule, block->in + row, block->out + row, block->stride, block->width);
        else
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
        int key = count_bits(index) + (index & PLACE_BIT(CENTER) ? KEY_ALIVE : 0);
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
    rule->prices = (struct rule_prices){.cell = counts ? 0.3 : 1.9,
                                        .studied_cell = 2,
                                        .studied_generation = 4000,
                                        .free_area = 65536,
                                        .area_per_live_cell = 2000};
    if (!counts)
        return true;
    rule->definition = memory_alloc(task, 1, sizeof counting);
    if (rule->definition)
        memcpy(rule->definition, &counting, sizeof counting);
    return rule->definition != NULL;
}
