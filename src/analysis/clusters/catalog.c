#include "analysis/clusters/catalog.h"

#include "analysis/clusters/apgcode.h"
#include "pattern/library.h"

#include <string.h>

/* The library's objects of a longer period, and those of more cells, are machines of several parts, which are
 * found as copies. */
enum { LONGEST_PERIOD = 64, MOST_CELLS = 400 };

bool catalog_suits(const struct rule *rule) {
    return rule_is_life(rule);
}

static const char *code_of_entry(struct task *task, struct catalog *catalog, const struct rule *rule,
                                 size_t index) {
    while (catalog->codes.count <= index)
        if (!ARRAY_PUSH(task, &catalog->codes, (struct buffer){0}))
            return "";
    struct buffer *code = &catalog->codes.items[index];
    if (code->size)
        return code->data;
    const struct library_entry *entry = library_entry(index);
    struct pattern pattern = {0};
    bool ok = library_load(task, entry, &pattern) && cells_normalize(task, &pattern.cells);
    struct cycle cycle = {.cells = pattern.cells, .motion = {entry->period, entry->dx, entry->dy}};
    ok = ok && apgcode_of(task, &(struct world){.rule = rule}, &cycle, code);
    pattern_free(&pattern);
    return ok ? buffer_text(code) : "";
}

const char *catalog_title(struct task *task, struct catalog *catalog, const struct rule *rule,
                          const char *apgcode) {
    struct slice prefix = slice_of(apgcode);
    int64_t period = 1;
    if (slice_take(&prefix, "xp") || slice_take(&prefix, "xq"))
        slice_take_integer(&prefix, &period);
    if (!catalog_suits(rule))
        return NULL;
    for (size_t i = 0; library_entry(i); i++) {
        const struct library_entry *entry = library_entry(i);
        if (entry->period == period && library_entry_recurs(entry) &&
            strcmp(code_of_entry(task, catalog, rule, i), apgcode) == 0)
            return entry->title;
    }
    return NULL;
}

const char *catalog_title_of_cycle(struct task *task, struct catalog *catalog, const struct rule *rule,
                                   const struct cycle *cycle) {
    if (!catalog_suits(rule) || cycle->motion.period > LONGEST_PERIOD ||
        cells_population(&cycle->cells) > MOST_CELLS)
        return NULL;
    struct buffer code = {0};
    const char *title = NULL;
    if (apgcode_of(task, &(struct world){.rule = rule}, cycle, &code))
        title = catalog_title(task, catalog, rule, buffer_text(&code));
    buffer_free(&code);
    return title;
}

void catalog_free(struct catalog *catalog) {
    for (size_t i = 0; i < catalog->codes.count; i++)
        buffer_free(&catalog->codes.items[i]);
    memory_free(catalog->codes.items);
}
