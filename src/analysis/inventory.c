/* Ships are told apart by the census. What stays is told apart by the places that it ever covers: first into
 * regions that share no neighbour, and so cannot affect each other. A region then falls into the pieces that
 * do not touch, if those run alone just as they do together. */
#include "analysis/inventory.h"

#include "analysis/apgcode.h"
#include "analysis/catalog.h"
#include "analysis/census.h"

#include <inttypes.h>
#include <string.h>

/* Spelling goes through every place of every phase. Larger objects get Catagolue's "ov_" and their number
 * alone. */
#define MOST_SPELLED_PLACES 4e6
/* Within these, an inventory takes a second or so. */
enum { LONGEST_PERIOD = 4096, MOST_CELLS = 100000, LONGEST_SHIP_PERIOD = 400 };

struct clerk {
    struct task *task;
    const struct world *world;
    struct inventory *inventory;
    struct effort_meter meter;
    const struct cells *cells; /* that stay */
    int64_t period;            /* of them all */
    struct cycles pieces;      /* of the region at hand */
};

static bool spell(struct clerk *clerk, const struct cycle *cycle, struct buffer *code) {
    int64_t period = cycle->motion.period;
    if (rect_area(cells_bounds(&cycle->cells)) * (double)period <= MOST_SPELLED_PLACES)
        return apgcode_of(clerk->task, clerk->world, cycle, code);
    if (period == 1 && !motion_moves(cycle->motion))
        return buffer_printf(clerk->task, code, "ov_s%" PRId64, cells_population(&cycle->cells));
    return buffer_printf(clerk->task, code, "ov_%c%" PRId64, motion_moves(cycle->motion) ? 'q' : 'p', period);
}

static bool enter(struct clerk *clerk, const struct cycle *cycle) {
    struct stock fresh = {.count = 1};
    bool ok = spell(clerk, cycle, &fresh.apgcode);
    for (size_t i = 0; ok && fresh.count && i < clerk->inventory->stocks.count; i++) {
        struct stock *stock = &clerk->inventory->stocks.items[i];
        if (strcmp(stock->apgcode.data, fresh.apgcode.data) != 0)
            continue;
        stock->count++;
        fresh.count = 0;
    }
    if (ok && fresh.count && ARRAY_PUSH(clerk->task, &clerk->inventory->stocks, fresh))
        return true;
    buffer_free(&fresh.apgcode);
    return task_ok(clerk->task);
}

/* The cells within those places, with their period if they have one. */
static bool take_cycle(struct clerk *clerk, const struct cells *places, struct cycle *cycle) {
    return cells_select(clerk->task, clerk->cells, places, true, &cycle->cells) && cycle->cells.count &&
           cycle_find(clerk->task, clerk->world, cycle, clerk->period, &clerk->meter) &&
           cycle->motion.period && !motion_moves(cycle->motion);
}

static bool add_piece(void *context, const struct cells *places) {
    struct clerk *clerk = context;
    struct cycle piece = {0};
    if (take_cycle(clerk, places, &piece) && ARRAY_PUSH(clerk->task, &clerk->pieces, piece))
        return true;
    cells_free(&piece.cells);
    return false;
}

