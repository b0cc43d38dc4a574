/* Two-state rules on the infinite plane, in tiles of 62x32 bits that exist only where something lives.
 *
 * Why it is fast: a tile keeps its last two generations. If nothing that it can see differs from two
 * generations ago, its next generation is the one that it already holds, and it is not touched at all. So
 * still lifes and blinkers, which is nearly all of a soup's ash, cost nothing. */
#include "engine/engine.h"

#include "base/memory.h"
#include "engine/kernel.h"

enum { WORK_PER_TILE = 70, TILES_AHEAD = 4, VISITS_AHEAD = 8, CACHE_LINE = 64 };
/* In tiles. A new slab adds one such part to those there are, so little is wasted. */
enum { SMALLEST_SLAB = 4, LARGEST_SLAB = 1 << 15, SLAB_SHARE = 4 };

struct tile {
    uint64_t rows[2][TILE_HEIGHT];
    struct tile *around[PLACES]; /* `nothing` where there is none */
    struct tile *same_bucket;
    int64_t column, row;
    size_t index;
    int population[2];
    int64_t queued_for; /* the last step that it was queued for */
};

struct tile_list {
    struct tile **items;
    size_t count, capacity;
};

struct tiles {
    struct engine engine;
    const struct kernels *kernels;
    struct circuit circuits[2];
    struct tile nothing, **buckets;
    size_t bucket_count;
    struct tile_list all, awake, queue;
    struct tile_list emptied; /* in the present step */
    int64_t next_step;
    /* Tiles are cut from slabs, since a huge pattern's need huge pages. Those discarded are chained by
     * `same_bucket`. */
    ARRAY_OF(struct tile *) slabs;
    size_t uncut;
    struct tile *spare;
    int64_t population[2];
    int now;
    bool has_past; /* false until both generations of every tile are real ones */
};

static struct tile **bucket_of(const struct tiles *self, int64_t column, int64_t row) {
    uint64_t hash = ((uint64_t)column * GOLDEN_MULTIPLIER + (uint64_t)row) * MIXING_MULTIPLIER;
    return &self->buckets[hash >> 32 & (self->bucket_count - 1)];
}

static struct tile *find(struct tiles *self, int64_t column, int64_t row) {
    struct tile *tile = self->buckets ? *bucket_of(self, column, row) : NULL;
    while (tile && (tile->column != column || tile->row != row))
        tile = tile->same_bucket;
    return tile ? tile : &self->nothing;
}

static void file_in_bucket(struct tiles *self, struct tile *tile) {
    struct tile **bucket = bucket_of(self, tile->column, tile->row);
    tile->same_bucket = *bucket;
    *bucket = tile;
}

static bool add_buckets(struct tiles *self) {
    size_t count = self->bucket_count ? 4 * self->bucket_count : 16;
    struct tile **buckets = memory_alloc(self->engine.task, count, sizeof(struct tile *));
    if (!buckets)
        return false;
    memory_free(self->buckets);
    self->buckets = buckets;
    self->bucket_count = count;
    for (size_t i = 0; i < self->all.count; i++)
        file_in_bucket(self, self->all.items[i]);
    return true;
}

/* A tile with no cells, which is not queued. */
static struct tile *allocate(struct tiles *self) {
    struct task *task = self->engine.task;
    if (self->spare) {
        struct tile *tile = self->spare;
        self->spare = tile->same_bucket;
        /* Only empty tiles are discarded. */
        tile->queued_for = 0;
        return tile;
    }
    if (!self->uncut) {
        size_t count = (size_t)clamp64((int64_t)self->all.count / SLAB_SHARE, SMALLEST_SLAB, LARGEST_SLAB);
        if (!ARRAY_ROOM(task, &self->slabs))
            return NULL;
        struct tile *slab = memory_alloc(task, count, sizeof *slab);
        if (!slab)
            return NULL;
        self->slabs.items[self->slabs.count++] = slab;
        self->uncut = count;
    }
    self->uncut--;
    return self->slabs.items[self->slabs.count - 1] + self->uncut;
}

static struct tile *create(struct tiles *self, int64_t column, int64_t row) {
    if ((self->all.count >= self->bucket_count && !add_buckets(self)) ||
        !ARRAY_ROOM(self->engine.task, &self->all))
        return NULL;
    struct tile *tile = allocate(self);
    if (!tile)
        return NULL;
    tile->column = column;
    tile->row = row;
    tile->index = self->all.count;
    self->all.items[self->all.count++] = tile;
    file_in_bucket(self, tile);
    for (int place = 0; place < PLACES; place++) {
        tile->around[place] = find(self, column + place % 3 - 1, row + place / 3 - 1);
        tile->around[place]->around[PLACES - 1 - place] = tile;
    }
    return tile;
}

