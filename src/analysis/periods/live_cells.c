#include "analysis/periods/live_cells.h"

/* A pattern of more cells is not classified anyway. */
enum { MOST_COPIED_CELLS = 2000000 };

/* Returns false if a cell is in a state that the copy cannot stand for. */
static bool drop_marks(const struct rule *rule, struct cells *cells, int64_t *walls) {
    size_t kept = 0;
    bool has_erasable_mark = false;
    for (size_t i = 0; i < cells->count; i++) {
        struct span span = cells->items[i];
        enum state_use use = rule_state_use(rule, span.state);
        if (use == STATE_OTHER)
            return false;
        has_erasable_mark |= use == STATE_ERASABLE_MARK;
        if (use == STATE_WALL)
            *walls += count_bits(span.mask);
        span.state = use == STATE_WALL ? BASE_RULE_WALL : 1;
        if (use == STATE_LIVE || use == STATE_WALL)
            cells->items[kept++] = span;
    }
    cells->count = kept;
    return !(has_erasable_mark && *walls);
}

bool live_copy_make(struct universe *universe, struct live_copy *copy) {
    struct task *task = universe_task(universe);
    const struct world *world = universe_world(universe);
    *copy = (struct live_copy){0};
    if (rule_state_use(world->rule, 1) != STATE_LIVE || universe_population(universe) > MOST_COPIED_CELLS)
        return false;
    struct cells cells = {0};
    if (universe_cells(universe, RECT_EVERYTHING, &cells) && drop_marks(world->rule, &cells, &copy->walls))
        copy->rule = rule_create_base(task, world->rule, copy->walls > 0);
    if (copy->rule && rule_take_grid(task, copy->rule, &world->grid) && cells_normalize(task, &cells)) {
        struct world plain = {.rule = copy->rule, .grid = world->grid};
        copy->universe = universe_create(task, &plain, &cells, universe_generation(universe));
    }
    cells_free(&cells);
    return copy->universe && universe_mark(copy->universe);
}

void live_copy_free(struct live_copy *copy) {
    universe_destroy(copy->universe);
    rule_destroy(copy->rule);
}
