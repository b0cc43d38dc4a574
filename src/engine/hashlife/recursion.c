/* HashLife's recursion. The middle of a square of side 2^n, up to 2^(n-2) generations on, depends on that
 * square alone, so it is worked out once for each distinct square and remembered.
 *
 * A large store is slow for one reason: each look-up waits for memory. So the recursion takes a batch of
 * squares of one level at a time, and each stage for the whole batch before the next, which lets the waits
 * overlap. The smaller squares that a stage makes, less those whose middles are known, form the next batches.
 *
 * It stops at 32x32 cells, which the bit kernel steps eight times in about the time of one cache miss per
 * step. A jump of any length is a single recursion, not one for each power of two. */
#include "engine/hashlife/stages.h"

enum { WORK_PER_BRANCH = 300, WORK_PER_BASE = 250 };

static bool goes_full_speed(int level, uint64_t count) {
    return count == (uint64_t)1 << (level - 2);
}

static bool make_room(struct hashlife *self) {
    return store_room(&self->store, !self->engine.keeps_all);
}

/* Nine overlapping squares go half the way, or nowhere; the four that their middles make go the rest. */
static bool combine(struct hashlife *self, const struct batch *batch, uint64_t count, struct workbench bench,
                    uint32_t *middles) {
    struct store *store = &self->store;
    size_t size = batch->size;
    uint64_t half = (uint64_t)1 << (batch->level - 3);
    uint64_t rest = count;
    if (rest > half) {
        stage_nines(store, batch, bench.nines);
        if (!hashlife_jump_all(self, bench.nines, PLACES * size, batch->level - 1, half, bench.nine_middles))
            return false;
        rest -= half;
    } else {
        stage_nine_middles(self, batch, bench.nine_middles);
    }
    if (!make_room(self))
        return false;
    stage_fours(store, bench.nine_middles, size, bench.fours);
    if (!hashlife_jump_all(self, bench.fours, 4 * size, batch->level - 1, rest, bench.four_middles) ||
        !make_room(self))
        return false;
    stage_join(store, bench.four_middles, size, middles);
    return true;
}

/* Each square stays held beside its middle, so that a collection keeps what was just learnt of it. */
static bool step_branches(struct hashlife *self, const struct batch *batch, uint64_t count,
                          uint32_t *middles) {
    struct workbench bench = workbench_take(&self->store, batch);
    bool ok = combine(self, batch, count, bench, middles);
    workbench_return(&self->store, bench);
    return ok;
}

/* Works the middles out, and remembers them. */
static bool compute(struct hashlife *self, const struct batch *batch, uint64_t count) {
    bool base = batch->level == self->leaf_level + 1;
    uint64_t work = base ? WORK_PER_BASE + circuit_extra_work(&self->circuits[0], count) : WORK_PER_BRANCH;
    if (!engine_spend(&self->engine, batch->size * work))
        return false;
    bool is_past_limit = self->engine.work_limit && self->engine.work > self->engine.work_limit;
    if (is_past_limit || !make_room(self))
        return false;
    uint32_t middles[BATCH];
    bool stepped;
    if (base)
        stepped = stage_step_bases(self, batch, (int)count, middles);
    else
        stepped = step_branches(self, batch, count, middles);
    if (!stepped)
        return false;
    for (size_t i = 0; i < batch->size; i++) {
        union square *square = &self->store.squares[batch->numbers[i]];
        if (goes_full_speed(batch->level, count)) {
            square->result = middles[i];
        } else {
            square->partial = middles[i];
            square->epoch = self->epochs[batch->level];
        }
    }
    return true;
}

/* NO_RESULT if it is not known. */
static inline uint32_t remembered(const struct hashlife *self, uint32_t number, int level, uint64_t count) {
    const union square *square = &self->store.squares[number];
    if (goes_full_speed(level, count))
        return square->result;
    bool is_current = (number == 0) | (square->epoch == self->epochs[level]);
    return square->partial | (is_current ? 0 : NO_RESULT);
}

/* A collection keeps the results that have been of use. Most stores never collect, so they are spared this.
 */
static void note_recalls(struct hashlife *self, const uint32_t *numbers, size_t size,
                         const uint32_t *middles) {
    for (size_t i = 0; i < size; i++) {
        union square *square = &self->store.squares[numbers[i]];
        /* Writing only once keeps the cache line clean. */
        if (middles[i] != NO_RESULT && !square->recalled && numbers[i])
            square->recalled = true;
    }
}

/* Adds a square to the batch, unless it is there. The batch's unused numbers are 0. */
static inline void enlist(struct hashlife *self, uint32_t number, struct batch *batch) {
    uint32_t copies = 0;
    for (size_t i = 0; i < BATCH; i++)
        copies += batch->numbers[i] == number;
    if (copies)
        return;
    batch->numbers[batch->size++] = number;
    for (int i = 0; i < 4; i++)
        __builtin_prefetch(&self->store.squares[self->store.squares[number].quarters[i]]);
}

bool hashlife_jump_all(struct hashlife *self, const uint32_t *numbers, size_t size, int level, uint64_t count,
                       uint32_t *middles) {
    assert(size <= STORE_MOST_AT_ONCE);
    /* Whether a middle is known cannot be predicted, so the others are listed without a branch. */
    uint16_t unknown[STORE_MOST_AT_ONCE];
    size_t unknown_count = 0;
    for (size_t i = 0; i < size; i++) {
        middles[i] = remembered(self, numbers[i], level, count);
        unknown[unknown_count] = (uint16_t)i;
        unknown_count += middles[i] == NO_RESULT;
    }
    if (self->store.has_collected)
        note_recalls(self, numbers, size, middles);
    for (size_t next = 0; next < unknown_count;) {
        struct batch batch = {.level = level};
        size_t first = next;
        for (; next < unknown_count && batch.size < BATCH; next++) {
            size_t i = unknown[next];
            middles[i] = remembered(self, numbers[i], level, count);
            if (middles[i] == NO_RESULT)
                enlist(self, numbers[i], &batch);
        }
        if (batch.size && !compute(self, &batch, count))
            return false;
        for (; first < next; first++) {
            size_t i = unknown[first];
            if (middles[i] == NO_RESULT)
                middles[i] = remembered(self, numbers[i], level, count);
        }
    }
    return true;
}
