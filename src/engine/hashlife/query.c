/* Reads cells, counts and bounds out of HashLife's tree, visiting no more of it than the answer needs. */
#include "engine/hashlife/hashlife.h"

/* A square's own field holds its population, or this bit and an index into big_populations. */
#define BIG ((uint64_t)1 << (POPULATION_BITS - 1))

/* The live cells of one row of a leaf. */
static unsigned leaf_row(const struct hashlife *self, const union square *leaf, int y) {
    if (self->kernels)
        return leaf->rows[y];
    const uint8_t *states = leaf->states[y];
    return (unsigned)((states[0] != 0) | (states[1] != 0) << 1 | (states[2] != 0) << 2 |
                      (states[3] != 0) << 3);
}

static uint128 count(struct hashlife *self, uint32_t number, int level) {
    union square *square = &self->store.squares[number];
    uint128 sum = 0;
    if (!number)
        return 0;
    if (level == self->leaf_level) {
        for (int i = 0; i < 4; i++)
            sum += (unsigned)count_bits(self->kernels ? square->words[i] : leaf_row(self, square, i));
        return sum;
    }
    uint64_t known = square->population;
    if (known)
        return known & BIG ? self->big_populations.items[known ^ BIG] : known;
    for (int i = 0; i < 4 && task_ok(self->engine.task); i++)
        sum += count(self, square->quarters[i], level - 1);
    if (sum < BIG)
        known = (uint64_t)sum;
    else if (ARRAY_PUSH(self->engine.task, &self->big_populations, sum))
        known = BIG | (self->big_populations.count - 1);
    square->population = known & (2 * BIG - 1);
    return sum;
}

uint128 hashlife_population(struct engine *engine) {
    struct hashlife *self = (struct hashlife *)engine;
    return count(self, self->store.held[HELD_ROOT], self->level);
}

enum { WORK_PER_VISIT = 20 };

struct walk {
    struct hashlife *self;
    struct rect rect;
    int block_level;
    span_visitor *spans; /* one of these two */
    block_visitor *blocks;
    void *context;
};

/* A span for each state of a row. */
static void report_states(const struct walk *walk, const uint8_t states[4], uint64_t mask, int64_t x,
                          int64_t y) {
    while (mask) {
        uint8_t state = states[__builtin_ctzll(mask)];
        uint64_t same = (uint64_t)((states[0] == state) | (states[1] == state) << 1 |
                                   (states[2] == state) << 2 | (states[3] == state) << 3);
        walk->spans(walk->context, &(struct span){x, y, mask & same, state});
        mask &= ~same;
    }
}

static void report_spans(const struct walk *walk, const union square *leaf, int64_t x, int64_t y) {
    const struct hashlife *self = walk->self;
    uint64_t columns = span_columns(x, walk->rect);
    int64_t first = max64(y, walk->rect.top) - y;
    int64_t end = min64(y + (1 << self->leaf_level), walk->rect.bottom) - y;
    for (int64_t row = first; row < end; row++) {
        uint64_t mask = leaf_row(self, leaf, (int)row) & columns;
        if (!self->kernels)
            report_states(walk, leaf->states[row], mask, x, y + row);
        else if (mask)
            walk->spans(walk->context, &(struct span){x, y + row, mask, 1});
    }
}

static void report_blocks(const struct walk *walk, const union square *leaf, int64_t x, int64_t y) {
    int side = 1 << walk->block_level;
    uint64_t columns = span_columns(x, walk->rect);
    for (int top = 0; top < 1 << walk->self->leaf_level; top += side) {
        if (y + top < walk->rect.top || y + top >= walk->rect.bottom)
            continue;
        /* Up to eight rows of 16, side by side in two words. */
        uint64_t rows[2] = {0};
        uint64_t any = 0;
        for (int row = 0; row < side; row++) {
            uint64_t bits = leaf_row(walk->self, leaf, top + row) & columns;
            rows[row / 4] |= bits << row % 4 * 16;
            any |= bits;
        }
        while (any) {
            int left = __builtin_ctzll(any) & -side;
            uint64_t in_each_row = 0x0001000100010001U;
            uint64_t block = (low_bits(side) << left) * in_each_row;
            walk->blocks(walk->context, x + left, y + top,
                         count_bits(rows[0] & block) + count_bits(rows[1] & block));
            any &= ~block;
        }
    }
}

