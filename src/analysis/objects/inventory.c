/* A reflector or a conduit counts as one object, as it does in the list of objects. Ships are told apart by
 * ships.c. What else stays is told apart by the places that it ever covers: first into regions that share
 * no neighbour, and so cannot affect each other. A region then falls into the pieces that do not touch, if
 * those run alone just as they do together. */
#include "analysis/objects/inventory.h"

#include "analysis/clusters/apgcode.h"
#include "analysis/clusters/catalog.h"
#include "analysis/clusters/separation.h"
#include "analysis/clusters/ships.h"
#include "analysis/objects/division.h"

#include <inttypes.h>
#include <string.h>

/* Within these, an inventory takes a second or so. */
enum { LONGEST_PERIOD = 4096, MOST_CELLS = 100000, LONGEST_SHIP_PERIOD = 400 };

/* In a pattern of a longer period, a signal may be going round, and its reflectors are parts of one
 * oscillator. */
enum { LONGEST_SPARKER_PERIOD = 15 };

struct inventory_taker {
    struct task *task;
    const struct world *world;
    struct inventory *inventory;
    struct work_meter meter;
    const struct cells *cells; /* that stay */
    int64_t period;            /* of them all */
};

/* The title is NULL unless it is a machine's. */
static bool enter(struct inventory_taker *taker, const struct cycle *cycle, const char *title) {
    struct inventory_entry fresh = {.count = 1, .title = title};
    bool ok = apgcode_of(taker->task, taker->world, cycle, &fresh.apgcode);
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

static bool add_region(void *context, const struct cells *places) {
    struct inventory_taker *taker = context;
    struct cycle whole = {0};
    struct cycles pieces = {0};
    bool ok = take_cycle(taker, places, &whole) && task_continue(taker->task) &&
              separate_pieces(taker->task, taker->world, &whole, &pieces);
    for (size_t i = 0; i < pieces.count; i++)
        enter(taker, &pieces.items[i], NULL);
    if (ok && !pieces.count)
        enter(taker, &whole, NULL);
    cycles_free(&pieces);
    cells_free(&whole.cells);
    return ok && task_ok(taker->task);
}

static bool add_staying(struct inventory_taker *taker, const struct cells *cells, int64_t period) {
    struct universe *universe = universe_create(taker->task, taker->world, cells, 0);
    struct cells lived = {0};
    taker->cells = cells;
    taker->period = period;
    bool ok = universe && gather_lived_places(universe, period, &lived) &&
              clusters_visit(taker->task, &lived, NARROW_GAP, add_region, taker);
    taker->cells = NULL;
    cells_free(&lived);
    universe_destroy(universe);
    return ok;
}

/* Ships that fly together are taken apart at the first gap that leaves nothing over. */
static bool add_fleet(struct inventory_taker *taker, const struct cycle *fleet) {
    static const int GAPS[] = {NARROW_GAP, USUAL_GAP, WIDE_GAP};
    for (size_t i = 0; i < COUNT_OF(GAPS) && task_ok(taker->task); i++) {
        struct sorting sorting = {0};
        bool whole =
            ships_pick_out(taker->task, taker->world, &fleet->cells, 0, GAPS[i],
                           min64(fleet->motion.period, LONGEST_SHIP_PERIOD), &taker->meter, &sorting) &&
            sorting.rest.count == 0;
        for (size_t ship = 0; whole && ship < sorting.ships.count; ship++)
            whole = motion_same_velocity(sorting.ships.items[ship].motion, fleet->motion);
        for (size_t ship = 0; whole && ship < sorting.ships.count; ship++)
            enter(taker, &sorting.ships.items[ship], NULL);
        sorting_free(&sorting);
        if (whole)
            return task_ok(taker->task);
    }
    return task_ok(taker->task) && enter(taker, fleet, NULL);
}

/* Enters the reflectors and conduits, and takes their cells away. A group of plain still lifes or blinkers,
 * such as a traffic light, is left to be counted piece by piece, as Catagolue does. */
static bool take_out_machines(struct inventory_taker *taker, struct cells *cells) {
    struct arena arena = {0};
    struct recognizer recognizer;
    struct tracks objects = {0};
    bool ok = recognizer_init(taker->task, taker->world->rule, &arena, &taker->meter, &recognizer) &&
              (!catalog_suits(taker->world->rule) || divide_into_objects(&recognizer, cells, 0, &objects));
    for (size_t i = 0; ok && i < objects.count; i++) {
        const struct form *form = objects.items[i].form;
        if (form->kind != FORM_REFLECTOR && form->kind != FORM_CONDUIT)
            continue;
        ok = enter(taker, &(struct cycle){.cells = form->phases[0].cells, .motion = form->motion},
                   form->title);
        cells_erase(cells, track_cells(&objects.items[i], 0));
    }
    cells_drop_empty(cells);
    memory_free(objects.items);
    recognizer_free(&recognizer);
    arena_free(&arena);
    return ok;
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
        ok = apgcode_of(taker->task, taker->world, &rest, &taker->inventory->apgcode);

    if (ok && rest.cells.count && !motion_moves(rest.motion) && rest.motion.period <= LONGEST_SPARKER_PERIOD)
        ok = take_out_machines(taker, &rest.cells);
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
    struct catalog catalog = {0};
    for (size_t i = 0; i < inventory->entries.count; i++) {
        struct inventory_entry *entry = &inventory->entries.items[i];
        if (!entry->title)
            entry->title = catalog_title(task, &catalog, rule, buffer_text(&entry->apgcode));
    }
    catalog_free(&catalog);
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
