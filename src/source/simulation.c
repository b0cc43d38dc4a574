#include "source/simulation.h"

#include "base/memory.h"

struct simulation {
    struct source source;
    struct universe *universe;
};

struct universe *simulation_universe(const struct source *source) {
    assert(!source->recorded_frames);
    return ((const struct simulation *)source)->universe;
}

static bool seek(struct source *source, int64_t generation) {
    return universe_seek(simulation_universe(source), generation);
}

static void expect(struct source *source, int64_t generation) {
    universe_expect(simulation_universe(source), generation);
}

static void keep_checkpoints(struct source *source, enum checkpoint_use use) {
    universe_keep_checkpoints(simulation_universe(source), use);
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

struct source *simulation_begin_trial(struct source *source, double work) {
    return simulation_create(universe_create_bounded_copy(simulation_universe(source), work));
}

void simulation_extend_trial(struct source *trial, double work) {
    universe_limit_work(simulation_universe(trial), work);
}

void simulation_end_trial(struct source *source, struct source *trial) {
    if (trial && task_ok(source->task))
        universe_learn_from(simulation_universe(source), simulation_universe(trial));
    source_destroy(trial);
    task_forgive_lack_of_memory(source->task);
}
