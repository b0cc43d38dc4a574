/* Take the pattern as it is, and as it is one period later, moved back by the engine's motion. The two agree
 * but for some cells, the "ends": the first ships of each stream, and the start of the trail. The claim is
 * that the ends never come to more than that.
 *
 * An end has a motion of its own, its "drift": that of its ships, or none. Seen from the engine it travels
 * along a ray, and all else repeats. So whatever will ever reach an end is on that ray already, at some time
 * within one period. Three things therefore prove the claim, by induction over the periods:
 *
 *   1. Every end belongs to a drift.
 *   2. At an end and all along its ray, both patterns repeat under that drift. Empty space does, and so do
 * ships that fly in formation with it. A reflector, an eater, debris or another stream does not. The ray
 * stops at the ends of a faster drift that goes the same way, since those recede and pass on only what lies
 * behind them.
 *   3. Ends of different drifts are apart, over the whole period, and their rays do not cross.
 *
 * They are checked at samples spread over one period. Nothing travels faster than the rule's range in a
 * generation, so widening each ray by that much covers the generations in between. Where a ray is still
 * blocked, the pattern runs on and is asked again. */
#include "analysis/periods/outflow.h"

#include "analysis/clusters/ships.h"
#include "base/memory.h"

enum {
    MOST_DRIFTS = 12,
    /* Each attempt doubles the pattern's age, and with it the distance between ends of different drifts. */
    MOST_ATTEMPTS = 4,
    /* A stream may pass close by the trail for ever, so each attempt also narrows the rays by this much. */
    NARROWING = 4,
    /* The first attempt looks at about this many spans. Small patterns are then sampled at every generation.
     */
    SPANS_PER_ATTEMPT = 8000,
    FEWEST_SAMPLES = 8,
    /* A ray as wide as the trail is long would take in the engine. It stays under this share of that length.
     */
    TRAIL_PER_MARGIN = 8,
    /* Wider patterns share lanes, which only makes the rays wider. */
    MOST_LANES = 1 << 16,
    WORK_PER_SPAN = 100
};

/* The pattern, and the one a period later, moved back by the engine's motion. */
struct pair {
    struct universe *universes[2];
    struct cells cells[2];
};

struct drift {
    struct motion motion;
    int64_t ray_x, ray_y; /* the way that it goes, seen from the engine */
    double speed;         /* along the ray, in its lengths a generation */
    struct pair later;    /* the motion's period after the sample */
    int64_t rearmost;     /* how far along the ray its ends begin in this sample */
    struct rect envelope; /* holds its ends of all samples, when carried along from the first */
    struct rect ends;     /* holds those that it has in this sample */

    /* The ray's shadow: for each lane beside the ray, how far along the last cell lies that does not repeat.
     */
    int64_t first_lane, lane_width, lane_count;
    int64_t *last_obstacle;
};

struct proof {
    struct task *task;
    const struct outflow_claim *claim;
    struct work_meter *meter;
    struct pair now;
    struct cells ends; /* those that no drift has claimed yet; a span may be empty */
    struct rect ends_bounds;
    struct drift drifts[MOST_DRIFTS]; /* the fastest first */
    size_t drift_count;
    int64_t margin; /* cells by which a ray is widened */
};

/* Starts one of the pair afresh. */
static bool pair_begin(const struct proof *proof, struct pair *pair, int which, const struct cells *cells,
                       int64_t generation) {
    universe_destroy(pair->universes[which]);
    pair->universes[which] = universe_create(proof->task, proof->claim->world, cells, generation);
    return pair->universes[which] != NULL;
}

static bool pair_seek(const struct proof *proof, struct pair *pair, int64_t generation) {
    for (int i = 0; i < 2; i++) {
        if (!universe_seek(pair->universes[i], generation) ||
            !universe_cells(pair->universes[i], RECT_EVERYTHING, &pair->cells[i]))
            return false;
        proof->meter->spent += WORK_PER_SPAN * (double)pair->cells[i].count;
    }
    return true;
}

/* Starting again from the sample is the shorter way to a drift's later cells, unless its period is long. */
static bool look_ahead(const struct proof *proof, struct drift *drift, int64_t generation) {
    struct pair *later = &drift->later;
    bool afresh = !later->universes[0] || universe_generation(later->universes[0]) < generation;
    for (int i = 0; afresh && i < 2; i++)
        if (!pair_begin(proof, later, i, &proof->now.cells[i], generation))
            return false;
    return pair_seek(proof, later, generation + drift->motion.period);
}

