/* What the unit tests share. */
#ifndef LIFEGIF_TESTS_UNIT_UNITS_H
#define LIFEGIF_TESTS_UNIT_UNITS_H

#include "base/task.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Each test gets a fresh task as its state, and must give all its memory back. */
#define TEST(name) void test_##name(void **state)
#define TASK (*(struct task **)state)

/* A seeded generator: SplitMix64. */
static inline uint64_t next_random(uint64_t *seed) {
    uint64_t z = *seed += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

#define ALL_TESTS(EACH)                                                                                      \
    EACH(bounded_engines_match_the_plain_stepper)                                                            \
    EACH(infinite_engines_match_the_plain_stepper)                                                           \
    EACH(byte_fast_paths_match_the_rule)                                                                     \
    EACH(hashlife_matches_tiles_over_uneven_jumps)                                                           \
    EACH(a_collection_frees_garbage_and_keeps_what_is_held)                                                  \
    EACH(density_is_the_same_from_every_engine)                                                              \
    EACH(lzw_round_trips_through_giflib)                                                                     \
    EACH(fuzz_cases_replay)                                                                                  \
    EACH(budget_refuses_and_recovers)                                                                        \
    EACH(digest_ignores_how_bytes_are_cut)                                                                   \
    EACH(exact_functions_match_libm)                                                                         \
    EACH(pool_hands_back_in_order)                                                                           \
    EACH(counts_are_read_exactly)

#define DECLARE(name) TEST(name);
ALL_TESTS(DECLARE)

#endif
