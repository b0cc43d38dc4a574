#include "engine/universe_state.h"

#include "engine/hashlife/hashlife.h"

#include <string.h>

/* The first that suits is the direct engine. */
static const struct engine_type *const ENGINES[] = {&bit_grid_engine, &tile_engine, &byte_engine,
                                                    &hashlife_engine};

const char *universe_engine_name(size_t index) {
    return index < COUNT_OF(ENGINES) ? ENGINES[index]->name : NULL;
}

static const struct engine_type *choose(const struct world *world) {
    for (size_t i = 0; i < COUNT_OF(ENGINES); i++)
        if (ENGINES[i]->suits(world->rule, &world->grid) &&
            (!world->engine || strcmp(world->engine, ENGINES[i]->name) == 0))
            return ENGINES[i];
    return NULL;
}

bool universe_takes_trees(const struct world *world) {
    return world->engine ? choose(world) == &hashlife_engine
                         : hashlife_engine.suits(world->rule, &world->grid);
}

static struct engine *engine_create(const struct universe *universe, const struct engine_type *type) {
    struct engine *engine = memory_alloc(universe->task, 1, type->size);
    if (engine)
        *engine = (struct engine){type, universe->task, universe->world.rule, universe->world.grid, 0};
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
    universe->active = universe->hash;
    universe->direct_spent = 0;
}

/* `cells` are in the engines' coordinates. */
static bool load(struct universe *universe, const struct cells *cells, bool to_hash) {
    drop_direct(universe);
    universe->direct_baseline = (double)memory_available(universe->task);
    struct engine **engine = to_hash ? &universe->hash : &universe->direct;
    if (!*engine)
        *engine = engine_create(universe, to_hash ? &hashlife_engine : choose(&universe->world));
    universe->active = *engine;
    return *engine && (*engine)->type->load(*engine, cells);
}

bool universe_fits_directly(const struct universe *universe, uint128 population, struct rect bounds) {
    const struct rule *rule = universe->world.rule;
    double room = (double)memory_available(universe->task) / 8, area = rect_area(bounds),
           cells = (double)population;
    /* Tiles cost by the cell where those are scattered; the byte engine always by the area. */
    if (rule->family == RULE_BINARY)
        return (area / 2 < room && cells * 200 > area) || (cells < 1e6 && cells * 200 < room);
    return area * 2 < room &&
           (rule->family == RULE_GENERATIONS ? area < 65536 + cells * 2000 : area < 256 + cells * 2);
}

static struct universe *create(struct task *task, const struct world *world) {
    if (!choose(world)) {
        task_record(task, FAILURE_INPUT,
                    "the engine \"%s\" cannot run the rule %s on this grid; leave out --engine",
                    world->engine, world->rule->name);
        return NULL;
    }
    struct universe *universe = memory_alloc(task, 1, sizeof *universe);
    if (universe)
        *universe = (struct universe){.task = task, .world = *world, .marked_generation = -1};
    return universe;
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
    bool small =
        cells->count < 256 && (world->rule->family == RULE_BINARY || rect_area(cells_bounds(cells)) < 1024);
    if (load(universe, cells,
             universe_takes_trees(world) &&
                 (world->engine ||
                  !(small || universe_fits_directly(universe, (uint128)cells_population(cells),
                                                    cells_bounds(cells))))))
        return universe;
    universe_destroy(universe);
    return NULL;
}

struct universe *universe_create_from_tree(struct task *task, const struct world *world,
                                           const struct pattern *pattern) {
    assert(pattern->tree.count && universe_takes_trees(world));
    struct universe *universe = create(task, world);
    if (!universe)
        return NULL;
    universe->offset_x = pattern->tree_x;
    universe->offset_y = pattern->tree_y;
    universe->active = universe->hash = engine_create(universe, &hashlife_engine);
    if (universe->hash && hashlife_load_tree(universe->hash, pattern))
        return universe;
    universe_destroy(universe);
    return NULL;
}

