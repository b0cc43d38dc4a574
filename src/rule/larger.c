/* Larger than Life, in MCell's notation (R5,C0,M1,S34..58,B34..45,NM) and Kellie Evans's (5,34,45,34,58).
 *
 * Stepping begins with running sums of the live cells along each row, so that any stretch of a row is counted
 * in two look-ups. A round or diamond neighbourhood is one stretch in each of its rows. For a square one the
 * sums also run down the columns, and four look-ups count all of it. */
#include "rule/family.h"

#include "base/memory.h"

#include <stdio.h>

enum {
    LONGEST_RANGE = 500,
    MOST_NEIGHBORS = (2 * LONGEST_RANGE + 1) * (2 * LONGEST_RANGE + 1),
    ROWS_PER_CHECK = 64
};

struct limits {
    int64_t least, most;
};

struct larger {
    int64_t range, states, counts_center;
    struct limits survive, birth;
    uint32_t reaches[]; /* how far the neighbourhood reaches sideways, in each of its rows */
};

static bool take_field(struct slice *text, const char *mark, int64_t *value) {
    return slice_take(text, ",") && slice_take(text, mark) && slice_take_integer(text, value) && *value >= 0;
}

static bool take_limits(struct slice *text, const char *mark, struct limits *limits) {
    return take_field(text, mark, &limits->least) && (slice_take(text, "..") || slice_take(text, "-")) &&
           slice_take_integer(text, &limits->most) && limits->most >= 0;
}

static bool take_mcells_fields(struct slice *text, struct larger *larger) {
    return take_field(text, "c", &larger->states) && take_field(text, "m", &larger->counts_center) &&
           take_limits(text, "s", &larger->survive) && take_limits(text, "b", &larger->birth);
}

static bool take_evans_fields(struct slice *text, struct larger *larger) {
    return take_field(text, "", &larger->birth.least) && take_field(text, "", &larger->birth.most) &&
           take_field(text, "", &larger->survive.least) && take_field(text, "", &larger->survive.most);
}

/* Reads the end of the text, where the neighbourhood may stand. */
static bool take_neighborhood(struct slice text, enum neighborhood *neighborhood) {
    if (!slice_take(&text, ","))
        return slice_empty(text);
    if (slice_is(text, "nn"))
        *neighborhood = NEIGHBORHOOD_VON_NEUMANN;
    else if (slice_is(text, "nc"))
        *neighborhood = NEIGHBORHOOD_CIRCULAR;
    else
        return slice_is(text, "nm");
    return true;
}

static bool is_within_limits(const struct larger *larger) {
    int64_t largest = max64(max64(larger->birth.least, larger->birth.most),
                            max64(larger->survive.least, larger->survive.most));
    return larger->range >= 1 && larger->range <= LONGEST_RANGE && larger->states <= RULE_MOST_STATES &&
           larger->counts_center <= 1 && largest <= MOST_NEIGHBORS;
}

/* A circle holds the cells within range + 1/2 of the middle. */
static uint32_t reach(enum neighborhood neighborhood, int64_t range, int64_t down) {
    int64_t across = range - abs64(down);
    while (neighborhood == NEIGHBORHOOD_CIRCULAR &&
           (across + 1) * (across + 1) + down * down <= range * (range + 1))
        across++;
    return (uint32_t)across;
}

static bool define(struct task *task, const struct larger *read, struct rule *rule) {
    static const char LETTERS[] = {
        [NEIGHBORHOOD_MOORE] = 'M', [NEIGHBORHOOD_VON_NEUMANN] = 'N', [NEIGHBORHOOD_CIRCULAR] = 'C'};
    int64_t range = read->range;
    struct larger *larger =
        memory_alloc(task, 1, sizeof *larger + (size_t)(2 * range + 1) * sizeof *larger->reaches);
    if (!larger)
        return false;
    *larger = *read;
    for (int64_t down = -range; down <= range; down++)
        larger->reaches[down + range] = reach(rule->neighborhood, range, down);
    rule->definition = larger;
    rule->range = (int)range;
    rule->states = (int)max64(read->states, 2);
    rule->ages = true;
    double rows = rule->neighborhood == NEIGHBORHOOD_MOORE ? 0 : (double)range;
    rule->prices = (struct rule_prices){.cell = 1.9, .studied_cell = 4 + rows, .studied_generation = 1000};
    /* Golly widens a grid that is narrower than twice the range. */
    if (rule->has_grid) {
        rule->grid.width = max64(rule->grid.width, 2 * range);
        rule->grid.height = max64(rule->grid.height, 2 * range);
    }
    snprintf(rule->name, sizeof rule->name, "R%d,C%d,M%d,S%d..%d,B%d..%d,N%c", rule->range,
             rule->states > 2 ? rule->states : 0, (int)read->counts_center, (int)read->survive.least,
             (int)read->survive.most, (int)read->birth.least, (int)read->birth.most,
             LETTERS[rule->neighborhood]);
    return true;
}

