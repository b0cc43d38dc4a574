/* Any rule on any grid, as one rectangle with a byte a cell. Along an infinite side the rectangle follows the
 * pattern. Around it lies a border as wide as the rule's range, filled as the topology says. */
#include "engine/engine.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "engine/cost.h"
#include "rule/stepper.h"

/* A field leaves the pattern this many cells to grow into, and this share of its size. */
enum { SPARE_CELLS = 16, SPARE_SHARE = 16 };
/* What a generation costs besides its cells, counted in cells. */
enum { OVERHEAD_CELLS = 128 };

struct copy {
    ptrdiff_t to, from;
};

struct field {
    struct rect area;
    ptrdiff_t stride;
    uint8_t *block, *now, *next; /* the last two point at the area's top left cell */
};

struct byte_grid {
    struct engine engine;
    struct stepper *stepper;
    struct field field;
    struct rect live, stale; /* hold what is alive in `now`, and in `next` */
    ARRAY_OF(struct copy) border;
};

static ptrdiff_t offset_of(const struct field *field, int64_t x, int64_t y) {
    return (y - field->area.top) * field->stride + (x - field->area.left);
}

/* `rect` along infinite sides, and the whole grid along the others. */
static struct rect spread(const struct grid *grid, struct rect rect) {
    return (struct rect){grid->width ? 0 : rect.left, grid->height ? 0 : rect.top,
                         grid->width ? grid->width : rect.right, grid->height ? grid->height : rect.bottom};
}

static bool list_border_cell(struct byte_grid *self, int64_t x, int64_t y) {
    const struct field *field = &self->field;
    int64_t from_x = x;
    int64_t from_y = y;
    if (!grid_wrap(&self->engine.grid, &from_x, &from_y) || !rect_has_cell(field->area, from_x, from_y))
        return true;
    return ARRAY_PUSH(self->engine.task, &self->border,
                      (struct copy){offset_of(field, x, y), offset_of(field, from_x, from_y)});
}

static bool list_border(struct byte_grid *self) {
    struct rect area = self->field.area;
    struct rect outer = rect_grow(area, self->engine.rule->range);
    self->border.count = 0;
    if (grid_is_infinite(&self->engine.grid))
        return true;
    for (int64_t y = outer.top; y < outer.bottom; y++)
        for (int64_t x = outer.left; x < outer.right; x++) {
            if (rect_has_cell(area, x, y))
                x = area.right;
            if (!list_border_cell(self, x, y))
                return false;
        }
    return true;
}

/* Moves the cells to a new field around `needed`. */
static bool make_room(struct byte_grid *self, struct rect needed) {
    int64_t range = self->engine.rule->range;
    int64_t spare = SPARE_CELLS + range + min64(rect_width(needed), rect_height(needed)) / SPARE_SHARE;
    struct field old = self->field;
    struct field field = {.area = spread(&self->engine.grid, rect_grow(needed, spare))};
    struct rect outer = rect_grow(field.area, range);
    /* Rows are read a word at a time. An area that a size cannot hold is refused like any that is too large.
     */
    size_t size = rect_area(outer) < 0x1p50 ? (size_t)rect_area(outer) + sizeof(uint64_t) : SIZE_MAX;
    field.block = memory_alloc(self->engine.task, size, 2);
    if (!field.block)
        return false;
    field.stride = rect_width(outer);
    field.now = field.block + range * field.stride + range;
    field.next = field.now + size;
    for (int64_t y = self->live.top; old.block && y < self->live.bottom; y++)
        memcpy(field.now + offset_of(&field, self->live.left, y),
               old.now + offset_of(&old, self->live.left, y), (size_t)rect_width(self->live));
    memory_free(old.block);
    self->field = field;
    self->stale = (struct rect){0};
    return list_border(self);
}

static bool suits(const struct rule *rule, const struct grid *grid) {
    (void)rule;
    (void)grid;
    return true;
}

static bool load(struct engine *engine, const struct cells *cells) {
    struct byte_grid *self = (struct byte_grid *)engine;
    self->live = grid_is_bounded(&engine->grid) ? grid_rect(&engine->grid) : cells_bounds(cells);
    self->stepper = stepper_create(engine->task, engine->rule);
    if (!self->stepper || !make_room(self, self->live))
        return false;
    for (size_t i = 0; i < cells->count; i++)
        for (struct span span = cells->items[i]; span.mask; span.mask &= span.mask - 1)
            self->field.now[offset_of(&self->field, span.x + __builtin_ctzll(span.mask), span.y)] =
                span.state;
    return true;
}

enum { WIDE_SKIP = 64 };

static inline bool has_wide_gap(const uint8_t *cells) {
    uint64_t any = 0;
    for (int i = 0; i < WIDE_SKIP; i += 8)
        any |= load_little(cells + i);
    return !any;
}

/* The first live cell from `x` on, or `end`. */
static int64_t skip_dead(const uint8_t *row, int64_t x, int64_t end) {
    while (x + WIDE_SKIP <= end && has_wide_gap(row + x))
        x += WIDE_SKIP;
    while (x + 8 <= end && !load_little(row + x))
        x += 8;
    while (x < end && !row[x])
        x++;
    return x;
}

