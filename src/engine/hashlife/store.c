/* Squares lie in one array, and a hash table with open addressing finds a square by its content. The table is
 * twice the array's size, and each entry carries spare bits of its hash, so a look-up rarely touches a square
 * in vain.
 *
 * When the array is full it grows, while the budget allows. After that, garbage is collected: what is held is
 * marked, then as many remembered results as leave room to work in, and the rest goes onto a free list. The
 * table is then built anew, which is quicker than taking entries out one by one. */
#include "engine/hashlife/store.h"

#include "base/memory.h"

#include <string.h>

/* A square's flags. A free one has none. */
enum { USED = 1, LEAF = 2, MARKED = 4 };

enum {
    SLOTS_PER_SQUARE = 2,
    BYTES_PER_SQUARE = sizeof(union square) + 1 + SLOTS_PER_SQUARE * sizeof(uint32_t),
    FIRST_CAPACITY = 4 * STORE_HEADROOM,
    /* Up to here the store grows fourfold, since indexing again costs more than the memory. Then it doubles.
     */
    MODEST_CAPACITY = 1 << 20,
    /* Growing or collecting is not worth it for less than this share of the store. */
    LEAST_GAIN_SHARE = 16,
    /* The stages after the engine need this share of the budget. */
    RESERVED_SHARE = 16
};

static uint64_t mix(uint64_t a, uint64_t b) {
    uint128 product = (uint128)(a ^ GOLDEN_MULTIPLIER) * (b ^ MIXING_MULTIPLIER);
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) * 0xa0761d6478bd642fU;
}

static uint64_t hash_join(uint64_t north_west, uint64_t north_east, uint64_t south_west,
                          uint64_t south_east) {
    return mix(north_west | north_east << 32, south_west | south_east << 32);
}

static uint64_t hash_leaf(const union square *leaf) {
    return mix(mix(leaf->words[0], leaf->words[1]) + leaf->words[2], leaf->words[3]);
}

static size_t first_slot(const struct store *store, uint64_t hash) {
    return (size_t)((hash >> 32) * store->table_size >> 32);
}

static inline size_t next_slot(const struct store *store, size_t slot) {
    return slot + 1 == store->table_size ? 0 : slot + 1;
}

/* The top bit tells a leaf from a branch whose bytes happen to be the same. */
static uint32_t tag_of(const struct store *store, uint64_t hash, bool leaf) {
    return ((uint32_t)hash >> 1 | (leaf ? 0x80000000U : 0)) & ~store->number_mask;
}

static uint32_t take_free(struct store *store, uint8_t flags) {
    assert(store->free_count > 0);
    uint32_t number = store->first_free;
    if (number)
        store->first_free = store->squares[number].result;
    else
        number = (uint32_t)store->touched++;
    store->free_count--;
    store->flags[number] = flags;
    return number;
}

/* Where the search for a square begins, and the bits that its entry has beside its number. */
struct probe {
    uint32_t slot, tag;
};

static inline struct probe begin_probe(const struct store *store, uint64_t hash, bool leaf) {
    struct probe probe = {(uint32_t)first_slot(store, hash), tag_of(store, hash, leaf)};
    __builtin_prefetch(&store->table[probe.slot]);
    return probe;
}

static inline struct probe probe_join(const struct store *store, const struct join *join) {
    const uint32_t *quarters = join->quarters;
    return begin_probe(store, hash_join(quarters[0], quarters[1], quarters[2], quarters[3]), false);
}

/* The square that a search will probably end at: that of its first entry or its second, if the tag agrees,
 * and else the empty one. */
static inline uint32_t candidate(const struct store *store, struct probe probe) {
    uint32_t first = store->table[probe.slot] ^ probe.tag;
    uint32_t second = store->table[next_slot(store, probe.slot)] ^ probe.tag;
    uint32_t number = first < second ? first : second;
    return number < store->touched ? number : 0;
}

static inline bool has_quarters(const union square *square, const struct join *join) {
    uint64_t halves[2];
    memcpy(halves, join->quarters, sizeof halves);
    return !((square->words[0] ^ halves[0]) | (square->words[1] ^ halves[1]));
}

static inline uint32_t finish_join(struct store *store, const struct join *join, struct probe probe) {
    if (has_quarters(&store->squares[0], join))
        return 0;
    size_t slot = probe.slot;
    for (; store->table[slot]; slot = next_slot(store, slot)) {
        uint32_t number = store->table[slot] ^ probe.tag;
        if (number <= store->number_mask && has_quarters(&store->squares[number], join))
            return number;
    }
    uint32_t number = take_free(store, USED);
    store->squares[number] = (union square){.result = NO_RESULT, .partial = NO_RESULT};
    memcpy(store->squares[number].quarters, join->quarters, sizeof join->quarters);
    store->table[slot] = probe.tag | number;
    return number;
}

