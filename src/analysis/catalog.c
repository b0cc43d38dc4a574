#include "analysis/catalog.h"

#include "pattern/library.h"

#include <string.h>

enum { SYMMETRIES = 8, MIRRORS_X = 1, MIRRORS_Y = 2, SWAPS_AXES = 4 };

bool catalog_suits(const struct rule *rule) {
    return strcmp(rule->name, "B3/S23") == 0;
}

static uint64_t scatter(int64_t x, int64_t y) {
    uint64_t bits = (((uint64_t)x + 1) * GOLDEN_MULTIPLIER ^ (uint64_t)y) * MIXING_MULTIPLIER;
    return (bits ^ bits >> 32) * MIXING_MULTIPLIER;
}

/* A sum over the cells does not depend on their order, and the least of the eight not on how they are turned.
 */
static uint64_t shape_of(const struct cells *cells) {
    struct rect bounds = cells_bounds(cells);
    uint64_t least = UINT64_MAX;
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        uint64_t sum = 0;
        for (size_t i = 0; i < cells->count; i++) {
            const struct span *span = &cells->items[i];
            int64_t y = symmetry & MIRRORS_Y ? bounds.bottom - 1 - span->y : span->y - bounds.top;
            for (uint64_t mask = span->mask; mask; mask &= mask - 1) {
                int64_t column = span->x + __builtin_ctzll(mask);
                int64_t x = symmetry & MIRRORS_X ? bounds.right - 1 - column : column - bounds.left;
                sum += symmetry & SWAPS_AXES ? scatter(y, x) : scatter(x, y);
            }
        }
        least = sum < least ? sum : least;
    }
    return least;
}

static bool add_phases(struct task *task, const struct rule *rule, const struct library_entry *entry,
                       struct catalog *catalog) {
    struct pattern pattern = {0};
    bool loaded = library_load(task, entry, &pattern) && cells_normalize(task, &pattern.cells);
    struct universe *universe =
        loaded ? universe_create(task, &(struct world){.rule = rule}, &pattern.cells, 0) : NULL;
    for (int phase = 0; universe && phase < entry->period; phase++)
        if (!universe_seek(universe, phase) || !universe_cells(universe, RECT_EVERYTHING, &pattern.cells) ||
            !ARRAY_PUSH(task, catalog, (struct catalog_entry){shape_of(&pattern.cells), entry->title}))
            break;
    universe_destroy(universe);
    pattern_free(&pattern);
    return task_ok(task);
}

bool catalog_compile(struct task *task, const struct rule *rule, struct catalog *catalog) {
    assert(catalog_suits(rule));
    for (size_t i = 0; library_entry(i); i++) {
        const struct library_entry *entry = library_entry(i);
        bool grows = strcmp(entry->kind, "gun") == 0 || strcmp(entry->kind, "puffer") == 0;
        if (entry->period && !grows && !add_phases(task, rule, entry, catalog))
            return false;
    }
    return true;
}

const char *catalog_find(const struct catalog *catalog, const struct cells *cells) {
    uint64_t shape = shape_of(cells);
    for (size_t i = 0; i < catalog->count; i++)
        if (catalog->items[i].shape == shape)
            return catalog->items[i].title;
    return NULL;
}
