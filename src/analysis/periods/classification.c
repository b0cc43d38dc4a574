/* The population is nearly free to record, and every classification shows in it: its changes become periodic.
 * So the classifier scans the population alone, and turns to the cells only when there is something to
 * confirm. */
#include "analysis/periods/proofs.h"

#include "analysis/clusters/ships.h"
#include "analysis/periods/live_cells.h"
#include "base/memory.h"
#include "engine/cost.h"
#include "engine/forecast.h"

#include <math.h>

/* The search by work ends within a few seconds. It reaches past the end of the well-known methuselahs. */
#define DEFAULT_WORK 4e8
enum { DEFAULT_GENERATIONS = 60000, LARGEST_CLASSIFIED = 2000000 };
/* A giant could not be scanned far enough to show a long period, so it is scanned only for a short one. */
enum { GIANT_CELLS = 100000, GIANT_GENERATIONS = 520 };
/* So many cells over so wide an area take a tile each, and a generation costs a hundred times what is
 * counted. */
enum { MOST_SCATTERED_CELLS = 500000 };
#define SCATTERED_AREA 1e12
/* The list of populations keeps 32 bits of a population, and its changes have a sign. */
#define LARGEST_EVER_CLASSIFIED ((uint128)1 << 31)
/* The proofs run ahead of the search and multiply places by states, and must stay within the limits. */
#define WIDEST_CLASSIFIED (NUMBER_LIMIT / 512)
enum { ROOM_FOR_PROOFS = 8 };

/* Proofs are tried at ages that grow by a quarter, so that they cost a fixed share of the scan. The last try
 * may go over the limit on work by a half. */
enum { FIRST_CHECKPOINT = 24, CHECKPOINT_DIVISOR = 4 };
#define LAST_TRY_OVERDRAFT 1.5
/* A population period is looked for in the last third of the population scan. What has only just settled gets
 * a second chance, and so does a long population period. */
enum { USUAL_PARTS = 3, LATE_PARTS = 8, LONG_PARTS = 2 };
/* The search gives up on a pattern that shows no period, once its cells in motion are thousands, and many
 * times all that it began with. Ash and a puffer's trail lie still, so a methuselah or a dirty puffer is not
 * given up. Any pattern gets one such part of the work first, since it may be a burst that dies down. */
enum { RUNAWAY_CELLS = 4000, RUNAWAY_FACTOR = 6, PATIENCE_DIVISOR = 12 };
enum { GENERATIONS_PER_COSTING = 16, GENERATIONS_PER_REPORT = 64 };

const char *kind_name(enum kind kind) {
    static const char *const NAMES[] = {"unknown", "still life", "oscillator", "spaceship",
                                        "gun",     "puffer",     "settles",    "dies"};
    return NAMES[kind];
}

const char *classification_growth_name(const struct classification *classification) {
    static const char *const NAMES[] = {NULL, "bounded", "linear", "quadratic", "irregular"};
    return classification->kind == KIND_UNKNOWN ? NAMES[classification->growth] : NULL;
}

void classification_free(struct classification *classification) {
    cycles_free(&classification->escaping_ships);
}

/* Looks in one such part of the list of populations, at its end. Tells the lag at which the population period
 * showed. */
static size_t find_population_period(struct task *task, const struct populations *populations, size_t parts,
                                     size_t *lag) {
    /* Where the output itself swells and shrinks, as lightweight spaceships do, the swings grow without end.
     * They drop out of the change over a whole period of that output. */
    static const size_t LAGS[] = {1, 4, 12, 120};
    size_t population_period = 0;
    for (size_t i = 0; i < COUNT_OF(LAGS) && !population_period; i++) {
        *lag = LAGS[i];
        population_period = populations_period(task, populations, populations->count / parts, *lag);
    }
    return population_period;
}

static bool try_proofs(struct classifier *classifier, const struct populations *populations, size_t parts) {
    struct task *task = universe_task(classifier->universe);
    size_t lag = 0;
    size_t population_period = find_population_period(task, populations, parts, &lag);
    if (!population_period ||
        !universe_seek(classifier->universe, classifier->start + (int64_t)populations->count - 1) ||
        !universe_cells(classifier->universe, RECT_EVERYTHING, &classifier->cells))
        return task_ok(task);
    classifier->population_period = (int64_t)population_period;
    classifier->population_period_begins =
        classifier->start + (int64_t)populations_period_start(populations, population_period);
    int32_t growth = (int32_t)populations_change(populations, population_period, 0);
    if (growth > 0) {
        classifier->classification->grows_from =
            classifier->start + (int64_t)populations_growth_start(populations, population_period);
        return prove_growth(classifier);
    }
    /* What shrinks is not over yet. */
    if (growth < 0)
        return true;
    /* A population that repeats would have shown that at the first lag. */
    if (lag > 1)
        return true;
    return prove_settled(classifier);
}

