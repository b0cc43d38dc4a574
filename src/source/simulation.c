/* Going back starts again from the universe's mark, so playing backward would take time by the square. With
 * checkpoints, the way to a generation leaves one at half the distance, at three quarters, and so on. The
 * next step back starts from the last of them. That takes the logarithm of the length in memory, and as many
 * times the work. */
#include "source/simulation.h"

#include "base/memory.h"

struct simulation {
    struct source source;
    struct universe *universe;
    bool keeps_checkpoints;
};

struct universe *simulation_universe(const struct source *source) {
    assert(!source->recorded_frames);
    return ((const struct simulation *)source)->universe;
}

static bool go_back(struct universe *universe, int64_t generation) {
    /* Fewer generations cost less than listing the cells. */
    enum { SHORTEST_WAY = 8 };
    universe_drop_checkpoints_after(universe, generation);
    if (!universe_approach(universe, generation))
        return false;
    while (generation - universe_generation(universe) > SHORTEST_WAY && universe_suits_checkpoints(universe))
        if (!universe_advance(universe, (generation - universe_generation(universe)) / 2) ||
            !universe_add_checkpoint(universe))
            return false;
    return true;
}

static bool seek(struct source *source, int64_t generation) {
    struct simulation *simulation = (struct simulation *)source;
    if (simulation->keeps_checkpoints && generation < universe_generation(simulation->universe) &&
        !go_back(simulation->universe, generation))
        return false;
    return universe_seek(simulation->universe, generation);
}

static void expect(struct source *source, int64_t generation) {
    universe_expect(simulation_universe(source), generation);
}

static void keep_checkpoints(struct source *source) {
    ((struct simulation *)source)->keeps_checkpoints = true;
}

static int64_t generation(const struct source *source) {
    return universe_generation(simulation_universe(source));
}

static uint128 population(struct source *source) {
    return universe_population(simulation_universe(source));
}

static struct rect bounds(struct source *source) {
    return universe_bounds(simulation_universe(source));
}

static void visit(struct source *source, struct rect rect, span_visitor *visitor, void *context) {
    universe_visit(simulation_universe(source), rect, visitor, context);
}

static bool list_cells(struct source *source, struct rect rect, struct cells *cells) {
    return universe_cells(simulation_universe(source), rect, cells);
}

static void density(struct source *source, struct rect rect, int level, density_visitor *visitor,
                    void *context) {
    universe_density(simulation_universe(source), rect, level, visitor, context);
}

static struct rect align(const struct source *source, struct rect rect, int level) {
    return universe_align(simulation_universe(source), rect, level);
}

static void destroy(struct source *source) {
    struct simulation *simulation = (struct simulation *)source;
    universe_destroy(simulation->universe);
    memory_free(source);
}

struct source *simulation_create(struct universe *universe) {
    static const struct source_type SIMULATION = {.seek = seek,
                                                  .generation = generation,
                                                  .population = population,
                                                  .bounds = bounds,
                                                  .visit = visit,
                                                  .cells = list_cells,
                                                  .density = density,
                                                  .align = align,
                                                  .expect = expect,
                                                  .keep_checkpoints = keep_checkpoints,
                                                  .destroy = destroy};
    if (!universe)
        return NULL;
    struct task *task = universe_task(universe);
    struct simulation *simulation = memory_alloc(task, 1, sizeof *simulation);
    if (!simulation) {
        universe_destroy(universe);
        return NULL;
    }
    simulation->source =
        (struct source){.type = &SIMULATION, .task = task, .world = universe_world(universe)};
    simulation->universe = universe;
    return &simulation->source;
}
