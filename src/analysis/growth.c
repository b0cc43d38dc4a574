/* Guns and puffers, among patterns whose population grows by the same amount in every period.
 *
 * A gun is the same after a period, but for ships that have left it and will not return. A puffer is the same
 * after a period and a move, but for such ships, and for the far end of its trail, which stays as and where
 * it is. */
#include "analysis/census.h"
#include "analysis/study.h"

enum { LONGEST_MULTIPLE = 8 };

struct trial {
    struct study *study;
    struct task *task;
    const struct world *world;
    struct universe *universe; /* a copy, free to run ahead */
    int64_t now, period;
    struct cells later[2]; /* after one period, and after two */
};

static bool cells_after(struct trial *trial, int64_t generations, struct cells *cells) {
    int64_t from = universe_generation(trial->universe), to = trial->now + generations;
    trial->study->meter.spent +=
        meter_step_cost(trial->universe) * (double)(200 + (to < from ? generations : to - from));
    return universe_seek(trial->universe, to) && universe_cells(trial->universe, RECT_EVERYTHING, cells);
}

/* Sorts the cells that `a` has and `b` lacks into ships and the rest. */
static bool census_of_difference(struct trial *trial, const struct cells *a, const struct cells *b,
                                 int64_t generation, struct census *census) {
    struct cells only = {0};
    bool ok =
        cells_subtract(trial->task, a, b, &only) &&
        census_take(trial->task, trial->world, &only, generation, 3 * (int64_t)trial->world->rule->range,
                    clamp64(trial->period, 16, 200), &trial->study->meter, census);
    cells_free(&only);
    return ok;
}

/* Whether the census's ships can never meet `home`, or ships of another velocity. */
static bool all_depart(struct trial *trial, struct census *census, const struct cycle *home) {
    enum { MOST_SHIPS = 2000 };
    const struct cycle *ships = census->ships.items;
    bool holds = census->ships.count <= MOST_SHIPS;
    for (size_t i = 0; holds && i < census->ships.count; i++) {
        holds = cycle_never_meets(trial->world, &ships[i], home);
        for (size_t j = 0; holds && j < i; j++)
            holds = motion_same_velocity(ships[i].motion, ships[j].motion) ||
                    cycle_never_meets(trial->world, &ships[i], &ships[j]);
    }
    return holds;
}

/* Whether all that `a` has and `b` lacks is ships that leave for good. */
static bool only_departures(struct trial *trial, const struct cells *a, const struct cells *b,
                            int64_t generation) {
    enum { FRAGMENT = 12 };
    struct census census = {0}, whole = {0};
    struct cycle home = {.motion = {1, 0, 0}, .envelope = trial->study->fate->first_bounds};
    bool holds = census_of_difference(trial, a, b, generation, &census) &&
                 cells_population(&census.rest) <= FRAGMENT && all_depart(trial, &census, &home);
    /* A first ship that is out of step can overlap the place of the next, and leave only a fragment as the
     * difference. */
    if (holds && census.rest.count &&
        (holds = census_of_difference(trial, a, &(struct cells){0}, generation, &whole))) {
        for (size_t i = 0; holds && i < census.rest.count; i++) {
            struct rect fragment = span_rect(census.rest.items[i]);
            const struct cycle *ship = whole.ships.items,
                               *end = whole.ships.count ? ship + whole.ships.count : ship;
            while (ship != end && !rect_holds(cells_bounds(&ship->cells), fragment))
                ship++;
            holds = ship != end && cycle_never_meets(trial->world, ship, &home);
        }
    }
    census_free(&census);
    census_free(&whole);
    return holds;
}

static bool is_gun(struct trial *trial, const struct cells *before, const struct cells *after,
                   int64_t generation, int64_t period) {
    return only_departures(trial, before, after, generation) &&
           only_departures(trial, after, before, generation + period);
}