static void discard(struct tiles *self, struct tile *tile) {
    for (int place = 0; place < PLACES; place++)
        tile->around[place]->around[PLACES - 1 - place] = &self->nothing;
    struct tile **link = bucket_of(self, tile->column, tile->row);
    struct tile *last = self->all.items[--self->all.count];
    while (*link != tile)
        link = &(*link)->same_bucket;
    *link = tile->same_bucket;
    last->index = tile->index;
    self->all.items[last->index] = last;
    tile->same_bucket = self->spare;
    self->spare = tile;
}

/* Bit 0 for the west edge, 1 for anywhere, 2 for the east edge. */
static unsigned columns_touched(uint64_t row) {
    return (unsigned)(row >> 1 & 1) | (row ? 2U : 0) | (unsigned)(row >> TILE_WIDTH & 1) << 2;
}

/* Queues for the next step every tile that can see the change. */
static bool wake(struct tiles *self, struct tile *tile, struct tile_change change) {
    /* A bit for each place, in reading order. */
    unsigned places = columns_touched(change.top_row) | columns_touched(change.any_row) << 3 |
                      columns_touched(change.bottom_row) << 6;
    for (; places; places &= places - 1) {
        int place = __builtin_ctz(places);
        struct tile *seer = tile->around[place];
        if (seer == &self->nothing)
            seer = create(self, tile->column + place % 3 - 1, tile->row + place / 3 - 1);
        if (!seer)
            return false;
        if (seer->queued_for != self->next_step && !ARRAY_PUSH(self->engine.task, &self->queue, seer))
            return false;
        seer->queued_for = self->next_step;
    }
    return true;
}

static bool suits(const struct rule *rule, const struct grid *grid) {
    return rule->bitwise && grid_is_infinite(grid);
}

/* Moves as much of a span as lies in one tile into that tile. */
static bool load_piece(struct tiles *self, struct span *span) {
    int skipped = __builtin_ctzll(span->mask);
    int64_t x = span->x + skipped;
    int64_t column = floor_div(x, TILE_WIDTH);
    int64_t row = floor_div(span->y, TILE_HEIGHT);
    int64_t offset = x - column * TILE_WIDTH;
    int64_t y = span->y - row * TILE_HEIGHT;
    uint64_t piece = span->mask >> skipped & low_bits(TILE_WIDTH - offset);
    span->mask &= ~(piece << skipped);

    struct tile *tile = find(self, column, row);
    if (tile == &self->nothing)
        tile = create(self, column, row);
    if (!tile)
        return false;
    uint64_t bits = piece << (offset + 1);
    tile->rows[0][y] |= bits;
    tile->population[0] += count_bits(bits);
    self->population[0] += count_bits(bits);
    return wake(self, tile,
                (struct tile_change){.any_row = bits,
                                     .top_row = y == 0 ? bits : 0,
                                     .bottom_row = y == TILE_HEIGHT - 1 ? bits : 0});
}

static bool load(struct engine *engine, const struct cells *cells) {
    struct tiles *self = (struct tiles *)engine;
    self->kernels = kernels_choose(engine->task->simd);
    circuits_compile(engine->rule, self->circuits);
    self->next_step = 1;
    for (size_t i = 0; i < cells->count; i++)
        for (struct span span = cells->items[i]; span.mask;)
            if (!load_piece(self, &span))
                return false;
    return true;
}

static uint64_t joined_row(struct tile *const three[3], int now, int y) {
    return three[0]->rows[now][y] >> TILE_WIDTH | three[1]->rows[now][y] |
           three[2]->rows[now][y] << TILE_WIDTH;
}

static bool step(struct tiles *self, const struct circuit *circuit) {
    struct tile_list awake = self->queue;
    self->queue = self->awake;
    self->queue.count = 0;
    self->awake = awake;
    int now = self->now;
    int next = !now;
    self->next_step++;
    self->emptied.count = 0;
    for (size_t i = 0; i < awake.count; i++) {
        struct tile *tile = awake.items[i];
        /* A large soup's tiles outgrow the inner caches. */
        for (size_t line = 0; i + TILES_AHEAD < awake.count && line < sizeof *tile; line += CACHE_LINE)
            __builtin_prefetch((const char *)awake.items[i + TILES_AHEAD] + line);
        struct tile_input input = {tile->around[WEST]->rows[now], tile->rows[now],
                                   tile->around[EAST]->rows[now],
                                   joined_row(tile->around + NORTH_WEST, now, TILE_HEIGHT - 1),
                                   joined_row(tile->around + SOUTH_WEST, now, 0)};
        struct tile_change change = self->kernels->tile(circuit, &input, tile->rows[next]);
        if (change.any_row) {
            self->population[next] += change.population - tile->population[next];
            tile->population[next] = change.population;
        }
        /* With no real generation to compare with, the tile stays awake, as if a cell had changed well inside
         * it. */
        if (!self->has_past)
            change.any_row |= (uint64_t)1 << TILE_WIDTH / 2;
        if (change.any_row && !wake(self, tile, change))
            return false;
        bool is_empty = !tile->population[0] && !tile->population[1];
        if (is_empty && !ARRAY_PUSH(self->engine.task, &self->emptied, tile))
            return false;
    }
    for (size_t i = 0; i < self->emptied.count; i++)
        if (self->emptied.items[i]->queued_for != self->next_step)
            discard(self, self->emptied.items[i]);
    self->now = next;
    self->has_past = true;
    return engine_spend(&self->engine, (awake.count + 1) * (WORK_PER_TILE + circuit_extra_work(circuit, 2)));
}

