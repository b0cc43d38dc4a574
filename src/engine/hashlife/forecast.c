/* The population in each of the next generations, at the price of one jump over them.
 *
 * The recursion cuts space and time into blocks: in each half of a square's jump, four smaller squares, side
 * by side. So a square's "series", the live cells of its block at each generation, is the sum of four smaller
 * series followed by the sum of four more. Like a result it depends on the square alone, and is remembered.
 *
 * In the first half nine squares overlap the middle, and a square counts only the north-western four. Its
 * neighbours do likewise, so the blocks still tile the plane, a little shifted. */
#include "engine/hashlife/hashlife.h"

#include "engine/hashlife/squares.h"

enum { WORK_PER_SERIES = 150 };
/* In counts. When they take more, or a share of the memory that is left, all are forgotten. */
enum { MOST_REMEMBERED = 1 << 23, MEMORY_SHARE = 4 };
/* Where the series of an empty square lies, and what stands for a failure. */
enum { EMPTY_SERIES = 0 };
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

static uint32_t series_of(struct hashlife *self, uint32_t number, int level);

/* Writes the sum of the four squares' series at `place`. */
static bool add_four(struct hashlife *self, const uint32_t four[4], int level, size_t place) {
    uint32_t starts[4];
    for (int i = 0; i < 4; i++) {
        starts[i] = series_of(self, four[i], level);
        if (starts[i] == NO_SERIES)
            return false;
    }
    const uint32_t *counts = self->series.counts.items;
    uint32_t *restrict sums = self->series.counts.items + place;
    size_t length = series_length(level);
    for (size_t i = 0; i < length; i++)
        sums[i] =
            counts[starts[0] + i] + counts[starts[1] + i] + counts[starts[2] + i] + counts[starts[3] + i];
    return true;
}

static bool add_first_half(struct hashlife *self, const uint32_t quarters[4], const uint32_t parts[16],
                           int level, size_t place, uint32_t middles[9]) {
    uint32_t nine[9];
    struct join joins[JOINS_OF_NINE];
    uint32_t joined[JOINS_OF_NINE];
    list_nine(parts, joins);
    store_join_all(&self->store, joins, JOINS_OF_NINE, joined);
    arrange_nine(quarters, joined, nine);
    for (int i = 0; i < PLACES; i++) {
        middles[i] = self->store.squares[nine[i]].result;
        assert(middles[i] != NO_RESULT);
    }
    return add_four(self, (uint32_t[]){BLOCK_AT(nine, 3)}, level - 1, place);
}

static bool fill_branch(struct hashlife *self, const uint32_t quarters[4], int level, size_t place) {
    uint32_t parts[16];
    uint32_t middles[9];
    uint32_t four[4];
    split(&self->store, quarters, parts);
    if (series_length(level) == series_length(level - 1)) {
        hashlife_nine_middles(self, parts, level, middles);
    } else {
        if (!add_first_half(self, quarters, parts, level, place, middles))
            return false;
        place += series_length(level - 1);
    }
    struct join joins[4];
    list_four(middles, joins);
    store_join_all(&self->store, joins, 4, four);
    return add_four(self, four, level - 1, place);
}

static void fill_base(struct hashlife *self, const uint32_t quarters[4], size_t place) {
    const union square *squares = self->store.squares;
    const uint16_t *const rows[4] = {squares[quarters[0]].rows, squares[quarters[1]].rows,
                                     squares[quarters[2]].rows, squares[quarters[3]].rows};
    self->kernels->count_square(&self->circuits[0], rows, self->series.counts.items + place);
}

static uint32_t series_of(struct hashlife *self, uint32_t number, int level) {
    struct series_store *store = &self->series;
    if (!number)
        return EMPTY_SERIES;
    /* The jump has made all these squares, and their results. */
    assert(number < store->start_count);
    if (store->starts[number])
        return store->starts[number];
    if (!engine_spend(&self->engine, WORK_PER_SERIES))
        return NO_SERIES;
    uint32_t start = new_series(self, series_length(level));
    if (start == NO_SERIES)
        return NO_SERIES;
    uint32_t quarters[4];
    memcpy(quarters, self->store.squares[number].quarters, sizeof quarters);
    if (level == BIT_LEAF_LEVEL + 1)
        fill_base(self, quarters, start);
    else if (!fill_branch(self, quarters, level, start))
        return NO_SERIES;
    store->starts[number] = start;
    return start;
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
    uint32_t start = series_of(self, padded, level);
    if (start == NO_SERIES)
        return false;
    memcpy(populations, self->series.counts.items + start, FORECAST_LENGTH * sizeof *populations);
    return true;
}