struct population_scan {
    struct classifier *classifier;
    int64_t generations; /* the most to look at */
    struct cells first;
    uint128 first_population;
    struct populations populations;
    int64_t age, checkpoint;
    double cost;         /* of a generation, as last sampled */
    double moving_share; /* of its cells, as last sampled; 0 until then */
    double opening_area; /* of its bounds, after the opening generations */

    /* With a forecast, the universe is brought to the population scan's age only where the cells are looked
     * at. */
    uint32_t forecast[FORECAST_LENGTH];
    bool has_forecast;
    int64_t looks;          /* since the forecast */
    int64_t stepping_until; /* the age before which none is asked for */
};

static bool look_at_cells(struct population_scan *scan) {
    scan->looks++;
    return universe_seek(scan->classifier->universe, scan->classifier->start + scan->age);
}

/* If the pattern is back as it began, its populations go on as they did then. */
static bool may_have_returned(const struct population_scan *scan) {
    size_t next = (size_t)(scan->age % FORECAST_LENGTH);
    size_t known = scan->has_forecast && next ? FORECAST_LENGTH - next : 0;
    for (size_t i = 0; i < known && i + 1 < scan->populations.count; i++)
        if (scan->forecast[next + i] != scan->populations.items[i + 1])
            return false;
    return true;
}

static enum kind recurring_kind(struct motion motion) {
    if (motion_moves(motion))
        return KIND_SPACESHIP;
    return motion.period == 1 ? KIND_STILL_LIFE : KIND_OSCILLATOR;
}

/* Fills in the classification if the pattern is gone, or is back as it began. */
static bool has_died_or_returned(struct population_scan *scan, uint128 population) {
    struct classifier *classifier = scan->classifier;
    struct classification *classification = classifier->classification;
    if (!population) {
        classification->kind = KIND_DIES;
        classification->settles_at = classifier->start + scan->age;
        return true;
    }
    bool inverted = universe_world(classifier->universe)->rule->alternates && scan->age % 2;
    if (scan->age == 0 || population != scan->first_population || inverted)
        return false;
    classifier->meter.spent += scan->cost;
    struct motion motion = {.period = scan->age};
    if (!may_have_returned(scan) || !look_at_cells(scan) ||
        !cycle_has_returned(classifier->universe, &scan->first, classification->first_bounds,
                            &classifier->cells, &motion))
        return false;
    classification->kind = recurring_kind(motion);
    classification->motion = motion;
    return true;
}

/* The cells that will be gone in two generations. Those of still lifes and blinkers will not. */
static int64_t count_moving_cells(struct population_scan *scan) {
    struct classifier *classifier = scan->classifier;
    struct task *task = universe_task(classifier->universe);
    if (!look_at_cells(scan) || !universe_cells(classifier->universe, RECT_EVERYTHING, &classifier->cells))
        return 0;
    struct universe *copy = universe_create(task, universe_world(classifier->universe), &classifier->cells,
                                            classifier->start + scan->age);
    struct cells later = {0};
    struct cells gone = {0};
    bool ok = copy && universe_advance(copy, 2) && universe_cells(copy, RECT_EVERYTHING, &later) &&
              cells_subtract(task, &classifier->cells, &later, &gone);
    int64_t count = ok ? cells_population(&gone) : 0;
    universe_destroy(copy);
    cells_free(&later);
    cells_free(&gone);
    return count;
}

static bool is_taking_long(const struct work_meter *meter) {
    return meter->spent * PATIENCE_DIVISOR >= meter->limit;
}

/* Samples the cells in motion, where they matter to the price or to giving up. */
static bool has_run_away(struct population_scan *scan) {
    struct universe *universe = scan->classifier->universe;
    const struct world *world = universe_world(universe);
    if (!world->rule->bitwise || !grid_is_infinite(&world->grid) || !is_taking_long(&scan->classifier->meter))
        return false;
    double population = scan->populations.items[scan->populations.count - 1];
    double most = fmax(RUNAWAY_CELLS, RUNAWAY_FACTOR * (double)scan->first_population);
    if (rule_is_life(world->rule) && population <= most)
        return false;
    double moving = (double)count_moving_cells(scan);
    scan->moving_share = moving / population;
    size_t lag;
    return moving > most &&
           !find_population_period(universe_task(universe), &scan->populations, USUAL_PARTS, &lag);
}

