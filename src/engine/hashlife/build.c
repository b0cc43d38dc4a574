/* Takes cells and macrocell trees into HashLife's store. Spans are sorted into quarters, down to patches of
 * 64x64 cells. A patch is painted, and then cut into leaves. */
#include "engine/hashlife/hashlife.h"

#include <string.h>

enum { PATCH_LEVEL = 6, PATCH_SIDE = 1 << PATCH_LEVEL, WORK_PER_PATCH = 1000 };

/* A small square on its way in: a byte a cell, or for two states a word a row. */
struct patch {
    uint8_t states[PATCH_SIDE][PATCH_SIDE];
    uint64_t rows[PATCH_SIDE];
};

static bool prepare(struct hashlife *self) {
    struct engine *engine = &self->engine;
    if (self->leaf_level)
        return store_room(&self->store, true);
    self->store.task = engine->task;
    self->store.held_count = ALWAYS_HELD;
    if (engine->rule->bitwise) {
        self->leaf_level = BIT_LEAF_LEVEL;
        self->kernels = kernels_choose(engine->task->simd);
        circuits_compile(engine->rule, self->circuits);
    } else {
        self->leaf_level = BYTE_LEAF_LEVEL;
        self->stepper = stepper_create(engine->task, engine->rule);
    }
    return task_ok(engine->task) && store_room(&self->store, false);
}

static void clear_patch(const struct hashlife *self, struct patch *patch, int side) {
    if (self->kernels)
        memset(patch->rows, 0, sizeof patch->rows);
    else
        memset(patch->states, 0, (size_t)side * PATCH_SIDE);
}

static void paint(const struct hashlife *self, struct patch *patch, int64_t y, uint64_t mask, uint8_t state) {
    if (self->kernels)
        patch->rows[y] |= state ? mask : 0;
    else
        for (; mask; mask &= mask - 1)
            patch->states[y][__builtin_ctzll(mask)] = state;
}

static uint32_t from_patch(struct hashlife *self, const struct patch *patch, int level, int x, int y) {
    if (level > self->leaf_level) {
        uint32_t quarters[4];
        for (int i = 0; i < 4; i++)
            quarters[i] =
                from_patch(self, patch, level - 1, x + (i % 2 << (level - 1)), y + (i / 2 << (level - 1)));
        return store_join(&self->store, quarters[0], quarters[1], quarters[2], quarters[3]);
    }
    union square leaf = {.words = {0}};
    for (int row = 0; row < 1 << level; row++) {
        if (self->kernels)
            leaf.rows[row] = (uint16_t)(patch->rows[y + row] >> x);
        else
            memcpy(leaf.states[row], &patch->states[y + row][x], sizeof leaf.states[row]);
    }
    return store_leaf(&self->store, &leaf);
}

/* Moves the spans that lie before `middle` to the front, and counts them. */
static size_t partition(struct span *spans, size_t count, bool by_x, int64_t middle) {
    size_t before = 0;
    for (size_t i = 0; i < count; i++) {
        if ((by_x ? spans[i].x : spans[i].y) >= middle)
            continue;
        struct span span = spans[i];
        spans[i] = spans[before];
        spans[before++] = span;
    }
    return before;
}

static uint32_t from_spans(struct hashlife *self, struct patch *patch, struct span *spans, size_t count,
                           int level, int64_t x, int64_t y) {
    if (!count || !task_ok(self->engine.task))
        return 0;
    struct store *store = &self->store;
    if (level == PATCH_LEVEL) {
        clear_patch(self, patch, PATCH_SIDE);
        for (size_t i = 0; i < count; i++)
            paint(self, patch, spans[i].y - y, spans[i].mask, spans[i].state);
        if (!engine_spend(&self->engine, WORK_PER_PATCH) || !store_room(store, true))
            return 0;
        return from_patch(self, patch, level, 0, 0);
    }
    int64_t half = (int64_t)1 << (level - 1);
    size_t north = partition(spans, count, false, y + half);
    size_t starts[5] = {0, partition(spans, north, true, x + half), north,
                        north + partition(spans + north, count - north, true, x + half), count};
    for (int i = 0; i < 4; i++) {
        uint32_t quarter = from_spans(self, patch, spans + starts[i], starts[i + 1] - starts[i], level - 1,
                                      x + i % 2 * half, y + i / 2 * half);
        store->held[store->held_count++] = quarter;
    }
    store->held_count -= 4;
    const uint32_t *quarters = store->held + store->held_count;
    return task_ok(self->engine.task) ? store_join(store, quarters[0], quarters[1], quarters[2], quarters[3])
                                      : 0;
}

