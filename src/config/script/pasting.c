/* RLE, which names a stamp of cells, and PASTE, which puts one on the pattern. */
#include "config/script/reading.h"

#include <string.h>

/* Far more than any post has, and a fraction of a second's work. */
enum { MOST_STAMPS = 1000, MOST_SPANS = 1 << 22 };

static const struct cells *find_stamp(const struct reading *reading, struct slice name) {
    for (size_t i = 0; i < reading->stamps.count; i++)
        if (slice_same(reading->stamps.items[i].name, name))
            return &reading->stamps.items[i].cells;
    return NULL;
}

static bool spend(struct reading *reading, size_t spans) {
    reading->pasted += (int64_t)spans;
    return reading->pasted <= MOST_SPANS;
}

/* RLE may be broken into words, up to its "!". */
static bool take_rle(struct reading *reading, struct cells *cells) {
    static const char ALPHABET[] = "0123456789bo$!.ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy \n";
    struct slice text = reading_peek(reading);
    const char *end = memchr(text.at, '!', (size_t)(reading->rest.end - text.at));
    if (end && slice_only((struct slice){text.at, end}, "0123456789bo$ \n"))
        text.end = end + 1;
    if (slice_empty(text) || !slice_only(text, ALPHABET) || slice_only(text, "0123456789"))
        return false;
    reading->rest.at = text.end;
    struct task trial = task_fork(reading->task);
    struct pattern pattern = {0};
    char *rle = string_printf(&trial, "x = 0, y = 0\n%.*s", (int)slice_size(text), text.at);
    bool ok =
        rle && pattern_from_rle(&trial, rle, &pattern) && spend(reading, pattern.cells.count) &&
        rect_holds(rect_grow((struct rect){0}, (int64_t)SCRIPT_FARTHEST), cells_bounds(&pattern.cells)) &&
        cells_add_all(reading->task, cells, &pattern.cells);
    memory_free(rle);
    pattern_free(&pattern);
    return ok;
}

/* What may follow the cells: a place, and then a way to turn them. */
static bool take_placing(struct reading *reading, struct cells *cells) {
    static const struct {
        const char *name;
        bool flip_x, flip_y;
        int quarter_turns;
    } TURNS[] = {{"IDENTITY", false, false, 0}, {"FLIP", true, true, 0},    {"FLIPX", true, false, 0},
                 {"FLIPY", false, true, 0},     {"SWAPXY", false, true, 1}, {"SWAPXYFLIP", true, false, 1},
                 {"RCW", false, false, 1},      {"RCCW", false, false, 3}};
    int64_t x = 0;
    int64_t y = 0;
    if (reading_integer(reading, -SCRIPT_FARTHEST, SCRIPT_FARTHEST, &x) &&
        !reading_integer(reading, -SCRIPT_FARTHEST, SCRIPT_FARTHEST, &y))
        return false;
    for (size_t i = 0; i < COUNT_OF(TURNS); i++)
        if (reading_take(reading, TURNS[i].name) &&
            !cells_transform(reading->task, cells, TURNS[i].flip_x, TURNS[i].flip_y, TURNS[i].quarter_turns))
            return false;
    cells_move(cells, x, y);
    return true;
}

bool read_stamp(struct reading *reading, int which) {
    (void)which;
    struct stamp stamp = {.name = reading_word(reading)};
    bool ok = take_rle(reading, &stamp.cells) && take_placing(reading, &stamp.cells) &&
              reading->stamps.count < MOST_STAMPS && ARRAY_PUSH(reading->task, &reading->stamps, stamp);
    if (!ok)
        cells_free(&stamp.cells);
    return ok;
}

/* Takes the cells within the stamp's bounds away. */
static void clear_under(struct cells *whole, struct rect bounds) {
    size_t kept = 0;
    for (size_t i = 0; i < whole->count; i++) {
        struct span span = whole->items[i];
        if (span.y >= bounds.top && span.y < bounds.bottom)
            span.mask &= ~span_columns(span.x, bounds);
        if (span.mask)
            whole->items[kept++] = span;
    }
    whole->count = kept;
}

static bool paste(struct reading *reading, struct cells *stamp) {
    struct task *task = reading->task;
    struct cells *whole = reading->cells;
    cells_move(stamp, reading->corner.left, reading->corner.top);
    if (reading->mode != PASTE_OR && !spend(reading, whole->count))
        return false;
    if (reading->mode == PASTE_XOR)
        return cells_normalize(task, whole) && cells_normalize(task, stamp) &&
               cells_toggle(task, whole, stamp);
    if (reading->mode == PASTE_COPY)
        clear_under(whole, cells_bounds(stamp));
    return cells_add_all(task, whole, stamp);
}

bool read_paste(struct reading *reading, int which) {
    (void)which;
    struct cells cells = {0};
    const struct cells *named = find_stamp(reading, reading_peek(reading));
    if (named)
        reading_word(reading);
    bool ok = named ? spend(reading, named->count) && cells_add_all(reading->task, &cells, named)
                    : take_rle(reading, &cells);
    ok = ok && take_placing(reading, &cells) && !reading->pastes_later && reading->mode != PASTE_OTHER;
    if (ok && reading->cells)
        ok = paste(reading, &cells);
    cells_free(&cells);
    return ok;
}

bool read_paste_mode(struct reading *reading, int which) {
    (void)which;
    struct slice word = reading_word(reading);
    reading->mode = PASTE_OTHER;
    if (slice_is(word, "OR") || slice_is(word, "7"))
        reading->mode = PASTE_OR;
    if (slice_is(word, "COPY") || slice_is(word, "X") || slice_is(word, "3"))
        reading->mode = PASTE_COPY;
    if (slice_is(word, "XOR") || slice_is(word, "6"))
        reading->mode = PASTE_XOR;
    return reading->mode != PASTE_OTHER;
}

bool read_paste_time(struct reading *reading, int which) {
    (void)which;
    reading->pastes_later = !reading_take(reading, "0");
    reading_take(reading, "EVERY");
    return !reading->pastes_later;
}