void universe_destroy(struct universe *universe) {
    if (!universe)
        return;
    engine_destroy(universe->direct);
    engine_destroy(universe->hash);
    cells_free(&universe->marked_cells);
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

static void collect(void *context, const struct span *visited) {
    struct span span = *visited;
    struct collector *collector = context;
    if (task_ok(collector->task))
        (void)ARRAY_PUSH(collector->task, collector->cells, span);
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

bool universe_change_over(struct universe *universe, bool to_hash) {
    struct cells cells = {0};
    bool ok = engine_cells(universe, &cells) && load(universe, &cells, to_hash);
    cells_free(&cells);
    return ok;
}

bool universe_mark(struct universe *universe) {
    universe->marked_generation = universe->generation;
    universe->marked_in_hash = !universe->direct;
    if (universe->marked_in_hash)
        hashlife_mark(universe->hash);
    return universe->marked_in_hash || engine_cells(universe, &universe->marked_cells);
}

bool universe_seek(struct universe *universe, int64_t generation) {
    if (generation < universe->generation) {
        assert(universe->marked_generation >= 0 && generation >= universe->marked_generation);
        universe->generation = universe->marked_generation;
        if (universe->marked_in_hash) {
            drop_direct(universe);
            hashlife_rewind(universe->hash);
        } else if (!load(universe, &universe->marked_cells, false)) {
            return false;
        }
    }
    return universe_advance(universe, generation - universe->generation);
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
    struct mover mover = {universe, visitor, context};
    bool moved = universe->offset_x || universe->offset_y;
    universe->active->type->visit(universe->active, to_engine(universe, rect), moved ? move_span : visitor,
                                  moved ? &mover : context);
}

static void add_population(void *context, const struct span *visited) {
    struct span span = *visited;
    *(int64_t *)context += count_bits(span.mask);
}

uint128 universe_population(struct universe *universe) {
    if (universe->active->type->population)
        return universe->active->type->population(universe->active);
    int64_t population = 0;
    universe_visit(universe, RECT_EVERYTHING, add_population, &population);
    return (uint128)population;
}

static void add_bounds(void *context, const struct span *visited) {
    struct span span = *visited;
    *(struct rect *)context = rect_union(*(struct rect *)context, span_rect(span));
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

struct binner {
    struct rect rect;
    int level;
    density_visitor *visitor;
    void *context;
};

static void bin_block(void *context, int64_t x, int64_t y, double count) {
    const struct binner *binner = context;
    binner->visitor(binner->context, (int64_t)(((uint64_t)x - (uint64_t)binner->rect.left) >> binner->level),
                    (int64_t)(((uint64_t)y - (uint64_t)binner->rect.top) >> binner->level), count);
}

static void bin_span(void *context, const struct span *visited) {
    struct span span = *visited;
    const struct binner *binner = context;
    while (span.mask) {
        int first = __builtin_ctzll(span.mask);
        uint64_t to_edge =
                     (~((uint64_t)(span.x + first) - (uint64_t)binner->rect.left) & low_bits(binner->level)) +
                     1,
                 block = low_bits(first + (int64_t)to_edge);
        bin_block(context, span.x + first, span.y, count_bits(span.mask & block));
        span.mask &= ~block;
    }
}

void universe_density(struct universe *universe, struct rect rect, int level, density_visitor *visitor,
                      void *context) {
    struct binner binner = {rect_move(rect, -universe->offset_x, -universe->offset_y), level, visitor,
                            context};
    if (!universe->direct && !((uint64_t)(binner.rect.left | binner.rect.top) & low_bits(level)))
        hashlife_visit_blocks(universe->hash, binner.rect, level, bin_block, &binner);
    else
        universe->active->type->visit(universe->active, binner.rect, bin_span, &binner);
}

struct rect universe_align(const struct universe *universe, struct rect rect, int level) {
    int64_t low = (int64_t)low_bits(level);
    rect = to_engine(universe, rect);
    return rect_move((struct rect){rect.left & ~low, rect.top & ~low, (rect.right + low) & ~low,
                                   (rect.bottom + low) & ~low},
                     universe->offset_x, universe->offset_y);
}