static inline uint32_t finish_leaf(struct store *store, const union square *leaf, struct probe probe) {
    if (!(leaf->words[0] | leaf->words[1] | leaf->words[2] | leaf->words[3]))
        return 0;
    size_t slot = probe.slot;
    for (; store->table[slot]; slot = next_slot(store, slot)) {
        uint32_t number = store->table[slot] ^ probe.tag;
        if (number <= store->number_mask &&
            memcmp(store->squares[number].words, leaf->words, sizeof leaf->words) == 0)
            return number;
    }
    uint32_t number = take_free(store, USED | LEAF);
    store->squares[number] = *leaf;
    store->table[slot] = probe.tag | number;
    return number;
}

uint32_t store_join(struct store *store, uint32_t north_west, uint32_t north_east, uint32_t south_west,
                    uint32_t south_east) {
    struct join join = {{north_west, north_east, south_west, south_east}};
    return finish_join(store, &join, probe_join(store, &join));
}

uint32_t store_leaf(struct store *store, const union square *leaf) {
    return finish_leaf(store, leaf, begin_probe(store, hash_leaf(leaf), true));
}

void store_join_all(struct store *store, const struct join *joins, size_t count, uint32_t *numbers) {
    assert(count <= STORE_MOST_AT_ONCE);
    struct probe probes[STORE_MOST_AT_ONCE];
    for (size_t i = 0; i < count; i++)
        probes[i] = probe_join(store, &joins[i]);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = candidate(store, probes[i]);
        __builtin_prefetch(&store->squares[numbers[i]]);
    }
    /* Whether a candidate is right cannot be predicted, so the wrong ones are listed without a branch. */
    uint16_t wrong[STORE_MOST_AT_ONCE];
    size_t wrong_count = 0;
    for (size_t i = 0; i < count; i++) {
        wrong[wrong_count] = (uint16_t)i;
        wrong_count += !has_quarters(&store->squares[numbers[i]], &joins[i]);
    }
    for (size_t i = 0; i < wrong_count; i++)
        numbers[wrong[i]] = finish_join(store, &joins[wrong[i]], probes[wrong[i]]);
}

void store_leaves(struct store *store, const union square *leaves, size_t count, uint32_t *numbers) {
    assert(count <= STORE_MOST_AT_ONCE);
    struct probe probes[STORE_MOST_AT_ONCE];
    for (size_t i = 0; i < count; i++)
        probes[i] = begin_probe(store, hash_leaf(&leaves[i]), true);
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&store->squares[candidate(store, probes[i])]);
    for (size_t i = 0; i < count; i++)
        numbers[i] = finish_leaf(store, &leaves[i], probes[i]);
}

/* An entry of the table on its way there; 0 for none. */
struct insertion {
    size_t slot;
    uint32_t entry;
};

static struct insertion begin_insertion(const struct store *store, size_t number) {
    if (number >= store->touched || !store->flags[number])
        return (struct insertion){0};
    const union square *square = &store->squares[number];
    const uint32_t *quarters = square->quarters;
    bool leaf = store->flags[number] & LEAF;
    uint64_t hash = leaf ? hash_leaf(square) : hash_join(quarters[0], quarters[1], quarters[2], quarters[3]);
    size_t slot = first_slot(store, hash);
    __builtin_prefetch(&store->table[slot], 1);
    return (struct insertion){slot, tag_of(store, hash, leaf) | (uint32_t)number};
}

static void finish_insertion(struct store *store, struct insertion insertion) {
    if (!insertion.entry)
        return;
    while (store->table[insertion.slot])
        insertion.slot = next_slot(store, insertion.slot);
    store->table[insertion.slot] = insertion.entry;
}

/* Fills an empty table. The slots are fetched some squares ahead, as they lie all over memory. */
static void index_squares(struct store *store) {
    enum { AHEAD = 16 };
    struct insertion pending[AHEAD] = {{0}};
    for (size_t number = 1; number < store->touched + AHEAD; number++) {
        finish_insertion(store, pending[number % AHEAD]);
        pending[number % AHEAD] = begin_insertion(store, number);
    }
}

/* Keeps each square within one cache line, wherever the block lands. */
static bool resize_squares(struct store *store, size_t capacity) {
    size_t old_offset = store->block ? (size_t)((char *)store->squares - (char *)store->block) : 0;
    char *block = memory_resize(store->task, store->block, capacity + 1, sizeof *store->squares);
    if (!block)
        return false;
    size_t offset = -(uintptr_t)block % sizeof *store->squares;
    if (offset != old_offset)
        memmove(block + offset, block + old_offset, store->touched * sizeof *store->squares);
    store->block = block;
    store->squares = (union square *)(void *)(block + offset);
    return true;
}

