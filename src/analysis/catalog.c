/* Cells are run alone until they return, and their apgcode is compared with those of the library's objects of
 * the same period. Ash has thousands of objects and few shapes, so the answers are kept by shape. */
#include "analysis/catalog.h"

#include "analysis/apgcode.h"
#include "base/digest.h"
#include "base/memory.h"
#include "pattern/library.h"

#include <string.h>

enum { KEPT_ANSWERS = 1024 };
/* The library's objects of a longer period, and those of more cells, are machines of several parts, which a
 * census takes apart. */
enum { LONGEST_PERIOD = 64, MOST_CELLS = 400 };

struct answer {
    uint64_t shape;
    const char *title;
};

struct catalog {
    struct task *task;
    struct world world;
    struct answer answers[KEPT_ANSWERS];
    ARRAY_OF(struct buffer) codes; /* of the library's entries; each is empty until it is needed */
};

bool catalog_suits(const struct rule *rule) {
    return rule_is_life(rule);
}

struct catalog *catalog_create(struct task *task, const struct rule *rule) {
    assert(catalog_suits(rule));
    struct catalog *catalog = memory_alloc(task, 1, sizeof *catalog);
    if (!catalog)
        return NULL;
    catalog->task = task;
    catalog->world.rule = rule;
    for (size_t i = 0; library_entry(i); i++) {
        if (!ARRAY_PUSH(task, &catalog->codes, (struct buffer){0})) {
            catalog_destroy(catalog);
            return NULL;
        }
    }
    return catalog;
}

void catalog_destroy(struct catalog *catalog) {
    if (!catalog)
        return;
    for (size_t i = 0; i < catalog->codes.count; i++)
        buffer_free(&catalog->codes.items[i]);
    memory_free(catalog->codes.items);
    memory_free(catalog);
}

static const char *code_of_entry(struct catalog *catalog, size_t index) {
    const struct library_entry *entry = library_entry(index);
    struct buffer *code = &catalog->codes.items[index];
    if (code->size)
        return code->data;
    struct pattern pattern = {0};
    bool ok = library_load(catalog->task, entry, &pattern) && cells_normalize(catalog->task, &pattern.cells);
    struct cycle cycle = {.cells = pattern.cells, .motion = {entry->period, entry->dx, entry->dy}};
    ok = ok && apgcode_of(catalog->task, &catalog->world, &cycle, code);
    pattern_free(&pattern);
    return ok ? code->data : "";
}

const char *catalog_title(struct catalog *catalog, const char *apgcode) {
    struct slice prefix = slice_of(apgcode);
    int64_t period = 1;
    if (slice_take(&prefix, "xp") || slice_take(&prefix, "xq"))
        slice_take_integer(&prefix, &period);
    for (size_t i = 0; library_entry(i); i++) {
        const struct library_entry *entry = library_entry(i);
        if (entry->period == period && library_entry_recurs(entry) &&
            strcmp(code_of_entry(catalog, i), apgcode) == 0)
            return entry->title;
    }
    return NULL;
}

static const char *identify(struct catalog *catalog, const struct cells *cells) {
    struct cycle cycle = {.cells = *cells};
    struct work_meter meter = {.limit = METER_UNLIMITED};
    struct buffer code = {0};
    const char *title = NULL;
    if (cycle_find(catalog->task, &catalog->world, &cycle, LONGEST_PERIOD, &meter) && cycle.motion.period &&
        apgcode_of(catalog->task, &catalog->world, &cycle, &code))
        title = catalog_title(catalog, code.data);
    buffer_free(&code);
    return title;
}

/* The same wherever the cells lie. */
static uint64_t shape_of(const struct cells *cells) {
    struct rect bounds = cells_bounds(cells);
    struct digest digest = {0};
    for (size_t i = 0; i < cells->count; i++) {
        const struct span *span = &cells->items[i];
        for (uint64_t mask = span->mask; mask; mask &= mask - 1) {
            digest_add_number(&digest, span->x + __builtin_ctzll(mask) - bounds.left);
            digest_add_number(&digest, span->y - bounds.top);
        }
    }
    return digest_number(digest);
}

const char *catalog_find(struct catalog *catalog, const struct cells *cells) {
    if (cells_population(cells) > MOST_CELLS)
        return NULL;
    uint64_t shape = shape_of(cells);
    struct answer *answer = &catalog->answers[shape % KEPT_ANSWERS];
    if (answer->shape != shape)
        *answer = (struct answer){.shape = shape, .title = identify(catalog, cells)};
    return answer->title;
}
