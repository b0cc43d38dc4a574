#include "units.h"

#include "pattern/library.h"

#include <inttypes.h>
#include <string.h>

struct specimen specimen_create(struct task *task, const char *pattern, const char *rule) {
    struct specimen specimen = {.rule = rule_create(task, rule, &(struct rule_search){0})};
    struct pattern loaded = {0};
    const struct library_entry *entry = library_find(pattern);
    assert_non_null(specimen.rule);
    assert_true(pattern_from_rle(task, entry ? entry->rle : pattern, &loaded));
    assert_true(cells_normalize(task, &loaded.cells));
    specimen.universe = universe_create(
        task, &(struct world){.rule = specimen.rule, .grid = specimen.rule->grid}, &loaded.cells, 0);
    assert_non_null(specimen.universe);
    pattern_free(&loaded);
    return specimen;
}

void specimen_destroy(struct specimen specimen) {
    universe_destroy(specimen.universe);
    rule_destroy(specimen.rule);
}

void assert_rects(struct rect found, struct rect wanted, int line) {
    if (memcmp(&found, &wanted, sizeof found) != 0)
        fail_msg("line %d: the rect is {%" PRId64 ", %" PRId64 ", %" PRId64 ", %" PRId64 "}", line,
                 found.left, found.top, found.right, found.bottom);
}
