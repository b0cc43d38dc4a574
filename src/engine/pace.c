/* Advancing a universe by the cheapest way.
 *
 * Nothing tells in advance whether a pattern suits a jumping engine, so it gets a trial. The direct engine
 * runs in short stretches, and after each the work ahead is estimated. If there is much, HashLife takes
 * over, in ever longer jumps. Each jump may cost what the direct engine would have, plus a credit, which
 * begins as a share of the work ahead. If it runs over, it is given up, and the direct engine goes on until
 * it has done several times the work that was lost.
 *
 * Where there is no HashLife, the grid has an edge or the rule is a wide one. A pattern that repeats there,
 * in place or moved, lets whole laps be skipped. */
#include "engine/universe_state.h"

#include <math.h>

/* In generations. */
enum {
    SHORT_STEP = 16,      /* fewer than this at a time are no gain for HashLife */
    USUAL_STRETCH = 128,  /* of the direct engine, between two looks at the work ahead */
    CHEAP_STRETCH = 1024, /* the same where a generation costs less than a look */
    ROOM_CHECK = 64,      /* between two looks at the memory */
    YOUNG_SOUP = 4096,    /* in which a dense pattern is left to burn out */
    SOUP_PATIENCE = 512,  /* between two looks at such a soup */
    TRIAL_LENGTH = 16384, /* the most that a trial may waste, at the direct engine's rate */
    FIRST_JUMP = 512,
    JUMP_GROWTH = 8,
    LAST_TRIAL_JUMP = FIRST_JUMP * JUMP_GROWTH * JUMP_GROWTH,
    CYCLE_STRIDE = 256 /* between two looks for a repeat */
};

/* In work. */
enum {
    CHEAP_RATE = 1000,
    CHANGE_OVER_PER_CELL = 10,
    HASHLIFE_SET_UP = 1000000, /* its first tables, and the first squares of any pattern */
    WORTH_A_TRIAL = 2 * HASHLIFE_SET_UP
};

/* A trial may waste one such part of the direct engine's work. */
enum { WASTED_SHARE = 8 };

/* A soup is at least this large, and has at least one live cell in so many. */
enum { SOUP_AREA = 128 * 128, SOUP_AREA_PER_CELL = 32 };

/* Once the first few steps in a row were short, and now and then after that, the direct engine is considered
 * again. After a step of so much work, considering it costs nothing in comparison. */
enum { FIRST_RECONSIDERING = 4, RECONSIDERING_INTERVAL = 64, DEAR_STEP = 1000000 };

static bool run(struct universe *universe, int64_t count) {
    struct engine *engine = universe->active;
    struct pace *pace = &universe->pace;
    uint64_t before = engine->work;
    if (!engine->type->advance(engine, (int)(universe->generation & 1), count))
        return false;
    universe->generation += count;
    double work = (double)(engine->work - before);
    if (!universe->direct) {
        pace->jumping_rate = work / (double)count;
        return true;
    }
    pace->direct_rate = work / (double)count;
    pace->direct_spent += work;
    pace->direct_owed -= fmin(work, pace->direct_owed);
    pace->barred_for -= min64(count, pace->barred_for);
    return universe_note_direct_work(universe, work);
}

/* If `now` is `anchor` moved along the infinite plane, skips so many more of those laps. */
static bool skip_moved_laps(struct universe *universe, const struct cells *anchor, struct cells *now,
                            int64_t laps) {
    struct rect from = cells_bounds(anchor);
    struct rect to = cells_bounds(now);
    int64_t dx = to.left - from.left;
    int64_t dy = to.top - from.top;
    bool same_size = rect_width(from) == rect_width(to) && rect_height(from) == rect_height(to);
    if (!grid_is_infinite(&universe->world.grid) || !same_size ||
        !rule_allows_step(universe->world.rule, dx, dy))
        return false;
    struct cells moved = {0};
    bool same = cells_add_all(universe->task, &moved, anchor);
    cells_move(&moved, dx, dy);
    same = same && cells_normalize(universe->task, &moved) && cells_equal(&moved, now);
    cells_free(&moved);
    if (!same)
        return false;
    int64_t farthest = max64(max64(abs64(to.left), abs64(to.right)), max64(abs64(to.top), abs64(to.bottom)));
    if ((int128)max64(abs64(dx), abs64(dy)) * (laps + 1) + farthest > NUMBER_LIMIT)
        return task_reject(universe->task, "the pattern goes past the coordinate limit of 2^62; lower start");
    cells_move(now, dx * laps, dy * laps);
    return cells_normalize(universe->task, now) && universe_reload(universe, now);
}

