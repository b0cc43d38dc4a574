/* The @TREE section of a .rule file: a decision tree with one level for each cell of the neighbourhood. A
 * node has an entry for each state: an earlier node, or at depth 1 the result. The last node is the root. */
#include "rule/rule_file.h"

#include "base/memory.h"

#include <inttypes.h>

/* The rule's definition is an array of the entries of each node. A node is known there by the index of its
 * first entry, and the array begins with that of the root. */
enum { ROOT = 0, FIRST_ENTRY = 1 };

struct tree {
    struct task *task;
    int64_t states, neighbors, nodes;
    ARRAY_OF(uint32_t) entries;
    ARRAY_OF(uint8_t) depths; /* of each node so far */
};

static inline uint8_t walk(const uint32_t *entries, bool has_corners, const uint8_t *center,
                           ptrdiff_t stride) {
    const uint8_t *north = center - stride;
    const uint8_t *south = center + stride;
    size_t node = entries[ROOT];
    if (has_corners) {
        node = entries[node + north[-1]];
        node = entries[node + north[1]];
        node = entries[node + south[-1]];
        node = entries[node + south[1]];
    }
    node = entries[node + *north];
    node = entries[node + center[-1]];
    node = entries[node + center[1]];
    node = entries[node + *south];
    return (uint8_t)entries[node + *center];
}

static uint8_t next_state(const struct rule *rule, const uint8_t cells[PLACES]) {
    return walk(rule->definition, rule->neighborhood == NEIGHBORHOOD_MOORE, cells + CENTER, SOUTH - CENTER);
}

static void step_row(const struct rule *rule, const uint8_t *in, uint8_t *out, ptrdiff_t stride,
                     int64_t width) {
    const uint32_t *entries = rule->definition;
    bool has_corners = rule->neighborhood == NEIGHBORHOOD_MOORE;
    for (int64_t x = 0; x < width; x++)
        out[x] = walk(entries, has_corners, in + x, stride);
}

static uint32_t index_of_node(const struct tree *tree, int64_t number) {
    return (uint32_t)(FIRST_ENTRY + number * tree->states);
}

static bool take_setting(struct slice line, const char *name, int64_t *value) {
    return slice_take(&line, name) && (slice_take(&line, "=") || slice_take(&line, ":")) &&
           slice_take_integer(&line, value);
}

static bool take_any_setting(struct tree *tree, struct slice line) {
    return take_setting(line, "num_states", &tree->states) ||
           take_setting(line, "num_neighbors", &tree->neighbors) ||
           take_setting(line, "num_nodes", &tree->nodes);
}

static bool is_entry(const struct tree *tree, int64_t depth, int64_t entry) {
    if (entry < 0)
        return false;
    if (depth == 1)
        return entry < tree->states;
    return entry < (int64_t)tree->depths.count && tree->depths.items[entry] == depth - 1;
}

static bool parse_node(struct tree *tree, struct slice line) {
    struct task *task = tree->task;
    if (tree->states < 2 || tree->states > RULE_MOST_STATES || (tree->neighbors != 4 && tree->neighbors != 8))
        return task_reject(task,
                           "a tree begins with num_states (2 to 256), num_neighbors (4 or 8) and num_nodes");
    int64_t depth;
    if (!slice_take_integer(&line, &depth) || depth < 1 || depth > PLACES)
        return task_reject(task, "a tree node begins with its depth, from 1 to 9");
    for (int state = 0; state < tree->states; state++) {
        int64_t entry;
        if (!slice_take_integer(&line, &entry) || !is_entry(tree, depth, entry))
            return task_reject(task, "entry %d of this node must be %s", state + 1,
                               depth == 1 ? "a state of the rule" : "an earlier node, one level down");
        if (!ARRAY_PUSH(task, &tree->entries, depth == 1 ? (uint32_t)entry : index_of_node(tree, entry)))
            return false;
    }
    if (!slice_empty(line))
        return task_reject(task, "a tree node has its depth and %d entries, and this one has more",
                           (int)tree->states);
    return ARRAY_PUSH(task, &tree->depths, (uint8_t)depth);
}

static bool check_whole(const struct tree *tree) {
    size_t count = tree->depths.count;
    if (count && (int64_t)count == tree->nodes && tree->depths.items[count - 1] == tree->neighbors + 1)
        return true;
    return task_reject(tree->task,
                       "the tree has %zu of its %" PRId64
                       " nodes, and must end with one of depth num_neighbors + 1; is the file cut short?",
                       count, tree->nodes);
}

bool rule_tree_parse(struct task *task, struct lines *lines, struct rule *rule) {
    struct tree tree = {.task = task};
    bool ok = ARRAY_PUSH(task, &tree.entries, ROOT);
    while (ok && rule_section_next(lines)) {
        bool is_setting = !tree.depths.count && take_any_setting(&tree, lines->line);
        ok = is_setting || parse_node(&tree, lines->line);
    }
    rule->definition = tree.entries.items;
    if (ok && check_whole(&tree)) {
        tree.entries.items[ROOT] = index_of_node(&tree, tree.nodes - 1);
        rule->states = (int)tree.states;
        rule->neighborhood = tree.neighbors == 8 ? NEIGHBORHOOD_MOORE : NEIGHBORHOOD_VON_NEUMANN;
        rule->next = next_state;
        rule->step_row = step_row;
    }
    memory_free(tree.depths.items);
    return task_ok(task);
}
