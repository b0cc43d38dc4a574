/* HashLife's recursion. The middle of a square of side 2^n, up to 2^(n-2) generations on, depends on that
 * square alone, so it is worked out once for each distinct square and remembered.
 *
 * A large store is slow for one reason: each look-up waits for memory. So the recursion takes a batch of
 * squares of one level at a time, and each stage for the whole batch before the next, which lets the waits
 * overlap. The smaller squares that a stage makes, less those whose middles are known, form the next batches.
 *
 * It stops at 32x32 cells, which the bit kernel steps eight times in about the time of one cache miss per
 * step. A jump of any length is a single recursion, not one for each power of two. */
#include "engine/hashlife/hashlife.h"

#include "engine/hashlife/squares.h"

#include <string.h>

/* Squares at a time. Much fewer leave little to overlap, and more gain nothing. */
enum { BATCH = 32 };
/* The nine squares and the four in a square, and the middle of each. */
enum { HELD_PER_SQUARE = 2 * (PLACES + 4) };
enum { WORK_PER_BRANCH = 300, WORK_PER_BASE = 250 };

_Static_assert(STORE_MOST_AT_ONCE >= BATCH * JOINS_OF_NINE, "a stage's joins go to the store at once");
_Static_assert(STORE_HEADROOM >= BATCH * PLACES, "a stage makes its squares without asking for room");
_Static_assert(STORE_MOST_HELD > ALWAYS_HELD + HASHLIFE_LEVELS * BATCH * HELD_PER_SQUARE,
               "each level holds the squares of one batch");

/* For a stage with large arrays, which would otherwise lie on the stack once for each level. */
#define OWN_FRAME __attribute__((noinline))

static void step_bit_leaves(struct hashlife *self, const uint32_t quarters[4], int count,
                            union square *middle) {
    const union square *squares = self->store.squares;
    const uint16_t *const rows[4] = {squares[quarters[0]].rows, squares[quarters[1]].rows,
                                     squares[quarters[2]].rows, squares[quarters[3]].rows};
    self->kernels->square(self->circuits, self->parity, count, rows, middle->rows);
}

/* Each step works out just as much of the square as the later ones need. */
static bool step_byte_leaves(struct hashlife *self, const uint32_t quarters[4], int count,
                             union square *middle) {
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
            return false;
    }
    for (size_t row = 0; row < LEAF; row++)
        memcpy(middle->states[row], &cells[count % 2][BORDER + row][BORDER], LEAF);
    return true;
}

/* The middle of the square that four leaves make, `count` generations on. With a count of 0 it cannot fail.
 */
static inline bool step_leaves(struct hashlife *self, const uint32_t quarters[4], int count,
                               union square *middle) {
    *middle = (union square){.words = {0}};
    if (!self->kernels)
        return step_byte_leaves(self, quarters, count, middle);
    step_bit_leaves(self, quarters, count, middle);
    return true;
}

uint32_t hashlife_middle(struct hashlife *self, const uint32_t quarters[4], int level) {
    if (!(quarters[0] | quarters[1] | quarters[2] | quarters[3]))
        return 0;
    if (level == self->leaf_level) {
        union square middle;
        step_leaves(self, quarters, 0, &middle);
        return store_leaf(&self->store, &middle);
    }
    const union square *squares = self->store.squares;
    return store_join(&self->store, squares[quarters[0]].quarters[3], squares[quarters[1]].quarters[2],
                      squares[quarters[2]].quarters[1], squares[quarters[3]].quarters[0]);
}

void hashlife_nine_middles(struct hashlife *self, const uint32_t parts[16], int level, uint32_t middles[9]) {
#pragma GCC unroll 9
    for (int place = 0; place < PLACES; place++) {
        const uint32_t *corner = parts + place / 3 * 4 + place % 3;
        middles[place] = hashlife_middle(self, (uint32_t[]){BLOCK_AT(corner, 4)}, level - 2);
    }
}

/* Distinct squares of one level, whose middles `count` generations on are yet to be worked out. */
struct batch {
    int level;
    uint64_t count;
    size_t size;
    uint32_t numbers[BATCH], middles[BATCH];
};

static bool goes_full_speed(const struct batch *batch) {
    return batch->count == (uint64_t)1 << (batch->level - 2);
}

static bool make_room(struct hashlife *self) {
    return store_room(&self->store, !self->engine.keeps_all);
}

OWN_FRAME static bool step_bases(struct hashlife *self, struct batch *batch) {
    union square middles[BATCH];
    for (size_t i = 0; i < batch->size; i++)
        if (!step_leaves(self, self->store.squares[batch->numbers[i]].quarters, (int)batch->count,
                         &middles[i]))
            return false;
    store_leaves(&self->store, middles, batch->size, batch->middles);
    return true;
}

OWN_FRAME static void make_nines(struct store *store, const struct batch *batch, uint32_t *nines) {
    struct join joins[BATCH * JOINS_OF_NINE];
    uint32_t between[BATCH * JOINS_OF_NINE];
    for (size_t i = 0; i < batch->size; i++) {
        uint32_t parts[16];
        split(store, store->squares[batch->numbers[i]].quarters, parts);
        list_nine(parts, joins + i * JOINS_OF_NINE);
    }
    store_join_all(store, joins, batch->size * JOINS_OF_NINE, between);
    for (size_t i = 0; i < batch->size; i++)
        arrange_nine(store->squares[batch->numbers[i]].quarters, between + i * JOINS_OF_NINE,
                     nines + i * PLACES);
}

