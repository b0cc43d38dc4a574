/* Any rule on any grid, as one rectangle with a byte a cell. Along an infinite side the rectangle follows the
 * pattern. Around it lies a border as wide as the rule's range, filled as the topology says.
 *
 * The infinite plane is cut into bands of rows, and each is stepped only as far as it has cells. Ships that
 * have flown apart then cost their own bands, and not the space between them. */
#include "engine/engine.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "engine/byte_steppers.h"
#include "engine/cost.h"

/* A field leaves the pattern this many cells to grow into, and this share of its size. */
enum { SPARE_CELLS = 16, SPARE_SHARE = 16 };
/* What a generation costs besides its cells, counted in cells. */
enum { OVERHEAD_CELLS = 128 };

/* A wide rule reads its range above and below a band again, so its bands are so many ranges high. */
enum { LOWEST_BAND = 16, RANGES_PER_BAND = 8 };

struct copy {
    ptrdiff_t to, from;
};

struct field {
    struct rect area;
    ptrdiff_t stride;
    uint8_t *block, *now, *next; /* the last two point at the area's top left cell */
};

/* Its rects hold what is alive in `now`, and in `next`. */
struct band {
    struct rect live, stale;
};

struct byte_grid {
    struct engine engine;
    struct byte_steppers *steppers;
    ARRAY_OF(struct block) windows; /* to step in the present generation */
    struct field field;
    struct rect live; /* of all bands */
    int64_t band_height;
    ARRAY_OF(struct band) bands; /* from the top of the field */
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

    return list_border(self);
}

