/* Finds the motion of a gun or a puffer, in a pattern whose population grows by the same amount in every
 * period.
 *
 * A gun is the same after a period, but for ships that have left it. A puffer is the same after a period and
 * a move, but for such ships, and for the far end of its trail, which stays as and where it is. Multiples of
 * the population's period are tried as the period, and a puffer's move is read off the edges of what is new
 * in each.
 *
 * These are quick tests on a period or two. A pattern can pass them and still be about to meet its own
 * output, so nothing is claimed until outflow.c has proved it. */
#include "analysis/clusters/ships.h"
#include "analysis/periods/engine_guesses.h"
#include "analysis/periods/outflow.h"
#include "analysis/periods/proofs.h"

enum {
    /* The population period may be a fraction of the period: barrels that take turns give one population
       period between them. */
    LONGEST_MULTIPLE = 8,
    /* Each pair of ships is compared, which is quick up to here. */
    MOST_SHIPS = 2000,
    /* A ship that overlaps the place of the next leaves at most this many cells as the difference. */
    LARGEST_FRAGMENT = 12,
    /* A puffer's engine is taken to be as long as the pattern was at first, but a seed can be smaller than
       any. */
    SHORTEST_ENGINE = 16,
    /* Listing cells, and comparing spans, in generations and in units of work. */
    LISTING_COST = 200,
    WORK_PER_SPAN = 200
};

struct trial {
    struct classifier *classifier;
    struct task *task;
    const struct world *world;
    /* Copies, free to run ahead. Each period asks for its first lap again, which the follower gives without
     * starting over. */
    struct universe *leader, *follower;
    struct universe *universe; /* the one that was asked last */
    int64_t now, period;
    struct rect far_end;   /* of the trail of the last puffer that was tried */
    struct cells later[2]; /* after one period, and after two */
};

/* NULL if there is no room for it. */
static struct universe *copy_for(struct trial *trial, int64_t generation) {
    bool leads = !trial->leader || universe_generation(trial->leader) <= generation;
    struct universe **copy = leads ? &trial->leader : &trial->follower;
    if (*copy)
        return *copy;
    *copy = universe_create(trial->task, trial->world, &trial->classifier->cells, trial->now);
    if (!*copy || !universe_mark(*copy))
        return NULL;
    return *copy;
}

/* The work is counted as if one copy did it all. */
static bool cells_after(struct trial *trial, int64_t generations, struct cells *cells) {
    int64_t from = universe_generation(trial->universe);
    int64_t to = trial->now + generations;
    int64_t steps = to < from ? generations : to - from;
    trial->classifier->meter.spent += universe_scan_cost(trial->universe) * (double)(LISTING_COST + steps);
    struct universe *copy = copy_for(trial, to);
    if (!copy)
        return false;
    trial->universe = copy;
    return universe_seek(copy, to) && universe_cells(copy, RECT_EVERYTHING, cells);
}

/* Sorts cells into ships and the rest. False if they refute the sorting. */
static bool sort_into_ships(struct trial *trial, const struct cells *cells, int64_t generation,
                            struct sorting *sorting) {
    return ships_pick_out_of_output(trial->task, trial->world, cells, generation, trial->classifier->ship_gap,
                                    trial->period, &trial->classifier->meter, sorting) &&
           !sorting->is_refuted;
}

/* The same for the cells that `a` has and `b` lacks. */
static bool sort_difference(struct trial *trial, const struct cells *a, const struct cells *b,
                            int64_t generation, struct sorting *sorting) {
    struct cells only = {0};
    bool ok = cells_subtract(trial->task, a, b, &only) && sort_into_ships(trial, &only, generation, sorting);
    cells_free(&only);
    return ok;
}

