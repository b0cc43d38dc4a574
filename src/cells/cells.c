#include "cells/cells.h"

#include "base/memory.h"
#include <string.h>

/* A row of many states has a span for each at one place. Looking back further costs more than sorting does.
 */
enum { RECENT_SPANS = 8 };

static bool same_place(const struct span *a, const struct span *b) {
    return a->x == b->x && a->y == b->y;
}

/* Puts a span's cells into one of the last, if that has its place and state. */
static bool join_recent(struct cells *cells, struct span span) {
    for (size_t back = 1; back <= RECENT_SPANS && back <= cells->count; back++) {
        struct span *recent = &cells->items[cells->count - back];
        if (!same_place(recent, &span))
            return false;
        if (recent->state == span.state) {
            recent->mask |= span.mask;
            return true;
        }
    }
    return false;
}

bool cells_add_run(struct task *task, struct cells *cells, int64_t x, int64_t y, int64_t length, int state) {
    assert(length >= 0 && state >= 0 && state <= UINT8_MAX);
    if (!state)
        return true;
    if (x > NUMBER_LIMIT || y > NUMBER_LIMIT || !rect_legal((struct rect){x, y, x + length, y + 1}))
        return task_reject(
            task, "a cell lies past the coordinate limit of 2^62; move the pattern nearer the origin");
    while (length > 0) {
        int64_t offset = x & 63;
        int64_t taken = min64(length, 64 - offset);
        struct span span = {x - offset, y, low_bits(taken) << offset, (uint8_t)state};
        if (!join_recent(cells, span) && !ARRAY_PUSH(task, cells, span))
            return false;
        x += taken;
        length -= taken;
    }
    return true;
}

bool cells_add_all(struct task *task, struct cells *cells, const struct cells *more) {
    if (!memory_reserve(task, &cells->items, &cells->capacity, cells->count + more->count,
                        sizeof *cells->items))
        return false;
    for (size_t i = 0; i < more->count; i++)
        cells->items[cells->count++] = more->items[i];
    return true;
}

bool cells_add_in_state(struct task *task, struct cells *cells, const struct cells *more, int state) {
    size_t first = cells->count;
    if (!cells_add_all(task, cells, more))
        return false;
    for (size_t i = first; i < cells->count; i++)
        cells->items[i].state = (uint8_t)state;
    return true;
}

void cells_free(struct cells *cells) {
    memory_free(cells->items);
    *cells = (struct cells){0};
}

struct rect cells_bounds(const struct cells *cells) {
    struct rect bounds = {0};
    for (size_t i = 0; i < cells->count; i++)
        bounds = rect_union(bounds, span_rect(cells->items[i]));
    return bounds;
}

int64_t cells_population(const struct cells *cells) {
    int64_t population = 0;
    for (size_t i = 0; i < cells->count; i++)
        population += count_bits(cells->items[i].mask);
    return population;
}

bool cells_lie_in(const struct cells *cells, struct rect rect) {
    for (size_t i = 0; i < cells->count; i++) {
        const struct span *span = &cells->items[i];
        if (span->y >= rect.top && span->y < rect.bottom && span->mask & span_columns(span->x, rect))
            return true;
    }
    return false;
}

void cells_move(struct cells *cells, int64_t dx, int64_t dy) {
    for (size_t i = 0; i < cells->count; i++) {
        cells->items[i].x += dx;
        cells->items[i].y += dy;
    }
}

bool cells_enlarge(struct task *task, struct cells *cells, int64_t side) {
    struct cells large = {0};
    for (size_t i = 0; i < cells->count && task_continue(task); i++) {
        struct span span = cells->items[i];
        while (span.mask) {
            int length;
            int64_t x = span.x + take_run(&span.mask, &length);
            for (int64_t row = 0; row < side; row++)
                cells_add_run(task, &large, x * side, span.y * side + row, length * side, span.state);
        }
    }
    cells_free(cells);
    *cells = large;
    return task_ok(task);
}