/* Tries the proofs if it is time to. Tells whether the population scan is over. */
static bool ends_at_checkpoint(struct population_scan *scan) {
    struct classifier *classifier = scan->classifier;
    bool last = scan->age == scan->generations || meter_spent(&classifier->meter);
    if (scan->age != scan->checkpoint && !last)
        return false;
    last = last || has_run_away(scan);
    scan->checkpoint += scan->checkpoint / CHECKPOINT_DIVISOR;
    if (last)
        classifier->meter.limit *= LAST_TRY_OVERDRAFT;
    if ((last && !look_at_cells(scan)) || !try_proofs(classifier, &scan->populations, USUAL_PARTS))
        return true;
    return last || classifier->classification->kind != KIND_UNKNOWN;
}

static void charge_generation(struct population_scan *scan, uint128 population) {
    struct work_meter *meter = &scan->classifier->meter;
    const struct world *world = universe_world(scan->classifier->universe);
    if (scan->age % GENERATIONS_PER_COSTING == 0)
        scan->cost = scan->has_forecast
                         ? cost_of_scanned_step(world->rule, &world->grid,
                                                (struct extent){.population = (double)population})
                         : universe_scan_cost(scan->classifier->universe);
    /* A replicator is at its smallest just when the cost is sampled. */
    meter->spent += scan->cost > (double)population ? scan->cost : (double)population;
    /* Life has adders of its own. In any other rule, a cell in motion goes through dozens of gates, and costs
     * double. */
    if (!rule_is_life(world->rule))
        meter->spent += scan->moving_share * (double)population;
    if (scan->age % GENERATIONS_PER_REPORT != 0)
        return;
    double done = meter->spent / meter->limit;
    if (meter->limit >= METER_UNLIMITED)
        done = (double)scan->age / (double)scan->generations;
    task_progress(universe_task(scan->classifier->universe), "studying", done);
}

/* Where the cells are looked at often, stepping is quicker. Each time, it goes on for a part of the age. */
static void renew_forecast(struct population_scan *scan) {
    enum { MOST_LOOKS = 2, STEPPING_DIVISOR = 2 };
    struct classifier *classifier = scan->classifier;
    if (scan->has_forecast && scan->looks > MOST_LOOKS)
        scan->stepping_until = scan->age + scan->age / STEPPING_DIVISOR;
    scan->looks = 0;
    scan->has_forecast =
        scan->age >= scan->stepping_until &&
        universe_forecast(classifier->universe, classifier->start + scan->age, scan->forecast);
}

/* Goes on by a generation, and gives its population. */
static uint128 next_population(struct population_scan *scan) {
    size_t place = (size_t)(scan->age % FORECAST_LENGTH);
    if (place == 0)
        renew_forecast(scan);
    scan->age++;
    if (scan->has_forecast)
        return scan->forecast[place];
    return look_at_cells(scan) ? universe_population(scan->classifier->universe) : 0;
}

static void run_scan(struct population_scan *scan) {
    struct universe *universe = scan->classifier->universe;
    struct task *task = universe_task(universe);
    for (uint128 population = scan->first_population; task_ok(task); population = next_population(scan)) {
        if (!ARRAY_PUSH(task, &scan->populations, (uint32_t)population))
            return;
        scan->classifier->classification->searched = scan->age;
        if (scan->age == OPENING_GENERATIONS && look_at_cells(scan))
            scan->opening_area = rect_area(universe_bounds(universe));
        if (has_died_or_returned(scan, population) || ends_at_checkpoint(scan))
            return;
        charge_generation(scan, population);
    }
}

/* Tries a proof afresh, if the population grows in that population period. It begins where the population
 * scan ended, wherever an earlier try has left the universe. */
static bool retry(struct classifier *classifier, const struct populations *populations,
                  size_t population_period, bool (*prove)(struct classifier *classifier)) {
    if (classifier->classification->kind != KIND_UNKNOWN || !population_period ||
        (int32_t)populations_change(populations, population_period, 0) <= 0)
        return true;
    classifier->population_period = (int64_t)population_period;
    classifier->meter.spent = 0;
    classifier->proof_meter.spent = 0;
    return universe_seek(classifier->universe, classifier->start + (int64_t)populations->count - 1) &&
           universe_cells(classifier->universe, RECT_EVERYTHING, &classifier->cells) && prove(classifier);
}