static void pair_free(struct pair *pair) {
    for (int i = 0; i < 2; i++) {
        universe_destroy(pair->universes[i]);
        cells_free(&pair->cells[i]);
    }
    *pair = (struct pair){0};
}

/* Adds the cells that only one of the two has. */
static bool add_difference(struct task *task, const struct cells *a, const struct cells *b,
                           struct cells *difference) {
    return cells_subtract(task, a, b, difference) && cells_subtract(task, b, a, difference);
}

static void add_drift(struct proof *proof, struct motion motion) {
    struct motion engine = proof->claim->engine;
    if (motion_same_velocity(motion, engine))
        return;
    for (size_t i = 0; i < proof->drift_count; i++) {
        struct motion *known = &proof->drifts[i].motion;
        if (motion_same_velocity(*known, motion)) {
            *known = motion_common(*known, motion);
            return;
        }
    }
    if (proof->drift_count == MOST_DRIFTS)
        return;
    int64_t x = motion.dx * engine.period - engine.dx * motion.period;
    int64_t y = motion.dy * engine.period - engine.dy * motion.period;
    int64_t common = greatest_common_divisor(x, y);
    double speed = (double)common / (double)motion.period / (double)engine.period;
    size_t place = proof->drift_count++;
    for (; place > 0 && proof->drifts[place - 1].speed < speed; place--)
        proof->drifts[place] = proof->drifts[place - 1];
    proof->drifts[place] =
        (struct drift){.motion = motion, .ray_x = x / common, .ray_y = y / common, .speed = speed};
}

/* When the cells around a place first come back, or 1 if they do not soon. A machine at the start of a wick
 * may tick at a pace of its own. */
static int64_t find_local_period(const struct proof *proof, struct rect place, int64_t generation) {
    enum { SURROUNDINGS = 16, LONGEST_PERIOD = 256 };
    struct rect window = rect_grow(place, SURROUNDINGS);
    struct universe *universe =
        universe_create(proof->task, proof->claim->world, &proof->now.cells[0], generation);
    struct cells first = {0};
    struct cells later = {0};
    bool returned = false;
    int64_t period = 0;
    bool ok = universe && universe_cells(universe, window, &first);
    while (ok && !returned && period < LONGEST_PERIOD) {
        period++;
        ok = universe_advance(universe, 1) && universe_cells(universe, window, &later);
        returned = ok && cells_equal(&first, &later);
    }
    cells_free(&first);
    cells_free(&later);
    universe_destroy(universe);
    return returned ? period : 1;
}

/* The drifts need no proof themselves: one that is missed or wrong only leaves an end that belongs to none.
 */
static bool find_drifts(struct proof *proof, int64_t generation) {
    const struct outflow_claim *claim = proof->claim;
    struct rect staying = {0};
    add_drift(proof, (struct motion){.period = claim->rest_period});
    for (size_t i = 0; i < claim->far_end_count; i++)
        add_drift(proof, claim->far_ends[i]);
    for (int i = 0; i < 2 && task_ok(proof->task); i++) {
        struct cells only = {0};
        struct sorting sorting = {0};
        if (cells_subtract(proof->task, &proof->now.cells[i], &proof->now.cells[!i], &only))
            ships_pick_out_of_output(proof->task, claim->world, &only, generation, claim->ship_gap,
                                     claim->rest_period, proof->meter, &sorting);
        for (size_t ship = 0; ship < sorting.ships.count; ship++)
            add_drift(proof, sorting.ships.items[ship].motion);
        staying = rect_union(staying, cells_bounds(&sorting.rest));
        sorting_free(&sorting);
        cells_free(&only);
    }
    bool retrying = generation > claim->generation;
    if (retrying && motion_moves(claim->engine) && !rect_empty(staying) && task_ok(proof->task))
        add_drift(proof, (struct motion){.period = find_local_period(proof, staying, generation)});
    return task_ok(proof->task);
}

/* A cell's place beside a ray, and along it, in units that grow with the ray's numbers. Counted from the
 * pattern's corner, so that they stay small. */
struct bearing {
    int64_t beside, along;
};

