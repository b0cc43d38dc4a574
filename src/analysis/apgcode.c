/* Every phase is spelled in each of its eight orientations, in the extended Wechsler format that
 * pattern/apgcode.c reads. The shortest spelling wins, and of those the first in ASCII order. */
#include "analysis/apgcode.h"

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

static bool lives_at(const struct phase *phase, int64_t across, int64_t down) {
    int64_t x = phase->orientation & SWAPS_AXES ? down : across;
    int64_t y = phase->orientation & SWAPS_AXES ? across : down;
    x = phase->orientation & MIRRORS_X ? phase->bounds.right - 1 - x : phase->bounds.left + x;
    y = phase->orientation & MIRRORS_Y ? phase->bounds.bottom - 1 - y : phase->bounds.top + y;
    return cells_state_at(&phase->cells, x, y) != 0;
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

static void add_strip(struct task *task, const struct phase *phase, int64_t top, int64_t width,
                      struct buffer *text) {
    int64_t blanks = 0;
    for (int64_t x = 0; x < width; x++) {
        int digit = 0;
        for (int row = 0; row < STRIP_HEIGHT; row++)
            digit |= lives_at(phase, x, top + row) << row;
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
    for (int64_t top = 0; top < height; top += STRIP_HEIGHT) {
        if (top)
            buffer_add(task, text, "z");
        add_strip(task, phase, top, width, text);
    }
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

bool apgcode_of(struct task *task, const struct world *world, const struct cycle *cycle,
                struct buffer *code) {
    assert(world->rule->states == 2 && cycle->motion.period > 0);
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
    buffer_truncate(code, 0);
    buffer_printf(task, code, "x%c%" PRId64 "_%s", kind, number, best.size ? best.data : "0");
    buffer_free(&best);
    cells_free(&phase.cells);
    universe_destroy(universe);
    return task_ok(task);
}
