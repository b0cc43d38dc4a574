/* Wolfram's elementary rules, with time running down the rows.
 *
 * In an even rule each cell is born from the three above it, and then stays, as in Golly. An odd rule would
 * fill all empty space that way. So on its bounded grid a generation adds just one row, under the last that
 * has a live cell. If that new row is empty, the one after it, which is full, comes with it. */
#include "rule/family.h"

#include <stdio.h>
#include <string.h>

static bool is_empty(const uint8_t *row, int64_t width) {
    return !memchr(row, 1, (size_t)width);
}

static bool step_odd(struct stepper *stepper, int parity, const struct block *block) {
    (void)parity;
    int64_t next = 0;
    for (int64_t y = 0; y < block->height; y++) {
        memcpy(block->out + y * block->stride, block->in + y * block->stride, (size_t)block->width);
        if (!is_empty(block->in + y * block->stride, block->width))
            next = y + 1;
    }
    if (next == 0 || next == block->height)
        return true;
    const uint8_t *above = block->in + (next - 1) * block->stride;
    uint8_t *row = block->out + next * block->stride;
    for (int64_t x = 0; x < block->width; x++) {
        unsigned triple = (unsigned)(above[x - 1] << 2 | above[x] << 1 | above[x + 1]);
        row[x] = stepper->rule->table[0][triple << 6];
    }
    if (is_empty(row, block->width) && next + 1 < block->height)
        memset(row + block->stride, 1, (size_t)block->width);
    return true;
}

static bool is_never_quiet(const struct rule *rule) {
    (void)rule;
    return false;
}

static const struct stepping ODD_STEPPING = {.step = step_odd, .is_quiet = is_never_quiet};
static const struct rule_family ODD_FAMILY = {.stepping = &ODD_STEPPING};

static bool parse(struct task *task, struct slice text, struct rule *rule) {
    int64_t number;
    bool marked = slice_take(&text, "w") || slice_take(&text, "rule");
    if (!marked || !slice_take_integer(&text, &number) || !slice_empty(text))
        return false;
    if (number < 0 || number > UINT8_MAX)
        return task_reject(task, "a Wolfram rule needs a number from 0 to 255, as in W30");
    for (unsigned index = 0; index < RULE_TABLE_SIZE; index++) {
        unsigned row_above = index >> 6;
        rule->table[0][index] = index & PLACE_BIT(CENTER) || number >> row_above & 1;
        rule->table[1][index] = rule->table[0][index];
    }
    rule->states = 2;
    rule->by_rows = true;
    snprintf(rule->name, sizeof rule->name, "W%d", (int)number);
    if (number % 2 == 0)
        return table_stepping_adopt(task, rule);
    rule->family = &ODD_FAMILY;
    rule->prices = (struct rule_prices){.cell = 0.1};
    return true;
}

const struct rule_family wolfram_family = {.parse = parse, .stepping = &table_stepping};