/* Brent's method: the cells are compared with an anchor, which moves up at ever longer intervals. */
static bool run_to_repeat(struct universe *universe, int64_t target) {
    struct cells anchor = {0};
    struct cells now = {0};
    int64_t anchored_at = -1;
    int64_t patience = CYCLE_STRIDE;
    while (target - universe->generation > 4 * (int64_t)CYCLE_STRIDE && task_ok(universe->task)) {
        if (!run(universe, CYCLE_STRIDE) || !universe_cells(universe, RECT_EVERYTHING, &now))
            break;
        int64_t lap = universe->generation - anchored_at;
        int64_t laps = (target - universe->generation) / lap;
        if (anchored_at >= 0 &&
            (cells_equal(&anchor, &now) || skip_moved_laps(universe, &anchor, &now, laps))) {
            universe->generation += laps * lap;
            break;
        }
        if (anchored_at < 0 || lap >= patience) {
            struct cells old = anchor;
            anchor = now;
            now = old;
            anchored_at = universe->generation;
            patience *= 2;
        }
    }
    cells_free(&anchor);
    cells_free(&now);
    return task_ok(universe->task) &&
           (target == universe->generation || run(universe, target - universe->generation));
}

bool universe_suits_direct(struct universe *universe) {
    /* No direct engine holds this many, and finding their bounds would take long. */
    if (universe_population(universe) >= 1 << 30)
        return false;
    return cost_suits_direct(universe->world.rule, universe_extent(universe),
                             memory_available(universe->task));
}

static double change_over_work(struct universe *universe) {
    return CHANGE_OVER_PER_CELL * (double)universe_population(universe);
}

/* Even a step at a time, HashLife wins on a pattern that repeats itself in space. */
static bool should_stop_leaping(struct universe *universe) {
    const struct pace *pace = &universe->pace;
    bool is_due = pace->short_steps % RECONSIDERING_INTERVAL == FIRST_RECONSIDERING ||
                  (pace->short_steps > FIRST_RECONSIDERING && pace->jumping_rate > DEAR_STEP);
    if (universe->direct || !is_due)
        return false;
    return cost_of_direct_step(universe->world.rule, universe_extent(universe)) <
               universe->pace.jumping_rate &&
           universe_suits_direct(universe);
}

/* Changing over takes several times the tiles' own memory, so it cannot wait until that runs out. */
static bool outgrows_direct(struct universe *universe) {
    enum { BUDGET_SHARE = 6 };
    if (!universe->world.rule->bitwise)
        return !universe_suits_direct(universe);
    size_t room = memory_available(universe->task);
    size_t taken = universe->pace.room_for_direct > room ? universe->pace.room_for_direct - room : 0;
    return taken > universe->task->budget->limit / BUDGET_SHARE;
}

static bool is_young_soup(struct universe *universe) {
    if (universe->generation >= YOUNG_SOUP)
        return false;
    struct extent extent = universe_extent(universe);
    return extent.area > SOUP_AREA && extent.population > extent.area / SOUP_AREA_PER_CELL;
}

/* Of the direct engine, up to the horizon if that is further, and as far as a trial can tell. */
static double work_ahead(const struct universe *universe, int64_t left) {
    int64_t generations = max64(left, universe->pace.horizon - universe->generation);
    return universe->pace.direct_rate * (double)min64(generations, (int64_t)TRIAL_LENGTH * WASTED_SHARE);
}

bool universe_begin_trial(struct universe *universe, int64_t left) {
    struct pace *pace = &universe->pace;
    pace->credit = (work_ahead(universe, left) + pace->direct_spent) / WASTED_SHARE + HASHLIFE_SET_UP +
                   change_over_work(universe);
    pace->first_credit = pace->credit;
    pace->rated_population = (double)universe_population(universe);
    return universe_change_over(universe, true);
}

static bool is_worth_a_trial(struct universe *universe, int64_t left) {
    struct pace *pace = &universe->pace;
    if (pace->barred_for || pace->direct_owed > 0 || left < SHORT_STEP)
        return false;
    /* A large step is likely one of many, so what was spent counts too. */
    if (work_ahead(universe, left) + pace->direct_spent < WORTH_A_TRIAL + change_over_work(universe))
        return false;
    if (is_young_soup(universe))
        pace->barred_for = SOUP_PATIENCE;
    return !pace->barred_for;
}

static int64_t next_stretch(const struct universe *universe, bool first) {
    if (first)
        return SHORT_STEP;
    return universe->world.rule->bitwise && universe->pace.direct_rate < CHEAP_RATE ? CHEAP_STRETCH
                                                                                    : USUAL_STRETCH;
}

/* Runs part of the way, and hands over to HashLife if the rest looks like its kind of work. */
static bool run_directly(struct universe *universe, int64_t target, bool first) {
    int64_t before = universe->generation;
    if (!run(universe, min64(target - before, next_stretch(universe, first))))
        return false;
    int64_t left = target - universe->generation;
    /* An engine with nothing awake jumps by itself. */
    if (universe->pace.direct_rate == 0)
        return !left || run(universe, left);
    bool checks_room = before / ROOM_CHECK != universe->generation / ROOM_CHECK;
    if ((checks_room && outgrows_direct(universe)) || is_worth_a_trial(universe, left))
        return universe_begin_trial(universe, left);
    if (!universe_suits_box(universe, left))
        return true;
    universe->pace.barred_for = 0;
    return universe_run_in_box(universe, left) &&
           (universe->generation == target || run_directly(universe, target, true));
}

