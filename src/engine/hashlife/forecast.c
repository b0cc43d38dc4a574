/* The population in each of the next generations, at the price of one jump over them.
 *
 * The recursion cuts space and time into blocks: in each half of a square's jump, four smaller squares, side
 * by side. So a square's "series", the live cells of its block at each generation, is the sum of four smaller
 * series followed by the sum of four more. Like a result it depends on the square alone, and is remembered.
 *
 * In the first half nine squares overlap the middle, and a square counts only the north-western four. Its
 * neighbours do likewise, so the blocks still tile the plane, a little shifted. */
#include "engine/hashlife/stages.h"

#include <string.h>

enum { WORK_PER_SERIES = 150 };
/* In counts. When they take more, or a share of the memory that is left, all are forgotten. */
enum { MOST_REMEMBERED = 1 << 23, MEMORY_SHARE = 4 };
/* What stands for a failure. A start of 0 is that of the empty square. */
#define NO_SERIES UINT32_MAX

static size_t series_length(int level) {
    return (size_t)1 << min64(level - 2, FORECAST_BITS);
}

/* Leaves the counts as they happen to be. */
static uint32_t new_series(struct hashlife *self, size_t length) {
    struct series_store *store = &self->series;
    size_t start = store->counts.count;
    if (!memory_reserve(self->engine.task, &store->counts.items, &store->counts.capacity, start + length,
                        sizeof *store->counts.items))
        return NO_SERIES;
    store->counts.count += length;
    return (uint32_t)start;
}

static bool make_series(struct hashlife *self, const uint32_t *numbers, size_t size, int level);

/* Writes the sum of each four squares' series into that of their square of the batch, from `offset` on. */
static bool add_fours(struct hashlife *self, const struct batch *batch, const uint32_t *fours,
                      size_t offset) {
    if (!make_series(self, fours, 4 * batch->size, batch->level - 1))
        return false;
    const uint32_t *starts = self->series.starts;
    uint32_t *counts = self->series.counts.items;
    size_t length = series_length(batch->level - 1);
    for (size_t i = 0; i < 4 * batch->size; i++)
        __builtin_prefetch(counts + starts[fours[i]]);
    for (size_t i = 0; i < batch->size; i++) {
        const uint32_t *four = fours + 4 * i;
        const uint32_t *terms[4] = {counts + starts[four[0]], counts + starts[four[1]],
                                    counts + starts[four[2]], counts + starts[four[3]]};
        uint32_t *restrict sums = counts + starts[batch->numbers[i]] + offset;
        for (size_t age = 0; age < length; age++)
            sums[age] = terms[0][age] + terms[1][age] + terms[2][age] + terms[3][age];
    }
    return true;
}

/* Leaves the middles after that half on the bench. */
static bool add_first_half(struct hashlife *self, const struct batch *batch, struct workbench bench) {
    stage_nines(&self->store, batch, bench.nines);
    for (size_t i = 0; i < PLACES * batch->size; i++) {
        bench.nine_middles[i] = self->store.squares[bench.nines[i]].result;
        assert(bench.nine_middles[i] != NO_RESULT);
    }
    for (size_t i = 0; i < batch->size; i++) {
        const uint32_t counted[4] = {BLOCK_AT(bench.nines + PLACES * i, 3)};
        memcpy(bench.fours + 4 * i, counted, sizeof counted);
    }
    return add_fours(self, batch, bench.fours, 0);
}

static bool fill_branches(struct hashlife *self, const struct batch *batch, struct workbench bench) {
    size_t first_half = series_length(batch->level) - series_length(batch->level - 1);
    if (!first_half)
        stage_nine_middles(self, batch, bench.nine_middles);
    else if (!add_first_half(self, batch, bench))
        return false;
    stage_fours(&self->store, bench.nine_middles, batch->size, bench.fours);
    return add_fours(self, batch, bench.fours, first_half);
}

