/* What the unit tests share. */
#ifndef LIFEGIF_TESTS_UNIT_UNITS_H
#define LIFEGIF_TESTS_UNIT_UNITS_H

#include "engine/universe.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

void units_register(const char *name, CMUnitTestFunction test);

/* Each test gets a fresh task as its state, and must give all its memory back. It registers itself at
 * start-up. */
#define TEST(name)                                                                                           \
    static void test_##name(void **state);                                                                   \
    __attribute__((constructor)) static void register_##name(void) {                                         \
        units_register(#name, test_##name);                                                                  \
    }                                                                                                        \
    static void test_##name(void **state)
#define TASK (*(struct task **)state)

/* Runs the statement that follows for each row of a table. */
#define FOR_EACH(row, table)                                                                                 \
    for (const __typeof__((table)[0]) *(row) = (table); (row) < (table) + COUNT_OF(table); (row)++)

#define assert_rect_equal(found, ...) assert_rects(found, (struct rect)__VA_ARGS__, __LINE__)
void assert_rects(struct rect found, struct rect wanted, int line);

/* A universe with its rule. */
struct specimen {
    struct rule *rule;
    struct universe *universe;
};

/* `pattern` is a name of the library, or RLE. */
struct specimen specimen_create(struct task *task, const char *pattern, const char *rule);
void specimen_destroy(struct specimen specimen);

/* A seeded generator: SplitMix64. */
static inline uint64_t next_random(uint64_t *seed) {
    uint64_t z = *seed += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

#endif
