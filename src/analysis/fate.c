/* The population is nearly free to record, and every fate shows in it: its changes become periodic. So the
 * study watches the population alone, and turns to the cells only when there is something to confirm. */
#include "analysis/study.h"

#include "base/memory.h"

/* The search by work ends within a few seconds. It reaches past the end of the well-known methuselahs. */
#define DEFAULT_WORK 4e8
enum { DEFAULT_GENERATIONS = 60000, LARGEST_STUDIED = 2000000 };
/* The history keeps 32 bits of a population, and its changes have a sign. */
#define LARGEST_EVER_STUDIED ((uint128)1 << 31)
/* The proofs run ahead of the search and multiply places by states, and must stay within the limits. */
#define WIDEST_STUDIED (NUMBER_LIMIT / 512)
enum { ROOM_FOR_PROOFS = 8 };

/* Proofs are tried at ages that grow by a quarter, so that they cost a fixed share of the watch. The last
 * try may overdraw the meter. */
enum { FIRST_CHECKPOINT = 24, CHECKPOINT_DIVISOR = 4 };
#define LAST_TRY_OVERDRAFT 1.5
enum { GENERATIONS_PER_COSTING = 16, GENERATIONS_PER_REPORT = 64 };

struct history {
    uint32_t *items; /* the population's low bits, at each generation */
    size_t count, capacity;
};

const char *kind_name(enum kind kind) {
    static const char *const NAMES[] = {"unknown", "still life", "oscillator", "spaceship",
                                        "gun",     "puffer",     "settles",    "dies"};
    return NAMES[kind];
}

void fate_free(struct fate *fate) {
    cycles_free(&fate->escapees);
}

/* The population's change over `lag` generations, `back` generations ago. */
static uint32_t change(const struct history *history, size_t lag, size_t back) {
    return history->items[history->count - 1 - back] - history->items[history->count - 1 - lag - back];
}

/* A period of the changes over the last third, by Knuth, Morris and Pratt's borders: the shortest that is a
 * multiple of the lag. 0 if it does not show twice. */
static size_t find_rhythm(struct task *task, const struct history *history, size_t lag) {
    size_t size = history->count / 3;
    /* Less than a few lags shows no rhythm. */
    if (size < 4 * lag)
        return 0;
    size_t *borders = memory_alloc(task, size, sizeof *borders);
    if (!borders)
        return 0;
    size_t border = 0;
    for (size_t i = 1; i < size; i++) {
        while (border && change(history, lag, i) != change(history, lag, border))
            border = borders[border - 1];
        if (change(history, lag, i) == change(history, lag, border))
            border++;
        borders[i] = border;
    }
    size_t period = size - borders[size - 1];
    period *= lag / (size_t)greatest_common_divisor((int64_t)period, (int64_t)lag);
    memory_free(borders);
    return 2 * period <= size ? period : 0;
}

/* The age from which the population has repeated with the rhythm. */
static size_t find_rhythm_start(const struct history *history, size_t rhythm) {
    size_t age = history->count - 1 - rhythm;
    while (age && history->items[age - 1] == history->items[age - 1 + rhythm])
        age--;
    return age;
}

static bool try_proofs(struct study *study, const struct history *history) {
    /* Where the output itself swells and shrinks, as lightweight spaceships do, the swings grow without end.
     * They drop out of the change over a whole period of that output. */
    static const size_t LAGS[] = {1, 4, 12, 120};
    struct task *task = universe_task(study->universe);
    size_t rhythm = 0;
    size_t lag = 0;
    for (size_t i = 0; i < COUNT_OF(LAGS) && !rhythm; i++) {
        lag = LAGS[i];
        rhythm = find_rhythm(task, history, lag);
    }
    if (!rhythm || !universe_cells(study->universe, RECT_EVERYTHING, &study->cells))
        return task_ok(task);
    study->rhythm = (int64_t)rhythm;
    study->rhythm_begins = study->start + (int64_t)find_rhythm_start(history, rhythm);
    int32_t growth = (int32_t)change(history, rhythm, 0);
    if (growth > 0)
        return prove_growth(study);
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
    double cost; /* of a generation, as last sampled */
};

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
    if (!cycle_has_returned(study->universe, &watch->first, fate->first_bounds, &study->cells, &motion))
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
    if (!try_proofs(study, &watch->history))
        return true;
    return last || study->fate->kind != KIND_UNKNOWN;
}

static void charge_generation(struct watch *watch, uint128 population) {
    struct effort_meter *meter = &watch->study->meter;
    if (watch->age % GENERATIONS_PER_COSTING == 0)
        watch->cost = universe_studied_cost(watch->study->universe);
    /* A replicator is at its smallest just when the cost is sampled. */
    meter->spent += watch->cost > (double)population ? watch->cost : (double)population;
    if (watch->age % GENERATIONS_PER_REPORT != 0)
        return;
    double done = meter->spent / meter->limit;
    if (meter->limit >= METER_UNLIMITED)
        done = (double)watch->age / (double)watch->generations;
    task_progress(universe_task(watch->study->universe), "studying", done);
}

static void keep_watch(struct watch *watch) {
    struct universe *universe = watch->study->universe;
    for (;; watch->age++) {
        uint128 population = universe_population(universe);
        if (!ARRAY_PUSH(universe_task(universe), &watch->history, (uint32_t)population))
            return;
        watch->study->fate->searched = watch->age;
        if (has_plain_fate(watch, population) || ends_at_checkpoint(watch))
            return;
        charge_generation(watch, population);
        if (!universe_advance(universe, 1))
            return;
    }
}

bool fate_study(struct universe *universe, int64_t search, struct fate *fate) {
    bool by_work = search == SEARCH_BY_WORK;
    struct effort_meter meter = {.limit = by_work ? DEFAULT_WORK : METER_UNLIMITED};
    struct study study = {.universe = universe,
                          .meter = meter,
                          .proof_meter = meter,
                          .fate = fate,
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
    if (watch.generations && !too_large && universe_cells(universe, RECT_EVERYTHING, &watch.first))
        keep_watch(&watch);
    cells_free(&watch.first);
    memory_free(watch.history.items);
    cells_free(&study.cells);
    return task_ok(universe_task(universe));
}
