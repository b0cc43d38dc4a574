#include "analysis/census.h"
#include "analysis/study.h"

#include "base/memory.h"

/* Runs each part alone to confirm its cycle, and checks that no two can meet. The rest becomes the last part.
 */
static bool parts_hold(struct study *study, struct census *census) {
    struct task *task = universe_task(study->universe);
    const struct world *world = universe_world(study->universe);
    int64_t now = universe_generation(study->universe);
    struct cycles *parts = &census->ships;
    struct cycle rest = {.cells = census->rest,
                         .generation = now,
                         .motion = {1, 0, 0},
                         .envelope = cells_bounds(&census->rest)};
    if (!ARRAY_PUSH(task, parts, rest))
        return false;
    census->rest = (struct cells){0};
    for (size_t i = 0; i < parts->count; i++) {
        struct cycle *part = &parts->items[i];
        if (!cycle_find(task, world, part,
                        i + 1 < parts->count ? part->motion.period : (now - study->start) / 2,
                        &study->meter) ||
            !part->motion.period)
            return false;
        for (size_t j = 0; j < i; j++)
            if (!cycle_never_meets(world, part, &parts->items[j]))
                return false;
    }
    return true;
}

/* The pattern has settled at the first generation that is just its final parts, run backward. */
static bool find_settling(struct study *study, const struct cycles *parts) {
    struct universe *universe = study->universe;
    struct task *task = universe_task(universe);
    struct cells expected = {0};
    int64_t low = study->rhythm_begins, high = universe_generation(universe);
    /* It is usually the generation at which the population settles, or soon after. */
    for (int64_t stride = 1; low < high && task_ok(task); stride *= 2) {
        int64_t tried = min64(low + stride - 1, low + (high - low) / 2);
        if (!universe_seek(universe, tried) || !universe_cells(universe, RECT_EVERYTHING, &study->cells) ||
            !cycles_at(task, universe_world(universe), parts, tried, &expected))
            break;
        if (cells_equal(&expected, &study->cells))
            high = tried;
        else
            low = tried + 1;
    }
    if (task_ok(task) && cycles_at(task, universe_world(universe), parts, high, &expected))
        study->fate->final_population = cells_population(&expected);
    study->fate->settles_at = high;
    cells_free(&expected);
    return task_ok(task);
}

static void record(struct fate *fate, struct cycles *parts) {
    /* Where nothing stays, a lone fleet is what remains to be looked at. */
    if (parts->count == 2 && !parts->items[1].cells.count)
        cells_free(&parts->items[--parts->count].cells);
    struct cycle *rest = &parts->items[--parts->count];
    fate->kind = KIND_SETTLES;
    fate->motion = rest->motion;
    fate->core = rest->envelope;
    fate->core_generation = rest->generation;
    cells_free(&rest->cells);
    fate->escapees = *parts;
    *parts = (struct cycles){0};
}

bool prove_settled(struct study *study) {
    struct task *task = universe_task(study->universe);
    const struct world *world = universe_world(study->universe);
    int64_t now = universe_generation(study->universe);
    /* The second try is for large ships, whose parts lie far apart. */
    bool again = !grid_is_bounded(&world->grid) && now - study->start > 256 && study->rhythm > 4;
    for (int attempt = 0; attempt <= again && study->fate->kind == KIND_UNKNOWN && task_ok(task); attempt++) {
        struct census census = {0};
        if (census_take(task, world, &study->cells, now, (attempt ? 20 : 3) * (int64_t)world->rule->range,
                        clamp64(4 * study->rhythm, 32, 400), &study->meter, &census) &&
            census_form_fleets(task, &census) && parts_hold(study, &census)) {
            /* All of it in one cycle from the start is an oscillator or a ship, which the watch is about to
             * see. */
            bool whole =
                census.ships.count == 1 || (census.ships.count == 2 && !census.ships.items[1].cells.count);
            if (find_settling(study, &census.ships) && !(whole && study->fate->settles_at == study->start))
                record(study->fate, &census.ships);
            else if (!universe_seek(study->universe, now))
                again = false;
        }
        census_free(&census);
    }
    return task_ok(task);
}
