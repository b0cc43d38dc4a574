#include "analysis/clusters/cycle.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>

/* What swells past so many times its population, and so many cells more, is
 * taken to have exploded, and is not run further. */
enum { MOST_SWELLING = 8, MOST_SPARKS = 256 };

struct motion motion_common(struct motion a, struct motion b) {
    assert(motion_same_velocity(a, b));
    int64_t times = b.period / greatest_common_divisor(a.period, b.period);
    return (struct motion){a.period * times, a.dx * times, a.dy * times};
}

struct rect motion_carry(struct motion motion, struct rect rect, int64_t generations) {
    if (!motion_moves(motion))
        return rect;
    return rect_move(rect, multiply_divide(motion.dx, generations, motion.period),
                     multiply_divide(motion.dy, generations, motion.period));
}

static const char *slope_name(int64_t most, int64_t least) {
    if (least == 0)
        return "orthogonal";
    return least == most ? "diagonal" : "oblique";
}

char *motion_speed(struct motion motion, char text[SPEED_TEXT_SIZE]) {
    text[0] = '\0';
    if (!motion_moves(motion))
        return text;
    int64_t common = greatest_common_divisor(greatest_common_divisor(motion.dx, motion.dy), motion.period);
    int64_t most = motion_stride(motion) / common;
    int64_t least = min64(abs64(motion.dx), abs64(motion.dy)) / common;
    int64_t period = motion.period / common;
    char cells[48] = "";
    if (least && least != most)
        snprintf(cells, sizeof cells, "(%" PRId64 ",%" PRId64 ")", most, least);
    else if (most > 1)
        snprintf(cells, sizeof cells, "%" PRId64, most);
    char time[24] = "";
    if (period > 1)
        snprintf(time, sizeof time, "/%" PRId64, period);
    snprintf(text, SPEED_TEXT_SIZE, "%.40sc%.20s %s", cells, time, slope_name(most, least));
    return text;
}

/* Listing a huge pattern's cells is costly, and a few of its spans mostly show that it has not returned. */
static bool samples_agree(struct universe *universe, const struct cells *cells, int64_t dx, int64_t dy,
                          struct cells *scratch) {
    enum { FEWEST_SAMPLED = 1024, SAMPLES = 64 };
    for (size_t i = 0; cells->count >= FEWEST_SAMPLED && i < SAMPLES; i++) {
        struct span span = cells->items[i * cells->count / SAMPLES];
        if (!universe_cells(universe, rect_move(span_rect(span), dx, dy), scratch) ||
            cells_population(scratch) < count_bits(span.mask))
            return false;
    }
    return true;
}

bool cycle_has_returned(struct universe *universe, const struct cells *cells, struct rect bounds,
                        struct cells *scratch, struct motion *motion) {
    const struct grid *grid = &universe_world(universe)->grid;
    /* Under B0 the same cells mean their opposite after an odd number of generations. */
    if (universe_world(universe)->rule->alternates && motion->period % 2)
        return false;
    struct rect now = universe_bounds(universe);
    if (rect_width(now) != rect_width(bounds) || rect_height(now) != rect_height(bounds))
        return false;
    int64_t dx = now.left - bounds.left;
    int64_t dy = now.top - bounds.top;
    if ((dx && grid->width) || (dy && grid->height))
        return false;
    if (!rule_allows_step(universe_world(universe)->rule, dx, dy) ||
        !samples_agree(universe, cells, dx, dy, scratch) || !universe_cells(universe, now, scratch))
        return false;
    cells_move(scratch, -dx, -dy);
    motion->dx = dx;
    motion->dy = dy;
    return cells_normalize(universe_task(universe), scratch) && cells_equal(scratch, cells);
}

static void trace_envelope(struct universe *universe, struct cycle *cycle) {
    struct rect envelope = {0};
    for (int64_t age = 0; age < cycle->motion.period; age++) {
        if (!universe_seek(universe, cycle->generation + age))
            return;
        envelope = rect_union(envelope, motion_carry(cycle->motion, universe_bounds(universe), -age));
    }
    /* Carrying it along rounds by up to a cell. */
    cycle->envelope = motion_moves(cycle->motion) ? rect_grow(envelope, 1) : envelope;
}

/* Debris that sends ships off keeps its population, and as bytes costs ever more as they part. */
static bool has_burst(struct universe *universe, struct rect bounds, int64_t longest) {
    enum { LONGEST_SHIP_PERIOD = 400, WIDEST_SWING = 48 };
    const struct rule *rule = universe_world(universe)->rule;
    if (rule->bitwise || longest > LONGEST_SHIP_PERIOD)
        return false;
    struct rect now = universe_bounds(universe);
    int64_t swing = max64(rect_width(now) - rect_width(bounds), rect_height(now) - rect_height(bounds));
    return swing > WIDEST_SWING * (int64_t)rule->range;
}

