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
    *node = (struct macro_node){.level = MACRO_PICTURE_LEVEL, .leaf = true};
    int x = 0;
    int y = 0;
    for (const char *at = lines->line.at; at < lines->line.end; at++) {
        if (*at == '$') {
            x = 0;
            y++;
            continue;
        }
        if (x >= MACRO_PICTURE_SIDE || y >= MACRO_PICTURE_SIDE || (*at != '.' && *at != '*'))
            return reader_reject_character(task, lines->start, at,
                                           "8 rows of up to 8 \".\" or \"*\", each ending in $");
        if (*at == '*')
            node->rows[y] |= (uint8_t)(1 << x);
        x++;
    }
    return true;
}

static bool take_node_numbers(struct slice line, int64_t *level, int64_t quarters[4]) {
    if (!slice_take_integer(&line, level) || *level < 0)
        return false;
    for (int i = 0; i < 4; i++)
        if (!slice_take_integer(&line, &quarters[i]) || quarters[i] < 0)
            return false;
    return slice_empty(line);
}

static bool set_quarter(struct task *task, const struct pattern *pattern, int quarter, int64_t number,
                        struct macro_node *node) {
    if (node->leaf) {
        if (number > UINT8_MAX)
            return task_reject(task, "state %" PRId64 " is past the limit of 255", number);
        node->states[quarter] = (uint8_t)number;
        return true;
    }
    bool fits = number == 0 || (number <= (int64_t)pattern->tree.count &&
                                pattern->tree.items[number - 1].level == node->level - 1);
    if (!fits)
        return task_reject(task,
                           "node %zu refers to node %" PRId64
                           ", which must be an earlier one of level %d; the file is damaged",
                           pattern->tree.count + 1, number, node->level - 1);
    node->children[quarter] = (uint32_t)number;
    return true;
}

static bool read_branch(struct task *task, struct slice line, const struct pattern *pattern,
                        struct macro_node *node) {
    int64_t level;
    int64_t quarters[4];
    if (!take_node_numbers(line, &level, quarters))
        return task_reject(task, "expected a node as five numbers: its level and its four quarters");
    if (level < 1 || level > HIGHEST_LEVEL)
        return task_reject(
            task, "a node's level must be from 1 to 63, to stay within the coordinate limit of 2^62");
    *node = (struct macro_node){.level = (int)level, .leaf = level == 1};
    for (int quarter = 0; quarter < 4; quarter++)
        if (!set_quarter(task, pattern, quarter, quarters[quarter], node))
            return false;
    return true;
}

static bool add_node(struct task *task, const struct lines *lines, struct pattern *pattern) {
    struct macro_node node;
    bool ok = is_digit(*lines->line.at) ? read_branch(task, lines->line, pattern, &node)
                                        : read_picture(task, lines, &node);
    return ok && ARRAY_PUSH(task, &pattern->tree, node);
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
        if (slice_empty(line) || slice_take(&line, "[M2]"))
            continue;
        if (slice_take(&line, "#"))
            read_remark(task, line, pattern);
        else
            add_node(task, lines, pattern);
    }
    for (size_t i = 0; i < pattern->tree.count; i++)
        if (pattern->tree.items[i].level > pattern->tree.items[pattern->tree.count - 1].level)
            return task_reject(task, "the last node is not the largest; is the file cut short?");
    return task_ok(task);
}

const struct reader macrocell_reader = {.recognizes = recognizes, .read = read_macrocell};
