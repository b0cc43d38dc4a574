#include "engine/universe_state.h"

#include <string.h>

/* Of each sort, direct and jumping, a universe uses the first that suits. */
static const struct engine_type *const ENGINES[] = {&bit_grid_engine, &tile_engine, &byte_engine,
                                                    &hashlife_engine};

/* A pattern this small begins in the direct engine, which starts far quicker, even if it is sparse. */
enum { FEW_SPANS = 256, SMALL_AREA = 1024 };

const char *universe_engine_name(size_t index) {
    return index < COUNT_OF(ENGINES) ? ENGINES[index]->name : NULL;
}

static const struct engine_type *choose(const struct world *world, bool jumping) {
    for (size_t i = 0; i < COUNT_OF(ENGINES); i++) {
        const struct engine_type *type = ENGINES[i];
        bool allowed = !world->engine || strcmp(world->engine, type->name) == 0;
        if (allowed && (type->jumping != NULL) == jumping && type->suits(world->rule, &world->grid))
            return type;
    }
    return NULL;
}

bool universe_takes_trees(const struct world *world) {
    return choose(world, true) != NULL;
}

static struct engine *engine_create(const struct universe *universe, const struct engine_type *type) {
    struct engine *engine = memory_alloc(universe->task, 1, type->size);
    if (engine)
        *engine = (struct engine){
            .type = type, .task = universe->task, .rule = universe->world.rule, .grid = universe->world.grid};
    return engine;
}

static void engine_destroy(struct engine *engine) {
    if (engine)
        engine->type->release(engine);
    memory_free(engine);
}

static void drop_direct(struct universe *universe) {
    engine_destroy(universe->direct);
    universe->direct = NULL;
    universe->active = universe->hashlife;
    universe->pace.direct_spent = 0;
}

/* `cells` are in the engines' coordinates. */
static bool load(struct universe *universe, const struct cells *cells, bool to_hashlife) {
    drop_direct(universe);
    universe->pace.room_for_direct = memory_available(universe->task);
    if (!to_hashlife)
        universe->direct = engine_create(universe, universe->direct_type);
    else if (!universe->hashlife)
        universe->hashlife = engine_create(universe, universe->hashlife_type);
    universe->active = to_hashlife ? universe->hashlife : universe->direct;
    return universe->active && universe->active->type->load(universe->active, cells);
}

static struct universe *create(struct task *task, const struct world *world) {
    struct universe blank = {.task = task,
                             .world = *world,
                             .direct_type = choose(world, false),
                             .hashlife_type = choose(world, true),
                             .marked_generation = -1};
    if (!blank.direct_type && !blank.hashlife_type) {
        task_record(task, FAILURE_INPUT,
                    "the engine \"%s\" cannot run the rule %s on this grid; leave out --engine",
                    world->engine, world->rule->name);
        return NULL;
    }
    struct universe *universe = memory_alloc(task, 1, sizeof *universe);
    if (universe)
        *universe = blank;
    return universe;
}

static bool begins_by_leaping(const struct universe *universe, const struct cells *cells) {
    const struct rule *rule = universe->world.rule;
    if (!universe->direct_type || !universe->hashlife_type)
        return universe->hashlife_type != NULL;
    struct extent extent = {.population = (double)cells_population(cells),
                            .area = rect_area(cells_bounds(cells))};
    if (cells->count < FEW_SPANS && (rule->bitwise || extent.area < SMALL_AREA))
        return false;
    return !cost_suits_direct(rule, extent, memory_available(universe->task));
}

struct universe *universe_create(struct task *task, const struct world *world, const struct cells *cells,
                                 int64_t generation) {
    assert(cells_are_normal(cells));
    assert(rect_holds(grid_rect(&world->grid), cells_bounds(cells)));
    assert(grid_is_bounded(&world->grid) || rule_is_quiet(world->rule));
    struct universe *universe = create(task, world);
    if (!universe)
        return NULL;
    universe->generation = generation;
    if (load(universe, cells, begins_by_leaping(universe, cells)))
        return universe;
    universe_destroy(universe);
    return NULL;
}

struct universe *universe_create_bounded_hashlife(struct task *task, const struct world *world,
                                                  const struct cells *cells, int64_t generation,
                                                  double work) {
    struct world jumping = {.rule = world->rule, .grid = world->grid, .engine = hashlife_engine.name};
    if (!choose(&jumping, true))
        return universe_create(task, world, cells, generation);
    struct universe *bounded_hashlife = universe_create(task, &jumping, cells, generation);
    if (!bounded_hashlife)
        return NULL;
    assert(bounded_hashlife->hashlife);
    bounded_hashlife->world = *world;
    /* How far it gets must not depend on how many items share the memory. */
    bounded_hashlife->hashlife->keeps_all = budget_is_share(task->budget);
    universe_limit_work(bounded_hashlife, work);
    return bounded_hashlife;
}