static struct bearing bearing_of(const struct proof *proof, const struct drift *drift, int64_t x, int64_t y) {
    const struct span *corner = &proof->claim->cells->items[0];
    x -= corner->x;
    y -= corner->y;
    return (struct bearing){.beside = drift->ray_x * y - drift->ray_y * x,
                            .along = drift->ray_x * x + drift->ray_y * y};
}

/* The least and the greatest `beside` within a rect. */
static void extent_beside(const struct proof *proof, const struct drift *drift, struct rect rect,
                          int64_t *least, int64_t *most) {
    *least = INT64_MAX;
    *most = INT64_MIN;
    for (int corner = 0; corner < 4; corner++) {
        int64_t x = corner % 2 ? rect.right : rect.left;
        int64_t y = corner / 2 ? rect.bottom : rect.top;
        int64_t beside = bearing_of(proof, drift, x, y).beside;
        *least = min64(*least, beside);
        *most = max64(*most, beside);
    }
}

static int64_t margin_in_bearings(const struct proof *proof, const struct drift *drift) {
    return proof->margin * (abs64(drift->ray_x) + abs64(drift->ray_y));
}

/* Lays lanes over all ends. A tube is one lane, since its edges may be joined. */
static bool lay_lanes(const struct proof *proof, struct drift *drift) {
    int64_t least;
    int64_t most;
    extent_beside(proof, drift, rect_grow(proof->ends_bounds, 2 * proof->margin), &least, &most);
    bool tube = !grid_is_infinite(&proof->claim->world->grid);
    drift->first_lane = least;
    drift->lane_width = max64((most - least) / MOST_LANES + 1, margin_in_bearings(proof, drift) / 8);
    drift->lane_count = tube ? 1 : (most - least) / drift->lane_width + 1;
    memory_free(drift->last_obstacle);
    drift->last_obstacle = memory_alloc(proof->task, (size_t)drift->lane_count, sizeof *drift->last_obstacle);
    for (int64_t lane = 0; drift->last_obstacle && lane < drift->lane_count; lane++)
        drift->last_obstacle[lane] = INT64_MIN;
    return task_ok(proof->task);
}

static int64_t lane_of(const struct drift *drift, int64_t beside) {
    return drift->lane_count == 1 ? 0 : floor_div(beside - drift->first_lane, drift->lane_width);
}

static bool ray_is_clear(const struct proof *proof, const struct drift *drift, struct bearing bearing) {
    int64_t margin = margin_in_bearings(proof, drift);
    int64_t last = min64(lane_of(drift, bearing.beside + margin), drift->lane_count - 1);
    for (int64_t lane = max64(lane_of(drift, bearing.beside - margin), 0); lane <= last; lane++)
        if (drift->last_obstacle[lane] >= bearing.along - margin)
            return false;
    return true;
}

/* Whether a cell is among the ends of a faster drift with the same ray. */
static bool recedes(const struct proof *proof, const struct drift *drift, struct bearing bearing) {
    for (const struct drift *faster = proof->drifts; faster < drift; faster++) {
        bool parallel = faster->ray_x == drift->ray_x && faster->ray_y == drift->ray_y;
        if (parallel && bearing.along + margin_in_bearings(proof, drift) >= faster->rearmost &&
            ray_is_clear(proof, faster, bearing))
            return true;
    }
    return false;
}

/* Finds what does not repeat under the drift, and notes how far along each lane it reaches. */
static bool find_obstacles(const struct proof *proof, struct drift *drift, int64_t generation) {
    struct cells obstacles = {0};
    bool ok = look_ahead(proof, drift, generation) && lay_lanes(proof, drift);
    for (int i = 0; ok && i < 2; i++) {
        struct cells *later = &drift->later.cells[i];
        cells_move(later, -drift->motion.dx, -drift->motion.dy);
        ok = cells_normalize(proof->task, later) &&
             add_difference(proof->task, &proof->now.cells[i], later, &obstacles);
    }
    for (size_t i = 0; ok && i < obstacles.count; i++)
        for (struct span span = obstacles.items[i]; span.mask; span.mask &= span.mask - 1) {
            struct bearing bearing = bearing_of(proof, drift, span.x + __builtin_ctzll(span.mask), span.y);
            int64_t lane = lane_of(drift, bearing.beside);
            if (lane >= 0 && lane < drift->lane_count && !recedes(proof, drift, bearing))
                drift->last_obstacle[lane] = max64(drift->last_obstacle[lane], bearing.along);
        }
    cells_free(&obstacles);
    return ok;
}

