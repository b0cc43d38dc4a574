/* Steps wide neighbourhoods a row at a time: first each cell's sum, and then what comes of it.
 *
 * Running sums along the rows give any stretch of a row in two look-ups, and a neighbourhood is a list of
 * weighted stretches. Moore's has a quicker way: the sums of its columns are kept from row to row, gaining a
 * cell and losing one, and a running sum over them gives the whole square.
 *
 * A sum and its cell's state then make one key, which is compared with each of the rule's limits. All of
 * these loops but the running sums are simple enough for the compiler to vectorise. */
#include "rule/larger.h"

#include "rule/lanes/lanes.h"

#include <string.h>

/* What a key adds for a cell in state 1, and for one that is dying. No sum comes near either. */
enum { KEY_ALIVE = 1 << 29, KEY_DYING = 1 << 30 };
/* The cells times the stretches between two looks at the clock. */
enum { WORK_PER_CHECK = 1 << 20 };

struct sweep {
    struct task *task;
    const struct rule *rule;
    const struct larger *larger;
    const struct block *block;
    int64_t range;
    int64_t span;   /* the block's width, and the range on each side */
    int32_t *sums;  /* of the row's cells */
    int32_t *lives; /* whether each does in the next generation */
    int32_t *runs;  /* running sums, each after a zero: of the columns, or of every row */
    int32_t *columns;
    int64_t work;
};

static const uint8_t *wide_row(const struct sweep *sweep, int64_t y) {
    return sweep->block->in + y * sweep->block->stride - sweep->range;
}

static bool spend(struct sweep *sweep) {
    sweep->work += sweep->span;
    if (sweep->work < WORK_PER_CHECK)
        return true;
    sweep->work = 0;
    return task_continue(sweep->task);
}

static void add_to_columns(int32_t *restrict columns, const uint8_t *restrict row, int64_t span) {
    for (int64_t x = 0; x < span; x++)
        columns[x] += row[x] == 1;
}

static void move_columns(int32_t *restrict columns, const uint8_t *gained, const uint8_t *lost,
                         int64_t span) {
    for (int64_t x = 0; x < span; x++)
        columns[x] += (int8_t)((gained[x] == 1) - (lost[x] == 1));
}

/* Most of a wide rule's margin is empty, where the sum only has to be copied. */
static void run_along_columns(int32_t *restrict runs, const int32_t *restrict columns, int64_t span) {
    enum { STRETCH = 64 };
    int32_t sum = 0;
    *runs++ = 0;
    int64_t first = 0;
    for (; first + STRETCH <= span; first += STRETCH) {
        int32_t any = 0;
        for (int64_t x = first; x < first + STRETCH; x++) {
            any |= columns[x];
            runs[x] = sum;
        }
        for (int64_t x = first; any && x < first + STRETCH; x++) {
            sum += columns[x];
            runs[x] = sum;
        }
    }
    for (int64_t x = first; x < span; x++) {
        sum += columns[x];
        runs[x] = sum;
    }
}

static void subtract(int32_t *restrict sums, const int32_t *restrict right, const int32_t *restrict left,
                     int64_t width) {
    for (int64_t x = 0; x < width; x++)
        sums[x] = right[x] - left[x];
}

static bool sum_squares(struct sweep *sweep, int64_t y) {
    if (y == 0) {
        memset(sweep->columns, 0, (size_t)sweep->span * sizeof *sweep->columns);
        for (int64_t row = -sweep->range; row <= sweep->range; row++)
            add_to_columns(sweep->columns, wide_row(sweep, row), sweep->span);
    }
    if (y > 0)
        move_columns(sweep->columns, wide_row(sweep, y + sweep->range), wide_row(sweep, y - sweep->range - 1),
                     sweep->span);
    run_along_columns(sweep->runs, sweep->columns, sweep->span);
    subtract(sweep->sums, sweep->runs + 2 * sweep->range + 1, sweep->runs, sweep->block->width);

    return spend(sweep);
}

/* Only the rows within range are kept, in a ring. */
static int32_t *runs_of_row(const struct sweep *sweep, int64_t y) {
    return sweep->runs + floor_mod(y, 2 * sweep->range + 1) * (sweep->span + 1);
}

static void run_along_row(const struct sweep *sweep, int64_t y) {
    const uint8_t *cells = wide_row(sweep, y);
    int32_t *runs = runs_of_row(sweep, y);
    int32_t sum = 0;
    runs[0] = 0;
    for (int64_t x = 0; x < sweep->span; x++) {
        sum += sweep->larger->state_weights[cells[x]];
        runs[x + 1] = sum;
    }
}

/* For every `pitch` cells from `first` on. */
static inline void add_stretch(const struct sweep *sweep, struct stretch stretch, int64_t row, int64_t first,
                               int64_t pitch) {
    const int32_t *restrict left = runs_of_row(sweep, row) + sweep->range + stretch.left;
    const int32_t *restrict right = left + stretch.right - stretch.left;
    int32_t *restrict sums = sweep->sums;
    int64_t width = sweep->block->width;
    for (int64_t x = first; x < width; x += pitch)
        sums[x] += stretch.weight * (right[x] - left[x]);
}

static bool sum_stretches(struct sweep *sweep, int64_t y) {
    for (int64_t row = y ? y + sweep->range : -sweep->range; row <= y + sweep->range; row++)
        run_along_row(sweep, row);
    memset(sweep->sums, 0, (size_t)sweep->block->width * sizeof *sweep->sums);
    int64_t first_even = (y + sweep->block->odd_corner) % 2;
    for (size_t i = 0; i < sweep->larger->stretch_count; i++) {
        struct stretch stretch = sweep->larger->stretches[i];
        if (sweep->rule->neighborhood == NEIGHBORHOOD_TRIANGULAR) {
            add_stretch(sweep, stretch, y + stretch.down, first_even, 2);
            add_stretch(sweep, stretch, y - stretch.down, 1 - first_even, 2);
        } else {
            add_stretch(sweep, stretch, y + stretch.down, 0, 1);
        }
        if (!spend(sweep))
            return false;
    }
    return true;
}

