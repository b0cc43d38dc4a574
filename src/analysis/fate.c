/* The population is nearly free to record, and every fate shows in it: its changes become periodic. So the
 * study watches the population alone, and turns to the cells only when there is something to confirm. */
#include "analysis/study.h"

#include "analysis/census.h"
#include "analysis/live_cells.h"
#include "base/memory.h"
#include "engine/cost.h"
#include "engine/forecast.h"

/* The search by work ends within a few seconds. It reaches past the end of the well-known methuselahs. */
#define DEFAULT_WORK 4e8
enum { DEFAULT_GENERATIONS = 60000, LARGEST_STUDIED = 2000000 };
/* So many cells over so wide an area take a tile each, and a generation costs a hundred times what is
 * counted. */
enum { MOST_SCATTERED_CELLS = 500000 };
#define SCATTERED_AREA 1e12
/* The history keeps 32 bits of a population, and its changes have a sign. */
#define LARGEST_EVER_STUDIED ((uint128)1 << 31)
/* The proofs run ahead of the search and multiply places by states, and must stay within the limits. */
#define WIDEST_STUDIED (NUMBER_LIMIT / 512)
enum { ROOM_FOR_PROOFS = 8 };

/* Proofs are tried at ages that grow by a quarter, so that they cost a fixed share of the watch. The last
 * try may overdraw the meter. */
enum { FIRST_CHECKPOINT = 24, CHECKPOINT_DIVISOR = 4 };
#define LAST_TRY_OVERDRAFT 1.5
/* A rhythm is looked for in the last third of the watch. What has only just settled gets a second chance, and
 * so does a long rhythm. */
enum { USUAL_PARTS = 3, LATE_PARTS = 8, LONG_PARTS = 2 };
enum { GENERATIONS_PER_COSTING = 16, GENERATIONS_PER_REPORT = 64 };

const char *kind_name(enum kind kind) {
    static const char *const NAMES[] = {"unknown", "still life", "oscillator", "spaceship",
                                        "gun",     "puffer",     "settles",    "dies"};
    return NAMES[kind];
}

const char *fate_growth_name(const struct fate *fate) {
    static const char *const NAMES[] = {NULL, "bounded", "linear", "quadratic", "irregular"};
    return fate->kind == KIND_UNKNOWN ? NAMES[fate->growth] : NULL;
}

void fate_free(struct fate *fate) {
    cycles_free(&fate->escapees);
}

/* Looks in one such part of the history, at its end. Tells the lag at which the rhythm showed. */
static size_t find_rhythm(struct task *task, const struct history *history, size_t parts, size_t *lag) {
    /* Where the output itself swells and shrinks, as lightweight spaceships do, the swings grow without end.
     * They drop out of the change over a whole period of that output. */
    static const size_t LAGS[] = {1, 4, 12, 120};
    size_t rhythm = 0;
    for (size_t i = 0; i < COUNT_OF(LAGS) && !rhythm; i++) {
        *lag = LAGS[i];
        rhythm = history_rhythm(task, history, history->count / parts, *lag);
    }
    return rhythm;
}

static bool try_proofs(struct study *study, const struct history *history, size_t parts) {
    struct task *task = universe_task(study->universe);
    size_t lag = 0;
    size_t rhythm = find_rhythm(task, history, parts, &lag);
    if (!rhythm || !universe_seek(study->universe, study->start + (int64_t)history->count - 1) ||
        !universe_cells(study->universe, RECT_EVERYTHING, &study->cells))
        return task_ok(task);
    study->rhythm = (int64_t)rhythm;
    study->rhythm_begins = study->start + (int64_t)history_rhythm_start(history, rhythm);
    int32_t growth = (int32_t)history_change(history, rhythm, 0);
    if (growth > 0) {
        study->fate->grows_from = study->start + (int64_t)history_growth_start(history, rhythm);
        return prove_growth(study);
    }
    /* What shrinks is not over yet. */
    if (growth < 0)
        return true;
    /* A population that repeats would have shown that at the first lag. */
    if (lag > 1)
        return true;
    return prove_settled(study);
}

struct watch {
    struct study *study;
    int64_t generations; /* the most to look at */
    struct cells first;
    uint128 first_population;
    struct history history;
    int64_t age, checkpoint;
    double cost;         /* of a generation, as last sampled */
    double opening_area; /* of its bounds, after the opening generations */

    /* With a forecast, the universe is brought to the watch's age only where the cells are looked at. */
    uint32_t forecast[FORECAST_LENGTH];
    bool has_forecast;
    int64_t looks;          /* since the forecast */
    int64_t stepping_until; /* the age before which none is asked for */
};

static bool look_at_cells(struct watch *watch) {
    watch->looks++;
    return universe_seek(watch->study->universe, watch->study->start + watch->age);
}