static bool suits(const struct rule *rule, const struct grid *grid) {
    (void)rule;
    (void)grid;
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

/* The OR of the rect's rows over eight columns from `x` on, a byte for each. */
static uint64_t merge_rows(const struct field *field, struct rect rect, int64_t x) {
    const uint8_t *cells = field->now + offset_of(field, x, rect.top);
    uint64_t any = 0;
    for (int64_t y = rect.top; y < rect.bottom; y++, cells += field->stride)
        any |= load_little(cells);
    return any & low_bits(8 * (rect.right - x));
}

static bool is_dead_row(const struct field *field, struct rect rect, int64_t y) {
    return skip_dead(field->now + offset_of(field, rect.left, y), 0, rect_width(rect)) == rect_width(rect);
}

/* Moves each side of the rect in until it touches a cell. */
static struct rect shrink_to_live(const struct field *field, struct rect rect) {
    while (rect.top < rect.bottom && is_dead_row(field, rect, rect.top))
        rect.top++;
    if (rect_empty(rect))
        return (struct rect){0};
    while (is_dead_row(field, rect, rect.bottom - 1))
        rect.bottom--;
    int64_t x = rect.left;
    uint64_t columns = merge_rows(field, rect, x);
    for (; !columns; columns = merge_rows(field, rect, x))
        x += 8;
    rect.left = x + __builtin_ctzll(columns) / 8;
    x = rect.right;
    for (columns = 0; !columns; columns = merge_rows(field, rect, x))
        x = max64(x - 8, rect.left);
    rect.right = x + 8 - __builtin_clzll(columns) / 8;
    return rect;
}

/* A few rows at a time, which stay in the cache while their columns are read. */
static struct rect find_live(const struct field *field, struct rect within) {
    struct rect live = {0};
    for (int64_t y = within.top; y < within.bottom; y += LOWEST_BAND) {
        struct rect rows = {within.left, y, within.right, min64(y + LOWEST_BAND, within.bottom)};
        live = rect_union(live, shrink_to_live(field, rows));
    }
    return live;
}

static struct rect rows_of_band(const struct byte_grid *self, size_t index) {
    struct rect rows = self->field.area;
    rows.top += (int64_t)index * self->band_height;
    rows.bottom = min64(rows.top + self->band_height, rows.bottom);
    return rows;
}

static struct rect find_live_in(const struct byte_grid *self, struct rect within) {
    return grid_is_bounded(&self->engine.grid) ? within : find_live(&self->field, within);
}

/* For a new field. */
static bool cut_bands(struct byte_grid *self) {
    int64_t height = rect_height(self->field.area);
    self->band_height = height;
    if (grid_is_infinite(&self->engine.grid))
        self->band_height = max64(LOWEST_BAND, RANGES_PER_BAND * (int64_t)self->engine.rule->range);
    size_t count = (size_t)ceil_div(height, self->band_height);
    if (!memory_reserve(self->engine.task, &self->bands.items, &self->bands.capacity, count,
                        sizeof(struct band)))
        return false;
    self->bands.count = count;
    for (size_t i = 0; i < count; i++)
        self->bands.items[i] =
            (struct band){.live = find_live_in(self, rect_clip(self->live, rows_of_band(self, i)))};
    return true;
}

static bool load(struct engine *engine, const struct cells *cells) {
    struct byte_grid *self = (struct byte_grid *)engine;
    self->live = grid_is_bounded(&engine->grid) ? grid_rect(&engine->grid) : cells_bounds(cells);
    self->steppers = byte_steppers_create(engine->task, engine->rule);
    if (!self->steppers || !make_room(self, self->live))
        return false;
    for (size_t i = 0; i < cells->count; i++)
        for (struct span span = cells->items[i]; span.mask; span.mask &= span.mask - 1)
            self->field.now[offset_of(&self->field, span.x + __builtin_ctzll(span.mask), span.y)] =
                span.state;
    return cut_bands(self);
}

/* Where the cells of the next generation can be. */
static struct rect reach_of(const struct byte_grid *self, struct rect live) {
    const struct rule *rule = self->engine.rule;
    if (rect_empty(live))
        return live;
    return spread(&self->engine.grid, rect_grow(live, rule->range - rule->barren_rim));
}

static bool add_window(struct byte_grid *self, struct rect window) {
    const struct field *field = &self->field;
    ptrdiff_t corner = offset_of(field, window.left, window.top);
    struct block block = {.in = field->now + corner,
                          .out = field->next + corner,
                          .stride = field->stride,
                          .width = rect_width(window),
                          .height = rect_height(window),
                          .odd_corner = (window.left ^ window.top) & 1};
    return ARRAY_PUSH(self->engine.task, &self->windows, block);
}

/* Leaves each band's window as its `live`. */
static bool step_bands(struct byte_grid *self, int parity) {
    struct rect above = {0};
    double area = OVERHEAD_CELLS;
    self->windows.count = 0;
    for (size_t i = 0; i < self->bands.count; i++) {
        struct band *band = &self->bands.items[i];
        struct rect rows = rows_of_band(self, i);
        struct rect near[] = {above, band->live, i + 1 < self->bands.count ? band[1].live : (struct rect){0}};
        struct rect window = band->stale;
        for (size_t j = 0; j < COUNT_OF(near); j++)
            window = rect_union(window, rect_clip(reach_of(self, near[j]), rows));
        above = band->live;
        *band = (struct band){.live = window, .stale = band->live};
        if (rect_empty(window))
            continue;
        area += rect_area(window);
        if (!add_window(self, window))
            return false;
    }
    if (!byte_steppers_run(self->steppers, parity, self->windows.items, self->windows.count))
        return false;
    return engine_spend(&self->engine, (uint64_t)cost_of_bytes(self->engine.rule, area));
}

static bool advance(struct engine *engine, int parity, int64_t count) {
    struct byte_grid *self = (struct byte_grid *)engine;
    struct field *field = &self->field;
    for (; count > 0 && !rect_empty(self->live); count--, parity ^= 1) {
        struct rect window = reach_of(self, self->live);
        if (!rect_holds(field->area, window) && !(make_room(self, window) && cut_bands(self)))
            return false;
        for (size_t i = 0; i < self->border.count; i++)
            field->now[self->border.items[i].to] = field->now[self->border.items[i].from];
        if (!step_bands(self, parity))
            return false;
        uint8_t *old = field->now;
        field->now = field->next;
        field->next = old;
        self->live = (struct rect){0};
        for (struct band *band = self->bands.items; band < self->bands.items + self->bands.count; band++) {
            band->live = find_live_in(self, band->live);
            self->live = rect_union(self->live, band->live);
        }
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

static void visit_rect(const struct byte_grid *self, struct rect rect, uint64_t masks[RULE_MOST_STATES],
                       span_visitor *visitor, void *context) {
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

static void visit(struct engine *engine, struct rect rect, span_visitor *visitor, void *context) {
    const struct byte_grid *self = (struct byte_grid *)engine;
    uint64_t masks[RULE_MOST_STATES] = {0};
    for (size_t i = 0; i < self->bands.count; i++) {
        struct rect part = rect_clip(rect, self->bands.items[i].live);
        if (!rect_empty(part))
            visit_rect(self, part, masks, visitor, context);
    }
}

static uint64_t count_live(const struct field *field, struct rect within) {
    /* A byte counts so many cells, which lets the compiler add a vector of them at once. */
    enum { STRETCH = 240 };
    int64_t width = rect_width(within);
    uint64_t total = 0;
    for (int64_t y = within.top; y < within.bottom; y++) {
        const uint8_t *row = field->now + offset_of(field, within.left, y);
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

static uint128 population(struct engine *engine) {
    const struct byte_grid *self = (struct byte_grid *)engine;
    uint64_t total = 0;
    for (size_t i = 0; i < self->bands.count; i++)
        total += count_live(&self->field, self->bands.items[i].live);
    return total;
}

static struct rect bounds(struct engine *engine) {
    const struct byte_grid *self = (struct byte_grid *)engine;
    return grid_is_bounded(&engine->grid) ? find_live(&self->field, self->live) : self->live;
}

static void release(struct engine *engine) {
    struct byte_grid *self = (struct byte_grid *)engine;
    byte_steppers_destroy(self->steppers);
    memory_free(self->windows.items);
    memory_free(self->field.block);
    memory_free(self->border.items);
    memory_free(self->bands.items);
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
