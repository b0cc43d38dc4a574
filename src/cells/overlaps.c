#include "cells/overlaps.h"

/* The bits of `own` that lie under `other`, which is a span of the same row. */
static uint64_t bits_under(const struct span *own, struct span other) {
    if (other.x >= own->x + 64 || own->x >= other.x + 64)
        return 0;
    return own->mask &
           (other.x >= own->x ? other.mask << (other.x - own->x) : other.mask >> (own->x - other.x));
}

static struct span span_of(struct moved_cells places, size_t index) {
    struct span span = places.cells->items[index];
    span.x += places.dx;
    span.y += places.dy;
    return span;
}

/* The first of the spans of `whole` that may lie under a span. `*near` is the answer for the span before, or
 * 0. The rows of a small pattern lie close together in the list, so the search first walks a few spans from
 * there. */
static inline size_t first_under(const struct cells *whole, struct span span, size_t *near) {
    enum { NEARBY_SPANS = 16 };
    int64_t x = span.x & ~(int64_t)63;
    size_t first = *near;
    size_t end = first + NEARBY_SPANS < whole->count ? first + NEARBY_SPANS : whole->count;
    bool is_ahead = first == 0 || span_lies_before(&whole->items[first - 1], x, span.y);
    if (!is_ahead || (end < whole->count && span_lies_before(&whole->items[end], x, span.y)))
        first = cells_find_place(whole, x, span.y);
    else
        while (first < end && span_lies_before(&whole->items[first], x, span.y))
            first++;
    *near = first;
    return first;
}

static bool may_lie_under(const struct cells *whole, size_t index, struct span span) {
    return index < whole->count && whole->items[index].y == span.y && whole->items[index].x < span.x + 64;
}

/* The bits of a span at which `whole` has cells. */
static uint64_t bits_held(const struct cells *whole, struct span span, size_t *near) {
    uint64_t held = 0;
    for (size_t i = first_under(whole, span, near); may_lie_under(whole, i, span); i++)
        held |= bits_under(&span, whole->items[i]);
    return held;
}

bool cells_have_all(const struct cells *whole, struct moved_cells places) {
    size_t near = 0;
    for (size_t i = 0; i < places.cells->count; i++)
        if (bits_held(whole, span_of(places, i), &near) != places.cells->items[i].mask)
            return false;
    return true;
}

bool cells_have_any(const struct cells *whole, struct moved_cells places) {
    size_t near = 0;
    for (size_t i = 0; i < places.cells->count; i++)
        if (bits_held(whole, span_of(places, i), &near))
            return true;
    return false;
}

void cells_erase(struct cells *whole, struct moved_cells places) {
    size_t near = 0;
    for (size_t i = 0; i < places.cells->count; i++) {
        struct span span = span_of(places, i);
        for (size_t j = first_under(whole, span, &near); may_lie_under(whole, j, span); j++)
            whole->items[j].mask &= ~bits_under(&whole->items[j], span);
    }
}

void cells_drop_empty(struct cells *cells) {
    size_t kept = 0;
    for (size_t i = 0; i < cells->count; i++)
        if (cells->items[i].mask)
            cells->items[kept++] = cells->items[i];
    cells->count = kept;
}

bool cells_add_moved(struct task *task, struct cells *whole, struct moved_cells more) {
    for (size_t i = 0; i < more.cells->count; i++)
        if (!ARRAY_PUSH(task, whole, span_of(more, i)))
            return false;
    return true;
}

bool cells_copy(struct task *task, const struct cells *cells, struct cells *copy) {
    copy->count = 0;
    return cells_add_all(task, copy, cells);
}

bool cells_widen(struct task *task, const struct cells *cells, struct cells *wide) {
    wide->count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        struct span span = cells->items[i];
        uint64_t middle = span.mask | span.mask << 1 | span.mask >> 1;
        for (int64_t y = span.y - 1; y <= span.y + 1; y++) {
            const struct span row[] = {{span.x - 64, y, span.mask << 63, 1},
                                       {span.x, y, middle, 1},
                                       {span.x + 64, y, span.mask >> 63, 1}};
            for (size_t part = 0; part < COUNT_OF(row); part++)
                if (row[part].mask && !ARRAY_PUSH(task, wide, row[part]))
                    return false;
        }
    }
    return cells_normalize(task, wide);
}

void cells_clip(struct cells *cells, struct rect rect) {
    for (size_t i = 0; i < cells->count; i++) {
        struct span *span = &cells->items[i];
        bool is_in_rows = span->y >= rect.top && span->y < rect.bottom;
        span->mask &= is_in_rows ? span_columns(span->x, rect) : 0;
    }
    cells_drop_empty(cells);
}

uint64_t cells_shape(const struct cells *cells) {
    struct rect bounds = cells_bounds(cells);
    /* A sum does not depend on the order of the cells, which changes with where the spans are cut. */
    uint64_t sum = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const struct span *span = &cells->items[i];
        uint64_t row = ((uint64_t)(span->y - bounds.top) << 8 | span->state) * GOLDEN_MULTIPLIER;
        for (uint64_t mask = span->mask; mask; mask &= mask - 1) {
            uint64_t mixed =
                (row + (uint64_t)(span->x + __builtin_ctzll(mask) - bounds.left)) * MIXING_MULTIPLIER;
            sum += (mixed ^ mixed >> 32) * MIXING_MULTIPLIER;
        }
    }
    return sum ^ sum >> 32;
}

struct cells cells_keep(struct task *task, struct arena *arena, const struct cells *cells) {
    struct span *items =
        cells->count ? arena_copy(task, arena, cells->items, cells->count * sizeof *items) : NULL;
    return (struct cells){.items = items, .count = items ? cells->count : 0};
}
