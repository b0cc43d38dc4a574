#include "analysis/periods/repetition.h"

/* One return can be chance, as when a slow front stands still for a period. */
enum { LAPS_COMPARED = 3 };

static void note_cell(void *found, const struct span *span) {
    (void)span;
    *(bool *)found = true;
}

bool universe_has_cells(struct universe *universe, struct rect window) {
    bool found = false;
    universe_visit(universe, window, note_cell, &found);
    return found;
}

/* Some of a Super rule's labels go round in a period of their own, which is no part of the pattern's. */
static bool read_repeating_cells(struct universe *universe, struct rect window, struct cells *cells) {
    const struct rule *rule = universe_world(universe)->rule;
    if (!universe_cells(universe, window, cells))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < cells->count; i++)
        if (rule_state_use(rule, cells->items[i].state) != STATE_ERASABLE_MARK)
            cells->items[kept++] = cells->items[i];
    cells->count = kept;
    return true;
}

bool window_repeats(struct universe *universe, struct motion motion, struct rect window) {
    struct task *task = universe_task(universe);
    struct cells first = {0};
    struct cells later = {0};
    bool same = read_repeating_cells(universe, window, &first);
    for (int64_t laps = 1; same && laps <= LAPS_COMPARED; laps++) {
        int64_t dx = laps * motion.dx;
        int64_t dy = laps * motion.dy;
        same = universe_advance(universe, motion.period) &&
               read_repeating_cells(universe, rect_move(window, dx, dy), &later);
        cells_move(&later, -dx, -dy);
        same = same && cells_normalize(task, &later) && cells_equal(&first, &later);
    }
    cells_free(&first);
    cells_free(&later);
    return same;
}