/* Its period is 0 if the cells do not return. */
static struct motion await_return(struct universe *universe, const struct cells *cells, int64_t longest,
                                  struct work_meter *meter) {
    struct rect bounds = cells_bounds(cells);
    uint128 population = (uint128)cells_population(cells);
    double cost = universe_scan_cost(universe);
    struct cells scratch = {0};
    struct motion found = {0};
    for (int64_t age = 1; age <= longest && !found.period && universe_advance(universe, 1); age++) {
        meter->spent += cost;
        uint128 now = universe_population(universe);
        bool died = population && !now;
        if (died || now > MOST_SWELLING * population + MOST_SPARKS)
            break;
        if (has_burst(universe, bounds, longest))
            break;
        struct motion motion = {.period = age};
        if (now == population && cycle_has_returned(universe, cells, bounds, &scratch, &motion))
            found = motion;
    }
    cells_free(&scratch);
    return found;
}

bool cycle_find(struct task *task, const struct world *world, struct cycle *cycle, int64_t longest,
                struct work_meter *meter) {
    cycle->motion = (struct motion){0};
    struct universe *universe = universe_create(task, world, &cycle->cells, cycle->generation);
    if (universe && universe_mark(universe))
        cycle->motion =
            await_return(universe, &cycle->cells, min64(longest, NUMBER_LIMIT - cycle->generation), meter);
    if (cycle->motion.period)
        trace_envelope(universe, cycle);
    universe_destroy(universe);
    return task_ok(task);
}

bool cycle_confirm(struct universe *universe, struct cycle *cycle, int64_t stride) {
    struct rect sampled = {0};
    for (int64_t age = 0; age < cycle->motion.period; age += stride) {
        sampled = rect_union(sampled, universe_bounds(universe));
        if (!universe_advance(universe, min64(stride, cycle->motion.period - age)))
            return false;
    }
    cycle->envelope =
        rect_grow(sampled, min64(stride, cycle->motion.period) * universe_world(universe)->rule->range);
    struct cells later = {0};
    bool returned = universe_cells(universe, RECT_EVERYTHING, &later) && cells_equal(&later, &cycle->cells);
    cells_free(&later);
    return returned;
}

/* Whether `a` stays left of `b`, or above it, by so much that no cell has neighbours in both. Around a tube,
 * what leads comes up from behind. */
static bool stays_before(const struct world *world, const struct cycle *a, const struct cycle *b) {
    int64_t clearance = 2 * (int64_t)world->rule->range;
    struct motion p = a->motion;
    struct motion q = b->motion;
    bool stays_left = b->envelope.left - a->envelope.right >= clearance &&
                      (int128)p.dx * q.period <= (int128)q.dx * p.period;
    bool stays_above = b->envelope.top - a->envelope.bottom >= clearance &&
                       (int128)p.dy * q.period <= (int128)q.dy * p.period;
    return (stays_left && !world->grid.width) || (stays_above && !world->grid.height);
}

bool cycle_never_meets(const struct world *world, const struct cycle *a, const struct cycle *b) {
    if (rect_empty(a->envelope) || rect_empty(b->envelope))
        return true;
    assert(a->motion.period > 0 && b->motion.period > 0);
    return stays_before(world, a, b) || stays_before(world, b, a);
}

void cycles_free(struct cycles *cycles) {
    for (size_t i = 0; i < cycles->count; i++)
        cells_free(&cycles->items[i].cells);
    memory_free(cycles->items);
    *cycles = (struct cycles){0};
}

bool cycles_at(struct task *task, const struct world *world, const struct cycles *cycles, int64_t generation,
               struct cells *cells) {
    struct cells phase = {0};
    cells->count = 0;
    for (size_t i = 0; i < cycles->count && task_ok(task); i++) {
        const struct cycle *cycle = &cycles->items[i];
        int64_t laps = floor_div(generation - cycle->generation, cycle->motion.period);
        int64_t age = floor_mod(generation - cycle->generation, cycle->motion.period);
        /* Only whether the generation is odd matters to a rule. */
        struct universe *universe = universe_create(task, world, &cycle->cells, cycle->generation & 1);
        if (universe && universe_advance(universe, age) &&
            universe_cells(universe, RECT_EVERYTHING, &phase)) {
            cells_move(&phase, laps * cycle->motion.dx, laps * cycle->motion.dy);
            cells_add_all(task, cells, &phase);
        }
        universe_destroy(universe);
    }
    cells_free(&phase);
    return task_ok(task) && cells_normalize(task, cells);
}
