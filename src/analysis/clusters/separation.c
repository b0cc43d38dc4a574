#include "analysis/clusters/separation.h"

#include "analysis/clusters/clusters.h"
#include "base/memory.h"

struct separator {
    struct task *task;
    const struct world *world;
    const struct cycle *whole;
    struct cycles *pieces;
};

/* False if the cells within those places do not repeat by themselves. */
static bool add_piece(void *context, const struct cells *places) {
    struct separator *separator = context;
    struct task *task = separator->task;
    struct work_meter meter = {.limit = METER_UNLIMITED};
    struct cycle piece = {0};
    if (cells_select(task, &separator->whole->cells, places, true, &piece.cells) && piece.cells.count)
        cycle_find(task, separator->world, &piece, separator->whole->motion.period, &meter);
    if (piece.motion.period && !motion_moves(piece.motion) && ARRAY_PUSH(task, separator->pieces, piece))
        return true;
    cells_free(&piece.cells);
    return false;
}

/* Takes the piece's phases out of the whole's. False if one is not there. */
static bool remove_phases(const struct separator *separator, const struct cycle *piece,
                          struct cells *phases) {
    struct universe *universe = universe_create(separator->task, separator->world, &piece->cells, 0);
    struct cells own = {0};
    struct cells others = {0};
    bool within = universe != NULL;
    for (int64_t age = 0; within && age < separator->whole->motion.period; age++) {
        others.count = 0;
        within = universe_seek(universe, age) && universe_cells(universe, RECT_EVERYTHING, &own) &&
                 cells_subtract(separator->task, &phases[age], &own, &others) &&
                 cells_population(&others) + cells_population(&own) == cells_population(&phases[age]);
        struct cells old = phases[age];
        phases[age] = others;
        others = old;
    }
    cells_free(&own);
    cells_free(&others);
    universe_destroy(universe);
    return within;
}

static bool pieces_make_whole(const struct separator *separator) {
    int64_t period = separator->whole->motion.period;
    struct universe *universe =
        universe_create(separator->task, separator->world, &separator->whole->cells, 0);
    struct cells *phases = memory_alloc(separator->task, (size_t)period, sizeof *phases);
    bool same = universe && phases;
    for (int64_t age = 0; same && age < period; age++)
        same = universe_seek(universe, age) && universe_cells(universe, RECT_EVERYTHING, &phases[age]);
    for (size_t i = 0; same && i < separator->pieces->count; i++)
        same = remove_phases(separator, &separator->pieces->items[i], phases);
    for (int64_t age = 0; phases && age < period; age++) {
        same = same && phases[age].count == 0;
        cells_free(&phases[age]);
    }
    memory_free(phases);
    universe_destroy(universe);
    return same;
}

static bool is_not_all(void *context, const struct cells *piece) {
    return !cells_equal(context, piece);
}

bool gather_lived_places(struct universe *universe, int64_t generations, struct cells *lived) {
    struct task *task = universe_task(universe);
    struct cells now = {0};
    struct cells fresh = {0};
    lived->count = 0;
    for (int64_t age = 0; age < generations && task_ok(task); age++) {
        if ((age && !universe_advance(universe, 1)) || !universe_cells(universe, RECT_EVERYTHING, &now) ||
            !cells_select(task, &now, lived, false, &fresh))
            break;
        for (size_t i = 0; i < fresh.count; i++)
            fresh.items[i].state = 1;
        if (fresh.count && (!cells_add_all(task, lived, &fresh) || !cells_normalize(task, lived)))
            break;
    }
    cells_free(&now);
    cells_free(&fresh);
    return task_ok(task);
}

static bool find_covered_places(struct task *task, const struct world *world, const struct cycle *cycle,
                                struct cells *places) {
    struct universe *universe = universe_create(task, world, &cycle->cells, 0);
    bool ok = universe && gather_lived_places(universe, cycle->motion.period, places);
    universe_destroy(universe);
    return ok;
}

bool separate_pieces(struct task *task, const struct world *world, const struct cycle *whole,
                     struct cycles *pieces) {
    struct separator separator = {.task = task, .world = world, .whole = whole, .pieces = pieces};
    struct cells places = {0};
    bool has_several = find_covered_places(task, world, whole, &places) &&
                       clusters_visit(task, &places, 1, is_not_all, &places);
    if (!has_several || !clusters_visit(task, &places, 1, add_piece, &separator) ||
        !pieces_make_whole(&separator))
        cycles_free(pieces);
    cells_free(&places);
    return task_ok(task);
}