/* What a puffer's motion fails to explain: the far end of its trail, and the first ships of its streams. */
static bool take_mismatch(struct trial *trial, const struct cells *before, const struct cells *after,
                          struct motion motion, int64_t generation, struct census *census) {
    struct cells moved = {0};
    bool ok = cells_add_all(trial->task, &moved, before);
    cells_move(&moved, motion.dx, motion.dy);
    ok = ok && cells_normalize(trial->task, &moved) &&
         census_of_difference(trial, &moved, after, generation - motion.period, census);
    size_t lost = census->ships.count;
    ok = ok && census_of_difference(trial, after, &moved, generation, census);
    /* A ship that is missed in one place must turn up in another. An engine that uses ships up is climbing a
     * track, which ends. */
    for (size_t i = 0; ok && i < lost; i++) {
        int64_t balance = 0;
        for (size_t j = 0; j < census->ships.count; j++)
            if (motion_same_velocity(census->ships.items[i].motion, census->ships.items[j].motion))
                balance += j < lost ? -1 : 1;
        ok = balance >= 0;
    }
    trial->study->meter.spent += 200 * (double)before->count;
    cells_free(&moved);
    return ok;
}

static bool has_cell_in(const struct cells *cells, struct rect rect) {
    for (size_t i = 0; i < cells->count; i++)
        if (cells->items[i].y >= rect.top && cells->items[i].y < rect.bottom &&
            cells->items[i].mask & span_columns(cells->items[i].x, rect))
            return true;
    return false;
}

/* Whether the ships leave the whole trail, from its end to the engine, and each other alone for good. */
static bool clears_trail(struct trial *trial, struct census *mismatch, struct motion motion,
                         struct rect head) {
    struct rect tail = cells_bounds(&mismatch->rest);
    struct cycle trail = {.motion = {1, 0, 0}, .envelope = rect_union(tail, head)},
                 engine = {.motion = motion, .envelope = trail.envelope};
    /* Something that stays put ahead of the engine is no trail's end, but the end of a track or an obstacle.
     */
    int64_t front_x = motion.dx > 0 ? head.right : head.left,
            front_y = motion.dy > 0 ? head.bottom : head.top;
    for (size_t i = 0; i < mismatch->rest.count; i++) {
        struct rect place = span_rect(mismatch->rest.items[i]);
        if ((int128)(place.left - front_x) * motion.dx + (int128)(place.top - front_y) * motion.dy > 0)
            return false;
    }
    return !has_cell_in(&mismatch->rest, head) && all_depart(trial, mismatch, &trail) &&
           all_depart(trial, mismatch, &engine);
}

/* The leading part of what is new in a period. */
static struct rect front_of(struct rect fresh, struct motion motion, int64_t length) {
    if (motion.dx > 0)
        fresh.left = max64(fresh.left, fresh.right - length);
    if (motion.dx < 0)
        fresh.right = min64(fresh.right, fresh.left + length);
    if (motion.dy > 0)
        fresh.top = max64(fresh.top, fresh.bottom - length);
    if (motion.dy < 0)
        fresh.bottom = min64(fresh.bottom, fresh.top + length);
    return fresh;
}

/* Tests a motion whose period divides the trial's. `head` is where the engine is after the trial's period. */
static bool is_puffer(struct trial *trial, struct motion motion, struct rect head) {
    struct cells first = {0}, second = {0};
    bool whole = motion.period == trial->period, holds = whole || cells_after(trial, motion.period, &first);
    struct census now = {0}, next = {0};
    holds = holds &&
            take_mismatch(trial, &trial->study->cells, whole ? &trial->later[0] : &first, motion,
                          trial->now + motion.period, &now) &&
            clears_trail(trial, &now, motion, motion_carry(motion, head, motion.period - trial->period));
    holds = holds && (whole || cells_after(trial, trial->period + motion.period, &second)) &&
            take_mismatch(trial, &trial->later[0], whole ? &trial->later[1] : &second, motion,
                          trial->now + trial->period + motion.period, &next) &&
            cells_equal(&now.rest, &next.rest) && now.ships.count == next.ships.count;
    census_free(&now);
    census_free(&next);
    cells_free(&first);
    cells_free(&second);
    return holds;
}

/* The bounds of what is new in a period, ships aside. */
static struct rect fresh_bounds(struct trial *trial, const struct cells *before, const struct cells *after,
                                int64_t generation) {
    struct census census = {0};
    struct cells fresh = {0};
    struct rect bounds = {0};
    if (census_of_difference(trial, after, &(struct cells){0}, generation, &census) &&
        cells_subtract(trial->task, &census.rest, before, &fresh))
        bounds = cells_bounds(&fresh);
    cells_free(&fresh);
    census_free(&census);
    return bounds;
}

