/* A jump of the whole pattern: the root gets an empty border, goes through the recursion, and is trimmed. */
#include "engine/hashlife/stages.h"

#include <string.h>

/* Whether nothing lives outside the middle: in each quarter, only the part at the centre has cells. */
static bool has_empty_border(const struct store *store, const uint32_t quarters[4]) {
    for (int quarter = 0; quarter < 4; quarter++) {
        int inner = 3 - quarter;
        for (int part = 0; part < 4; part++)
            if (part != inner && store->squares[quarters[quarter]].quarters[part])
                return false;
    }
    return true;
}

void hashlife_trim(struct hashlife *self) {
    uint32_t *root = &self->store.held[HELD_ROOT];
    while (self->level > self->leaf_level + 1) {
        uint32_t quarters[4];
        memcpy(quarters, self->store.squares[*root].quarters, sizeof quarters);
        if (!has_empty_border(&self->store, quarters))
            return;
        self->level--;
        *root = stage_middle(self, quarters, self->level);
    }
}

static uint32_t surrounded(struct store *store, uint32_t number) {
    uint32_t old[4];
    memcpy(old, store->squares[number].quarters, sizeof old);
    uint32_t north_west = store_join(store, 0, 0, 0, old[0]);
    uint32_t north_east = store_join(store, 0, 0, old[1], 0);
    uint32_t south_west = store_join(store, 0, old[2], 0, 0);
    return store_join(store, north_west, north_east, south_west, store_join(store, old[3], 0, 0, 0));
}

/* Gives each level a new epoch if its partial results are now for another count. */
static void open_epochs(struct hashlife *self, int top_level, uint64_t count) {
    enum { FROM_ODD = -1 }; /* one generation from an odd one, which matches no other count */
    for (int level = self->leaf_level + 1; level <= top_level; level++) {
        int64_t partial = self->parity ? FROM_ODD : (int64_t)(count & low_bits(level - 2));
        if (partial == 0 || partial == self->partial_counts[level])
            continue;
        self->partial_counts[level] = partial;
        self->epochs[level]++;
        bool wrapped = self->epochs[level] == 0;
        if (wrapped) {
            store_forget(&self->store);
            self->epochs[level] = 1;
        }
    }
}

uint32_t hashlife_jump_padded(struct hashlife *self, int parity, int64_t count, uint32_t *padded,
                              int *padded_level) {
    struct store *store = &self->store;
    if (!store_room(store, !self->engine.keeps_all))
        return NO_RESULT;
    /* Nothing may leave the middle: the pattern gets the central quarter, and the jump an eighth of the side.
     */
    uint32_t root = store->held[HELD_ROOT];
    int level = self->level;
    for (; level < self->level + 2 || (uint64_t)count > (uint64_t)1 << (level - 3); level++)
        root = surrounded(store, root);
    *padded = root;
    *padded_level = level;
    self->parity = parity;
    open_epochs(self, level, (uint64_t)count);
    store->held[store->held_count++] = root;
    uint32_t middle = NO_RESULT;
    bool ok = hashlife_jump_all(self, &root, 1, level, (uint64_t)count, &middle);
    store->held_count--;
    return ok ? middle : NO_RESULT;
}

static bool jump_root(struct hashlife *self, int parity, int64_t count) {
    struct store *store = &self->store;
    uint32_t padded;
    int level;
    uint32_t root = hashlife_jump_padded(self, parity, count, &padded, &level);
    if (root == NO_RESULT)
        return false;
    store->held[HELD_ROOT] = root;
    self->level = level - 1;
    hashlife_trim(self);
    return self->level <= HASHLIFE_HIGHEST_LEVEL ||
           task_reject(self->engine.task,
                       "the pattern grows past the coordinate limit of 2^62; ask for an earlier generation");
}

/* Remembered results start from an even generation, which matters to a rule that alternates. */
bool hashlife_advance(struct engine *engine, int parity, int64_t count) {
    struct hashlife *self = (struct hashlife *)engine;
    if (!parity || !engine->rule->alternates)
        return jump_root(self, 0, count);
    uint64_t limit = self->engine.work_limit;
    self->engine.work_limit = 0;
    bool ok = jump_root(self, 1, 1) && (count == 1 || jump_root(self, 0, count - 1));
    self->engine.work_limit = limit;
    return ok;
}
