#include "analysis/objects/machine.h"

#include <string.h>

#include "analysis/clusters/ships.h"
#include "analysis/periods/classification.h"

/* No ship that a gun fires, and no sparker of a reflector, has a longer period. */
enum { LONGEST_PART_PERIOD = 16 };
/* A form holds every phase, so a pattern of a longer period is taken as active. */
enum { LONGEST_FORM_PERIOD = 4096 };

bool entry_load_cells(struct task *task, const struct library_entry *entry, struct cells *cells) {
    struct pattern pattern = {0};
    bool ok = library_load(task, entry, &pattern) && cells_copy(task, &pattern.cells, cells) &&
              cells_normalize(task, cells);
    pattern_free(&pattern);
    return ok;
}

/* The ships that have left `gun` by the universe's generation. */
static bool find_fired_ships(struct universe *universe, struct arena *arena, struct rect gun,
                             struct tracks *ships) {
    struct task *task = universe_task(universe);
    const struct world *world = universe_world(universe);
    int64_t generation = universe_generation(universe);
    struct work_meter meter = {.limit = METER_UNLIMITED};
    struct cells cells = {0};
    struct sorting sorting = {0};
    if (universe_cells(universe, RECT_EVERYTHING, &cells))
        ships_pick_out(task, world, &cells, generation, NARROW_GAP, LONGEST_PART_PERIOD, &meter, &sorting);
    for (size_t i = 0; i < sorting.ships.count; i++) {
        if (cells_lie_in(&sorting.ships.items[i].cells, gun))
            continue;
        struct form *form = form_of_cycle(task, arena, world, &sorting.ships.items[i]);
        if (!form || !form_add_rims(task, arena, form) ||
            !ARRAY_PUSH(task, ships, (struct track){.form = form, .origin = generation}))
            break;
    }
    sorting_free(&sorting);
    cells_free(&cells);
    return task_ok(task);
}

/* The gun runs until the ships of its second period have left. Those are then traced back, and taken out of
 * the phases of that period in which they fly free. */
static struct form *form_of_gun(struct task *task, struct arena *arena, const struct world *world,
                                const struct cells *given, int64_t period) {
    struct rect bounds = cells_bounds(given);
    int64_t crossing = GLIDER_GENERATIONS_PER_CELL * max64(rect_width(bounds), rect_height(bounds));
    struct form *form = form_create(task, arena, (struct motion){.period = period});
    struct universe *universe = form ? universe_create(task, world, given, 0) : NULL;
    struct tracks ships = {0};
    struct cells cells = {0};
    bool ok = universe && universe_mark(universe) && universe_seek(universe, 2 * period + crossing) &&
              find_fired_ships(universe, arena, bounds, &ships);
    for (int64_t generation = period; ok && generation < 2 * period; generation++) {
        ok = universe_seek(universe, generation) && universe_cells(universe, RECT_EVERYTHING, &cells);
        for (size_t i = 0; ok && i < ships.count; i++)
            if (track_is_intact(&ships.items[i], generation, &cells))
                cells_erase(&cells, track_cells(&ships.items[i], generation));
        cells_drop_empty(&cells);
        ok = ok && form_set_phase(task, arena, form, generation - period, &cells);
    }
    if (ok)
        form->kind = FORM_GUN;
    cells_free(&cells);
    memory_free(ships.items);
    universe_destroy(universe);
    return ok ? form : NULL;
}

struct catalyst_finder {
    struct task *task;
    const struct world *world;
    struct cells catalysts;
};

static bool keep_if_it_stays(void *context, const struct cells *cluster) {
    struct catalyst_finder *finder = context;
    struct work_meter meter = {.limit = METER_UNLIMITED};
    struct cycle cycle = {.cells = *cluster};
    if (!cycle_find(finder->task, finder->world, &cycle, LONGEST_PART_PERIOD, &meter))
        return false;
    if (cycle.motion.period && !motion_moves(cycle.motion))
        cells_add_all(finder->task, &finder->catalysts, cluster);
    return task_ok(finder->task);
}

/* A reflector or a conduit is those of its clusters that stay in place. Its sparker's pieces may lie further
 * apart than a still life's. */
static struct form *form_of_catalysts(struct task *task, struct arena *arena, const struct world *world,
                                      const struct cells *given) {
    struct catalyst_finder finder = {.task = task, .world = world};
    struct work_meter meter = {.limit = METER_UNLIMITED};
    struct sorting sorting = {0};

    bool ok = ships_pick_out(task, world, given, 0, NARROW_GAP, LONGEST_PART_PERIOD, &meter, &sorting);
    struct cycle cycle = {.cells = sorting.rest};
    ok = ok && cycle_find(task, world, &cycle, LONGEST_PART_PERIOD, &meter);
    if (ok && !cycle.motion.period) {
        ok = clusters_visit(task, &sorting.rest, NARROW_GAP, keep_if_it_stays, &finder) &&
             cells_normalize(task, &finder.catalysts);
        cycle.cells = finder.catalysts;
        ok = ok && cycle_find(task, world, &cycle, LONGEST_PART_PERIOD, &meter);
    }
    struct form *form = ok ? form_of_cycle(task, arena, world, &cycle) : NULL;
    cells_free(&finder.catalysts);

    sorting_free(&sorting);
    return form;
}

struct form *form_of_entry(struct task *task, struct arena *arena, const struct world *world,
                           const struct library_entry *entry, const struct cells *cells) {
    bool is_reflector = strcmp(entry->kind, "reflector") == 0;
    bool has_catalysts = is_reflector || strcmp(entry->kind, "conduit") == 0;
    struct cycle cycle = {.cells = *cells};
    if (library_entry_recurs(entry))
        cycle.motion = (struct motion){entry->period, entry->dx, entry->dy};
    struct form *form;
    if (has_catalysts)
        form = form_of_catalysts(task, arena, world, cells);
    else if (strcmp(entry->kind, "gun") == 0)
        form = form_of_gun(task, arena, world, cells, entry->period);
    else
        form = form_of_cycle(task, arena, world, &cycle);
    if (!form)
        return NULL;
    form->title = entry->title;
    if (has_catalysts)
        form->kind = is_reflector ? FORM_REFLECTOR : FORM_CONDUIT;
    return form;
}

struct form *form_of_pattern(struct task *task, struct arena *arena, const struct world *world,
                             const struct cells *cells) {
    struct universe *universe = universe_create(task, world, cells, 0);
    struct classification classification = {0};
    bool ok = universe && universe_mark(universe) && classify(universe, SEARCH_BY_WORK, &classification);
    enum kind kind = classification.motion.period <= LONGEST_FORM_PERIOD ? classification.kind : KIND_UNKNOWN;
    struct cycle cycle = {.cells = *cells};
    if (kind_recurs(kind))
        cycle.motion = classification.motion;
    int64_t period = classification.motion.period;
    classification_free(&classification);
    universe_destroy(universe);
    if (!ok)
        return NULL;
    return kind == KIND_GUN ? form_of_gun(task, arena, world, cells, period)
                            : form_of_cycle(task, arena, world, &cycle);
}