static struct rect find_live(const struct field *field, struct rect within) {
    struct rect live = {0};
    for (int64_t y = within.top; y < within.bottom; y++) {
        const uint8_t *row = field->now + offset_of(field, within.left, y);
        int64_t end = rect_width(within);
        int64_t first = skip_dead(row, 0, end);
        while (end - WIDE_SKIP > first && has_wide_gap(row + end - WIDE_SKIP))
            end -= WIDE_SKIP;
        while (end - 8 > first && !load_little(row + end - 8))
            end -= 8;
        while (end > first && !row[end - 1])
            end--;
        if (first < end)
            live = rect_union(live, (struct rect){within.left + first, y, within.left + end, y + 1});
    }
    return live;
}

static bool advance(struct engine *engine, int parity, int64_t count) {
    struct byte_grid *self = (struct byte_grid *)engine;
    struct field *field = &self->field;
    for (; count > 0 && !rect_empty(self->live); count--, parity ^= 1) {
        struct rect window = spread(&engine->grid, rect_grow(self->live, engine->rule->range));
        if (!rect_holds(field->area, window) && !make_room(self, window))
            return false;
        window = rect_union(window, self->stale);
        for (size_t i = 0; i < self->border.count; i++)
            field->now[self->border.items[i].to] = field->now[self->border.items[i].from];
        ptrdiff_t corner = offset_of(field, window.left, window.top);
        uint8_t *old = field->now;
        struct block block = {.in = old + corner,
                              .out = field->next + corner,
                              .stride = field->stride,
                              .width = rect_width(window),
                              .height = rect_height(window),
                              .odd_corner = (window.left ^ window.top) & 1};
        if (!stepper_run(self->stepper, parity, &block))
            return false;
        field->now = field->next;
        field->next = old;
        self->stale = self->live;
        if (!grid_is_bounded(&engine->grid))
            self->live = find_live(field, window);
        if (!engine_spend(engine, (uint64_t)cost_of_bytes(engine->rule, rect_area(window) + OVERHEAD_CELLS)))
            return false;
    }
    return true;
}

/* Reports the cells of a row from `x` up to `end`, which lie within 64 of `start`, as a span for each state.
 * `masks` is all zeros before and after, but for state 0. */
static inline void report(const uint8_t *row, struct span place, int64_t start, int64_t x, int64_t end,
                          uint64_t masks[RULE_MOST_STATES], span_visitor *visitor, void *context) {
    uint8_t states[64 + 1];
    int count = 0;
    /* Without branches, which a soup would mispredict: each state is written down, and counted only if it is
     * new. */
    for (; x < end; x++) {
        uint8_t state = row[x];
        states[count] = state;
        count += state && !masks[state];
        masks[state] |= (uint64_t)1 << ((x - start) & 63);
    }
    for (int i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): written before it was counted. */
        place.state = states[i];
        place.mask = masks[states[i]];
        visitor(context, &place);
        masks[states[i]] = 0;
    }
}

static void visit(struct engine *engine, struct rect rect, span_visitor *visitor, void *context) {
    const struct byte_grid *self = (struct byte_grid *)engine;
    uint64_t masks[RULE_MOST_STATES] = {0};
    rect = rect_clip(rect, self->live);
    if (rect_empty(rect))
        return;
    int64_t width = rect_width(rect);
    for (int64_t y = rect.top; y < rect.bottom; y++) {
        const uint8_t *row = self->field.now + offset_of(&self->field, rect.left, y);
        for (int64_t x = skip_dead(row, 0, width); x < width;) {
            /* Cut at multiples of 64, so that the spans come out nearly in their normal form. */
            int64_t start = x - ((rect.left + x) & 63);
            int64_t end = min64(start + 64, width);
            report(row, (struct span){.x = rect.left + start, .y = y}, start, x, end, masks, visitor,
                   context);
            x = skip_dead(row, end, width);
        }
    }
}

static uint128 population(struct engine *engine) {
    /* A byte counts so many cells, which lets the compiler add a vector of them at once. */
    enum { STRETCH = 240 };
    const struct byte_grid *self = (struct byte_grid *)engine;
    int64_t width = rect_width(self->live);
    uint64_t total = 0;
    for (int64_t y = self->live.top; y < self->live.bottom; y++) {
        const uint8_t *row = self->field.now + offset_of(&self->field, self->live.left, y);
        for (int64_t first = 0; first < width; first += STRETCH) {
            int64_t end = min64(first + STRETCH, width);
            uint8_t count = 0;
            for (int64_t x = first; x < end; x++)
                count = (uint8_t)(count + (row[x] != 0));
            total += count;
        }
    }
    return total;
}

static struct rect bounds(struct engine *engine) {
    const struct byte_grid *self = (struct byte_grid *)engine;
    return find_live(&self->field, self->live);
}

static void release(struct engine *engine) {
    struct byte_grid *self = (struct byte_grid *)engine;
    stepper_destroy(self->stepper);
    memory_free(self->field.block);
    memory_free(self->border.items);
}

const struct engine_type byte_engine = {.name = "bytes",
                                        .size = sizeof(struct byte_grid),
                                        .suits = suits,
                                        .load = load,
                                        .advance = advance,
                                        .visit = visit,
                                        .population = population,
                                        .bounds = bounds,
                                        .release = release};