bool cells_transform(struct task *task, struct cells *cells, bool flip_x, bool flip_y, int quarter_turns) {
    struct cells turned = {0};
    for (size_t i = 0; i < cells->count; i++) {
        struct span span = cells->items[i];
        for (; span.mask && task_ok(task); span.mask &= span.mask - 1) {
            int64_t column = span.x + __builtin_ctzll(span.mask);
            int64_t x = flip_x ? -column : column;
            int64_t y = flip_y ? -span.y : span.y;
            for (int turn = 0; turn < quarter_turns; turn++) {
                int64_t old_x = x;
                x = -y;
                y = old_x;
            }
            cells_add_run(task, &turned, x, y, 1, span.state);
        }
    }
    cells_free(cells);
    *cells = turned;
    return task_ok(task);
}

static int compare_spans(const void *first, const void *second) {
    const struct span *a = first;
    const struct span *b = second;
    if (a->y != b->y)
        return compare64(a->y, b->y);
    if (a->x != b->x)
        return compare64(a->x, b->x);
    return a->state - b->state;
}

static bool cut_at_words(struct task *task, struct cells *cells) {
    size_t uncut = cells->count;
    for (size_t i = 0; i < uncut; i++) {
        struct span span = cells->items[i];
        int64_t offset = span.x & 63;
        if (!offset)
            continue;
        struct span left = {span.x - offset, span.y, span.mask << offset, span.state};
        struct span right = {left.x + 64, span.y, span.mask >> (64 - offset), span.state};
        cells->items[i] = left.mask ? left : right;
        if (left.mask && right.mask && !ARRAY_PUSH(task, cells, right))
            return false;
    }
    return true;
}

static bool are_in_order(const struct cells *cells) {
    for (size_t i = 1; i < cells->count; i++)
        if (compare_spans(&cells->items[i - 1], &cells->items[i]) > 0)
            return false;
    return true;
}

/* From the one that counts least in the normal order. */
enum sort_key { BY_STATE, BY_COLUMN, BY_ROW, SORT_KEYS };

static inline int64_t key_of(const struct span *span, enum sort_key key) {
    if (key == BY_STATE)
        return span->state;
    return key == BY_COLUMN ? span->x / 64 : span->y;
}

struct key_range {
    int64_t least, most;
};

static void find_ranges(const struct cells *cells, struct key_range ranges[SORT_KEYS]) {
    struct span least = cells->items[0];
    struct span most = least;
    for (size_t i = 1; i < cells->count; i++) {
        const struct span *span = &cells->items[i];
        least = (struct span){min64(least.x, span->x), min64(least.y, span->y),
                              .state = (uint8_t)min64(least.state, span->state)};
        most = (struct span){max64(most.x, span->x), max64(most.y, span->y),
                             .state = (uint8_t)max64(most.state, span->state)};
    }
    for (enum sort_key key = 0; key < SORT_KEYS; key++)
        ranges[key] = (struct key_range){key_of(&least, key), key_of(&most, key)};
}

/* Indices are sorted in place of the spans, since two lists of them take a quarter of the room of a copy. */
struct sorting {
    uint32_t *order;  /* the indices of the spans, in the order reached so far */
    uint32_t *spare;  /* as many again */
    uint32_t *places; /* one for every key, and one more */
};

/* Keeps the order of equal keys. */
static inline void sort_by_counting(const struct cells *cells, enum sort_key key, struct key_range range,
                                    struct sorting *sorting) {
    size_t keys = (size_t)(range.most - range.least) + 1;
    if (keys == 1)
        return;
    uint32_t *places = sorting->places;
    memset(places, 0, (keys + 1) * sizeof *places);
    for (size_t i = 0; i < cells->count; i++)
        places[key_of(&cells->items[i], key) - range.least + 1]++;
    for (size_t i = 1; i < keys; i++)
        places[i] += places[i - 1];
    uint32_t *sorted = sorting->spare;
    for (size_t i = 0; i < cells->count; i++) {
        uint32_t index = sorting->order[i];
        uint32_t *place = &places[key_of(&cells->items[index], key) - range.least];
        sorted[*place] = index;
        *place += 1;
    }
    sorting->spare = sorting->order;
    sorting->order = sorted;
}