/* Whether the ships can never meet `origin`, or ships of another velocity. */
static bool all_depart(const struct trial *trial, const struct cycles *ships, const struct cycle *origin) {
    if (ships->count > MOST_SHIPS)
        return false;
    for (size_t i = 0; i < ships->count; i++) {
        const struct cycle *ship = &ships->items[i];
        if (!cycle_never_meets(trial->world, ship, origin))
            return false;
        for (const struct cycle *other = ships->items; other < ship; other++)
            if (!motion_same_velocity(ship->motion, other->motion) &&
                !cycle_never_meets(trial->world, ship, other))
                return false;
    }
    return true;
}

static const struct cycle *ship_around(const struct cycles *ships, struct rect place) {
    for (size_t i = 0; i < ships->count; i++)
        if (rect_holds(cells_bounds(&ships->items[i].cells), place))
            return &ships->items[i];
    return NULL;
}

/* Whether each fragment is part of a ship of `whole` that is leaving. */
static bool fragments_depart(struct trial *trial, const struct cells *fragments, const struct cells *whole,
                             int64_t generation, const struct cycle *origin) {
    struct sorting sorting = {0};
    bool holds = sort_into_ships(trial, whole, generation, &sorting);
    for (size_t i = 0; holds && i < fragments->count; i++) {
        const struct cycle *ship = ship_around(&sorting.ships, span_rect(fragments->items[i]));
        holds = ship && cycle_never_meets(trial->world, ship, origin);
    }
    sorting_free(&sorting);
    return holds;
}

static bool is_no_fragment(const void *context, const struct cells *cluster) {
    (void)context;
    return cells_population(cluster) > LARGEST_FRAGMENT;
}

/* Whether all that `a` has and `b` lacks is ships that leave. */
static bool only_departures(struct trial *trial, const struct cells *a, const struct cells *b,
                            int64_t generation) {
    struct sorting sorting = {.demand = {.applies = is_no_fragment}};
    struct cycle origin = {.motion = {.period = 1},
                           .envelope = trial->classifier->classification->first_bounds};
    bool holds = sort_difference(trial, a, b, generation, &sorting) &&
                 cells_population(&sorting.rest) <= LARGEST_FRAGMENT &&
                 all_depart(trial, &sorting.ships, &origin);
    if (holds && sorting.rest.count)
        holds = fragments_depart(trial, &sorting.rest, a, generation, &origin);
    sorting_free(&sorting);
    return holds;
}

static bool looks_like_gun(struct trial *trial, const struct cells *before, const struct cells *after,
                           int64_t generation, int64_t period) {
    return only_departures(trial, before, after, generation) &&
           only_departures(trial, after, before, generation + period);
}

/* A ship that is missed in one place must turn up in another. An engine that uses ships up is climbing a
 * track, which ends. The first `lost` ships are the missed ones. */
static bool ships_balance(const struct cycles *ships, size_t lost) {
    for (size_t i = 0; i < lost; i++) {
        int64_t balance = 0;
        for (size_t j = 0; j < ships->count; j++)
            if (motion_same_velocity(ships->items[i].motion, ships->items[j].motion))
                balance += j < lost ? -1 : 1;
        if (balance < 0)
            return false;
    }
    return true;
}

/* What a puffer's motion fails to explain: the far end of its trail, and the first ships of its streams. */
struct mismatch {
    struct cells lost, gained;
    int64_t began, ended; /* generations */
    double work;
};

/* For a motion whose period divides the trial's, at the start of the trial's first or second lap. */
static bool find_mismatch(struct trial *trial, struct motion motion, int lap, struct mismatch *mismatch) {
    struct task *task = trial->task;
    const struct cells *before = lap == 0 ? &trial->classifier->cells : &trial->later[0];
    mismatch->began = trial->now + lap * trial->period;
    mismatch->ended = mismatch->began + motion.period;
    mismatch->work = WORK_PER_SPAN * (double)before->count;
    struct cells listed = {0};
    struct cells moved = {0};
    const struct cells *after = &trial->later[lap];
    bool ok = true;
    if (motion.period != trial->period) {
        ok = cells_after(trial, mismatch->ended - trial->now, &listed);
        after = &listed;
    }
    ok = ok && cells_add_all(task, &moved, before);
    cells_move(&moved, motion.dx, motion.dy);
    ok = ok && cells_normalize(task, &moved) && cells_subtract(task, &moved, after, &mismatch->lost) &&
         cells_subtract(task, after, &moved, &mismatch->gained);
    cells_free(&listed);
    cells_free(&moved);
    return ok;
}

