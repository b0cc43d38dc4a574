/* Advancing a universe by the cheapest way.
 *
 * Nothing tells in advance whether a pattern suits HashLife, so it gets a trial: when much work lies ahead it
 * takes over, in ever longer jumps, for as long as it keeps up with what the direct engine was doing. If it
 * falls behind, the direct engine goes on for a stretch that doubles with each setback. */
#include "engine/universe_state.h"

#include "engine/hashlife/hashlife.h"

#include <math.h>

enum {
    SHORT_STEP = 16,       /* fewer generations than this at a time are no gain for HashLife */
    YOUNG_SOUP = 4096,     /* generations in which a dense pattern is left to burn out */
    TRIAL_LENGTH = 16384,  /* the most that a trial may waste, in generations of the direct engine */
    CHANGE_OVER_WORK = 10, /* for each cell */
    CYCLE_STRIDE = 256
};

static bool run(struct universe *universe, int64_t count) {
    struct engine *engine = universe->active;
    uint64_t before = engine->work;
    if (!engine->type->advance(engine, (int)(universe->generation & 1), count))
        return false;
    universe->generation += count;
    if (universe->direct) {
        universe->direct_rate = (double)(engine->work - before) / (double)count;
        universe->direct_spent += (double)(engine->work - before);
        universe->hash_barred -= min64(count, universe->hash_barred);
    } else {
        universe->hash_rate = (double)(engine->work - before) / (double)count;
    }
    return true;
}

/* A grid with an edge must repeat, or die out, or escape along a tube. Brent's method finds a multiple of the
 * period. */
static bool run_bounded(struct universe *universe, int64_t target) {
    struct cells anchor = {0}, now = {0};
    int64_t anchored = -1, patience = CYCLE_STRIDE;
    while (target - universe->generation > 4 * (int64_t)CYCLE_STRIDE && run(universe, CYCLE_STRIDE) &&
           universe_cells(universe, RECT_EVERYTHING, &now)) {
        int64_t since = universe->generation - anchored;
        if (anchored >= 0 && cells_equal(&anchor, &now)) {
            universe->generation += (target - universe->generation) / since * since;
            break;
        }
        if (anchored < 0 || since >= patience) {
            struct cells old = anchor;
            anchor = now;
            now = old;
            anchored = universe->generation;
            patience *= 2;
        }
    }
    cells_free(&anchor);
    cells_free(&now);
    return task_ok(universe->task) &&
           (target == universe->generation || run(universe, target - universe->generation));
}

static bool fits_directly(struct universe *universe) {
    uint128 population = universe_population(universe);
    return population < 1 << 30 && universe_fits_directly(universe, population, universe_bounds(universe));
}

/* Even a step at a time, HashLife wins on a pattern that repeats itself in space. */
static bool is_cheaper_directly(struct universe *universe) {
    double area = rect_area(universe_bounds(universe)), population = (double)universe_population(universe);
    enum rule_family family = universe->world.rule->family;
    double rate = family == RULE_BINARY        ? fmin(area / 25, 8 * population)
                  : family == RULE_GENERATIONS ? area / 2
                                               : 5 * area;
    return rate < universe->hash_rate && fits_directly(universe);
}

static bool is_young_soup(struct universe *universe) {
    double area = rect_area(universe_bounds(universe));
    return area > 128 * 128 && (double)universe_population(universe) > area / 32;
}

/* Runs part of the way, and hands over to HashLife if the rest looks like its kind of work. */
static bool run_directly(struct universe *universe, int64_t left, bool first) {
    bool binary = universe->world.rule->family == RULE_BINARY;
    int64_t before = universe->generation,
            stretch = min64(left, first                                    ? SHORT_STEP
                                  : binary && universe->direct_rate < 1000 ? 1024
                                                                           : 128);
    if (!run(universe, stretch))
        return false;
    left -= stretch;
    /* An engine with nothing awake jumps by itself. */
    if (universe->direct_rate == 0)
        return !left || run(universe, left);
    /* Changing over takes several times the tiles' own memory, so it cannot wait until that runs out. */
    bool crowded = universe->direct_baseline -
                       fmin((double)memory_available(universe->task), universe->direct_baseline) >
                   (double)universe->task->budget->limit / 6;
    if (before / 64 != universe->generation / 64 && (binary ? crowded : !fits_directly(universe)))
        return universe_change_over(universe, true);
    if (universe->hash_barred || left < SHORT_STEP)
        return true;
    /* A large step is likely one of many, so what was spent counts too. */
    if (universe->direct_rate * (double)left + universe->direct_spent <
        2e6 + CHANGE_OVER_WORK * (double)universe_population(universe))
        return true;
    if (universe->generation < YOUNG_SOUP && is_young_soup(universe)) {
        universe->hash_barred = 512;
        return true;
    }
    return universe_change_over(universe, true);
}

static bool run_hashed(struct universe *universe, int64_t target) {
    struct hashlife *hash = (struct hashlife *)universe->hash;
    double credit = universe->direct_rate * (double)min64((target - universe->generation) / 8, TRIAL_LENGTH);
    for (int64_t length = 512; universe->generation < target;
         length = min64(length, NUMBER_LIMIT / 64) * 64) {
        bool on_trial = universe->direct_rate > 0 && length <= 1 << 15 && fits_directly(universe);
        int64_t left = target - universe->generation, count = on_trial && left > 2 * length ? length : left;
        credit += universe->direct_rate * (double)count;
        hash->work_limit = on_trial && credit < 1e18
                               ? hash->engine.work + (uint64_t)credit + 1000000 +
                                     CHANGE_OVER_WORK * (uint64_t)universe_population(universe)
                               : 0;
        uint64_t before = hash->engine.work;
        bool done = run(universe, count);
        credit -=
            credit > (double)(hash->engine.work - before) ? (double)(hash->engine.work - before) : credit;
        if (done)
            continue;
        universe->hash_barred = (int64_t)TRIAL_LENGTH << min64(universe->hash_setbacks++, 40);
        return task_ok(universe->task) && universe_change_over(universe, false);
    }
    return true;
}

bool universe_advance(struct universe *universe, int64_t count) {
    assert(count >= 0);
    if (!count || !task_ok(universe->task))
        return task_ok(universe->task);
    if (count > NUMBER_LIMIT - universe->generation)
        return task_reject(universe->task,
                           "this goes past the generation limit of 2^62; lower start, generations or step");
    int64_t target = universe->generation + count;
    const struct world *world = &universe->world;
    if (!hashlife_engine.suits(world->rule, &world->grid))
        return run_bounded(universe, target);
    if (world->engine)
        return run(universe, count);
    universe->short_steps = count < SHORT_STEP ? universe->short_steps + 1 : 0;
    if (!universe->direct && universe->short_steps % 64 == 4 && is_cheaper_directly(universe) &&
        !universe_change_over(universe, false))
        return false;
    for (bool first = true; universe->generation < target; first = false)
        if (!(universe->direct ? run_directly(universe, target - universe->generation, first)
                               : run_hashed(universe, target)))
            return false;
    return true;
}