/* Gives the drift those of the ends whose ray is clear, and returns how many spans are left with others. */
static size_t claim_ends(struct proof *proof, struct drift *drift) {
    size_t left = 0;
    drift->ends = (struct rect){0};
    drift->rearmost = INT64_MAX;
    for (size_t i = 0; i < proof->ends.count; i++) {
        struct span *span = &proof->ends.items[i];
        for (uint64_t rest = span->mask; rest; rest &= rest - 1) {
            int64_t x = span->x + __builtin_ctzll(rest);
            struct bearing bearing = bearing_of(proof, drift, x, span->y);
            if (!ray_is_clear(proof, drift, bearing))
                continue;
            drift->ends = rect_union(drift->ends, (struct rect){x, span->y, x + 1, span->y + 1});
            drift->rearmost = min64(drift->rearmost, bearing.along);
            span->mask &= ~(rest & -rest);
        }
        if (span->mask)
            left++;
    }
    return left;
}

/* Whether the ends of `other` are all on one side of the rays of `drift`, and going further that way. */
static bool veers_off(const struct proof *proof, const struct drift *drift, const struct drift *other) {
    int64_t own[2];
    int64_t others[2];
    extent_beside(proof, drift, rect_grow(drift->ends, proof->margin), &own[0], &own[1]);
    extent_beside(proof, drift, rect_grow(other->ends, proof->margin), &others[0], &others[1]);
    int64_t turn = drift->ray_x * other->ray_y - drift->ray_y * other->ray_x;
    /* Parallel rays that met would have each other's end in their way. */
    if (turn == 0)
        return true;
    return turn > 0 ? others[0] > own[1] : others[1] < own[0];
}

/* Condition 3. */
static bool rays_diverge(const struct proof *proof) {
    for (size_t i = 0; i < proof->drift_count; i++)
        for (size_t j = 0; j < i; j++) {
            const struct drift *a = &proof->drifts[i];
            const struct drift *b = &proof->drifts[j];
            if (!rect_empty(a->ends) && !rect_empty(b->ends) && !veers_off(proof, a, b) &&
                !veers_off(proof, b, a))
                return false;
        }
    return true;
}

/* Otherwise a stream could pass from one drift to another, and grow there unnoticed. */
static bool ends_stay_apart(const struct proof *proof) {
    for (size_t i = 0; i < proof->drift_count; i++)
        for (size_t j = 0; j < i; j++) {
            struct cycle a = {.motion = proof->drifts[i].motion, .envelope = proof->drifts[i].envelope};
            struct cycle b = {.motion = proof->drifts[j].motion, .envelope = proof->drifts[j].envelope};
            if (!cycle_never_meets(proof->claim->world, &a, &b))
                return false;
        }
    return true;
}

static void extend_envelopes(struct proof *proof, int64_t age) {
    for (struct drift *drift = proof->drifts; drift < proof->drifts + proof->drift_count; drift++)
        if (!rect_empty(drift->ends))
            drift->envelope =
                rect_union(drift->envelope,
                           motion_carry(drift->motion, rect_grow(drift->ends, proof->margin / 2), -age));
}

static bool sample_holds(struct proof *proof, int64_t generation) {
    proof->ends.count = 0;
    if (!pair_seek(proof, &proof->now, generation) ||
        !add_difference(proof->task, &proof->now.cells[0], &proof->now.cells[1], &proof->ends))
        return false;
    /* Without ends it just repeats, and puts nothing out. */
    if (!proof->ends.count)
        return false;
    proof->ends_bounds = cells_bounds(&proof->ends);
    size_t unclaimed = proof->ends.count;
    for (size_t i = 0; i < proof->drift_count; i++) {
        if (!find_obstacles(proof, &proof->drifts[i], generation))
            return false;
        unclaimed = claim_ends(proof, &proof->drifts[i]);
    }
    return unclaimed == 0 && rays_diverge(proof);
}

/* Bearings multiply a distance by a ray's numbers, which must not overflow. */
static bool can_take_bearings(const struct proof *proof, int64_t generation) {
    struct rect bounds = cells_bounds(proof->claim->cells);
    double travel = 4 * (double)(generation - proof->claim->generation + proof->claim->rest_period) *
                    proof->claim->world->rule->range;
    double reach = (double)max64(rect_width(bounds), rect_height(bounds)) + travel;
    for (size_t i = 0; i < proof->drift_count; i++)
        if (reach * (double)(abs64(proof->drifts[i].ray_x) + abs64(proof->drifts[i].ray_y)) > 0x1p60)
            return false;
    return true;
}