/* If the pattern is back as it began, its populations go on as they did then. */
static bool may_have_returned(const struct watch *watch) {
    size_t next = (size_t)(watch->age % FORECAST_LENGTH);
    size_t known = watch->has_forecast && next ? FORECAST_LENGTH - next : 0;
    for (size_t i = 0; i < known && i + 1 < watch->history.count; i++)
        if (watch->forecast[next + i] != watch->history.items[i + 1])
            return false;
    return true;
}

static enum kind recurring_kind(struct motion motion) {
    if (motion_moves(motion))
        return KIND_SPACESHIP;
    return motion.period == 1 ? KIND_STILL_LIFE : KIND_OSCILLATOR;
}

/* Fills in the fate if the pattern is gone, or is back as it began. */
static bool has_plain_fate(struct watch *watch, uint128 population) {
    struct study *study = watch->study;
    struct fate *fate = study->fate;
    if (!population) {
        fate->kind = KIND_DIES;
        fate->settles_at = study->start + watch->age;
        return true;
    }
    bool inverted = universe_world(study->universe)->rule->alternates && watch->age % 2;
    if (watch->age == 0 || population != watch->first_population || inverted)
        return false;
    study->meter.spent += watch->cost;
    struct motion motion = {.period = watch->age};
    if (!may_have_returned(watch) || !look_at_cells(watch) ||
        !cycle_has_returned(study->universe, &watch->first, fate->first_bounds, &study->cells, &motion))
        return false;
    fate->kind = recurring_kind(motion);
    fate->motion = motion;
    return true;
}

/* Tries the proofs if it is time to. Tells whether the watch is over. */
static bool ends_at_checkpoint(struct watch *watch) {
    struct study *study = watch->study;
    bool last = watch->age == watch->generations || meter_spent(&study->meter);
    if (watch->age != watch->checkpoint && !last)
        return false;
    watch->checkpoint += watch->checkpoint / CHECKPOINT_DIVISOR;
    if (last)
        study->meter.limit *= LAST_TRY_OVERDRAFT;
    if ((last && !look_at_cells(watch)) || !try_proofs(study, &watch->history, USUAL_PARTS))
        return true;
    return last || study->fate->kind != KIND_UNKNOWN;
}

static void charge_generation(struct watch *watch, uint128 population) {
    struct effort_meter *meter = &watch->study->meter;
    const struct world *world = universe_world(watch->study->universe);
    if (watch->age % GENERATIONS_PER_COSTING == 0)
        watch->cost = watch->has_forecast
                          ? cost_of_studied_step(world->rule, &world->grid,
                                                 (struct extent){.population = (double)population})
                          : universe_studied_cost(watch->study->universe);
    /* A replicator is at its smallest just when the cost is sampled. */
    meter->spent += watch->cost > (double)population ? watch->cost : (double)population;
    if (watch->age % GENERATIONS_PER_REPORT != 0)
        return;
    double done = meter->spent / meter->limit;
    if (meter->limit >= METER_UNLIMITED)
        done = (double)watch->age / (double)watch->generations;
    task_progress(universe_task(watch->study->universe), "studying", done);
}

/* Where the cells are looked at often, stepping is quicker. Each time, it goes on for a part of the age. */
static void renew_forecast(struct watch *watch) {
    enum { MOST_LOOKS = 2, STEPPING_DIVISOR = 2 };
    struct study *study = watch->study;
    if (watch->has_forecast && watch->looks > MOST_LOOKS)
        watch->stepping_until = watch->age + watch->age / STEPPING_DIVISOR;
    watch->looks = 0;
    watch->has_forecast = watch->age >= watch->stepping_until &&
                          universe_forecast(study->universe, study->start + watch->age, watch->forecast);
}

/* Goes on by a generation, and gives its population. */
static uint128 grow_older(struct watch *watch) {
    size_t place = (size_t)(watch->age % FORECAST_LENGTH);
    if (place == 0)
        renew_forecast(watch);
    watch->age++;
    if (watch->has_forecast)
        return watch->forecast[place];
    return look_at_cells(watch) ? universe_population(watch->study->universe) : 0;
}

static void keep_watch(struct watch *watch) {
    struct universe *universe = watch->study->universe;
    struct task *task = universe_task(universe);
    for (uint128 population = watch->first_population; task_ok(task); population = grow_older(watch)) {
        if (!ARRAY_PUSH(task, &watch->history, (uint32_t)population))
            return;
        watch->study->fate->searched = watch->age;
        if (watch->age == OPENING_GENERATIONS && look_at_cells(watch))
            watch->opening_area = rect_area(universe_bounds(universe));
        if (has_plain_fate(watch, population) || ends_at_checkpoint(watch))
            return;
        charge_generation(watch, population);
    }
}

/* Tries a proof afresh, if the population grows in that rhythm. */
static bool retry(struct study *study, const struct history *history, size_t rhythm,
                  bool (*prove)(struct study *study)) {
    if (study->fate->kind != KIND_UNKNOWN || !rhythm || (int32_t)history_change(history, rhythm, 0) <= 0)
        return true;
    study->rhythm = (int64_t)rhythm;
    study->meter.spent = 0;
    study->proof_meter.spent = 0;
    return universe_cells(study->universe, RECT_EVERYTHING, &study->cells) && prove(study);
}