/* Takes the piece's phases out of the whole's. False if one is not there. */
static bool remove_phases(struct clerk *clerk, const struct cycle *piece, struct cells *phases,
                          int64_t period) {
    struct universe *universe = universe_create(clerk->task, clerk->world, &piece->cells, 0);
    struct cells own = {0};
    struct cells others = {0};
    bool within = universe != NULL;
    for (int64_t age = 0; within && age < period; age++) {
        others.count = 0;
        within = universe_seek(universe, age) && universe_cells(universe, RECT_EVERYTHING, &own) &&
                 cells_subtract(clerk->task, &phases[age], &own, &others) &&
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

static bool pieces_make_whole(struct clerk *clerk, const struct cycle *whole) {
    int64_t period = whole->motion.period;
    struct universe *universe = universe_create(clerk->task, clerk->world, &whole->cells, 0);
    struct cells *phases = memory_alloc(clerk->task, (size_t)period, sizeof *phases);
    bool same = universe && phases;
    for (int64_t age = 0; same && age < period; age++)
        same = universe_seek(universe, age) && universe_cells(universe, RECT_EVERYTHING, &phases[age]);
    for (size_t i = 0; same && i < clerk->pieces.count; i++)
        same = remove_phases(clerk, &clerk->pieces.items[i], phases, period);
    for (int64_t age = 0; phases && age < period; age++) {
        same = same && phases[age].count == 0;
        cells_free(&phases[age]);
    }
    memory_free(phases);
    universe_destroy(universe);
    return same;
}

static bool add_region(void *context, const struct cells *places) {
    struct clerk *clerk = context;
    struct cycle whole = {0};
    bool ok = take_cycle(clerk, places, &whole) && task_continue(clerk->task);
    bool falls_apart = ok && census_split(clerk->task, places, 1, add_piece, clerk) &&
                       clerk->pieces.count > 1 && pieces_make_whole(clerk, &whole);
    for (size_t i = 0; falls_apart && i < clerk->pieces.count; i++)
        enter(clerk, &clerk->pieces.items[i]);
    if (ok && !falls_apart)
        enter(clerk, &whole);
    cycles_free(&clerk->pieces);
    cells_free(&whole.cells);
    return ok && task_ok(clerk->task);
}

static bool add_staying(struct clerk *clerk, const struct cells *cells, int64_t period) {
    struct universe *universe = universe_create(clerk->task, clerk->world, cells, 0);
    struct cells lived = {0};
    clerk->cells = cells;
    clerk->period = period;
    bool ok = universe && census_gather_lived(universe, period, &lived) &&
              census_split(clerk->task, &lived, CENSUS_SHIP_GAP, add_region, clerk);
    clerk->cells = NULL;
    cells_free(&lived);
    universe_destroy(universe);
    return ok;
}

/* Ships that fly together are taken apart at the first gap that leaves nothing over. */
static bool add_fleet(struct clerk *clerk, const struct cycle *fleet) {
    static const int GAPS[] = {CENSUS_SHIP_GAP, CENSUS_USUAL_GAP, CENSUS_WIDE_GAP};
    for (size_t i = 0; i < COUNT_OF(GAPS) && task_ok(clerk->task); i++) {
        struct census census = {0};
        bool whole = census_take(clerk->task, clerk->world, &fleet->cells, 0, GAPS[i],
                                 min64(fleet->motion.period, LONGEST_SHIP_PERIOD), &clerk->meter, &census) &&
                     census.rest.count == 0;
        for (size_t ship = 0; whole && ship < census.ships.count; ship++)
            whole = motion_same_velocity(census.ships.items[ship].motion, fleet->motion);
        for (size_t ship = 0; whole && ship < census.ships.count; ship++)
            enter(clerk, &census.ships.items[ship]);
        census_free(&census);
        if (whole)
            return task_ok(clerk->task);
    }
    return task_ok(clerk->task) && enter(clerk, fleet);
}

static bool add_all(struct clerk *clerk, struct universe *universe, const struct fate *fate) {
    struct cells all = {0};
    struct cells ships = {0};
    struct cycle rest = {.motion = fate->motion};
    bool ok = universe_cells(universe, RECT_EVERYTHING, &all) &&
              cycles_at(clerk->task, clerk->world, &fate->escapees, universe_generation(universe), &ships) &&
              cells_subtract(clerk->task, &all, &ships, &rest.cells);
    for (size_t i = 0; ok && i < fate->escapees.count; i++)
        ok = add_fleet(clerk, &fate->escapees.items[i]);
    if (ok && kind_recurs(fate->kind))
        ok = spell(clerk, &rest, &clerk->inventory->apgcode);
    if (ok && rest.cells.count)
        ok = motion_moves(rest.motion) ? add_fleet(clerk, &rest)
                                       : add_staying(clerk, &rest.cells, rest.motion.period);
    cells_free(&all);
    cells_free(&ships);
    cells_free(&rest.cells);
    return ok;
}

static int compare_stocks(const void *first, const void *second) {
    const struct stock *a = first;
    const struct stock *b = second;
    if (a->count != b->count)
        return compare64(b->count, a->count);
    if (!a->title != !b->title)
        return a->title ? -1 : 1;
    return a->title ? strcmp(a->title, b->title) : strcmp(a->apgcode.data, b->apgcode.data);
}

static bool give_titles(struct task *task, const struct rule *rule, struct inventory *inventory) {
    struct catalog *catalog = catalog_suits(rule) ? catalog_create(task, rule) : NULL;
    for (size_t i = 0; catalog && i < inventory->stocks.count; i++)
        inventory->stocks.items[i].title = catalog_title(catalog, inventory->stocks.items[i].apgcode.data);
    catalog_destroy(catalog);
    memory_sort(inventory->stocks.items, inventory->stocks.count, sizeof(struct stock), compare_stocks);
    return task_ok(task);
}

bool inventory_take(struct universe *universe, const struct fate *fate, struct inventory *inventory) {
    const struct world *world = universe_world(universe);
    struct clerk clerk = {.task = universe_task(universe),
                          .world = world,
                          .inventory = inventory,
                          .meter = {.limit = METER_UNLIMITED}};
    *inventory = (struct inventory){0};
    bool has_end = kind_ends(fate->kind) || kind_recurs(fate->kind);
    if (!has_end || !grid_is_infinite(&world->grid) || !rule_is_isotropic(world->rule) ||
        fate->motion.period > LONGEST_PERIOD)
        return true;
    if (!universe_seek(universe, kind_ends(fate->kind) ? fate->settles_at : fate->first_generation))
        return false;
    inventory->taken = universe_population(universe) <= MOST_CELLS && add_all(&clerk, universe, fate);
    return task_ok(clerk.task) && give_titles(clerk.task, world->rule, inventory);
}

void inventory_free(struct inventory *inventory) {
    for (size_t i = 0; i < inventory->stocks.count; i++)
        buffer_free(&inventory->stocks.items[i].apgcode);
    memory_free(inventory->stocks.items);
    buffer_free(&inventory->apgcode);
    *inventory = (struct inventory){0};
}