static void mismatch_free(struct mismatch *mismatch) {
    cells_free(&mismatch->lost);
    cells_free(&mismatch->gained);
}

static bool sort_mismatch(struct trial *trial, const struct mismatch *mismatch, struct sorting *sorting) {
    bool ok = sort_into_ships(trial, &mismatch->lost, mismatch->began, sorting);
    size_t lost = sorting->ships.count;
    ok = ok && sort_into_ships(trial, &mismatch->gained, mismatch->ended, sorting) &&
         ships_balance(&sorting->ships, lost);
    trial->classifier->meter.spent += mismatch->work;
    return ok;
}

/* Something that stays put ahead of the engine is no trail's end, but the end of a track or an obstacle. */
static bool is_in_the_way(const struct cycle *engine, const struct cells *cells) {
    struct rect head = engine->envelope;
    struct motion motion = engine->motion;
    int64_t front_x = motion.dx > 0 ? head.right : head.left;
    int64_t front_y = motion.dy > 0 ? head.bottom : head.top;
    for (size_t i = 0; i < cells->count; i++) {
        struct rect place = span_rect(cells->items[i]);
        if ((int128)(place.left - front_x) * motion.dx + (int128)(place.top - front_y) * motion.dy > 0)
            return true;
    }
    return cells_lie_in(cells, head);
}

