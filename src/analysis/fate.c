/* The population is nearly free to record, and every fate shows in it: its changes become periodic. So the
 * study watches the population alone, and turns to the cells only when there is something to confirm. */
#include "analysis/study.h"

#include "base/memory.h"

enum { DEFAULT_GENERATIONS = 60000, LARGEST_STUDIED = 2000000 };
static const double DEFAULT_WORK = 4e8;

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
    size_t size = history->count / 3,
           *borders = size < 4 * lag ? NULL : memory_alloc(task, size, sizeof *borders);
    if (!borders)
        return 0;
    for (size_t i = 1, border = 0; i < size; i++) {
        while (border && change(history, lag, i) != change(history, lag, border))
            border = borders[border - 1];
        borders[i] = border += change(history, lag, i) == change(history, lag, border);
    }
    size_t period = size - borders[size - 1];
    period *= lag / (size_t)greatest_common_divisor((int64_t)period, (int64_t)lag);
    memory_free(borders);
    return 2 * period <= size ? period : 0;
}

static bool try_proofs(struct study *study, const struct history *history) {
    /* Where the output itself swells and shrinks, as lightweight spaceships do, the swings grow without end.
     * They drop out of the change over a whole period of that output. */
    static const size_t LAGS[] = {1, 4, 12, 120};
    struct task *task = universe_task(study->universe);
    size_t rhythm = 0, last = history->count - 1, tried = 0;
    while (!rhythm && tried < COUNT_OF(LAGS))
        rhythm = find_rhythm(task, history, LAGS[tried++]);
    if (!rhythm || !universe_cells(study->universe, RECT_EVERYTHING, &study->cells))
        return task_ok(task);
    int32_t growth = (int32_t)change(history, rhythm, 0);
    size_t begins = last - rhythm;
    while (begins && history->items[begins - 1] == history->items[begins - 1 + rhythm])
        begins--;
    study->rhythm = (int64_t)rhythm;
    study->rhythm_begins = study->start + (int64_t)begins;
    return growth > 0 ? prove_growth(study) : growth < 0 || tried > 1 || prove_settled(study);
}

static void watch(struct study *study, int64_t generations, const struct cells *first) {
    struct universe *universe = study->universe;
    struct task *task = universe_task(universe);
    struct fate *fate = study->fate;
    struct history history = {0};
    uint128 first_population = universe_population(universe), population = first_population;
    double cost = 0;
    for (int64_t age = 0, checkpoint = 24; ARRAY_PUSH(task, &history, (uint32_t)population); age++) {
        struct motion motion = {.period = age};
        fate->searched = age;
        if (!population) {
            fate->kind = KIND_DIES;
            fate->settles_at = study->start + age;
            break;
        }
        if (age && population == first_population &&
            !(universe_world(universe)->rule->alternates && age % 2)) {
            study->meter.spent += cost;
            if (cycle_has_returned(universe, first, fate->first_bounds, &study->cells, &motion)) {
                fate->kind = motion_moves(motion) ? KIND_SPACESHIP
                             : age == 1           ? KIND_STILL_LIFE
                                                  : KIND_OSCILLATOR;
                fate->motion = motion;
                break;
            }
        }
        bool last = age == generations || meter_spent(&study->meter);
        if (age == checkpoint || last) {
            checkpoint += checkpoint / 4;
            study->meter.limit *= last ? 1.5 : 1;
            if (!try_proofs(study, &history) || fate->kind != KIND_UNKNOWN || last)
                break;
        }
        if (age % 16 == 0)
            cost = universe_studied_cost(universe);
        /* A replicator is at its smallest just when the cost is sampled. */
        study->meter.spent += cost > (double)population ? cost : (double)population;
        if (age % 64 == 0)
            task_progress(task, "studying",
                          study->meter.limit < 1e18 ? study->meter.spent / study->meter.limit
                                                    : (double)age / (double)generations);
        if (!universe_advance(universe, 1))
            break;
        population = universe_population(universe);
    }
    memory_free(history.items);
}

bool fate_study(struct universe *universe, int64_t search, struct fate *fate) {
    bool by_work = search == SEARCH_BY_WORK;
    struct study study = {.universe = universe,
                          .meter = {0, by_work ? DEFAULT_WORK : METER_UNLIMITED},
                          .proof_meter = {0, by_work ? DEFAULT_WORK : METER_UNLIMITED},
                          .fate = fate,
                          .start = universe_generation(universe)};
    *fate = (struct fate){.first_bounds = universe_bounds(universe), .first_generation = study.start};
    /* The proofs run a little ahead of the search, and must stay within the generation limit. */
    int64_t generations = min64(by_work ? DEFAULT_GENERATIONS : search, (NUMBER_LIMIT - study.start) / 8);
    bool too_large = universe_population(universe) > (by_work ? LARGEST_STUDIED : (uint128)1 << 31) ||
                     rect_width(fate->first_bounds) > NUMBER_LIMIT / 512 ||
                     rect_height(fate->first_bounds) > NUMBER_LIMIT / 512;
    struct cells first = {0};
    if (generations && !too_large && universe_cells(universe, RECT_EVERYTHING, &first))
        watch(&study, generations, &first);
    cells_free(&first);
    cells_free(&study.cells);
    return task_ok(universe_task(universe));
}