void universe_limit_work(struct universe *universe, double work) {
    if (universe->hashlife)
        universe->hashlife->work_limit = (uint64_t)work;
}

struct universe *universe_create_from_tree(struct task *task, const struct world *world,
                                           const struct pattern *pattern) {
    assert(pattern->tree.count && universe_takes_trees(world));
    struct universe *universe = create(task, world);
    if (!universe)
        return NULL;
    universe->offset_x = pattern->tree_x;
    universe->offset_y = pattern->tree_y;
    universe->hashlife = engine_create(universe, universe->hashlife_type);
    universe->active = universe->hashlife;
    if (universe->hashlife && universe->hashlife_type->jumping->load_tree(universe->hashlife, pattern))
        return universe;
    universe_destroy(universe);
    return NULL;
}

void universe_destroy(struct universe *universe) {
    if (!universe)
        return;
    engine_destroy(universe->direct);
    engine_destroy(universe->hashlife);
    cells_free(&universe->marked_cells);
    for (size_t i = 0; i < universe->checkpoints.count; i++)
        cells_free(&universe->checkpoints.items[i].cells);
    memory_free(universe->checkpoints.items);
    memory_free(universe);
}

struct task *universe_task(const struct universe *universe) {
    return universe->task;
}

const struct world *universe_world(const struct universe *universe) {
    return &universe->world;
}

int64_t universe_generation(const struct universe *universe) {
    return universe->generation;
}

struct collector {
    struct task *task;
    struct cells *cells;
};

static void collect(void *context, const struct span *span) {
    struct collector *collector = context;
    if (task_ok(collector->task))
        (void)ARRAY_PUSH(collector->task, collector->cells, *span);
}

static bool engine_cells(struct universe *universe, struct cells *cells) {
    cells->count = 0;
    universe->active->type->visit(universe->active, RECT_EVERYTHING, collect,
                                  &(struct collector){universe->task, cells});
    return task_ok(universe->task) && cells_normalize(universe->task, cells);
}

bool universe_cells(struct universe *universe, struct rect rect, struct cells *cells) {
    cells->count = 0;
    universe_visit(universe, rect, collect, &(struct collector){universe->task, cells});
    return task_ok(universe->task) && cells_normalize(universe->task, cells);
}

bool universe_change_over(struct universe *universe, bool to_hashlife) {
    struct cells cells = {0};
    bool ok = engine_cells(universe, &cells) && load(universe, &cells, to_hashlife);
    cells_free(&cells);
    return ok;
}

bool universe_reload(struct universe *universe, const struct cells *cells) {
    assert(!universe->offset_x && !universe->offset_y);
    return load(universe, cells, false);
}

bool universe_mark(struct universe *universe) {
    universe->marked_generation = universe->generation;
    universe->marked_in_hashlife = !universe->direct;
    if (universe->direct)
        return engine_cells(universe, &universe->marked_cells);
    universe->hashlife_type->jumping->mark(universe->hashlife, BOOKMARK_START);
    return true;
}

bool universe_move_mark_to_hashlife(struct universe *universe) {
    assert(!universe->direct);
    const struct jumping *jumping = universe->hashlife_type->jumping;
    if (universe->marked_generation < 0 || universe->marked_in_hashlife)
        return true;
    jumping->mark(universe->hashlife, BOOKMARK_FORECAST);
    universe->outlook.is_marked = false;
    if (!universe->hashlife_type->load(universe->hashlife, &universe->marked_cells))
        return false;
    jumping->mark(universe->hashlife, BOOKMARK_START);
    jumping->rewind(universe->hashlife, BOOKMARK_FORECAST);
    universe->marked_in_hashlife = true;
    return true;
}

static void return_to_hashlife_mark(struct universe *universe) {
    universe->generation = universe->marked_generation;
    drop_direct(universe);
    universe->hashlife_type->jumping->rewind(universe->hashlife, BOOKMARK_START);
}

bool universe_rewind(struct universe *universe) {
    assert(universe->marked_generation >= 0);
    universe->pace.short_steps = 0;
    if (universe->marked_in_hashlife) {
        return_to_hashlife_mark(universe);
        return true;
    }
    universe->generation = universe->marked_generation;
    return load(universe, &universe->marked_cells, false);
}

