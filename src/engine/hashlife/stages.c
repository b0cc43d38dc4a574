#include "engine/hashlife/stages.h"

#include <string.h>

enum { HELD_PER_SQUARE = 2 * (PLACES + 4) };

_Static_assert(STORE_MOST_HELD > ALWAYS_HELD + HASHLIFE_LEVELS * BATCH * HELD_PER_SQUARE,
               "each level has a workbench");
_Static_assert(STORE_MOST_AT_ONCE >= BATCH * PLACES, "a stage's joins go to the store at once");
_Static_assert(STORE_HEADROOM >= BATCH * PLACES, "a stage makes its squares without asking for room");

struct workbench workbench_take(struct store *store, const struct batch *batch) {
    struct workbench bench = {.nines = store->held + store->held_count};
    bench.nine_middles = bench.nines + PLACES * batch->size;
    bench.fours = bench.nine_middles + PLACES * batch->size;
    bench.four_middles = bench.fours + 4 * batch->size;
    store->held_count += HELD_PER_SQUARE * batch->size;
    assert(store->held_count <= STORE_MOST_HELD);
    memset(bench.nines, 0, HELD_PER_SQUARE * batch->size * sizeof *bench.nines);
    return bench;
}

void workbench_return(struct store *store, struct workbench bench) {
    store->held_count = (size_t)(bench.nines - store->held);
}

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

/* The innermost part of each of four squares. */
static inline struct join centre_of(const struct store *store, const uint32_t quarters[4]) {
    const union square *squares = store->squares;
    return (struct join){{squares[quarters[0]].quarters[3], squares[quarters[1]].quarters[2],
                          squares[quarters[2]].quarters[1], squares[quarters[3]].quarters[0]}};
}

uint32_t stage_middle(struct hashlife *self, const uint32_t quarters[4], int level) {
    if (!(quarters[0] | quarters[1] | quarters[2] | quarters[3]))
        return 0;
    if (level == self->leaf_level) {
        union square middle;
        step_leaves(self, quarters, 0, &middle);
        return store_leaf(&self->store, &middle);
    }
    struct join centre = centre_of(&self->store, quarters);
    return store_join(&self->store, BLOCK_AT(centre.quarters, 2));
}

bool stage_step_bases(struct hashlife *self, const struct batch *batch, int count, uint32_t *middles) {
    union square leaves[BATCH];
    for (size_t i = 0; i < batch->size; i++)
        if (!step_leaves(self, self->store.squares[batch->numbers[i]].quarters, count, &leaves[i]))
            return false;
    store_leaves(&self->store, leaves, batch->size, middles);
    return true;
}

/* Lays out the quarters' own quarters as four rows of four. */
static inline void split(const struct store *store, uint32_t number, uint32_t parts[16]) {
    const uint32_t *quarters = store->squares[number].quarters;
    for (size_t quarter = 0; quarter < 4; quarter++) {
        uint32_t *corner = parts + quarter / 2 * 8 + quarter % 2 * 2;
        const uint32_t *own = store->squares[quarters[quarter]].quarters;
        memcpy(corner, own, 2 * sizeof *parts);
        memcpy(corner + 4, own + 2, 2 * sizeof *parts);
    }
}

/* The four parts that make the overlapping square at that place. */
static inline struct join parts_at(const uint32_t parts[16], size_t place) {
    const uint32_t *corner = parts + place / 3 * 4 + place % 3;
    return (struct join){{BLOCK_AT(corner, 4)}};
}

/* The squares in the corners are the quarters. Only those between them are joined. */
void stage_nines(struct store *store, const struct batch *batch, uint32_t *nines) {
    enum { JOINED = 5 };
    static const enum place BETWEEN[JOINED] = {NORTH, WEST, CENTER, EAST, SOUTH};
    struct join joins[BATCH * JOINED];
    uint32_t joined[BATCH * JOINED];
    for (size_t i = 0; i < batch->size; i++) {
        uint32_t parts[16];
        split(store, batch->numbers[i], parts);
#pragma GCC unroll 5
        for (size_t j = 0; j < JOINED; j++)
            joins[i * JOINED + j] = parts_at(parts, BETWEEN[j]);
    }
    store_join_all(store, joins, batch->size * JOINED, joined);
    for (size_t i = 0; i < batch->size; i++) {
        const uint32_t *quarters = store->squares[batch->numbers[i]].quarters;
        uint32_t *nine = nines + i * PLACES;
#pragma GCC unroll 5
        for (size_t j = 0; j < JOINED; j++)
            nine[BETWEEN[j]] = joined[i * JOINED + j];
        nine[NORTH_WEST] = quarters[0];
        nine[NORTH_EAST] = quarters[1];
        nine[SOUTH_WEST] = quarters[2];
        nine[SOUTH_EAST] = quarters[3];
    }
}

static void make_nine_leaves(struct hashlife *self, uint32_t parts[][16], size_t size, uint32_t *middles) {
    union square leaves[BATCH * PLACES];
    for (size_t i = 0; i < size; i++)
        for (size_t place = 0; place < PLACES; place++) {
            struct join four = parts_at(parts[i], place);
            step_leaves(self, four.quarters, 0, &leaves[i * PLACES + place]);
        }
    store_leaves(&self->store, leaves, size * PLACES, middles);
}

static void make_nine_branches(struct store *store, uint32_t parts[][16], size_t size, uint32_t *middles) {
    struct join joins[BATCH * PLACES];
    for (size_t i = 0; i < size; i++)
#pragma GCC unroll 9
        for (size_t place = 0; place < PLACES; place++) {
            struct join four = parts_at(parts[i], place);
            joins[i * PLACES + place] = centre_of(store, four.quarters);
        }
    store_join_all(store, joins, size * PLACES, middles);
}

void stage_nine_middles(struct hashlife *self, const struct batch *batch, uint32_t *middles) {
    uint32_t parts[BATCH][16];
    for (size_t i = 0; i < batch->size; i++) {
        split(&self->store, batch->numbers[i], parts[i]);
        for (int part = 0; part < 16; part++)
            __builtin_prefetch(&self->store.squares[parts[i][part]]);
    }
    if (batch->level - 2 == self->leaf_level)
        make_nine_leaves(self, parts, batch->size, middles);
    else
        make_nine_branches(&self->store, parts, batch->size, middles);
}

void stage_fours(struct store *store, const uint32_t *nines, size_t size, uint32_t *fours) {
    static const enum place CORNERS[4] = {NORTH_WEST, NORTH, WEST, CENTER};
    struct join joins[BATCH * 4];
    for (size_t i = 0; i < size; i++)
#pragma GCC unroll 4
        for (size_t j = 0; j < 4; j++)
            joins[i * 4 + j] = (struct join){{BLOCK_AT(nines + i * PLACES + CORNERS[j], 3)}};
    store_join_all(store, joins, size * 4, fours);
}

void stage_join(struct store *store, const uint32_t *fours, size_t size, uint32_t *wholes) {
    struct join joins[BATCH];
    for (size_t i = 0; i < size; i++)
        joins[i] = (struct join){{BLOCK_AT(fours + i * 4, 2)}};
    store_join_all(store, joins, size, wholes);
}
