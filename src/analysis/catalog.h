/* Knows the library's still lifes, oscillators and ships, in any phase and turned any way. */
#ifndef LIFEGIF_ANALYSIS_CATALOG_H
#define LIFEGIF_ANALYSIS_CATALOG_H

#include "base/memory.h"
#include "engine/universe.h"

struct catalog_entry {
    uint64_t shape;
    const char *title;
};

struct catalog {
    struct catalog_entry *items;
    size_t count, capacity;
};

/* Whether the library's patterns are what they are said to be under this rule. */
bool catalog_suits(const struct rule *rule);
/* Free its items with memory_free(), even after a failure. */
MUST_CHECK bool catalog_compile(struct task *task, const struct rule *rule, struct catalog *catalog);
/* The title of the object that is just these cells; else NULL. */
const char *catalog_find(const struct catalog *catalog, const struct cells *cells);

#endif