static void fill_base(struct hashlife *self, uint32_t number) {
    const union square *squares = self->store.squares;
    const uint32_t *quarters = squares[number].quarters;
    const uint16_t *const rows[4] = {squares[quarters[0]].rows, squares[quarters[1]].rows,
                                     squares[quarters[2]].rows, squares[quarters[3]].rows};
    self->kernels->count_square(&self->circuits[0], rows,
                                self->series.counts.items + self->series.starts[number]);
}

static bool fill(struct hashlife *self, const struct batch *batch) {
    bool is_base = batch->level == BIT_LEAF_LEVEL + 1;
    uint64_t stepping = is_base ? circuit_extra_work(&self->circuits[0], series_length(batch->level)) : 0;
    if (!engine_spend(&self->engine, batch->size * (WORK_PER_SERIES + stepping)))
        return false;
    if (is_base) {
        for (size_t i = 0; i < batch->size; i++)
            fill_base(self, batch->numbers[i]);
        return true;
    }
    struct workbench bench = workbench_take(&self->store, batch);
    bool ok = fill_branches(self, batch, bench);
    workbench_return(&self->store, bench);
    return ok;
}

/* Gives the square a start if it has none, and then puts it in the batch. */
static bool enlist(struct hashlife *self, uint32_t number, struct batch *batch) {
    /* The jump has made all these squares, and their results. */
    assert(number < self->series.start_count);
    if (!number || self->series.starts[number])
        return true;
    uint32_t start = new_series(self, series_length(batch->level));
    self->series.starts[number] = start;
    batch->numbers[batch->size++] = number;
    const uint32_t *quarters = self->store.squares[number].quarters;
    for (int i = 0; i < 4; i++)
        __builtin_prefetch(&self->store.squares[quarters[i]]);
    return start != NO_SERIES;
}

/* For those of the squares that have none yet, in batches as in recursion.c. */
static bool make_series(struct hashlife *self, const uint32_t *numbers, size_t size, int level) {
    for (size_t i = 0; i < size; i++)
        __builtin_prefetch(&self->series.starts[numbers[i]]);
    for (size_t next = 0; next < size;) {
        struct batch batch = {.level = level};
        for (; next < size && batch.size < BATCH; next++)
            if (!enlist(self, numbers[next], &batch))
                return false;
        if (batch.size && !fill(self, &batch))
            return false;
    }
    return true;
}

/* Makes a start for each square. */
static bool prepare(struct hashlife *self) {
    struct series_store *store = &self->series;
    struct task *task = self->engine.task;
    size_t known = store->start_count;
    bool crowded = store->counts.count > MOST_REMEMBERED ||
                   store->counts.count * sizeof *store->counts.items > memory_available(task) / MEMORY_SHARE;
    if (crowded || !store->counts.count) {
        known = 0;
        store->counts.count = 0;
        if (new_series(self, FORECAST_LENGTH) == NO_SERIES)
            return false;
        memset(store->counts.items, 0, FORECAST_LENGTH * sizeof *store->counts.items);
    }
    size_t wanted = self->store.touched;
    if (!memory_reserve(task, &store->starts, &store->start_capacity, wanted, sizeof *store->starts))
        return false;
    memset(store->starts + known, 0, (wanted - known) * sizeof *store->starts);
    store->start_count = wanted;
    return true;
}

bool hashlife_forecast(struct engine *engine, uint32_t populations[FORECAST_LENGTH]) {
    struct hashlife *self = (struct hashlife *)engine;
    assert(self->kernels && !engine->rule->alternates);
    uint32_t padded;
    int level;
    if (hashlife_jump_padded(self, 0, FORECAST_LENGTH, &padded, &level) == NO_RESULT)
        return false;
    /* A store that has collected has given its numbers out anew, and is too near the budget's end for series.
     */
    if (self->store.has_collected || !prepare(self))
        return false;
    if (!make_series(self, &padded, 1, level)) {
        /* Some series have a start and no counts, so the next forecast must begin afresh. */
        self->series.counts.count = 0;
        return false;
    }
    uint32_t start = self->series.starts[padded];
    memcpy(populations, self->series.counts.items + start, FORECAST_LENGTH * sizeof *populations);
    return true;
}