static bool parse(struct task *task, struct slice text, struct rule *rule) {
    struct larger larger = {.states = 2, .counts_center = 1};
    struct slice rest = text;
    bool marked = slice_take(&rest, "r");
    if (!slice_take_integer(&rest, &larger.range) || !slice_take(&(struct slice){rest.at, rest.end}, ","))
        return false;
    if (!marked && !take_evans_fields(&rest, &larger))
        return false;
    if ((marked && !take_mcells_fields(&rest, &larger)) || !take_neighborhood(rest, &rule->neighborhood) ||
        !is_within_limits(&larger))
        return task_reject(
            task,
            "cannot read the Larger than Life rule \"%.*s\"; write it as R5,C0,M1,S34..58,B34..45,NM, with R "
            "from 1 to 500, C up to 256, M 0 or 1, and NM, NN or NC",
            SLICE_SHOWN(text));
    return define(task, &larger, rule);
}

/* The sums cover the block and the range around it, after a row and a column of zeros. */
struct sums {
    uint32_t *items;
    int64_t pitch, rows;
};

static void add_up(const struct block *block, int64_t range, bool downward, struct sums sums) {
    for (int64_t x = 0; x < sums.pitch; x++)
        sums.items[x] = 0;
    for (int64_t y = 1; y < sums.rows; y++) {
        const uint8_t *cells = block->in + (y - 1 - range) * block->stride - range;
        uint32_t *row = sums.items + y * sums.pitch;
        uint32_t sum = 0;
        row[0] = 0;
        for (int64_t x = 1; x < sums.pitch; x++) {
            sum += cells[x - 1] == 1;
            row[x] = sum;
        }
        for (int64_t x = 1; downward && x < sums.pitch; x++)
            row[x] += row[x - sums.pitch];
    }
}

static void count_squares(struct sums sums, int64_t y, int64_t range, int64_t width,
                          uint32_t *restrict counts) {
    int64_t side = 2 * range + 1;
    const uint32_t *top = sums.items + y * sums.pitch;
    const uint32_t *bottom = top + side * sums.pitch;
    for (int64_t x = 0; x < width; x++)
        counts[x] = bottom[x + side] - bottom[x] - top[x + side] + top[x];
}

static void count_stretches(struct sums sums, int64_t y, const struct larger *larger, int64_t width,
                            uint32_t *restrict counts) {
    for (int64_t x = 0; x < width; x++)
        counts[x] = 0;
    for (int64_t down = 0; down <= 2 * larger->range; down++) {
        const uint32_t *middle = sums.items + (y + down + 1) * sums.pitch + larger->range;
        const uint32_t *left = middle - larger->reaches[down];
        const uint32_t *right = middle + larger->reaches[down] + 1;
        for (int64_t x = 0; x < width; x++)
            counts[x] += right[x] - left[x];
    }
}

static void decide_row(const struct rule *rule, const uint32_t *counts, const uint8_t *in,
                       uint8_t *restrict out, int64_t width) {
    const struct larger *larger = rule->definition;
    for (int64_t x = 0; x < width; x++) {
        const struct limits *limits = in[x] ? &larger->survive : &larger->birth;
        int64_t count = (int64_t)counts[x] - (in[x] == 1 && !larger->counts_center);
        /* Without branches, which a soup would mispredict. */
        bool lives = (in[x] < 2) & (count >= limits->least) & (count <= limits->most);
        out[x] = lives ? 1 : rule_aged(rule, in[x]);
    }
}

static bool step(struct stepper *stepper, int parity, const struct block *block) {
    const struct rule *rule = stepper->rule;
    int64_t range = rule->range;
    bool square = rule->neighborhood == NEIGHBORHOOD_MOORE;
    struct sums sums = {.pitch = block->width + 2 * range + 1, .rows = block->height + 2 * range + 1};
    (void)parity;
    if (!stepper_reserve(stepper, (size_t)(sums.pitch * (sums.rows + 1)) * sizeof *sums.items))
        return false;
    sums.items = stepper->scratch;
    uint32_t *counts = sums.items + sums.pitch * sums.rows;
    add_up(block, range, square, sums);
    for (int64_t y = 0; y < block->height; y++) {
        if (y % ROWS_PER_CHECK == 0 && !task_continue(stepper->task))
            return false;
        if (square)
            count_squares(sums, y, range, block->width, counts);
        else
            count_stretches(sums, y, rule->definition, block->width, counts);
        decide_row(rule, counts, block->in + y * block->stride, block->out + y * block->stride, block->width);
    }
    return true;
}

static bool is_quiet(const struct rule *rule) {
    const struct larger *larger = rule->definition;
    return larger->birth.least > 0;
}

static bool check_grid(struct task *task, const struct grid *grid) {
    return grid_is_plain(grid) ||
           task_reject(task, "Larger than Life runs on a plain torus or a plane only; choose one of those");
}

static const struct stepping STEPPING = {.step = step, .is_quiet = is_quiet};
const struct rule_family larger_family = {.parse = parse, .stepping = &STEPPING, .check_grid = check_grid};