static bool advance(struct engine *engine, int parity, int64_t count) {
    struct tiles *self = (struct tiles *)engine;
    for (; count > 0 && self->queue.count; count--, parity ^= 1)
        if (!step(self, &self->circuits[parity]))
            return false;
    self->now ^= (int)(count & 1);
    return true;
}

static struct rect tile_rect(const struct tile *tile) {
    return rect_move((struct rect){0, 0, TILE_WIDTH, TILE_HEIGHT}, tile->column * TILE_WIDTH,
                     tile->row * TILE_HEIGHT);
}

static inline void visit_tile(const struct tiles *self, const struct tile *tile, struct rect rect,
                              span_visitor *visitor, void *context) {
    struct rect whole = tile_rect(tile);
    struct rect part = rect_clip(whole, rect);
    if (!tile->population[self->now] || rect_empty(part))
        return;
    uint64_t columns = span_columns(whole.left, part);
    for (int64_t y = part.top; y < part.bottom; y++) {
        uint64_t mask = tile->rows[self->now][y - whole.top] >> 1 & columns;
        if (mask)
            visitor(context, &(struct span){whole.left, y, mask, 1});
    }
}

/* A small rect looks its tiles up, and a large one goes through all. */
static void visit(struct engine *engine, struct rect rect, span_visitor *visitor, void *context) {
    struct tiles *self = (struct tiles *)engine;
    if (rect_empty(rect))
        return;
    struct rect places = {floor_div(rect.left, TILE_WIDTH), floor_div(rect.top, TILE_HEIGHT),
                          ceil_div(rect.right, TILE_WIDTH), ceil_div(rect.bottom, TILE_HEIGHT)};
    if (rect_area(places) < (double)self->all.count) {
        for (int64_t row = places.top; row < places.bottom; row++)
            for (int64_t column = places.left; column < places.right; column++)
                visit_tile(self, find(self, column, row), rect, visitor, context);
        return;
    }
    for (size_t i = 0; i < self->all.count; i++) {
        if (i + VISITS_AHEAD < self->all.count) {
            const struct tile *later = self->all.items[i + VISITS_AHEAD];
            __builtin_prefetch(later->population);
            for (size_t y = 0; y < TILE_HEIGHT; y += CACHE_LINE / sizeof(uint64_t))
                __builtin_prefetch(&later->rows[self->now][y]);
        }
        visit_tile(self, self->all.items[i], rect, visitor, context);
    }
}

static uint128 population(struct engine *engine) {
    const struct tiles *self = (struct tiles *)engine;
    return (uint128)self->population[self->now];
}

static struct rect bounds(struct engine *engine) {
    const struct tiles *self = (struct tiles *)engine;
    struct rect all = {0};
    for (size_t i = 0; i < self->all.count; i++) {
        if (i + VISITS_AHEAD < self->all.count)
            __builtin_prefetch(self->all.items[i + VISITS_AHEAD]->population);
        const struct tile *tile = self->all.items[i];
        struct rect whole = tile_rect(tile);
        if (!tile->population[self->now] || rect_holds(all, whole))
            continue;
        uint64_t columns = 0;
        uint64_t rows = 0;
        for (int y = 0; y < TILE_HEIGHT; y++) {
            columns |= tile->rows[self->now][y] >> 1;
            rows |= (uint64_t)(tile->rows[self->now][y] != 0) << y;
        }
        struct rect across = span_rect((struct span){whole.left, 0, columns, 1});
        struct rect down = span_rect((struct span){whole.top, 0, rows, 1});
        all = rect_union(all, (struct rect){across.left, down.left, across.right, down.right});
    }
    return all;
}

static void release(struct engine *engine) {
    struct tiles *self = (struct tiles *)engine;
    for (size_t i = 0; i < self->slabs.count; i++)
        memory_free(self->slabs.items[i]);
    memory_free(self->slabs.items);
    memory_free(self->emptied.items);
    memory_free(self->all.items);
    memory_free(self->awake.items);
    memory_free(self->queue.items);
    memory_free(self->buckets);
}

const struct engine_type tile_engine = {.name = "tiles",
                                        .size = sizeof(struct tiles),
                                        .suits = suits,
                                        .load = load,
                                        .advance = advance,
                                        .visit = visit,
                                        .population = population,
                                        .bounds = bounds,
                                        .release = release};
