/* Golly's macrocell files: a quadtree whose equal squares are stored once, children before parents. */
#include "pattern/reader.h"

#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

enum { HIGHEST_LEVEL = 63 };

static bool recognizes(struct slice text, struct slice first) {
    (void)text;
    return slice_take(&first, "[M2]");
}

static bool read_picture(struct task *task, const struct lines *lines, struct macro_node *node) {
    *node = (struct macro_node){.level = 3, .leaf = true};
    int x = 0, y = 0;
    for (const char *at = lines->line.at; at < lines->line.end; at++) {
        if (*at != '$' && (x > 7 || y > 7 || (*at != '.' && *at != '*')))
            return reader_reject_character(task, lines->start, at,
                                           "8 rows of up to 8 \".\" or \"*\", each ending in $");
        if (*at == '*')
            node->rows[y] |= (uint8_t)(1 << x);
        x = *at == '$' ? 0 : x + 1;
        y += *at == '$';
    }
    return true;
}

static bool read_branch(struct task *task, struct slice line, const struct pattern *pattern,
                        struct macro_node *node) {
    int64_t numbers[5];
    for (int i = 0; i < 5; i++)
        if (!slice_take_integer(&line, &numbers[i]) || numbers[i] < 0 || (i == 4 && !slice_empty(line)))
            return task_reject(task, "expected a node as five numbers: its level and its four quarters");
    if (numbers[0] < 1 || numbers[0] > HIGHEST_LEVEL)
        return task_reject(
            task, "a node's level must be from 1 to 63, to stay within the coordinate limit of 2^62");
    *node = (struct macro_node){.level = (int)numbers[0], .leaf = numbers[0] == 1};
    for (int i = 0; i < 4; i++) {
        int64_t child = numbers[i + 1];
        if (node->leaf && child > 255)
            return task_reject(task, "state %" PRId64 " is past the limit of 255", child);
        if (!node->leaf && child &&
            (child > (int64_t)pattern->tree.count || pattern->tree.items[child - 1].level != node->level - 1))
            return task_reject(task,
                               "node %zu refers to node %" PRId64
                               ", which must be an earlier one of level %d; the file is damaged",
                               pattern->tree.count + 1, child, node->level - 1);
        if (node->leaf)
            node->states[i] = (uint8_t)child;
        else
            node->children[i] = (uint32_t)child;
    }
    return true;
}

/* The rule need not stand apart from its "#R", but a remark such as "#Rake by ..." or "#Rake" is no rule. */
static bool is_rule(struct slice after_tag) {
    if (is_space(*after_tag.at))
        return true;
    bool one_word = !memchr(after_tag.at, ' ', slice_size(after_tag));
    return one_word && !slice_only(after_tag, "abcdefghijklmnopqrstuvwxyz.:");
}

/* `line` is without its "#". */
static bool read_remark(struct task *task, struct slice line, struct pattern *pattern) {
    if (slice_size(line) < 2)
        return reader_hash_line(task, pattern, line);
    char tag = to_lower(*line.at);
    struct slice rest = {line.at + 1, line.end};
    if (tag == 'r' && is_rule(rest))
        return reader_set_rule(task, pattern, rest);
    if (tag != 'g' || !(is_space(*rest.at) || is_digit(*rest.at)))
        return reader_hash_line(task, pattern, line);
    reader_note_generation(pattern, rest);
    return true;
}

static bool read_macrocell(struct task *task, struct lines *lines, struct pattern *pattern) {
    pattern->placement = PLACEMENT_ABSOLUTE;
    pattern->tree_y = 1; /* by the format's convention */
    while (task_ok(task) && lines_next(lines)) {
        struct slice line = lines->line;
        struct macro_node node;
        if (slice_empty(line) || slice_take(&line, "[M2]"))
            continue;
        if (slice_take(&line, "#"))
            read_remark(task, line, pattern);
        else if (is_digit(*line.at) ? read_branch(task, line, pattern, &node)
                                    : read_picture(task, lines, &node))
            (void)ARRAY_PUSH(task, &pattern->tree, node);
    }
    for (size_t i = 0; i < pattern->tree.count; i++)
        if (pattern->tree.items[i].level > pattern->tree.items[pattern->tree.count - 1].level)
            return task_reject(task, "the last node is not the largest; is the file cut short?");
    return task_ok(task);
}

const struct reader macrocell_reader = {recognizes, read_macrocell};

static bool flatten(struct task *task, struct pattern *pattern, const double *spans, size_t index, int64_t x,
                    int64_t y) {
    const struct macro_node *node = &pattern->tree.items[index];
    int64_t half = (int64_t)1 << (node->level - 1);
    for (int i = 0; i < (node->leaf && node->level == 3 ? 64 : 4) && spans[index] > 0 && task_ok(task); i++) {
        if (node->leaf && node->level == 3)
            cells_add_run(task, &pattern->cells, x + i % 8, y + i / 8, 1, node->rows[i / 8] >> i % 8 & 1);
        else if (node->leaf)
            cells_add_run(task, &pattern->cells, x + i % 2, y + i / 2, 1, node->states[i]);
        else if (node->children[i])
            flatten(task, pattern, spans, node->children[i] - 1, x + i % 2 * half, y + i / 2 * half);
    }
    return task_ok(task);
}

bool pattern_flatten(struct task *task, struct pattern *pattern) {
    size_t count = pattern->tree.count;
    double *spans = count ? memory_alloc(task, count, sizeof *spans) : NULL;
    if (!spans)
        return !count;
    for (size_t i = 0; i < count; i++) {
        const struct macro_node *node = &pattern->tree.items[i];
        for (int j = 0; j < (node->leaf ? 8 : 4); j++)
            spans[i] += node->leaf          ? node->rows[j] != 0
                        : node->children[j] ? spans[node->children[j] - 1]
                                            : 0;
    }
    int64_t half = (int64_t)1 << (pattern->tree.items[count - 1].level - 1);
    if (spans[count - 1] * sizeof(struct span) > (double)memory_available(task))
        task_record(task, FAILURE_MEMORY,
                    "this macrocell pattern has too many cells to list within max_memory; use it alone and "
                    "unturned, on the infinite plane");
    else
        flatten(task, pattern, spans, count - 1, pattern->tree_x - half, pattern->tree_y - half);
    memory_free(spans);
    pattern->tree.count = 0;
    return task_ok(task);
}
