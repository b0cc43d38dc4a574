/* The engines' tests use the portable kernels and the fastest. These compare every set that the processor
 * runs with the rule's table, looked up a cell at a time. */
#include "units.h"

#include "engine/kernel.h"

#include <string.h>

enum { LEAF = 16, SQUARE = 2 * LEAF, SQUARE_STEPS = 8, TRIES = 200, MOST_SETS = 3 };

static size_t list_kernels(const struct kernels *list[MOST_SETS]) {
    size_t count = 0;
    list[count++] = &portable_kernels;
    list[count++] = kernels_choose(true);
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        list[count++] = &avx2_kernels;
#endif
    return count;
}

/* Life at every fourth trial, and else any table at all. */
static struct rule *some_rule(struct task *task, int trial, uint64_t *seed) {
    struct rule *rule = rule_create(task, trial % 4 ? "B2/S" : "Life", &(struct rule_search){0});
    for (size_t i = 0; trial % 4 && i < RULE_TABLE_SIZE; i++) {
        rule->table[0][i] = next_random(seed) & 1;
        rule->table[1][i] = rule->table[0][i];
    }
    return rule;
}

/* Most rows are empty at every third trial, which the kernels pass over. */
static uint64_t some_row(int trial, uint64_t *seed) {
    return trial % 3 == 0 && next_random(seed) % 32 ? 0 : next_random(seed);
}

/* The next generation of the middle one of three rows, but for its two outer bits. */
static uint64_t step_plainly(const struct rule *rule, const uint64_t rows[3]) {
    uint64_t next = 0;
    for (int x = 1; x < 63; x++) {
        unsigned index = 0;
        for (int place = 0; place < 9; place++)
            index = index << 1 | (rows[place / 3] >> (x - 1 + place % 3) & 1);
        next |= (uint64_t)rule->table[0][index] << x;
    }
    return next;
}

static struct tile_change step_tile_plainly(const struct rule *rule, const struct tile_input *input,
                                            uint64_t *out) {
    uint64_t rows[TILE_HEIGHT + 2] = {[0] = input->above, [TILE_HEIGHT + 1] = input->below};
    for (int y = 0; y < TILE_HEIGHT; y++)
        rows[y + 1] = input->own[y] | input->west[y] >> TILE_WIDTH | input->east[y] << TILE_WIDTH;
    struct tile_change change = {0};
    for (int y = 0; y < TILE_HEIGHT; y++) {
        uint64_t next = step_plainly(rule, rows + y);
        change.bottom_row = next ^ out[y];
        change.any_row |= change.bottom_row;
        if (y == 0)
            change.top_row = change.bottom_row;
        change.population += __builtin_popcountll(next);
        out[y] = next;
    }
    return change;
}

TEST(every_set_of_kernels_steps_a_tile_by_the_table) {
    const struct kernels *list[MOST_SETS];
    size_t count = list_kernels(list);
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIES; trial++) {
        struct rule *rule = some_rule(TASK, trial, &seed);
        struct circuit circuits[2] = {{0}};
        circuits_compile(rule, circuits);
        uint64_t rows[4][TILE_HEIGHT];
        for (size_t i = 0; i < 4 * (size_t)TILE_HEIGHT; i++)
            rows[i / TILE_HEIGHT][i % TILE_HEIGHT] = some_row(trial, &seed) & low_bits(TILE_WIDTH) << 1;
        struct tile_input input = {rows[0], rows[1], rows[2], some_row(trial, &seed), some_row(trial, &seed)};
        uint64_t wanted[TILE_HEIGHT];
        memcpy(wanted, rows[3], sizeof wanted);
        struct tile_change change = step_tile_plainly(rule, &input, wanted);
        rule_destroy(rule);
        for (size_t i = 0; i < count; i++) {
            uint64_t found[TILE_HEIGHT];
            memcpy(found, rows[3], sizeof found);
            struct tile_change own = list[i]->tile(circuits, &input, found);
            assert_memory_equal(found, wanted, sizeof found);
            assert_int_equal(own.any_row, change.any_row);
            assert_int_equal(own.top_row, change.top_row);
            assert_int_equal(own.bottom_row, change.bottom_row);
            if (change.any_row)
                assert_int_equal(own.population, change.population);
        }
    }
}

/* The middle of a square after each number of steps, from none on. */
static void step_square_plainly(const struct rule *rule, const uint16_t *const quarters[4],
                                uint16_t middles[SQUARE_STEPS + 1][LEAF]) {
    uint64_t rows[SQUARE];
    for (int y = 0; y < SQUARE; y++)
        rows[y] = quarters[y / LEAF * 2][y % LEAF] | (uint64_t)quarters[y / LEAF * 2 + 1][y % LEAF] << LEAF;
    for (int step = 0; step <= SQUARE_STEPS; step++) {
        for (int y = 0; y < LEAF; y++)
            middles[step][y] = (uint16_t)(rows[y + LEAF / 2] >> LEAF / 2);
        uint64_t next[SQUARE] = {0};
        for (int y = 1; y < SQUARE - 1; y++)
            next[y] = step_plainly(rule, rows + y - 1);
        memcpy(rows, next, sizeof rows);
    }
}

static uint32_t count_leaf(const uint16_t rows[LEAF]) {
    uint32_t count = 0;
    for (int y = 0; y < LEAF; y++)
        count += (uint32_t)__builtin_popcount(rows[y]);
    return count;
}

TEST(every_set_of_kernels_steps_and_counts_a_square_by_the_table) {
    const struct kernels *list[MOST_SETS];
    size_t count = list_kernels(list);
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIES; trial++) {
        struct rule *rule = some_rule(TASK, trial, &seed);
        struct circuit circuits[2] = {{0}};
        circuits_compile(rule, circuits);
        uint16_t leaves[4][LEAF];
        for (size_t i = 0; i < 4 * (size_t)LEAF; i++)
            leaves[i / LEAF][i % LEAF] = (uint16_t)some_row(trial, &seed);
        const uint16_t *const quarters[4] = {leaves[0], leaves[1], leaves[2], leaves[3]};
        uint16_t wanted[SQUARE_STEPS + 1][LEAF];
        step_square_plainly(rule, quarters, wanted);
        rule_destroy(rule);
        int steps = trial % (SQUARE_STEPS + 1);
        for (size_t i = 0; i < count; i++) {
            uint16_t found[LEAF];
            uint32_t counts[SQUARE_STEPS];
            list[i]->square(circuits, 0, steps, quarters, found);
            list[i]->count_square(circuits, quarters, counts);
            assert_memory_equal(found, wanted[steps], sizeof found);
            for (int step = 0; step < SQUARE_STEPS; step++)
                assert_int_equal(counts[step], count_leaf(wanted[step + 1]));
        }
    }
}
