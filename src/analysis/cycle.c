#include "analysis/cycle.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>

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

char *motion_speed(struct motion motion, char text[SPEED_TEXT_SIZE]) {
    int64_t most = max64(abs64(motion.dx), abs64(motion.dy)),
            least = min64(abs64(motion.dx), abs64(motion.dy));
    int64_t common = max64(greatest_common_divisor(greatest_common_divisor(most, least), motion.period), 1);
    char cells[48] = "", time[24] = "";
    bool oblique = least && least != most;
    if (oblique)
        snprintf(cells, sizeof cells, "(%" PRId64 ",%" PRId64 ")", most / common, least / common);
    else if (most > common)
        snprintf(cells, sizeof cells, "%" PRId64, most / common);
    if (motion.period > common)
        snprintf(time, sizeof time, "/%" PRId64, motion.period / common);
    snprintf(text, SPEED_TEXT_SIZE, "%.40sc%.20s %s", cells, time,
             oblique ? "oblique"
             : least ? "diagonal"
                     : "orthogonal");
    if (!most)
        text[0] = '\0';
    return text;
}

bool cycle_has_returned(struct universe *universe, const struct cells *cells, struct rect bounds,
                        struct cells *scratch, struct motion *motion) {
    const struct grid *grid = &universe_world(universe)->grid;
    struct rect now = universe_bounds(universe);
    if (rect_width(now) != rect_width(bounds) || rect_height(now) != rect_height(bounds))
        return false;
    int64_t dx = now.left - bounds.left, dy = now.top - bounds.top;
    if ((dx && grid->width) || (dy && grid->height) || !universe_cells(universe, now, scratch))
        return false;
    cells_move(scratch, -dx, -dy);
    motion->dx = dx;
    motion->dy = dy;
    return cells_normalize(universe_task(universe), scratch) && cells_equal(scratch, cells);
}

static void trace_envelope(struct universe *universe, struct cycle *cycle) {
    struct rect envelope = {0};
    for (int64_t age = 0; age < cycle->motion.period && universe_seek(universe, cycle->generation + age);
         age++)
        envelope = rect_union(envelope, motion_carry(cycle->motion, universe_bounds(universe), -age));
    cycle->envelope = rect_grow(envelope, motion_moves(cycle->motion));
}

bool cycle_find(struct task *task, const struct world *world, struct cycle *cycle, int64_t longest,
                struct effort_meter *meter) {
    struct universe *universe = universe_create(task, world, &cycle->cells, cycle->generation);
    struct cells scratch = {0};
    struct rect bounds = cells_bounds(&cycle->cells);
    uint128 population = (uint128)cells_population(&cycle->cells);
    double cost = universe && universe_mark(universe) ? universe_studied_cost(universe) : 0;
    cycle->motion = (struct motion){0};
    longest = min64(longest, (NUMBER_LIMIT - cycle->generation));
    for (int64_t age = 1; age <= longest && task_ok(task) && universe_advance(universe, 1); age++) {
        uint128 now = universe_population(universe);
        struct motion motion = {.period = age};
        meter->spent += cost;
        if (now > 8 * population + 256 || (population && !now))
            break;
        if (now != population || (world->rule->alternates && age % 2) ||
            !cycle_has_returned(universe, &cycle->cells, bounds, &scratch, &motion))
            continue;
        cycle->motion = motion;
        trace_envelope(universe, cycle);
        break;
    }
    cells_free(&scratch);
    universe_destroy(universe);
    return task_ok(task);
}

/* Whether `a` stays before `b` along one axis. */
static bool stays_before(int64_t gap, int64_t reach, int64_t a_shift, int64_t a_period, int64_t b_shift,
                         int64_t b_period) {
    return gap >= 2 * reach && (int128)a_shift * b_period <= (int128)b_shift * a_period;
}

bool cycle_never_meets(const struct world *world, const struct cycle *a, const struct cycle *b) {
    if (rect_empty(a->envelope) || rect_empty(b->envelope))
        return true;
    assert(a->motion.period > 0 && b->motion.period > 0);
    for (int swap = 0; swap < 2; swap++) {
        const struct cycle *first = swap ? b : a, *second = swap ? a : b;
        struct motion p = first->motion, q = second->motion;
        if (!world->grid.width && stays_before(second->envelope.left - first->envelope.right,
                                               world->rule->range, p.dx, p.period, q.dx, q.period))
            return true;
        if (!world->grid.height && stays_before(second->envelope.top - first->envelope.bottom,
                                                world->rule->range, p.dy, p.period, q.dy, q.period))
            return true;
    }
    return false;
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
        struct universe *universe = universe_create(task, world, &cycle->cells, cycle->generation & 1);
        if (universe &&
            universe_advance(universe, floor_mod(generation - cycle->generation, cycle->motion.period)) &&
            universe_cells(universe, RECT_EVERYTHING, &phase)) {
            cells_move(&phase, laps * cycle->motion.dx, laps * cycle->motion.dy);
            cells_add_all(task, cells, &phase);
        }
        universe_destroy(universe);
    }
    cells_free(&phase);
    return task_ok(task) && cells_normalize(task, cells);
}