/* Whether the ships leave the whole trail, from its end to the engine, and each other alone. */
static bool clears_trail(const struct trial *trial, const struct sorting *mismatch,
                         const struct cycle *head) {
    struct rect whole = rect_union(cells_bounds(&mismatch->rest), head->envelope);
    struct cycle trail = {.motion = {.period = 1}, .envelope = whole};
    struct cycle engine = {.motion = head->motion, .envelope = whole};
    if (is_in_the_way(head, &mismatch->rest))
        return false;
    return all_depart(trial, &mismatch->ships, &trail) && all_depart(trial, &mismatch->ships, &engine);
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

struct puffer_candidate {
    struct task *task;
    struct cycle engine;
    struct mismatch laps[2];
};

/* The end of a trail lies behind the engine, and is a mismatch of the second lap too. */
static bool is_no_trail_end(const void *context, const struct cells *cluster) {
    const struct puffer_candidate *candidate = context;
    if (is_in_the_way(&candidate->engine, cluster))
        return true;
    struct cells not_lost = {0};
    struct cells gone = {0};
    bool changes = cells_select(candidate->task, cluster, &candidate->laps[1].lost, false, &not_lost) &&
                   cells_select(candidate->task, &not_lost, &candidate->laps[1].gained, false, &gone) &&
                   gone.count;
    cells_free(&not_lost);
    cells_free(&gone);
    return changes;
}

/* `head` is where the engine is after the trial's period. */
static bool looks_like_puffer(struct trial *trial, struct motion motion, struct rect head) {
    struct puffer_candidate candidate = {
        .task = trial->task,
        .engine = {.motion = motion, .envelope = motion_carry(motion, head, motion.period - trial->period)}};
    struct sorting first = {.demand = {is_no_trail_end, &candidate}};
    struct sorting second = {0};
    bool holds = find_mismatch(trial, motion, 0, &candidate.laps[0]) &&
                 find_mismatch(trial, motion, 1, &candidate.laps[1]);
    holds = holds && sort_mismatch(trial, &candidate.laps[0], &first) &&
            clears_trail(trial, &first, &candidate.engine);
    /* The trail's end must be the same in both laps. */
    holds = holds && sort_mismatch(trial, &candidate.laps[1], &second);
    holds = holds && cells_equal(&first.rest, &second.rest) && first.ships.count == second.ships.count;
    trial->far_end = cells_bounds(&first.rest);
    mismatch_free(&candidate.laps[0]);
    mismatch_free(&candidate.laps[1]);
    sorting_free(&first);
    sorting_free(&second);
    return holds;
}

static bool is_proved(const struct trial *trial, struct motion motion) {
    struct classifier *classifier = trial->classifier;
    struct outflow_claim claim = {.world = trial->world,
                                  .cells = &classifier->cells,
                                  .generation = trial->now,
                                  .age = trial->now - classifier->start,
                                  .engine = motion,
                                  .ship_gap = classifier->ship_gap,
                                  .rest_period = trial->period};
    return !meter_spent(&classifier->proof_meter) &&
           outflow_is_harmless(trial->task, &claim, &classifier->proof_meter);
}

static bool looks_like_engine(struct trial *trial, struct motion motion, struct rect core) {
    if (motion_moves(motion))
        return looks_like_puffer(trial, motion, core);
    struct cells later = {0};
    int64_t age = 2 * trial->period;
    bool holds = cells_after(trial, age + motion.period, &later) &&
                 looks_like_gun(trial, &trial->later[1], &later, trial->now + age, motion.period);
    cells_free(&later);
    return holds;
}

/* The trial's period may be a multiple of the engine's, as when a gun's ships have a longer one. Returns the
 * shortest part of `whole` that is proved; its period is 0 if none is. */
static struct motion prove_shortest(struct trial *trial, struct motion whole, struct rect core) {
    for (int64_t period = 1; period <= whole.period / 2 && task_ok(trial->task); period++) {
        int64_t times = whole.period / period;
        if (whole.period % period || whole.dx % times || whole.dy % times ||
            (trial->world->rule->alternates && period % 2))
            continue;
        struct motion motion = {period, whole.dx / times, whole.dy / times};
        if (rule_allows_step(trial->world->rule, motion.dx, motion.dy) &&
            looks_like_engine(trial, motion, core) && is_proved(trial, motion))
            return motion;
    }
    return task_ok(trial->task) && is_proved(trial, whole) ? whole : (struct motion){0};
}

static void record(const struct trial *trial, struct motion motion, struct rect core) {
    struct classification *classification = trial->classifier->classification;
    classification->kind = motion_moves(motion) ? KIND_PUFFER : KIND_GUN;
    classification->motion = motion;
    classification->core = core;
    classification->core_generation = trial->now + trial->period;
}

/* Whether anything but ships and common ash goes on at the far end of a puffer's trail. A slide gun is such a
 * puffer: the "engine" is the block that it pushes, and the gun is the far end. */
static bool far_end_is_machine(struct trial *trial, struct rect far_end) {
    /* Blinkers and pulsars are the same after so many generations. */
    enum { ASH_CYCLE = 6 };
    struct cells later = {0};
    struct cells fresh = {0};
    struct sorting sorting = {0};
    bool is_listed = cells_after(trial, ASH_CYCLE, &later) &&
                     sort_into_ships(trial, &later, trial->now + ASH_CYCLE, &sorting);
    bool is_machine = is_listed &&
                      cells_subtract(trial->task, &sorting.rest, &trial->classifier->cells, &fresh) &&
                      cells_lie_in(&fresh, far_end);
    cells_free(&later);
    cells_free(&fresh);
    sorting_free(&sorting);
    return is_machine;
}

/* Fills in the classification if the motion, or a part of it, can be proved. */
static bool claim(struct trial *trial, struct motion whole, struct rect core) {
    struct classifier *classifier = trial->classifier;
    /* What is left of the search's work must not decide which period is reported. */
    double limit = classifier->meter.limit;
    classifier->meter.limit = METER_UNLIMITED;
    struct rect far_end = trial->far_end;
    struct motion motion = prove_shortest(trial, whole, core);
    classifier->classification->two_ended = motion_moves(motion) && far_end_is_machine(trial, far_end);
    classifier->meter.limit = limit;
    if (!motion.period)
        return false;
    record(trial, motion, core);
    return true;
}

/* The bounds of what is new in a period, ships aside. */
static struct rect fresh_bounds(struct trial *trial, const struct cells *before, const struct cells *after,
                                int64_t generation) {
    struct sorting sorting = {0};
    struct cells fresh = {0};
    struct rect bounds = {0};
    if (sort_into_ships(trial, after, generation, &sorting) &&
        cells_subtract(trial->task, &sorting.rest, before, &fresh))
        bounds = cells_bounds(&fresh);
    cells_free(&fresh);
    sorting_free(&sorting);
    return bounds;
}

static bool find_puffer(struct trial *trial) {
    struct rect given = trial->classifier->classification->first_bounds;
    struct rect first =
        fresh_bounds(trial, &trial->classifier->cells, &trial->later[0], trial->now + trial->period);
    struct rect second =
        fresh_bounds(trial, &trial->later[0], &trial->later[1], trial->now + 2 * trial->period);
    if (rect_empty(first) || rect_empty(second))
        return false;
    int64_t length = max64(max64(rect_width(given), rect_height(given)), SHORTEST_ENGINE);
    struct engine_guesses guesses = engine_guess(trial->world, first, second, trial->period);
    for (size_t i = 0; i < guesses.count; i++) {
        struct motion motion = guesses.motions[i];
        struct rect head = front_of(first, motion, length);
        if (cells_lie_in(&trial->later[0], head) && looks_like_puffer(trial, motion, head) &&
            claim(trial, motion, head))
            return true;
    }
    return false;
}

static bool try_period(struct trial *trial) {
    struct classifier *classifier = trial->classifier;
    bool seen_twice = trial->period <= (trial->now - classifier->start) / 2;
    if (!seen_twice || (trial->world->rule->alternates && trial->period % 2))
        return false;
    if (!cells_after(trial, trial->period, &trial->later[0]) ||
        !cells_after(trial, 2 * trial->period, &trial->later[1]))
        return false;
    if (looks_like_gun(trial, &classifier->cells, &trial->later[0], trial->now, trial->period) &&
        claim(trial, (struct motion){.period = trial->period}, classifier->classification->first_bounds))
        return true;
    return find_puffer(trial);
}

static bool try_multiples(struct classifier *classifier, int64_t longest) {
    struct trial trial = {.classifier = classifier,
                          .task = universe_task(classifier->universe),
                          .world = universe_world(classifier->universe),
                          .now = universe_generation(classifier->universe)};
    if (grid_is_bounded(&trial.world->grid))
        return true;
    trial.universe = copy_for(&trial, trial.now);
    for (int64_t times = 1;
         trial.universe && times <= longest && task_ok(trial.task) && !meter_spent(&classifier->meter);
         times++) {
        trial.period = times * classifier->population_period;
        if (try_period(&trial))
            break;
    }
    cells_free(&trial.later[0]);
    cells_free(&trial.later[1]);
    universe_destroy(trial.leader);
    universe_destroy(trial.follower);
    return task_ok(trial.task);
}

bool prove_growth(struct classifier *classifier) {
    return try_multiples(classifier, LONGEST_MULTIPLE);
}

bool prove_gun(struct classifier *classifier) {
    return try_multiples(classifier, 1);
}

bool prove_large_gun(struct classifier *classifier) {
    struct trial trial = {.classifier = classifier,
                          .task = universe_task(classifier->universe),
                          .world = universe_world(classifier->universe),
                          .now = universe_generation(classifier->universe),
                          .period = classifier->population_period};
    struct motion motion = {.period = trial.period};
    if (grid_is_infinite(&trial.world->grid) && !trial.world->rule->alternates && is_proved(&trial, motion))
        record(&trial, motion, classifier->classification->first_bounds);
    return task_ok(trial.task);
}
