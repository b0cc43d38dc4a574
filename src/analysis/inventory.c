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

struct inventory_taker {
    struct task *task;
    const struct world *world;
    struct inventory *inventory;
    struct work_meter meter;
    const struct cells *cells; /* that stay */
    int64_t period;            /* of them all */
    struct cycles pieces;      /* of the region at hand */
};

static bool spell(struct inventory_taker *taker, const struct cycle *cycle, struct buffer *code) {
    int64_t period = cycle->motion.period;
    if (rect_area(cells_bounds(&cycle->cells)) * (double)period <= MOST_SPELLED_PLACES)
        return apgcode_of(taker->task, taker->world, cycle, code);
    if (period == 1 && !motion_moves(cycle->motion))
        return buffer_printf(taker->task, code, "ov_s%" PRId64, cells_population(&cycle->cells));
    return buffer_printf(taker->task, code, "ov_%c%" PRId64, motion_moves(cycle->motion) ? 'q' : 'p', period);
}

static bool enter(struct inventory_taker *taker, const struct cycle *cycle) {
    struct inventory_entry fresh = {.count = 1};
    bool ok = spell(taker, cycle, &fresh.apgcode);
    for (size_t i = 0; ok && fresh.count && i < taker->inventory->entries.count; i++) {
        struct inventory_entry *entry = &taker->inventory->entries.items[i];
        if (strcmp(entry->apgcode.data, fresh.apgcode.data) != 0)
            continue;
        entry->count++;
        fresh.count = 0;
    }
    if (ok && fresh.count && ARRAY_PUSH(taker->task, &taker->inventory->entries, fresh))
        return true;
    buffer_free(&fresh.apgcode);
    return task_ok(taker->task);
}

/* The cells within those places, with their period if they have one. */
static bool take_cycle(struct inventory_taker *taker, const struct cells *places, struct cycle *cycle) {
    return cells_select(taker->task, taker->cells, places, true, &cycle->cells) && cycle->cells.count &&
           cycle_find(taker->task, taker->world, cycle, taker->period, &taker->meter) &&
           cycle->motion.period && !motion_moves(cycle->motion);
}

static bool add_piece(void *context, const struct cells *places) {
    struct inventory_taker *taker = context;
    struct cycle piece = {0};
    if (take_cycle(taker, places, &piece) && ARRAY_PUSH(taker->task, &taker->pieces, piece))
        return true;
    cells_free(&piece.cells);
    return false;
}

