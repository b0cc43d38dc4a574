/* Nothing travels faster than a cell a generation. So what a rect holds some generations later depends only
 * on the cells within as many places of it, its light cone. Those are copied, and run by themselves. What is
 * wrong creeps in from the copy's edges, and does not reach the rect in time.
 *
 * The whole pattern stays behind meanwhile. It catches up in one jump when anything else is asked for, which
 * costs HashLife far less than the many short steps would. */
#include "source/close_up.h"

#include "base/memory.h"
#include "source/simulation.h"

/* A smaller pattern is stepped in less time than its frame takes to draw. */
enum { FEWEST_CELLS = 20000 };
/* The cone may hold one such part of the cells. Its cut edges burn, so it costs more than its share. */
enum { CONE_PARTS = 4 };
/* In generations. The cone of a longer time costs more than the whole of a pattern that suits HashLife. */
enum { LONGEST_FOCUS = 1024 };
/* The copy gets this much room, since it may spread over its cone and begin a HashLife of its own. */
enum { LEAST_MEMORY = 128 << 20, MEMORY_PER_CELL = 1000 };
/* Cells are counted in blocks of 64x64. */
enum { COUNTING_LEVEL = 6 };

struct close_up {
    struct source source;
    struct source *whole;
    struct source *cone; /* NULL unless it is focused */
    struct focus focus;
    bool was_misled; /* a promise was broken, so later ones are not believed */
};

static struct source *present(const struct close_up *self) {
    return self->cone ? self->cone : self->whole;
}

static void drop_cone(struct close_up *self) {
    source_destroy(self->cone);
    self->cone = NULL;
}

static bool catch_up(struct close_up *self) {
    int64_t generation = source_generation(present(self));
    drop_cone(self);
    return source_seek(self->whole, generation);
}

/* The source that knows the present cells of a rect. A failure stays in the task. */
static struct source *source_for(struct source *source, struct rect rect) {
    struct close_up *self = (struct close_up *)source;
    if (self->cone && !rect_holds(self->focus.rect, rect)) {
        self->was_misled = true;
        catch_up(self);
    }
    return present(self);
}

static bool seek(struct source *source, int64_t generation) {
    struct close_up *self = (struct close_up *)source;
    if (self->cone && (generation > self->focus.until || generation < source_generation(self->cone)))
        drop_cone(self);
    return source_seek(present(self), generation);
}

static int64_t generation(const struct source *source) {
    return source_generation(present((const struct close_up *)source));
}

static uint128 population(struct source *source) {
    return source_population(source_for(source, RECT_EVERYTHING));
}

static struct rect bounds(struct source *source) {
    return source_bounds(source_for(source, RECT_EVERYTHING));
}

static void visit(struct source *source, struct rect rect, span_visitor *visitor, void *context) {
    source_visit(source_for(source, rect), rect, visitor, context);
}

static bool list_cells(struct source *source, struct rect rect, struct cells *cells) {
    return source_cells(source_for(source, rect), rect, cells);
}

static void density(struct source *source, struct rect rect, int level, density_visitor *visitor,
                    void *context) {
    source_density(source_for(source, rect), rect, level, visitor, context);
}

static struct rect align(const struct source *source, struct rect rect, int level) {
    return source_align(((const struct close_up *)source)->whole, rect, level);
}

/* A recording is never focused on. */
static double sum(struct source *source) {
    return source_sum(((struct close_up *)source)->whole);
}

static struct byte_cells bytes(struct source *source) {
    return source_bytes(((struct close_up *)source)->whole);
}

static void expect(struct source *source, int64_t generation) {
    source_expect(((struct close_up *)source)->whole, generation);
}

static void keep_checkpoints(struct source *source, enum checkpoint_use use) {
    source_keep_checkpoints(((struct close_up *)source)->whole, use);
}

static void destroy(struct source *source) {
    drop_cone((struct close_up *)source);
    memory_free(source);
}

struct source *close_up_create(struct source *whole) {
    static const struct source_type CLOSE_UP = {.seek = seek,
                                                .generation = generation,
                                                .population = population,
                                                .bounds = bounds,
                                                .visit = visit,
                                                .cells = list_cells,
                                                .density = density,
                                                .align = align,
                                                .sum = sum,
                                                .bytes = bytes,
                                                .expect = expect,
                                                .keep_checkpoints = keep_checkpoints,
                                                .destroy = destroy};
    struct close_up *self = memory_alloc(source_task(whole), 1, sizeof *self);
    if (!self)
        return NULL;
    *self = (struct close_up){.source = *whole, .whole = whole};
    self->source.type = &CLOSE_UP;
    return &self->source;
}

static struct rect cone_of(const struct close_up *self, struct focus focus) {
    return rect_grow(focus.rect, focus.until - source_generation(present(self)));
}

static void add_count(void *context, int64_t column, int64_t row, double count) {
    (void)column;
    (void)row;
    *(double *)context += count;
}

bool close_up_would_gain(struct source *close_up, struct focus focus) {
    struct close_up *self = (struct close_up *)close_up;
    const struct world *world = source_world(close_up);
    int64_t length = focus.until - source_generation(close_up);
    bool has_light_cone = world->rule->hashable && grid_is_infinite(&world->grid);
    bool has_room_to_spread = rect_legal(rect_grow(focus.rect, 2 * (int64_t)LONGEST_FOCUS));
    bool has_fit_length = length > 0 && length <= LONGEST_FOCUS;
    if (self->was_misled || !has_light_cone || !has_room_to_spread || !has_fit_length)
        return false;
    if (!catch_up(self))
        return false;
    double all = (double)source_population(self->whole);
    if (all < FEWEST_CELLS)
        return false;
    double in_cone = 0;
    struct rect blocks = source_align(self->whole, cone_of(self, focus), COUNTING_LEVEL);
    source_density(self->whole, blocks, COUNTING_LEVEL, add_count, &in_cone);
    return in_cone * CONE_PARTS <= all &&
           LEAST_MEMORY + in_cone * MEMORY_PER_CELL < (double)memory_available(source_task(close_up));
}

bool close_up_focus(struct source *close_up, struct focus focus) {
    struct close_up *self = (struct close_up *)close_up;
    struct task *task = source_task(close_up);
    struct cells cells = {0};
    if (catch_up(self) && source_cells(self->whole, cone_of(self, focus), &cells))
        self->cone = simulation_create(
            universe_create(task, source_world(close_up), &cells, source_generation(self->whole)));
    cells_free(&cells);
    self->focus = focus;
    if (self->cone)
        source_expect(self->cone, focus.until);
    return self->cone != NULL;
}