double universe_direct_rate(struct universe *universe) {
    const struct pace *pace = &universe->pace;
    return pace->direct_rate *
           fmax((double)universe_population(universe) / fmax(pace->rated_population, 1), 1);
}

/* Makes one jump that may cost the credit and what the direct engine would have. */
static bool jump_on_trial(struct universe *universe, int64_t count) {
    struct pace *pace = &universe->pace;
    struct engine *hashlife = universe->hashlife;
    uint64_t before = hashlife->work;
    double rate = universe_direct_rate(universe);
    double allowance = pace->credit + rate * (double)count;
    hashlife->work_limit = allowance < 0x1p60 ? before + (uint64_t)allowance + 1 : 0;
    bool done = run(universe, count);
    hashlife->work_limit = 0;
    double cost = (double)(hashlife->work - before);
    if (!done)
        pace->direct_owed = fmin(cost, pace->first_credit) * WASTED_SHARE / 2;
    /* What it has saved long ago does not excuse it for ever. */
    pace->credit = fmin(fmax(allowance - cost, 0), pace->first_credit + rate * TRIAL_LENGTH / WASTED_SHARE);
    return done;
}

/* HashLife remembers squares by their cells. Long jumps that begin at round generations pass through the same
 * squares as each other, however their ends differ. So a long jump first goes to a multiple of about an
 * eighth of its length. */
static int64_t way_to_round_generation(int64_t generation, int64_t count) {
    enum { SHORTEST_ROUNDED_JUMP = 256, KEPT_BITS = 3 };
    if (count < SHORTEST_ROUNDED_JUMP)
        return 0;
    int highest_bit = 63 - __builtin_clzll((uint64_t)count);
    return -generation & (int64_t)low_bits(highest_bit - KEPT_BITS);
}

static bool run_leaping(struct universe *universe, int64_t target) {
    int64_t way = way_to_round_generation(universe->generation, target - universe->generation);
    if (way && !run(universe, way))
        return false;
    for (int64_t length = FIRST_JUMP; universe->generation < target; length *= JUMP_GROWTH) {
        int64_t left = target - universe->generation;
        bool on_trial =
            universe->pace.direct_rate > 0 && length <= LAST_TRIAL_JUMP && universe_suits_direct(universe);
        if (!on_trial)
            return run(universe, left);
        if (!jump_on_trial(universe, left > 2 * length ? length : left))
            return task_ok(universe->task) && universe_change_over(universe, false);
    }
    return true;
}

void universe_expect(struct universe *universe, int64_t generation) {
    universe->pace.horizon = generation;
}

bool universe_advance(struct universe *universe, int64_t count) {
    assert(count >= 0);
    if (!count || !task_ok(universe->task))
        return task_ok(universe->task);
    if (count > NUMBER_LIMIT - universe->generation)
        return task_reject(universe->task,
                           "this goes past the generation limit of 2^62; lower start, generations or step");
    int64_t target = universe->generation + count;
    if (!universe->hashlife_type)
        return run_to_repeat(universe, target);
    if (!universe->direct_type)
        return run(universe, count);
    universe->pace.short_steps = count < SHORT_STEP ? universe->pace.short_steps + 1 : 0;
    if (should_stop_leaping(universe) && !universe_change_over(universe, false))
        return false;
    for (bool first = true; universe->generation < target; first = false) {
        bool ok = universe->direct ? run_directly(universe, target, first) : run_leaping(universe, target);
        if (!ok)
            return false;
    }
    return true;
}

/* As checkpoints.c describes. */
static bool go_back_by_halves(struct universe *universe, int64_t generation) {
    /* Fewer generations cost less than listing the cells. */
    enum { SHORTEST_WAY = 8 };
    universe_drop_checkpoints_after(universe, generation);
    if (!universe_approach(universe, generation))
        return false;
    while (generation - universe->generation > SHORTEST_WAY && universe_suits_checkpoints(universe))
        if (!universe_advance(universe, (generation - universe->generation) / 2) ||
            !universe_add_checkpoint(universe))
            return false;
    return true;
}

bool universe_seek(struct universe *universe, int64_t generation) {
    bool plays_backward =
        universe->checkpoints.use == CHECKPOINTS_FOR_PLAYING_BACKWARD && generation < universe->generation;
    if (plays_backward && !go_back_by_halves(universe, generation))
        return false;
    if (!universe_approach(universe, generation))
        return false;
    return universe_advance(universe, generation - universe->generation);
}
