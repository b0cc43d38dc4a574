/* HashLife's recursion. The middle of a square of side 2^n, up to 2^(n-2) generations on, depends on that
 * square alone, so it is worked out once for each distinct square and remembered.
 *
 * Why it is fast: the recursion stops at 32x32 cells, which the bit kernel steps eight times in about the
 * time of one cache miss per step; and a jump of any length is a single recursion, not one for each power of
 * two. */
#include "engine/hashlife/hashlife.h"

#include "engine/hashlife/squares.h"

#include <string.h>

enum { WORK_PER_BRANCH = 300, WORK_PER_BASE = 250 };

static uint32_t step_bit_leaves(struct hashlife *self, const uint32_t quarters[4], int count) {
    const union square *squares = self->store.squares;
    const uint16_t *const rows[4] = {squares[quarters[0]].rows, squares[quarters[1]].rows,
                                     squares[quarters[2]].rows, squares[quarters[3]].rows};
    union square middle = {.words = {0}};
    self->kernels->square(self->circuits, self->parity, count, rows, middle.rows);
    return store_leaf(&self->store, &middle);
}

/* Each step works out just as much of the square as the later ones need. */
static uint32_t step_byte_leaves(struct hashlife *self, const uint32_t quarters[4], int count) {
    enum { LEAF = 1 << BYTE_LEAF_LEVEL, SIDE = 2 * LEAF, BORDER = LEAF / 2 };
    uint8_t cells[2][SIDE][SIDE];
    for (size_t quarter = 0; quarter < 4; quarter++) {
        size_t top = quarter / 2 * LEAF;
        size_t left = quarter % 2 * LEAF;
        for (size_t row = 0; row < LEAF; row++)
            memcpy(&cells[0][top + row][left], self->store.squares[quarters[quarter]].states[row], LEAF);
    }
    for (int step = 0; step < count; step++) {
        int inset = BORDER - (count - 1 - step);
        ptrdiff_t corner = inset * SIDE + inset;
        struct block block = {.in = (uint8_t *)cells[step % 2] + corner,
                              .out = (uint8_t *)cells[(step + 1) % 2] + corner,
                              .stride = SIDE,
                              .width = SIDE - 2 * inset,
                              .height = SIDE - 2 * inset};
        if (!stepper_run(self->stepper, 0, &block))
            return NO_RESULT;
    }
    union square middle = {.words = {0}};
    for (size_t row = 0; row < LEAF; row++)
        memcpy(middle.states[row], &cells[count % 2][BORDER + row][BORDER], LEAF);
    return store_leaf(&self->store, &middle);
}

/* The middle of the square that four leaves make, `count` generations on. With a count of 0 it cannot fail.
 */
static inline uint32_t step_leaves(struct hashlife *self, const uint32_t quarters[4], int count) {
    return self->kernels ? step_bit_leaves(self, quarters, count) : step_byte_leaves(self, quarters, count);
}

/* The middle, as it is now, of the square that four squares of `level` make. */
static uint32_t middle_of(struct hashlife *self, const uint32_t quarters[4], int level) {
    if (!(quarters[0] | quarters[1] | quarters[2] | quarters[3]))
        return 0;
    if (level == self->leaf_level)
        return step_leaves(self, quarters, 0);
    const union square *squares = self->store.squares;
    return store_join(&self->store, squares[quarters[0]].quarters[3], squares[quarters[1]].quarters[2],
                      squares[quarters[2]].quarters[1], squares[quarters[3]].quarters[0]);
}

static uint32_t compute(struct hashlife *self, uint32_t number, int level, uint64_t count, bool full);

/* The middle of a square, `count` generations on; NO_RESULT if the jump was given up. */
static inline uint32_t jump(struct hashlife *self, uint32_t number, int level, uint64_t count) {
    if (!number)
        return 0;
    union square *square = &self->store.squares[number];
    bool full = count == (uint64_t)1 << (level - 2);
    uint32_t known = square->result;
    if (!full)
        known = square->epoch == self->epochs[level] ? square->partial : NO_RESULT;
    if (known == NO_RESULT)
        return compute(self, number, level, count, full);
    /* Writing only once keeps the cache line clean. */
    if (!square->recalled)
        square->recalled = true;
    return known;
}

/* Puts after `size` squares their middles, `count` generations on. */
static inline bool jump_all(struct hashlife *self, uint32_t *numbers, int size, int level, uint64_t count) {
    for (int i = 0; i < size; i++) {
        uint32_t middle = jump(self, numbers[i], level, count);
        if (middle == NO_RESULT)
            return false;
        /* The square stays held beside its result, so that a collection keeps what was just learnt of it. */
        numbers[size + i] = middle;
    }
    return true;
}

/* What one level of the recursion keeps from being collected: each group of squares, and after it their
 * middles. */
enum { NINE = 0, NINE_MIDDLES = 9, FOUR = 18, FOUR_MIDDLES = 22, HELD_PER_LEVEL = 26 };

void hashlife_nine_middles(struct hashlife *self, const uint32_t parts[16], int level, uint32_t middles[9]) {
#pragma GCC unroll 9
    for (int place = 0; place < PLACES; place++) {
        const uint32_t *corner = parts + place / 3 * 4 + place % 3;
        middles[place] = middle_of(self, (uint32_t[]){BLOCK_AT(corner, 4)}, level - 2);
    }
}

/* Nine overlapping squares go half the way, or nowhere; the four that their middles make go the rest. */
static uint32_t combine(struct hashlife *self, const uint32_t quarters[4], int level, uint64_t count) {
    struct store *store = &self->store;
    uint32_t *held = store->held + store->held_count;
    memset(held, 0, HELD_PER_LEVEL * sizeof *held);
    store->held_count += HELD_PER_LEVEL;
    assert(store->held_count <= STORE_MOST_HELD);
    uint32_t parts[16];
    split(store, quarters, parts);
    uint64_t half = (uint64_t)1 << (level - 3);
    bool ok = true;
    if (count > half) {
        join_nine(store, quarters, parts, held + NINE);
        ok = jump_all(self, held + NINE, 9, level - 1, half);
        count -= half;
    } else {
        hashlife_nine_middles(self, parts, level, held + NINE_MIDDLES);
    }
    if (ok) {
        join_four(store, held + NINE_MIDDLES, held + FOUR);
        ok = jump_all(self, held + FOUR, 4, level - 1, count);
    }
    store->held_count -= HELD_PER_LEVEL;
    return ok ? store_join(store, BLOCK_AT(held + FOUR_MIDDLES, 2)) : NO_RESULT;
}

static uint32_t compute(struct hashlife *self, uint32_t number, int level, uint64_t count, bool full) {
    bool base = level == self->leaf_level + 1;
    if (!engine_spend(&self->engine, base ? WORK_PER_BASE : WORK_PER_BRANCH) ||
        (self->engine.work_limit && self->engine.work > self->engine.work_limit) ||
        !store_room(&self->store, !self->engine.keeps_all))
        return NO_RESULT;
    uint32_t quarters[4];
    memcpy(quarters, self->store.squares[number].quarters, sizeof quarters);
    uint32_t middle = base ? step_leaves(self, quarters, (int)count) : combine(self, quarters, level, count);
    union square *square = &self->store.squares[number];
    if (full) {
        square->result = middle;
    } else {
        square->partial = middle;
        square->epoch = self->epochs[level];
    }
    return middle;
}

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
        *root = middle_of(self, quarters, self->level);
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
    uint32_t middle = jump(self, root, level, (uint64_t)count);
    store->held_count--;
    return middle;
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