static void make_nine_middles(struct hashlife *self, const struct batch *batch, uint32_t *middles) {
    for (size_t i = 0; i < batch->size; i++) {
        uint32_t parts[16];
        split(&self->store, self->store.squares[batch->numbers[i]].quarters, parts);
        hashlife_nine_middles(self, parts, batch->level, middles + i * PLACES);
    }
}

OWN_FRAME static void make_fours(struct store *store, const uint32_t *nines, size_t size, uint32_t *fours) {
    struct join joins[BATCH * 4];
    for (size_t i = 0; i < size; i++)
        list_four(nines + i * PLACES, joins + i * 4);
    store_join_all(store, joins, size * 4, fours);
}

OWN_FRAME static void join_fours(struct store *store, const uint32_t *fours, struct batch *batch) {
    struct join joins[BATCH];
    for (size_t i = 0; i < batch->size; i++)
        joins[i] = (struct join){{BLOCK_AT(fours + i * 4, 2)}};
    store_join_all(store, joins, batch->size, batch->middles);
}

/* Nine overlapping squares go half the way, or nowhere; the four that their middles make go the rest. */
static bool combine(struct hashlife *self, struct batch *batch, uint32_t *held) {
    struct store *store = &self->store;
    size_t size = batch->size;
    uint32_t *nines = held;
    uint32_t *nine_middles = nines + PLACES * size;
    uint32_t *fours = nine_middles + PLACES * size;
    uint32_t *four_middles = fours + 4 * size;
    uint64_t half = (uint64_t)1 << (batch->level - 3);
    uint64_t rest = batch->count;
    if (rest > half) {
        make_nines(store, batch, nines);
        if (!hashlife_jump_all(self, nines, PLACES * size, batch->level - 1, half, nine_middles))
            return false;
        rest -= half;
    } else {
        make_nine_middles(self, batch, nine_middles);
    }
    if (!make_room(self))
        return false;
    make_fours(store, nine_middles, size, fours);
    if (!hashlife_jump_all(self, fours, 4 * size, batch->level - 1, rest, four_middles) || !make_room(self))
        return false;
    join_fours(store, four_middles, batch);
    return true;
}

/* Each square stays held beside its middle, so that a collection keeps what was just learnt of it. */
static bool step_branches(struct hashlife *self, struct batch *batch) {
    struct store *store = &self->store;
    size_t count = batch->size * HELD_PER_SQUARE;
    uint32_t *held = store->held + store->held_count;
    store->held_count += count;
    assert(store->held_count <= STORE_MOST_HELD);
    memset(held, 0, count * sizeof *held);
    bool ok = combine(self, batch, held);
    store->held_count -= count;
    return ok;
}

static bool compute(struct hashlife *self, struct batch *batch) {
    bool base = batch->level == self->leaf_level + 1;
    if (!engine_spend(&self->engine, batch->size * (base ? WORK_PER_BASE : WORK_PER_BRANCH)) ||
        (self->engine.work_limit && self->engine.work > self->engine.work_limit) || !make_room(self))
        return false;
    if (!(base ? step_bases(self, batch) : step_branches(self, batch)))
        return false;
    for (size_t i = 0; i < batch->size; i++) {
        union square *square = &self->store.squares[batch->numbers[i]];
        if (goes_full_speed(batch)) {
            square->result = batch->middles[i];
        } else {
            square->partial = batch->middles[i];
            square->epoch = self->epochs[batch->level];
        }
    }
    return true;
}

/* NO_RESULT if it is not known. */
static inline uint32_t remembered(const struct hashlife *self, uint32_t number, const struct batch *batch) {
    const union square *square = &self->store.squares[number];
    if (goes_full_speed(batch))
        return square->result;
    return !number || square->epoch == self->epochs[batch->level] ? square->partial : NO_RESULT;
}

/* Gives a square's middle if it is known. If not, it is NO_RESULT, and the square is in the batch. */
static inline uint32_t recall_or_enlist(struct hashlife *self, uint32_t number, struct batch *batch) {
    union square *square = &self->store.squares[number];
    uint32_t middle = remembered(self, number, batch);
    if (middle != NO_RESULT) {
        /* Writing only once keeps the cache line clean. */
        if (!square->recalled && number)
            square->recalled = true;
        return middle;
    }
    for (size_t i = 0; i < batch->size; i++)
        if (batch->numbers[i] == number)
            return NO_RESULT;
    batch->numbers[batch->size++] = number;
    for (int i = 0; i < 4; i++)
        __builtin_prefetch(&self->store.squares[square->quarters[i]]);
    return NO_RESULT;
}

bool hashlife_jump_all(struct hashlife *self, const uint32_t *numbers, size_t size, int level, uint64_t count,
                       uint32_t *middles) {
    struct batch batch; /* its arrays are not cleared: most calls find every middle known */
    batch.level = level;
    batch.count = count;
    for (size_t next = 0; next < size;) {
        size_t first = next;
        for (batch.size = 0; next < size && batch.size < BATCH; next++)
            middles[next] = recall_or_enlist(self, numbers[next], &batch);
        if (!batch.size)
            break;
        if (!compute(self, &batch))
            return false;
        for (size_t i = first; i < next; i++)
            if (middles[i] == NO_RESULT)
                middles[i] = remembered(self, numbers[i], &batch);
    }
    return true;
}