/* Moves each span to its place, one cycle of the order at a time. A place that is done points at itself. */
static void put_in_order(struct cells *cells, uint32_t *order) {
    for (uint32_t first = 0; first < cells->count; first++) {
        struct span displaced = cells->items[first];
        uint32_t gap = first;
        while (order[gap] != first) {
            uint32_t source = order[gap];
            cells->items[gap] = cells->items[source];
            order[gap] = gap;
            gap = source;
        }
        cells->items[gap] = displaced;
        order[gap] = gap;
    }
}

/* The classifier sorts the cells of many generations, which engines give in any order. Counting does that
 * several times as fast as comparing, unless the spans are very few or far apart. Tells whether it has sorted
 * them.
 */
static bool try_counting(struct task *task, struct cells *cells) {
    enum { FEWEST_SPANS = 32, MOST_SPANS = 1 << 24, MOST_KEYS_PER_SPAN = 16 };
    if (cells->count < FEWEST_SPANS || cells->count > MOST_SPANS)
        return false;
    struct key_range ranges[SORT_KEYS];
    find_ranges(cells, ranges);
    uint64_t most_keys = 0;
    for (enum sort_key key = 0; key < SORT_KEYS; key++) {
        uint64_t keys = (uint64_t)ranges[key].most - (uint64_t)ranges[key].least + 1;
        most_keys = keys > most_keys ? keys : most_keys;
    }
    if (most_keys > MOST_KEYS_PER_SPAN * cells->count)
        return false;
    size_t bytes = (2 * cells->count + most_keys + 1) * sizeof(uint32_t);
    uint32_t *room = bytes < memory_available(task) / 2 ? memory_resize(task, NULL, bytes, 1) : NULL;
    if (!room)
        return false;
    struct sorting sorting = {room, room + cells->count, room + 2 * cells->count};
    for (uint32_t i = 0; i < cells->count; i++)
        sorting.order[i] = i;
    for (enum sort_key key = 0; key < SORT_KEYS; key++)
        sort_by_counting(cells, key, ranges[key], &sorting);
    put_in_order(cells, sorting.order);
    memory_free(room);
    return true;
}

/* Joins ordered spans of one place and state, and leaves each cell to the lowest state that has it. */
static void merge_overlaps(struct cells *cells) {
    size_t kept = 0;
    uint64_t taken = 0;
    for (size_t i = 0; i < cells->count; i++) {
        struct span span = cells->items[i];
        struct span *last = kept ? &cells->items[kept - 1] : NULL;
        bool overlaps = last && same_place(last, &span);
        if (!overlaps)
            taken = 0;
        span.mask &= ~taken;
        taken |= span.mask;
        if (overlaps && last->state == span.state)
            last->mask |= span.mask;
        else if (span.mask)
            cells->items[kept++] = span;
    }
    cells->count = kept;
}

bool cells_normalize(struct task *task, struct cells *cells) {
    if (!cut_at_words(task, cells))
        return false;
    if (!are_in_order(cells) && !try_counting(task, cells))
        memory_sort(cells->items, cells->count, sizeof *cells->items, compare_spans);
    merge_overlaps(cells);
    return task_ok(task);
}

bool cells_are_normal(const struct cells *cells) {
    for (size_t i = 0; i < cells->count; i++) {
        const struct span *span = &cells->items[i];
        if (span->x % 64 != 0 || !span->mask || !span->state)
            return false;
        if (i > 0 && compare_spans(span - 1, span) >= 0)
            return false;
    }
    return true;
}

bool cells_equal(const struct cells *a, const struct cells *b) {
    assert(cells_are_normal(a) && cells_are_normal(b));
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (a->items[i].mask != b->items[i].mask || compare_spans(&a->items[i], &b->items[i]))
            return false;
    return true;
}

bool cells_subtract(struct task *task, const struct cells *a, const struct cells *b, struct cells *rest) {
    assert(cells_are_normal(a) && cells_are_normal(b));
    for (size_t i = 0, j = 0; i < a->count; i++) {
        struct span span = a->items[i];
        while (j < b->count && compare_spans(&b->items[j], &span) < 0)
            j++;
        if (j < b->count && compare_spans(&b->items[j], &span) == 0)
            span.mask &= ~b->items[j].mask;
        if (span.mask && !ARRAY_PUSH(task, rest, span))
            return false;
    }
    return true;
}

