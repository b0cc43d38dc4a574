/* The engines' tests use the portable kernels and the fastest. These compare every set that the processor
 * runs. */
#include "units.h"

#include "engine/kernel.h"

#include <string.h>

enum { LEAF = 16, SQUARE_STEPS = 8, TRIES = 200 };

static size_t list_kernels(const struct kernels *list[2]) {
    size_t count = 0;
    list[count++] = kernels_choose(true);
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        list[count++] = &avx2_kernels;
#endif
    return count;
}

/* Life at every fourth trial, and else any table at all. */
static void compile_some_rule(struct task *task, int trial, uint64_t *seed, struct circuit circuits[2]) {
    struct rule *rule = rule_create(task, trial % 4 ? "B2/S" : "Life", &(struct rule_search){0});
    for (size_t i = 0; trial % 4 && i < RULE_TABLE_SIZE; i++)
        rule->table[0][i] = next_random(seed) & 1;
    circuits_compile(rule, circuits);
    rule_destroy(rule);
}

/* Most rows are empty at every third trial, which the kernels pass over. */
static uint64_t some_row(int trial, uint64_t *seed) {
    return trial % 3 == 0 && next_random(seed) % 32 ? 0 : next_random(seed);
}

TEST(every_set_of_kernels_steps_a_tile_alike) {
    const struct kernels *list[2];
    size_t count = list_kernels(list);
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIES; trial++) {
        struct circuit circuits[2] = {{0}};
        compile_some_rule(TASK, trial, &seed, circuits);
        uint64_t rows[4][TILE_HEIGHT];
        for (size_t i = 0; i < 4 * (size_t)TILE_HEIGHT; i++)
            rows[i / TILE_HEIGHT][i % TILE_HEIGHT] = some_row(trial, &seed) & low_bits(TILE_WIDTH) << 1;
        struct tile_input input = {rows[0], rows[1], rows[2], some_row(trial, &seed), some_row(trial, &seed)};
        uint64_t wanted[TILE_HEIGHT];
        memcpy(wanted, rows[3], sizeof wanted);
        struct tile_change change = portable_kernels.tile(circuits, &input, wanted);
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

TEST(every_set_of_kernels_steps_and_counts_a_square_alike) {
    const struct kernels *list[2];
    size_t count = list_kernels(list);
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIES; trial++) {
        struct circuit circuits[2] = {{0}};
        compile_some_rule(TASK, trial, &seed, circuits);
        uint16_t leaves[4][LEAF];
        for (size_t i = 0; i < 4 * (size_t)LEAF; i++)
            leaves[i / LEAF][i % LEAF] = (uint16_t)some_row(trial, &seed);
        const uint16_t *const quarters[4] = {leaves[0], leaves[1], leaves[2], leaves[3]};
        int steps = trial % (SQUARE_STEPS + 1);
        uint16_t wanted[LEAF];
        uint32_t wanted_counts[SQUARE_STEPS];
        portable_kernels.square(circuits, 0, steps, quarters, wanted);
        portable_kernels.count_square(circuits, quarters, wanted_counts);
        for (size_t i = 0; i < count; i++) {
            uint16_t found[LEAF];
            uint32_t counts[SQUARE_STEPS];
            list[i]->square(circuits, 0, steps, quarters, found);
            list[i]->count_square(circuits, quarters, counts);
            assert_memory_equal(found, wanted, sizeof found);
            assert_memory_equal(counts, wanted_counts, sizeof counts);
        }
    }
}
