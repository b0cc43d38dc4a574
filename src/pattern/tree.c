/* Lists the cells of a macrocell tree. A small tree can hold more cells than any memory, so the spans that
 * each node would give are counted first, children before parents. The counts also tell which nodes are
 * empty. */
#include "pattern/pattern.h"

#include "base/memory.h"

struct lister {
    struct task *task;
    struct pattern *pattern;
    double *spans; /* for each node, about how many it gives */
};

static double count_spans(const struct lister *lister, const struct macro_node *node) {
    double spans = 0;
    if (macro_node_is_picture(node)) {
        for (int row = 0; row < MACRO_PICTURE_SIDE; row++)
            spans += node->rows[row] != 0;
        return spans;
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        if (node->leaf)
            spans += node->states[quarter] != 0;
        else if (node->children[quarter])
            spans += lister->spans[node->children[quarter] - 1];
    }
    return spans;
}

static void list_picture(const struct lister *lister, const struct macro_node *node, int64_t x, int64_t y) {
    for (int row = 0; row < MACRO_PICTURE_SIDE; row++) {
        for (int column = 0; column < MACRO_PICTURE_SIDE; column++) {
            int state = node->rows[row] >> column & 1;
            cells_add_run(lister->task, &lister->pattern->cells, x + column, y + row, 1, state);
        }
    }
}

static void list_node(const struct lister *lister, size_t index, int64_t x, int64_t y) {
    const struct macro_node *node = &lister->pattern->tree.items[index];
    if (lister->spans[index] == 0 || !task_ok(lister->task))
        return;
    if (macro_node_is_picture(node)) {
        list_picture(lister, node, x, y);
        return;
    }
    int64_t half = (int64_t)1 << (node->level - 1);
    for (int quarter = 0; quarter < 4; quarter++) {
        int64_t left = x + quarter % 2 * half;
        int64_t top = y + quarter / 2 * half;
        if (node->leaf)
            cells_add_run(lister->task, &lister->pattern->cells, left, top, 1, node->states[quarter]);
        else if (node->children[quarter])
            list_node(lister, node->children[quarter] - 1, left, top);
    }
}

bool pattern_flatten(struct task *task, struct pattern *pattern) {
    size_t count = pattern->tree.count;
    if (count == 0)
        return true;
    struct lister lister = {
        .task = task, .pattern = pattern, .spans = memory_alloc(task, count, sizeof(double))};
    if (!lister.spans)
        return false;
    for (size_t i = 0; i < count; i++)
        lister.spans[i] = count_spans(&lister, &pattern->tree.items[i]);
    size_t root = count - 1;
    int64_t half = (int64_t)1 << (pattern->tree.items[root].level - 1);
    if (lister.spans[root] * sizeof(struct span) > (double)memory_available(task))
        task_record(task, FAILURE_MEMORY,
                    "this macrocell pattern has too many cells to list within max_memory; use it alone and "
                    "unturned, on the infinite plane");
    else
        list_node(&lister, root, pattern->tree_x - half, pattern->tree_y - half);
    memory_free(lister.spans);
    pattern->tree.count = 0;
    return task_ok(task);
}