/* Takes the piece's phases out of the whole's. False if one is not there. */
static bool remove_phases(struct inventory_taker *taker, const struct cycle *piece, struct cells *phases,
                          int64_t period) {
    struct universe *universe = universe_create(taker->task, taker->world, &piece->cells, 0);
    struct cells own = {0};
    struct cells others = {0};
    bool within = universe != NULL;
    for (int64_t age = 0; within && age < period; age++) {
        others.count = 0;
        within = universe_seek(universe, age) && universe_cells(universe, RECT_EVERYTHING, &own) &&
                 cells_subtract(taker->task, &phases[age], &own, &others) &&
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

static bool pieces_make_whole(struct inventory_taker *taker, const struct cycle *whole) {
    int64_t period = whole->motion.period;
    struct universe *universe = universe_create(taker->task, taker->world, &whole->cells, 0);
    struct cells *phases = memory_alloc(taker->task, (size_t)period, sizeof *phases);
    bool same = universe && phases;
    for (int64_t age = 0; same && age < period; age++)
        same = universe_seek(universe, age) && universe_cells(universe, RECT_EVERYTHING, &phases[age]);
    for (size_t i = 0; same && i < taker->pieces.count; i++)
        same = remove_phases(taker, &taker->pieces.items[i], phases, period);
    for (int64_t age = 0; phases && age < period; age++) {
        same = same && phases[age].count == 0;
        cells_free(&phases[age]);
    }
    memory_free(phases);
    universe_destroy(universe);
    return same;
}

static bool add_region(void *context, const struct cells *places) {
    struct inventory_taker *taker = context;
    struct cycle whole = {0};
    bool ok = take_cycle(taker, places, &whole) && task_continue(taker->task);
    bool falls_apart = ok && census_split(taker->task, places, 1, add_piece, taker) &&
                       taker->pieces.count > 1 && pieces_make_whole(taker, &whole);
    for (size_t i = 0; falls_apart && i < taker->pieces.count; i++)
        enter(taker, &taker->pieces.items[i]);
    if (ok && !falls_apart)
        enter(taker, &whole);
    cycles_free(&taker->pieces);
    cells_free(&whole.cells);
    return ok && task_ok(taker->task);
}

static bool add_staying(struct inventory_taker *taker, const struct cells *cells, int64_t period) {
    struct universe *universe = universe_create(taker->task, taker->world, cells, 0);
    struct cells lived = {0};
    taker->cells = cells;
    taker->period = period;
    bool ok = universe && census_gather_lived(universe, period, &lived) &&
              census_split(taker->task, &lived, CENSUS_SHIP_GAP, add_region, taker);
    taker->cells = NULL;
    cells_free(&lived);
    universe_destroy(universe);
    return ok;
}

/* Ships that fly together are taken apart at the first gap that leaves nothing over. */
static bool add_fleet(struct inventory_taker *taker, const struct cycle *fleet) {
    static const int GAPS[] = {CENSUS_SHIP_GAP, CENSUS_USUAL_GAP, CENSUS_WIDE_GAP};
    for (size_t i = 0; i < COUNT_OF(GAPS) && task_ok(taker->task); i++) {
        struct census census = {0};
        bool whole = census_take(taker->task, taker->world, &fleet->cells, 0, GAPS[i],
                                 min64(fleet->motion.period, LONGEST_SHIP_PERIOD), &taker->meter, &census) &&
                     census.rest.count == 0;
        for (size_t ship = 0; whole && ship < census.ships.count; ship++)
            whole = motion_same_velocity(census.ships.items[ship].motion, fleet->motion);
        for (size_t ship = 0; whole && ship < census.ships.count; ship++)
            enter(taker, &census.ships.items[ship]);
        census_free(&census);
        if (whole)
            return task_ok(taker->task);
    }
    return task_ok(taker->task) && enter(taker, fleet);
}

static bool add_all(struct inventory_taker *taker, struct universe *universe,
                    const struct classification *classification) {
    struct cells all = {0};
    struct cells ships = {0};
    struct cycle rest = {.motion = classification->motion};
    bool ok = universe_cells(universe, RECT_EVERYTHING, &all) &&
              cycles_at(taker->task, taker->world, &classification->escaping_ships,
                        universe_generation(universe), &ships) &&
              cells_subtract(taker->task, &all, &ships, &rest.cells);
    for (size_t i = 0; ok && i < classification->escaping_ships.count; i++)
        ok = add_fleet(taker, &classification->escaping_ships.items[i]);
    if (ok && kind_recurs(classification->kind))
        ok = spell(taker, &rest, &taker->inventory->apgcode);
    if (ok && rest.cells.count)
        ok = motion_moves(rest.motion) ? add_fleet(taker, &rest)
                                       : add_staying(taker, &rest.cells, rest.motion.period);
    cells_free(&all);
    cells_free(&ships);
    cells_free(&rest.cells);
    return ok;
}

static int compare_entries(const void *first, const void *second) {
    const struct inventory_entry *a = first;
    const struct inventory_entry *b = second;
    if (a->count != b->count)
        return compare64(b->count, a->count);
    if (!a->title != !b->title)
        return a->title ? -1 : 1;
    return a->title ? strcmp(a->title, b->title) : strcmp(a->apgcode.data, b->apgcode.data);
}

static bool give_titles(struct task *task, const struct rule *rule, struct inventory *inventory) {
    struct catalog *catalog = catalog_suits(rule) ? catalog_create(task, rule) : NULL;
    for (size_t i = 0; catalog && i < inventory->entries.count; i++)
        inventory->entries.items[i].title = catalog_title(catalog, inventory->entries.items[i].apgcode.data);
    catalog_destroy(catalog);
    memory_sort(inventory->entries.items, inventory->entries.count, sizeof(struct inventory_entry),
                compare_entries);
    return task_ok(task);
}

bool inventory_take(struct universe *universe, const struct classification *classification,
                    struct inventory *inventory) {
    const struct world *world = universe_world(universe);
    struct inventory_taker taker = {.task = universe_task(universe),
                                    .world = world,
                                    .inventory = inventory,
                                    .meter = {.limit = METER_UNLIMITED}};
    *inventory = (struct inventory){0};
    bool has_end = kind_ends(classification->kind) || kind_recurs(classification->kind);
    if (!has_end || !grid_is_infinite(&world->grid) || !rule_is_isotropic(world->rule) ||
        classification->motion.period > LONGEST_PERIOD)
        return true;
    if (!universe_seek(universe, kind_ends(classification->kind) ? classification->settles_at
                                                                 : classification->first_generation))
        return false;
    inventory->taken =
        universe_population(universe) <= MOST_CELLS && add_all(&taker, universe, classification);
    return task_ok(taker.task) && give_titles(taker.task, world->rule, inventory);
}

void inventory_free(struct inventory *inventory) {
    for (size_t i = 0; i < inventory->entries.count; i++)
        buffer_free(&inventory->entries.items[i].apgcode);
    memory_free(inventory->entries.items);
    buffer_free(&inventory->apgcode);
    *inventory = (struct inventory){0};
}
