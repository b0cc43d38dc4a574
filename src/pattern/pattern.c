#include "pattern/pattern.h"

#include "base/memory.h"

void pattern_free(struct pattern *pattern) {
    cells_free(&pattern->cells);
    memory_free(pattern->tree.items);
    buffer_free(&pattern->name);
    buffer_free(&pattern->author);
    buffer_free(&pattern->comments);
    buffer_free(&pattern->rule);
    buffer_free(&pattern->foreign_family);
    buffer_free(&pattern->rule_file);
    buffer_free(&pattern->script);
    *pattern = (struct pattern){0};
}

int pattern_highest_state(const struct pattern *pattern) {
    int64_t highest = 0;
    for (size_t i = 0; i < pattern->cells.count; i++)
        highest = max64(highest, pattern->cells.items[i].state);
    for (size_t i = 0; i < pattern->tree.count; i++) {
        const struct macro_node *node = &pattern->tree.items[i];
        for (int quarter = 0; node->level == 1 && quarter < 4; quarter++)
            highest = max64(highest, node->states[quarter]);
    }
    return (int)highest;
}