static bool set_root(struct hashlife *self, uint32_t root, int level) {
    if (!task_ok(self->engine.task))
        return false;
    self->store.held[HELD_ROOT] = root;
    self->level = level;
    hashlife_trim(self);
    return true;
}

bool hashlife_load(struct engine *engine, const struct cells *cells) {
    struct hashlife *self = (struct hashlife *)engine;
    struct rect bounds = cells_bounds(cells);
    int level = PATCH_LEVEL + 1;
    int64_t half = PATCH_SIDE;
    while (!rect_holds((struct rect){-half, -half, half, half}, bounds)) {
        if (level == HASHLIFE_HIGHEST_LEVEL)
            return task_reject(engine->task,
                               "the pattern reaches the coordinate limit of 2^62; move it nearer the origin");
        level++;
        half *= 2;
    }
    struct cells copy = {0};
    struct patch patch;
    bool ok = prepare(self) && cells_add_all(engine->task, &copy, cells) &&
              set_root(self, from_spans(self, &patch, copy.items, copy.count, level, -half, -half), level);
    cells_free(&copy);
    return ok;
}

static void paint_node(const struct hashlife *self, struct patch *patch, const struct macro_node *nodes,
                       size_t index, int x, int y) {
    const struct macro_node *node = &nodes[index];
    if (macro_node_is_picture(node)) {
        for (int row = 0; row < MACRO_PICTURE_SIDE; row++)
            paint(self, patch, y + row, (uint64_t)node->rows[row] << x, 1);
        return;
    }
    int half = 1 << (node->level - 1);
    for (int quarter = 0; quarter < 4; quarter++) {
        int left = x + quarter % 2 * half;
        int top = y + quarter / 2 * half;
        if (node->leaf)
            paint(self, patch, top, (uint64_t)1 << left, node->states[quarter]);
        else if (node->children[quarter])
            paint_node(self, patch, nodes, node->children[quarter] - 1, left, top);
    }
}

bool hashlife_load_tree(struct engine *engine, const struct pattern *pattern) {
    /* The file's leaves are not ours, so its small nodes are painted and cut up again. */
    enum { PAINTED_LEVEL = 4 };
    struct hashlife *self = (struct hashlife *)engine;
    const struct macro_node *nodes = pattern->tree.items;
    size_t count = pattern->tree.count;
    uint32_t *numbers = prepare(self) ? memory_alloc(engine->task, count + 1, sizeof *numbers) : NULL;
    if (!numbers)
        return false;
    struct patch patch;
    int level = nodes[count - 1].level;
    for (size_t i = 0; i < count && store_room(&self->store, false); i++) {
        const uint32_t *children = nodes[i].children;
        if (nodes[i].level > PAINTED_LEVEL) {
            numbers[i + 1] = store_join(&self->store, numbers[children[0]], numbers[children[1]],
                                        numbers[children[2]], numbers[children[3]]);
        } else if (nodes[i].level == PAINTED_LEVEL || i == count - 1) {
            /* A small root is painted in the middle of a square that has quarters. */
            int painted = PAINTED_LEVEL + (i == count - 1);
            int inset = ((1 << painted) - (1 << nodes[i].level)) / 2;
            clear_patch(self, &patch, 1 << painted);
            paint_node(self, &patch, nodes, i, inset, inset);
            numbers[i + 1] = from_patch(self, &patch, painted, 0, 0);
        }
    }
    bool ok = set_root(self, numbers[count], level > PAINTED_LEVEL ? level : PAINTED_LEVEL + 1);
    memory_free(numbers);
    return ok;
}