static void drift_free(struct drift *drift) {
    pair_free(&drift->later);
    memory_free(drift->last_obstacle);
}

/* Ships are found within the engine too. Their drifts have no ends, and would only cost time. */
static void drop_idle_drifts(struct proof *proof) {
    size_t kept = 0;
    for (size_t i = 0; i < proof->drift_count; i++) {
        if (rect_empty(proof->drifts[i].ends) && rect_empty(proof->drifts[i].envelope))
            drift_free(&proof->drifts[i]);
        else
            proof->drifts[kept++] = proof->drifts[i];
    }
    proof->drift_count = kept;
}

static bool begin_sampling(struct proof *proof, const struct cells *cells, int64_t generation) {
    struct motion engine = proof->claim->engine;
    struct pair *now = &proof->now;
    struct cells *later = &now->cells[1];
    if (!pair_begin(proof, now, 1, cells, generation) ||
        !universe_advance(now->universes[1], engine.period) ||
        !universe_cells(now->universes[1], RECT_EVERYTHING, later))
        return false;
    cells_move(later, -engine.dx, -engine.dy);
    return cells_normalize(proof->task, later) && pair_begin(proof, now, 0, cells, generation) &&
           pair_begin(proof, now, 1, later, generation) && pair_seek(proof, now, generation);
}

static bool period_holds(struct proof *proof, const struct cells *cells, int64_t generation, int64_t stride) {
    /* An end and an obstacle may each spread toward the other. */
    proof->margin = 2 * stride * proof->claim->world->rule->range;
    if (!begin_sampling(proof, cells, generation) || !find_drifts(proof, generation) ||
        !can_take_bearings(proof, generation))
        return false;
    for (int64_t age = 0; age < proof->claim->engine.period; age += stride) {
        if (!sample_holds(proof, generation + age))
            return false;
        drop_idle_drifts(proof);
        extend_envelopes(proof, age);
        if (!ends_stay_apart(proof))
            return false;
    }
    return true;
}

static bool attempt(struct proof proof, const struct cells *cells, int64_t generation, int64_t stride) {
    bool holds = period_holds(&proof, cells, generation, stride);
    for (size_t i = 0; i < proof.drift_count; i++)
        drift_free(&proof.drifts[i]);
    pair_free(&proof.now);
    cells_free(&proof.ends);
    return holds;
}

/* The generations from one sample to the next. */
static int64_t first_stride(const struct outflow_claim *claim) {
    struct motion engine = claim->engine;
    int64_t samples = max64(SPANS_PER_ATTEMPT / (int64_t)claim->cells->count, FEWEST_SAMPLES);
    int64_t stride = ceil_div(engine.period, samples);
    if (!motion_moves(engine))
        return stride;
    int64_t trail = multiply_divide(max64(abs64(engine.dx), abs64(engine.dy)), claim->age, engine.period);
    return clamp64(trail / TRAIL_PER_MARGIN / 2 / claim->world->rule->range, 1, stride);
}

bool outflow_is_harmless(struct task *task, const struct outflow_claim *claim, struct work_meter *meter) {
    assert(claim->cells->count && claim->engine.period > 0 && claim->rest_period > 0);
    struct proof blank = {.task = task, .claim = claim, .meter = meter};
    int64_t stride = first_stride(claim);
    if (attempt(blank, claim->cells, claim->generation, stride))
        return true;
    struct universe *universe =
        task_ok(task) ? universe_create(task, claim->world, claim->cells, claim->generation) : NULL;
    struct cells cells = {0};
    bool holds = false;
    int64_t age = claim->age;
    for (int tried = 1; universe && tried < MOST_ATTEMPTS && !holds; tried++) {
        meter->spent += universe_scan_cost(universe) * (double)age;
        if (meter_spent(meter) || age > (NUMBER_LIMIT - universe_generation(universe)) / 4)
            break;
        if (!universe_advance(universe, age) || !universe_cells(universe, RECT_EVERYTHING, &cells) ||
            !cells.count)
            break;
        age *= 2;
        stride = ceil_div(stride, NARROWING);
        holds = attempt(blank, &cells, universe_generation(universe), stride);
    }
    cells_free(&cells);
    universe_destroy(universe);
    return holds;
}