/* The cheapest first. */
static bool try_harder(struct classifier *classifier, const struct populations *populations) {
    /* A Cordership's population swings with a period of 96. */
    enum { CORDERSHIP_LAG = 480 };
    struct task *task = universe_task(classifier->universe);
    struct classification *classification = classifier->classification;
    size_t lag;
    size_t population_period = find_population_period(task, populations, USUAL_PARTS, &lag);
    if (!population_period)
        population_period = find_population_period(task, populations, LONG_PARTS, &lag);
    classifier->last_try = true;
    bool ok = true;
    if (classification->growth == GROWTH_BOUNDED || classification->growth == GROWTH_IRREGULAR)
        ok = try_proofs(classifier, populations, LATE_PARTS);
    /* The few ships that a giant gun makes hardly show in its population. */
    if (ok && classification->growth == GROWTH_BOUNDED)
        ok = retry(classifier, populations, population_period, prove_large_gun);
    if (ok && classification->growth == GROWTH_LINEAR) {
        size_t long_population_period =
            populations_period(task, populations, populations->count / USUAL_PARTS, CORDERSHIP_LAG);
        classifier->ship_gap = WIDE_GAP;
        ok = retry(classifier, populations, long_population_period, prove_gun);
    }
    ok = ok && (classification->kind != KIND_UNKNOWN || find_long_period(classifier));
    if (ok && classification->growth == GROWTH_LINEAR)
        ok = retry(classifier, populations, population_period, prove_stretcher);
    return ok;
}

static bool has_room_for_more(const struct task *task) {
    return budget_of_job(task->budget) >= FAR_SEARCH_LEAST_MEMORY;
}

static void go_on_after_scan(struct population_scan *scan, int64_t search) {
    struct classifier *classifier = scan->classifier;
    struct classification *classification = classifier->classification;
    classification->growth = populations_growth(&scan->populations);
    classification->starts_slowly = populations_starts_slowly(&scan->populations) &&
                                    scan->opening_area <= 2 * rect_area(classification->first_bounds);
    enum { SPREAD_AREAS = 16 };
    classification->spreads = rect_area(universe_bounds(classifier->universe)) >
                              SPREAD_AREAS * rect_area(classification->first_bounds);
    if (search == SEARCH_BY_WORK && scan->populations.count &&
        has_room_for_more(universe_task(classifier->universe)))
        try_harder(classifier, &scan->populations);
}

static bool classify_all_cells(struct universe *universe, int64_t search,
                               struct classification *classification) {
    bool by_work = search == SEARCH_BY_WORK;
    struct work_meter meter = {.limit = by_work ? DEFAULT_WORK : METER_UNLIMITED};
    struct classifier classifier = {.universe = universe,
                                    .meter = meter,
                                    .proof_meter = meter,
                                    .classification = classification,
                                    .ship_gap = USUAL_GAP,
                                    .start = universe_generation(universe)};
    struct rect bounds = universe_bounds(universe);
    *classification = (struct classification){.first_bounds = bounds, .first_generation = classifier.start};
    int64_t usual = universe_population(universe) > GIANT_CELLS ? GIANT_GENERATIONS : DEFAULT_GENERATIONS;
    int64_t wanted = by_work ? usual : search;
    struct population_scan scan = {.classifier = &classifier,
                                   .generations =
                                       min64(wanted, (NUMBER_LIMIT - classifier.start) / ROOM_FOR_PROOFS),
                                   .first_population = universe_population(universe),
                                   .checkpoint = FIRST_CHECKPOINT};
    classifier.first_population = scan.first_population;
    bool too_large = scan.first_population > (by_work ? LARGEST_CLASSIFIED : LARGEST_EVER_CLASSIFIED) ||
                     max64(rect_width(bounds), rect_height(bounds)) > WIDEST_CLASSIFIED;
    classification->scattered = by_work && !too_large && scan.first_population > MOST_SCATTERED_CELLS &&
                                rect_area(bounds) > SCATTERED_AREA;
    if (scan.generations && !too_large && !classification->scattered &&
        universe_cells(universe, RECT_EVERYTHING, &scan.first))
        run_scan(&scan);
    if (classification->kind == KIND_UNKNOWN && task_ok(universe_task(universe)))
        go_on_after_scan(&scan, search);
    cells_free(&scan.first);
    memory_free(scan.populations.items);
    cells_free(&classifier.cells);
    return task_ok(universe_task(universe));
}

bool classify(struct universe *universe, int64_t search, struct classification *classification) {
    struct live_copy copy;
    bool has_copy = live_copy_make(universe, &copy);
    *classification = (struct classification){0};
    if (task_ok(universe_task(universe)))
        classify_all_cells(has_copy ? copy.universe : universe, search, classification);
    classification->ignores_marks = has_copy;
    if (has_copy && classification->kind == KIND_SETTLES) {
        classification->final_population -= copy.walls;
        if (classification->final_population == 0)
            classification->kind = KIND_DIES;
    }
    live_copy_free(&copy);
    return task_ok(universe_task(universe));
}