/* The engine moves as one edge of the new cells does, along each axis. */
static bool find_puffer(struct trial *trial) {
    struct fate *fate = trial->study->fate;
    struct rect first =
                    fresh_bounds(trial, &trial->study->cells, &trial->later[0], trial->now + trial->period),
                second =
                    fresh_bounds(trial, &trial->later[0], &trial->later[1], trial->now + 2 * trial->period);
    int64_t across[] = {second.left - first.left, second.right - first.right, 0},
            down[] = {second.top - first.top, second.bottom - first.bottom, 0};
    int64_t length = max64(max64(rect_width(fate->first_bounds), rect_height(fate->first_bounds)), 16);
    for (int i = 0; i < 9 && !rect_empty(first) && !rect_empty(second); i++) {
        struct motion motion = {trial->period, across[i % 3], down[i / 3]};
        /* Nothing moves faster than the rule's range in a generation. */
        if (max64(abs64(motion.dx), abs64(motion.dy)) > trial->period * trial->world->rule->range)
            continue;
        bool tried = (i % 3 && across[i % 3] == across[0]) || (i / 3 && down[i / 3] == down[0]);
        struct rect head = front_of(first, motion, length);
        if (tried || !motion_moves(motion) || !has_cell_in(&trial->later[0], head) ||
            !is_puffer(trial, motion, head))
            continue;
        fate->motion = motion;

        fate->core = head;
        return true;
    }
    return false;
}

/* The population's rhythm may be a multiple of the engine's period, as when a gun's ships have a longer one.
 */
static void shorten_period(struct trial *trial, struct fate *fate) {
    struct motion whole = fate->motion;
    struct cells later = {0};
    for (int64_t period = 1;
         period <= whole.period / 2 && fate->motion.period == whole.period && task_ok(trial->task);
         period++) {
        int64_t times = whole.period / period;
        struct motion motion = {period, whole.dx / times, whole.dy / times};
        if (whole.period % period || whole.dx % times || whole.dy % times ||
            (trial->world->rule->alternates && period % 2))
            continue;
        if (fate->kind == KIND_GUN
                ? cells_after(trial, 2 * trial->period + period, &later) &&
                      is_gun(trial, &trial->later[1], &later, trial->now + 2 * trial->period, period)
                : is_puffer(trial, motion, fate->core))
            fate->motion = motion;
    }
    cells_free(&later);
}

bool prove_growth(struct study *study) {
    struct fate *fate = study->fate;
    struct trial trial = {.study = study,
                          .task = universe_task(study->universe),
                          .world = universe_world(study->universe),
                          .now = universe_generation(study->universe)};
    if (grid_is_bounded(&trial.world->grid) ||
        !(trial.universe = universe_create(trial.task, trial.world, &study->cells, trial.now)))
        return task_ok(trial.task);
    bool ok = universe_mark(trial.universe);
    /* It may as well be a fraction: two barrels that take turns give one rhythm of half the period. */
    for (int64_t times = 1;
         ok && times <= LONGEST_MULTIPLE && fate->kind == KIND_UNKNOWN && !meter_spent(&study->meter);
         times++) {
        trial.period = times * study->rhythm;
        if (trial.period > (trial.now - study->start) / 2 ||
            (trial.world->rule->alternates && trial.period % 2))
            continue;
        ok = cells_after(&trial, trial.period, &trial.later[0]) &&
             cells_after(&trial, 2 * trial.period, &trial.later[1]);
        if (ok && is_gun(&trial, &study->cells, &trial.later[0], trial.now, trial.period)) {
            fate->kind = KIND_GUN;
            fate->motion = (struct motion){trial.period, 0, 0};
            fate->core = fate->first_bounds;
        } else if (ok && find_puffer(&trial)) {
            fate->kind = KIND_PUFFER;
        }
    }
    if (fate->kind != KIND_UNKNOWN) {
        fate->core_generation = trial.now + trial.period;
        /* The meter must not decide which period is reported. */
        study->meter.limit = 1e300;
        shorten_period(&trial, fate);
    }
    cells_free(&trial.later[0]);
    cells_free(&trial.later[1]);
    universe_destroy(trial.universe);
    return task_ok(trial.task);
}