struct universe *universe_create_bounded_copy(struct universe *universe, double work) {
    struct cells cells = {0};
    struct universe *copy = engine_cells(universe, &cells)
                                ? universe_create_bounded_hashlife(universe->task, &universe->world, &cells,
                                                                   universe->generation, work)
                                : NULL;
    cells_free(&cells);
    if (!copy || !universe_mark(copy)) {
        universe_destroy(copy);
        return NULL;
    }
    copy->offset_x = universe->offset_x;
    copy->offset_y = universe->offset_y;
    return copy;
}

void universe_learn_from(struct universe *universe, struct universe *copy) {
    if (!universe->hashlife_type || !copy->marked_in_hashlife ||
        copy->marked_generation != universe->marked_generation)
        return;
    engine_destroy(universe->hashlife);
    universe->hashlife = copy->hashlife;
    universe->hashlife->work_limit = 0;
    universe->hashlife->keeps_all = false;
    copy->hashlife = NULL;
    universe->marked_in_hashlife = true;
    universe->outlook.is_marked = false;
    return_to_hashlife_mark(universe);
}

struct mover {
    const struct universe *universe;
    span_visitor *visitor;
    void *context;
};

static void move_span(void *context, const struct span *visited) {
    struct span span = *visited;
    const struct mover *mover = context;
    span.x += mover->universe->offset_x;
    span.y += mover->universe->offset_y;
    mover->visitor(mover->context, &span);
}

static struct rect to_engine(const struct universe *universe, struct rect rect) {
    return rect_move(rect_clip(rect, RECT_EVERYTHING), -universe->offset_x, -universe->offset_y);
}

void universe_visit(struct universe *universe, struct rect rect, span_visitor *visitor, void *context) {
    struct engine *engine = universe->active;
    if (universe->offset_x || universe->offset_y)
        engine->type->visit(engine, to_engine(universe, rect), move_span,
                            &(struct mover){universe, visitor, context});
    else
        engine->type->visit(engine, to_engine(universe, rect), visitor, context);
}

static void add_population(void *context, const struct span *span) {
    int64_t *population = context;
    *population += count_bits(span->mask);
}

uint128 universe_population(struct universe *universe) {
    if (universe->active->type->population)
        return universe->active->type->population(universe->active);
    int64_t population = 0;
    universe_visit(universe, RECT_EVERYTHING, add_population, &population);
    return (uint128)population;
}

static void add_bounds(void *context, const struct span *span) {
    struct rect *bounds = context;
    *bounds = rect_union(*bounds, span_rect(*span));
}

struct rect universe_bounds(struct universe *universe) {
    struct rect bounds = {0};
    if (universe->active->type->bounds)
        bounds = rect_move(universe->active->type->bounds(universe->active), universe->offset_x,
                           universe->offset_y);
    else
        universe_visit(universe, RECT_EVERYTHING, add_bounds, &bounds);
    return rect_empty(bounds) ? (struct rect){0} : bounds;
}

struct extent universe_extent(struct universe *universe) {
    return (struct extent){.population = (double)universe_population(universe),
                           .area = rect_area(universe_bounds(universe))};
}

double universe_scan_cost(struct universe *universe) {
    const struct world *world = &universe->world;
    struct extent extent = {0};
    if (!grid_is_bounded(&world->grid))
        extent.population = (double)universe_population(universe);
    if (cost_needs_area(world->rule, &world->grid))
        extent.area = rect_area(rect_grow(universe_bounds(universe), world->rule->range));
    return cost_of_scanned_step(world->rule, &world->grid, extent);
}

void universe_density(struct universe *universe, struct rect rect, int level, density_visitor *visitor,
                      void *context) {
    struct engine *engine = universe->active;
    struct binner binner = {rect_move(rect, -universe->offset_x, -universe->offset_y), level, visitor,
                            context};
    bool aligned = ((uint64_t)(binner.rect.left | binner.rect.top) & low_bits(level)) == 0;
    if (engine->type->jumping && aligned)
        engine->type->jumping->visit_blocks(engine, binner.rect, level, bin_block, &binner);
    else
        engine->type->visit(engine, binner.rect, bin_span, &binner);
}

struct rect universe_align(const struct universe *universe, struct rect rect, int level) {
    return rect_move(align_to_blocks(to_engine(universe, rect), level), universe->offset_x,
                     universe->offset_y);
}