/* The cheapest first. */
static bool try_harder(struct study *study, const struct history *history) {
    /* A Cordership's population swings with a period of 96. */
    enum { CORDERSHIP_LAG = 480 };
    struct task *task = universe_task(study->universe);
    struct fate *fate = study->fate;
    size_t lag;
    size_t rhythm = find_rhythm(task, history, USUAL_PARTS, &lag);
    if (!rhythm)
        rhythm = find_rhythm(task, history, LONG_PARTS, &lag);
    study->last_try = true;
    bool ok = true;
    if (fate->growth == GROWTH_BOUNDED || fate->growth == GROWTH_IRREGULAR)
        ok = try_proofs(study, history, LATE_PARTS);
    /* The few ships that a giant gun makes hardly show in its population. */
    if (ok && fate->growth == GROWTH_BOUNDED)
        ok = retry(study, history, rhythm, prove_large_gun);
    if (ok && fate->growth == GROWTH_LINEAR) {
        size_t long_rhythm = history_rhythm(task, history, history->count / USUAL_PARTS, CORDERSHIP_LAG);
        study->ship_gap = CENSUS_WIDE_GAP;
        ok = retry(study, history, long_rhythm, prove_gun);
    }
    ok = ok && (fate->kind != KIND_UNKNOWN || study_far(study));
    if (ok && fate->growth == GROWTH_LINEAR)
        ok = retry(study, history, rhythm, prove_stretcher);
    fate->found_far = fate->kind != KIND_UNKNOWN;
    return ok;
}

static bool has_room_for_more(const struct task *task) {
    return task->budget->is_share || task->budget->limit >= FAR_SEARCH_LEAST_MEMORY;
}

static void go_on_after_watch(struct watch *watch, int64_t search) {
    struct study *study = watch->study;
    struct fate *fate = study->fate;
    fate->growth = history_growth(&watch->history);
    fate->starts_slowly =
        history_starts_slowly(&watch->history) && watch->opening_area <= 2 * rect_area(fate->first_bounds);
    enum { SPREAD_AREAS = 16 };
    fate->spreads =
        rect_area(universe_bounds(study->universe)) > SPREAD_AREAS * rect_area(fate->first_bounds);
    if (search == SEARCH_BY_WORK && watch->history.count && has_room_for_more(universe_task(study->universe)))
        try_harder(study, &watch->history);
}

static bool study_all_cells(struct universe *universe, int64_t search, struct fate *fate) {
    bool by_work = search == SEARCH_BY_WORK;
    struct effort_meter meter = {.limit = by_work ? DEFAULT_WORK : METER_UNLIMITED};
    struct study study = {.universe = universe,
                          .meter = meter,
                          .proof_meter = meter,
                          .fate = fate,
                          .ship_gap = CENSUS_USUAL_GAP,
                          .start = universe_generation(universe)};
    struct rect bounds = universe_bounds(universe);
    *fate = (struct fate){.first_bounds = bounds, .first_generation = study.start};
    int64_t wanted = by_work ? DEFAULT_GENERATIONS : search;
    struct watch watch = {.study = &study,
                          .generations = min64(wanted, (NUMBER_LIMIT - study.start) / ROOM_FOR_PROOFS),
                          .first_population = universe_population(universe),
                          .checkpoint = FIRST_CHECKPOINT};
    bool too_large = watch.first_population > (by_work ? LARGEST_STUDIED : LARGEST_EVER_STUDIED) ||
                     max64(rect_width(bounds), rect_height(bounds)) > WIDEST_STUDIED;
    fate->scattered = by_work && !too_large && watch.first_population > MOST_SCATTERED_CELLS &&
                      rect_area(bounds) > SCATTERED_AREA;
    if (watch.generations && !too_large && !fate->scattered &&
        universe_cells(universe, RECT_EVERYTHING, &watch.first))
        keep_watch(&watch);
    if (fate->kind == KIND_UNKNOWN && task_ok(universe_task(universe)))
        go_on_after_watch(&watch, search);
    cells_free(&watch.first);
    memory_free(watch.history.items);
    cells_free(&study.cells);
    return task_ok(universe_task(universe));
}

bool fate_study(struct universe *universe, int64_t search, struct fate *fate) {
    struct live_copy copy;
    bool has_copy = live_copy_make(universe, &copy);
    *fate = (struct fate){0};
    if (task_ok(universe_task(universe)))
        study_all_cells(has_copy ? copy.universe : universe, search, fate);
    fate->ignores_marks = has_copy;
    if (has_copy && fate->kind == KIND_SETTLES) {
        fate->final_population -= copy.walls;
        if (fate->final_population == 0)
            fate->kind = KIND_DIES;
    }
    live_copy_free(&copy);
    return task_ok(universe_task(universe));
}