static void descend(const struct walk *walk, uint32_t number, int level, int64_t x, int64_t y) {
    struct hashlife *self = walk->self;
    int64_t half = (int64_t)1 << (level - 1);
    if (!number || !rect_meets(walk->rect, (struct rect){x, y, x + half + half, y + half + half}))
        return;
    const union square *square = &self->store.squares[number];
    if (level <= walk->block_level && level < self->level)
        walk->blocks(walk->context, x, y, (double)count(self, number, level));
    else if (level == self->leaf_level && walk->spans)
        report_spans(walk, square, x, y);
    else if (level == self->leaf_level)
        report_blocks(walk, square, x, y);
    else if (engine_spend(&self->engine, WORK_PER_VISIT))
        for (int i = 0; i < 4 && task_ok(self->engine.task); i++)
            if (square->quarters[i])
                descend(walk, square->quarters[i], level - 1, x + i % 2 * half, y + i / 2 * half);
}

static void walk_root(struct walk walk) {
    int64_t half = (int64_t)1 << (walk.self->level - 1);
    descend(&walk, walk.self->store.held[HELD_ROOT], walk.self->level, -half, -half);
}

void hashlife_visit(struct engine *engine, struct rect rect, span_visitor *visitor, void *context) {
    walk_root(
        (struct walk){.self = (struct hashlife *)engine, .rect = rect, .spans = visitor, .context = context});
}

void hashlife_visit_blocks(struct engine *engine, struct rect rect, int level, block_visitor *visitor,
                           void *context) {
    walk_root((struct walk){.self = (struct hashlife *)engine,
                            .rect = rect,
                            .block_level = level,
                            .blocks = visitor,
                            .context = context});
}

struct numbers {
    uint32_t *items;
    size_t count, capacity;
};

static int compare_numbers(const void *a, const void *b) {
    return compare64(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* Adds the distinct live quarters that lie in one half of the squares. */
static void gather(struct hashlife *self, const struct numbers *squares, bool vertical, int half,
                   struct numbers *quarters) {
    for (size_t i = 0; i < squares->count; i++)
        for (int along = 0; along < 2; along++) {
            int row = vertical ? half : along;
            int column = vertical ? along : half;
            uint32_t quarter = self->store.squares[squares->items[i]].quarters[2 * row + column];
            if (quarter && !ARRAY_PUSH(self->engine.task, quarters, quarter))
                return;
        }
    memory_sort(quarters->items, quarters->count, sizeof *quarters->items, compare_numbers);
    size_t kept = 0;
    for (size_t i = 0; i < quarters->count; i++)
        if (!kept || quarters->items[kept - 1] != quarters->items[i])
            quarters->items[kept++] = quarters->items[i];
    quarters->count = kept;
}

/* The first or last live row or column. At each level only the distinct squares along that edge are kept. */
static int64_t find_edge(struct hashlife *self, bool vertical, bool last) {
    struct numbers squares = {0};
    struct numbers quarters = {0};
    int64_t position = -((int64_t)1 << (self->level - 1));
    (void)ARRAY_PUSH(self->engine.task, &squares, self->store.held[HELD_ROOT]);
    for (int level = self->level; level > self->leaf_level; level--) {
        int half = last;
        quarters.count = 0;
        gather(self, &squares, vertical, half, &quarters);
        if (!quarters.count) {
            half = !last;
            gather(self, &squares, vertical, half, &quarters);
        }
        position += (int64_t)half << (level - 1);
        struct numbers old = squares;
        squares = quarters;
        quarters = old;
    }
    uint64_t live = 0;
    for (size_t i = 0; i < squares.count; i++)
        for (int y = 0; y < 1 << self->leaf_level; y++) {
            uint64_t row = leaf_row(self, &self->store.squares[squares.items[i]], y);
            live |= vertical ? (uint64_t)(row != 0) << y : row;
        }
    memory_free(squares.items);
    memory_free(quarters.items);
    /* Only after running out of memory. */
    if (!live)
        return 0;
    return position + (last ? 63 - __builtin_clzll(live) : __builtin_ctzll(live));
}

struct rect hashlife_bounds(struct engine *engine) {
    struct hashlife *self = (struct hashlife *)engine;
    if (!self->store.held[HELD_ROOT])
        return (struct rect){0};
    return (struct rect){find_edge(self, false, false), find_edge(self, true, false),
                         find_edge(self, false, true) + 1, find_edge(self, true, true) + 1};
}
