#include "analysis/separation.h"

#include "analysis/census.h"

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

bool separate_pieces(struct task *task, const struct world *world, const struct cycle *whole,
                     const struct cells *places, struct cycles *pieces) {
    struct separator separator = {.task = task, .world = world, .whole = whole, .pieces = pieces};
    struct cells all = *places;
    bool has_several = census_split(task, places, 1, is_not_all, &all);
    if (!has_several || !census_split(task, places, 1, add_piece, &separator) ||
        !pieces_make_whole(&separator))
        cycles_free(pieces);
    return task_ok(task);
}
