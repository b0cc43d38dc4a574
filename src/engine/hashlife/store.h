/* HashLife's memory: every distinct square of cells is stored once, and known by a 32-bit number.
 *
 * Number 0 is the empty square of every size. Squares move when the store grows, so hold numbers, not
 * pointers. */
#ifndef LIFEGIF_ENGINE_HASHLIFE_STORE_H
#define LIFEGIF_ENGINE_HASHLIFE_STORE_H

#include "base/number.h"
#include "base/task.h"

#define NO_RESULT UINT32_MAX

/* In squares. stages.c checks that they suffice. */
enum { STORE_HEADROOM = 4096, STORE_MOST_HELD = 56000, STORE_MOST_AT_ONCE = 288 };
enum { POPULATION_BITS = 47 };

/* Half a cache line. */
union square {
    struct {
        uint32_t quarters[4]; /* north-west, north-east, south-west, south-east */
        uint32_t result;      /* the middle, a quarter of the side's length in generations later */
        uint32_t partial;     /* the middle after fewer generations, as `epoch` tells */
        uint64_t epoch : 16, recalled : 1;     /* whether `result` was of use since the last collection */
        uint64_t population : POPULATION_BITS; /* 0 until it is counted */
    };
    uint16_t rows[16];    /* a two-state leaf: 16x16, with bit i for column i */
    uint8_t states[4][4]; /* a many-state leaf, zeros after it */
    uint64_t words[4];
};

struct join {
    uint32_t quarters[4];
};

struct store {
    struct task *task;
    union square *squares;
    void *block;
    uint8_t *flags;
    /* Open addressing. An entry is a square's number, with spare high bits of its hash to save looking at it.
     */
    uint32_t *table, number_mask;
    size_t table_size, capacity, touched, free_count;
    uint32_t first_free;
    bool has_collected;
    /* What a collection must keep, besides all that these contain. */
    uint32_t held[STORE_MOST_HELD];
    size_t held_count;
};

void store_release(struct store *store);

/* Makes sure that STORE_HEADROOM squares can be added, by growing or, if `may_collect`, by collecting
 * garbage. */
MUST_CHECK bool store_make_room(struct store *store, bool may_collect);
MUST_CHECK static inline bool store_room(struct store *store, bool may_collect) {
    return store->free_count >= STORE_HEADROOM || store_make_room(store, may_collect);
}

/* These cannot fail: they draw on the headroom. */
uint32_t store_join(struct store *store, uint32_t north_west, uint32_t north_east, uint32_t south_west,
                    uint32_t south_east);
uint32_t store_leaf(struct store *store, const union square *leaf);
/* The same for up to STORE_MOST_AT_ONCE, which is much quicker: their waits for memory overlap. */
void store_join_all(struct store *store, const struct join *joins, size_t count, uint32_t *numbers);
void store_leaves(struct store *store, const union square *leaves, size_t count, uint32_t *numbers);
/* Forgets every partial result. */
void store_forget(struct store *store);

#endif