/* Turns the sums into keys. Those of cells that are shown in negative are the keys of the true cells. */
static void make_keys(const struct sweep *sweep, const uint8_t *restrict in, bool from_negative) {
    int32_t *restrict keys = sweep->sums;
    int32_t total = sweep->larger->total;
    int64_t width = sweep->block->width;
    for (int64_t x = 0; from_negative && x < width; x++)
        keys[x] = total - keys[x] + (in[x] ? 0 : KEY_ALIVE);
    for (int64_t x = 0; !from_negative && x < width; x++)
        keys[x] += (in[x] == 1 ? KEY_ALIVE : 0) + (in[x] > 1 ? KEY_DYING : 0);
}

static void compare_keys(const struct sweep *sweep, const struct condition *condition, int32_t offset) {
    const int32_t *restrict keys = sweep->sums;
    int32_t *restrict lives = sweep->lives;
    int64_t width = sweep->block->width;
    for (size_t i = 0; i < condition->count; i++) {
        int32_t least = condition->items[i].least + offset;
        int32_t most = condition->items[i].most + offset;
        for (int64_t x = 0; x < width; x++)
            lives[x] |= (keys[x] >= least) & (keys[x] <= most);
    }
}

static void decide_row(const struct sweep *sweep, int64_t y, bool from_negative, bool to_negative) {
    const uint8_t *restrict in = sweep->block->in + y * sweep->block->stride;
    uint8_t *restrict out = sweep->block->out + y * sweep->block->stride;
    const int32_t *lives = sweep->lives;
    int64_t width = sweep->block->width;
    uint8_t last_state = (uint8_t)(sweep->rule->states - 1);
    make_keys(sweep, in, from_negative);
    memset(sweep->lives, 0, (size_t)width * sizeof *sweep->lives);
    compare_keys(sweep, &sweep->larger->birth, 0);
    compare_keys(sweep, &sweep->larger->survival, KEY_ALIVE);
    for (int64_t x = 0; x < width; x++) {
        uint8_t aged = in[x] == 0 || in[x] == last_state ? 0 : (uint8_t)(in[x] + 1);
        out[x] = (uint8_t)((lives[x] ? 1 : aged) ^ to_negative);
    }
}

static bool step_words(struct stepper *stepper, int parity, const struct block *block) {
    const struct rule *rule = stepper->rule;
    const struct larger *larger = rule->definition;
    struct sweep sweep = {.task = stepper->task,
                          .rule = rule,
                          .larger = larger,
                          .block = block,
                          .range = rule->range,
                          .span = block->width + 2 * (int64_t)rule->range};
    int64_t kept_rows = larger->square ? 1 : 2 * sweep.range + 1;
    if (!stepper_reserve(stepper, (size_t)((sweep.span + 1) * (3 + kept_rows)) * sizeof(int32_t)))
        return false;
    sweep.sums = stepper->scratch;
    sweep.lives = sweep.sums + sweep.span;
    sweep.columns = sweep.lives + sweep.span;
    sweep.runs = sweep.columns + sweep.span;
    bool odd = parity != rule->begins_odd;
    bool from_negative = larger->negative == NEGATIVE_BY_TURNS ? odd : larger->negative == NEGATIVE_ALWAYS;
    bool to_negative = larger->negative == NEGATIVE_BY_TURNS ? !odd : larger->negative == NEGATIVE_ALWAYS;
    for (int64_t y = 0; y < block->height; y++) {
        if (!(larger->square ? sum_squares(&sweep, y) : sum_stretches(&sweep, y)))
            return false;
        decide_row(&sweep, y, from_negative, to_negative);
    }
    return true;
}

#ifdef __x86_64__
/* The same loops, compiled once more for vectors of twice the width. */
__attribute__((flatten, target("avx2"))) static bool step_words_avx2(struct stepper *stepper, int parity,
                                                                     const struct block *block) {
    return step_words(stepper, parity, block);
}
#endif

static bool fits_lanes(const struct rule *rule) {
    const struct larger *larger = rule->definition;
    return larger->square && rule->range <= LANES_WIDEST_RANGE && larger->negative == NEGATIVE_NEVER &&
           larger->birth.count <= LANES_MOST_LIMITS && larger->survival.count <= LANES_MOST_LIMITS;
}

static bool step(struct stepper *stepper, int parity, const struct block *block) {
    const struct lane_steppers *lanes = lane_steppers_choose(stepper->task->simd, block->width);
    if (stepper->task->simd && lanes && fits_lanes(stepper->rule))
        return lanes->larger(stepper, block);
#ifdef __x86_64__
    if (stepper->task->simd && __builtin_cpu_supports("avx2"))
        return step_words_avx2(stepper, parity, block);
#endif
    return step_words(stepper, parity, block);
}

static bool is_quiet(const struct rule *rule) {
    const struct larger *larger = rule->definition;
    if (larger->negative != NEGATIVE_NEVER)
        return true;
    int32_t empty_sum = larger->state_weights[0] * larger->total;
    for (size_t i = 0; i < larger->birth.count; i++)
        if (empty_sum >= larger->birth.items[i].least && empty_sum <= larger->birth.items[i].most)
            return false;
    return true;
}

const struct stepping larger_stepping = {.step = step, .is_quiet = is_quiet};
