/* Every phase is spelled in each of its eight orientations, in the extended Wechsler format that
 * pattern/formats/apgcode.c reads. The shortest spelling wins, and of those the first in ASCII order. */
#include "analysis/clusters/apgcode.h"
#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

static const char DIGITS[] = "0123456789abcdefghijklmnopqrstuvwxyz";

enum { STRIP_HEIGHT = 5, ORIENTATIONS = 8, MIRRORS_X = 1, MIRRORS_Y = 2, SWAPS_AXES = 4 };
/* What y and one digit can stand for. */
enum { FEWEST_COUNTED_BLANKS = 4, MOST_COUNTED_BLANKS = 39 };

struct phase {
    struct cells cells;
    struct rect bounds;
    int orientation;
};

/* Where a cell lies once the phase is turned. */
static struct size turn(const struct phase *phase, int64_t x, int64_t y) {
    x = phase->orientation & MIRRORS_X ? phase->bounds.right - 1 - x : x - phase->bounds.left;
    y = phase->orientation & MIRRORS_Y ? phase->bounds.bottom - 1 - y : y - phase->bounds.top;
    return phase->orientation & SWAPS_AXES ? (struct size){y, x} : (struct size){x, y};
}

/* Sets each cell's bit in the digit of its strip and column. */
static void fill_digits(const struct phase *phase, int64_t width, uint8_t *digits) {
    for (size_t i = 0; i < phase->cells.count; i++) {
        const struct span *span = &phase->cells.items[i];
        for (uint64_t rest = span->mask; rest; rest &= rest - 1) {
            struct size offset = turn(phase, span->x + __builtin_ctzll(rest), span->y);
            int64_t strip = offset.height / STRIP_HEIGHT;
            digits[strip * width + offset.width] |= (uint8_t)(1 << offset.height % STRIP_HEIGHT);
        }
    }
}

static void add_blanks(struct task *task, int64_t blanks, struct buffer *text) {
    static const char *const FEW[FEWEST_COUNTED_BLANKS] = {"", "0", "w", "x"};
    while (blanks >= FEWEST_COUNTED_BLANKS) {
        int64_t counted = min64(blanks, MOST_COUNTED_BLANKS);
        buffer_printf(task, text, "y%c", DIGITS[counted - FEWEST_COUNTED_BLANKS]);
        blanks -= counted;
    }
    buffer_add(task, text, FEW[blanks]);
}

static void add_strip(struct task *task, const uint8_t *digits, int64_t width, struct buffer *text) {
    int64_t blanks = 0;
    for (int64_t x = 0; x < width; x++) {
        int digit = digits[x];
        if (!digit) {
            blanks++;
            continue;
        }
        add_blanks(task, blanks, text);
        blanks = 0;
        buffer_append(task, text, &DIGITS[digit], 1);
    }
}

static void spell(struct task *task, const struct phase *phase, struct buffer *text) {
    bool swapped = phase->orientation & SWAPS_AXES;
    int64_t width = swapped ? rect_height(phase->bounds) : rect_width(phase->bounds);
    int64_t height = swapped ? rect_width(phase->bounds) : rect_height(phase->bounds);
    buffer_truncate(text, 0);
    int64_t strips = ceil_div(height, STRIP_HEIGHT);
    uint8_t *digits = memory_alloc(task, (size_t)(strips * width), 1);
    if (!digits)
        return;
    fill_digits(phase, width, digits);
    for (int64_t strip = 0; strip < strips; strip++) {
        if (strip)
            buffer_add(task, text, "z");
        add_strip(task, digits + strip * width, width, text);
    }
    memory_free(digits);
}

static bool is_better(const struct buffer *text, const struct buffer *best) {
    if (!best->size)
        return true;
    return text->size != best->size ? text->size < best->size : strcmp(text->data, best->data) < 0;
}

static void try_orientations(struct task *task, struct phase *phase, struct buffer *best) {
    struct buffer text = {0};
    phase->bounds = cells_bounds(&phase->cells);
    for (phase->orientation = 0; phase->orientation < ORIENTATIONS; phase->orientation++) {
        spell(task, phase, &text);
        if (!task_ok(task) || !is_better(&text, best))
            continue;
        buffer_truncate(best, 0);
        buffer_append(task, best, text.data, text.size);
    }
    buffer_free(&text);
}

/* Spelling goes through every place of every phase. Larger objects get Catagolue's "ov_" and their number
 * alone. */
#define MOST_SPELLED_PLACES 4e6

static bool spell_oversized(struct task *task, const struct cycle *cycle, struct buffer *code) {
    int64_t period = cycle->motion.period;
    if (period == 1 && !motion_moves(cycle->motion))
        return buffer_printf(task, code, "ov_s%" PRId64, cells_population(&cycle->cells));
    return buffer_printf(task, code, "ov_%c%" PRId64, motion_moves(cycle->motion) ? 'q' : 'p', period);
}

bool apgcode_of(struct task *task, const struct world *world, const struct cycle *cycle,
                struct buffer *code) {
    assert(world->rule->states == 2 && cycle->motion.period > 0);
    buffer_truncate(code, 0);
    if (rect_area(cells_bounds(&cycle->cells)) * (double)cycle->motion.period > MOST_SPELLED_PLACES)
        return spell_oversized(task, cycle, code);
    struct universe *universe = universe_create(task, world, &cycle->cells, 0);
    struct phase phase = {0};
    struct buffer best = {0};
    for (int64_t age = 0; universe && age < cycle->motion.period && task_continue(task); age++)
        if (universe_seek(universe, age) && universe_cells(universe, RECT_EVERYTHING, &phase.cells))
            try_orientations(task, &phase, &best);
    char kind = motion_moves(cycle->motion) ? 'q' : 'p';
    int64_t number = cycle->motion.period;
    if (kind == 'p' && number == 1) {
        kind = 's';
        number = cells_population(&cycle->cells);
    }
    buffer_printf(task, code, "x%c%" PRId64 "_%s", kind, number, best.size ? best.data : "0");
    buffer_free(&best);
    cells_free(&phase.cells);
    universe_destroy(universe);
    return task_ok(task);
}