size_t cells_find_place(const struct cells *cells, int64_t x, int64_t y) {
    size_t low = 0;
    size_t count = cells->count;
    /* Halving without a branch, which would be mispredicted every other time. */
    for (; count > 1; count -= count / 2) {
        const struct span *middle = &cells->items[low + count / 2 - 1];
        size_t is_before = (size_t)((middle->y < y) | ((middle->y == y) & (middle->x < x)));
        low += is_before * (count / 2);
    }
    return count && span_lies_before(&cells->items[low], x, y) ? low + 1 : low;
}

bool cells_select(struct task *task, const struct cells *a, const struct cells *b, bool inside,
                  struct cells *chosen) {
    assert(chosen != a && chosen != b);
    chosen->count = 0;
    /* For a few spans among many, a search beats a walk. */
    enum { STEPS_OF_A_SEARCH = 32 };
    bool searches = a->count < b->count / STEPS_OF_A_SEARCH;
    size_t near = 0;
    for (size_t i = 0; i < a->count; i++) {
        struct span span = a->items[i];
        if (searches)
            near = cells_find_place(b, span.x, span.y);
        while (near < b->count && span_lies_before(&b->items[near], span.x, span.y))
            near++;
        uint64_t taken = 0;
        for (size_t j = near; j < b->count && same_place(&b->items[j], &span); j++)
            taken |= b->items[j].mask;
        span.mask &= inside ? taken : ~taken;
        if (span.mask && !ARRAY_PUSH(task, chosen, span))
            return false;
    }
    return true;
}

/* Merges from the back, so that an envelope which gains a few cells in each generation is not sorted again
 * each time. */
static bool merge_into(struct task *task, struct cells *whole, const struct cells *more) {
    size_t old = whole->count;
    if (!cells_add_all(task, whole, more))
        return false;
    for (size_t left = more->count; left > 0;) {
        if (old > 0 && compare_spans(&whole->items[old - 1], &more->items[left - 1]) > 0) {
            whole->items[old + left - 1] = whole->items[old - 1];
            old--;
        } else {
            whole->items[old + left - 1] = more->items[left - 1];
            left--;
        }
    }
    merge_overlaps(whole);
    return true;
}

/* Where `whole` has a span of the same place and state, adds the cells to that. Leaves the other spans in
 * `fresh`. */
static void add_to_own_spans(struct cells *whole, struct cells *fresh) {
    size_t kept = 0;
    for (size_t i = 0; i < fresh->count; i++) {
        const struct span *span = &fresh->items[i];
        size_t own = cells_find_place(whole, span->x, span->y);
        if (own < whole->count && compare_spans(&whole->items[own], span) == 0)
            whole->items[own].mask |= span->mask;
        else
            fresh->items[kept++] = *span;
    }
    fresh->count = kept;
}

bool cells_unite(struct task *task, struct cells *whole, const struct cells *more) {
    struct cells fresh = {0};
    bool ok = cells_select(task, more, whole, false, &fresh);
    add_to_own_spans(whole, &fresh);
    ok = ok && (!fresh.count || merge_into(task, whole, &fresh));
    cells_free(&fresh);
    return ok;
}

bool cells_toggle(struct task *task, struct cells *whole, const struct cells *cells) {
    struct cells kept = {0};
    struct cells added = {0};
    bool ok = cells_select(task, whole, cells, false, &kept) &&
              cells_select(task, cells, whole, false, &added) && cells_add_all(task, &kept, &added);
    cells_free(whole);
    cells_free(&added);
    *whole = kept;
    return ok;
}

size_t cells_find_row(const struct cells *cells, int64_t y) {
    return cells_find_place(cells, INT64_MIN, y);
}

int cells_state_at(const struct cells *cells, int64_t x, int64_t y) {
    struct span place = {.x = x & ~(int64_t)63, .y = y};
    for (size_t i = cells_find_place(cells, place.x, y);
         i < cells->count && same_place(&cells->items[i], &place); i++)
        if (cells->items[i].mask >> (x & 63) & 1)
            return cells->items[i].state;
    return 0;
}