static bool grow(struct store *store, size_t capacity) {
    /* The old table goes first, to leave its memory to the rest. */
    memory_free(store->table);
    store->table = NULL;
    if (!resize_squares(store, capacity))
        return false;
    uint8_t *flags = memory_resize(store->task, store->flags, capacity, 1);
    if (!flags)
        return false;
    store->flags = flags;
    store->table = memory_alloc(store->task, SLOTS_PER_SQUARE * capacity, sizeof *store->table);
    if (!store->table)
        return false;
    if (!store->capacity) {
        store->squares[0] = (union square){.words = {0}};
        store->touched = 1;
        store->capacity = 1;
    }
    store->free_count += capacity - store->capacity;
    store->capacity = capacity;
    store->table_size = SLOTS_PER_SQUARE * capacity;
    store->number_mask = (uint32_t)low_bits(64 - __builtin_clzll(capacity - 1));
    index_squares(store);
    return true;
}

static size_t mark(struct store *store, uint32_t number, bool with_results) {
    if (!number || number == NO_RESULT || store->flags[number] & MARKED)
        return 0;
    store->flags[number] |= MARKED;
    if (store->flags[number] & LEAF)
        return 1;
    const union square *square = &store->squares[number];
    size_t count = 1;
    for (int i = 0; i < 4; i++)
        count += mark(store, square->quarters[i], with_results);
    return with_results ? count + mark(store, square->result, true) : count;
}

static size_t mark_held(struct store *store, bool with_results) {
    size_t count = 0;
    for (size_t number = 1; number < store->touched; number++)
        store->flags[number] &= (uint8_t)~MARKED;
    for (size_t i = 0; i < store->held_count; i++)
        count += mark(store, store->held[i], with_results);
    return count;
}

static uint32_t if_kept(const struct store *store, uint32_t number) {
    return number && number != NO_RESULT && !(store->flags[number] & MARKED) ? NO_RESULT : number;
}

/* Results are worth keeping, but only while that leaves room to work in: first those of what is held, then
 * those that have been of use again. */
static void mark_valuable(struct store *store) {
    size_t comfortable = store->capacity / 4 * 3;
    size_t crowded = store->capacity / 8 * 7;
    size_t count = mark_held(store, true);
    if (count > comfortable)
        count = mark_held(store, false);
    for (size_t number = 1; number < store->touched && count < comfortable; number++) {
        const union square *square = &store->squares[number];
        bool branch = store->flags[number] && !(store->flags[number] & LEAF);
        if (!branch || !square->recalled)
            continue;
        count += mark(store, (uint32_t)number, false);
        count += mark(store, square->result, false);
    }
    if (count > crowded)
        mark_held(store, false);
}

static void collect(struct store *store) {
    mark_valuable(store);
    store->has_collected = true;
    store->first_free = 0;
    store->free_count = store->capacity - store->touched;
    for (size_t number = store->touched - 1; number > 0; number--) {
        union square *square = &store->squares[number];
        if (!(store->flags[number] & MARKED)) {
            store->flags[number] = 0;
            square->result = store->first_free;
            store->first_free = (uint32_t)number;
            store->free_count++;
        } else if (!(store->flags[number] & LEAF)) {
            square->result = if_kept(store, square->result);
            square->partial = if_kept(store, square->partial);
            square->recalled = false;
        }
    }
    memset(store->table, 0, store->table_size * sizeof *store->table);
    index_squares(store);
}

static size_t next_capacity(const struct store *store) {
    size_t wanted = FIRST_CAPACITY;
    if (store->capacity)
        wanted = store->capacity * (store->capacity < MODEST_CAPACITY ? 4 : 2);
    size_t available = memory_available(store->task);
    size_t reserved = store->task->budget->limit / RESERVED_SHARE;
    size_t affordable =
        store->capacity + (available > reserved ? available - reserved : 0) / BYTES_PER_SQUARE;
    return (size_t)min64(min64((int64_t)wanted, (int64_t)affordable), INT32_MAX);
}

bool store_make_room(struct store *store, bool may_collect) {
    size_t least_gain = store->capacity / LEAST_GAIN_SHARE + STORE_HEADROOM;
    size_t capacity = next_capacity(store);
    if (capacity >= store->capacity + least_gain + STORE_HEADROOM)
        return grow(store, capacity);
    if (may_collect && store->capacity)
        collect(store);
    if (store->free_count >= least_gain)
        return true;
    return task_fail(store->task, FAILURE_MEMORY,
                     "the pattern does not fit in max_memory (%.4g MiB), even with nothing else kept; raise "
                     "max_memory, or ask for an earlier generation",
                     (double)store->task->budget->limit / (1 << 20));
}

void store_forget(struct store *store) {
    for (size_t number = 1; number < store->touched; number++)
        if (store->flags[number] && !(store->flags[number] & LEAF))
            store->squares[number].epoch = 0;
}

void store_release(struct store *store) {
    memory_free(store->block);
    memory_free(store->flags);
    memory_free(store->table);
}
