/* What the watch misses, since it goes a generation at a time: long periods, and what needs a long time to
 * settle. A scout leaps ahead for those, within a fixed amount of work.
 *
 * A period is found by baby steps and giant steps. The cells in a window are digested at each of some
 * generations in a row, and then after leaps of that many, until a digest comes again. The window is the
 * pattern as it was given, so that what has left does not count. Nothing is claimed from the digests: they
 * only tell the proofs which period to try. */
#include "analysis/census.h"
#include "analysis/study.h"

enum { BABY_STEPS = 256 };
/* Past the period of the well-known metapixels. */
enum { LONGEST_FAR_PERIOD = 1 << 16, SHORTEST_GUN_SEARCH = 1024 };
/* Most machines have settled by the first of these ages, and the slowest of the metacells by the second. */
enum { FAR_AGE = 1 << 18, FARTHEST_AGE = 1 << 25 };
/* Listing more cells, or stepping a larger grid, would take more than a few seconds. */
enum { LARGEST_GUN = 100000, LARGEST_MACHINE = 250000, LARGEST_STEPPED_GRID = 128 * 128 };
/* A glider would still be crossing a wider pattern at the first age. */
enum { WIDEST_MACHINE = FAR_AGE / 4 };
/* A third more than the well-known machines take to the first age, and than the slowest metacell takes in
 * all. */
#define SCOUT_WORK 3.5e8
#define FARTHEST_SCOUT_WORK 7e8

/* A sum, since spans come in any order. */
static void add_span(void *context, const struct span *span) {
    uint64_t place = ((uint64_t)span->x * GOLDEN_MULTIPLIER + (uint64_t)span->y) * MIXING_MULTIPLIER;
    uint128 product = (uint128)place * (span->mask * GOLDEN_MULTIPLIER + MIXING_MULTIPLIER);
    *(uint64_t *)context += (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Goes to the generation first. False where the scout's work is used up. */
static bool digest_window(struct study *study, int64_t generation, uint64_t *digest) {
    *digest = 0;
    if (!universe_seek(study->universe, generation))
        return false;
    universe_visit(study->universe, study->fate->first_bounds, add_span, digest);
    return true;
}

/* The least period of the window from the present on, up to `longest`; else 0. The first digest to come again
 * is the one after the fewest generations. */
static int64_t find_window_period(struct study *study, int64_t longest) {
    int64_t first = universe_generation(study->universe);
    uint64_t digests[BABY_STEPS];
    for (int64_t step = 0; step < BABY_STEPS; step++) {
        if (!digest_window(study, first + step, &digests[step]))
            return 0;
        if (step > 0 && digests[step] == digests[0])
            return step;
    }
    uint64_t digest;
    for (int64_t age = BABY_STEPS; age <= longest + BABY_STEPS && digest_window(study, first + age, &digest);
         age += BABY_STEPS)
        for (int64_t step = BABY_STEPS - 1; step >= 0; step--)
            if (digests[step] == digest)
                return age - step;
    return 0;
}

static bool read_all(struct study *study) {
    return universe_cells(study->universe, RECT_EVERYTHING, &study->cells);
}

static void try_gun(struct study *study) {
    static const int GAPS[] = {CENSUS_USUAL_GAP, CENSUS_WIDE_GAP};
    study->rhythm = find_window_period(study, max64(study->fate->searched, SHORTEST_GUN_SEARCH));
    for (size_t i = 0; study->rhythm && i < COUNT_OF(GAPS) && study->fate->kind == KIND_UNKNOWN; i++) {
        study->ship_gap = GAPS[i];
        study->meter.spent = 0;
        study->proof_meter.spent = 0;
        if (!read_all(study) || !prove_gun(study))
            return;
    }
}

/* What has grown has no period, and its cells need not be looked at to see that. */
static bool reaches_ungrown(struct study *study, int64_t age, uint128 given) {
    return universe_seek(study->universe, study->start + age) &&
           universe_population(study->universe) <= 2 * given;
}

/* Machines that are built for HashLife have a power of two as their period, however long. 0 for none. */
static int64_t find_round_period(struct study *study) {
    int64_t first = universe_generation(study->universe);
    uint64_t wanted;
    uint64_t digest;
    int64_t found = 0;
    if (!digest_window(study, first, &wanted))
        return 0;
    for (int64_t period = FARTHEST_AGE;
         period && digest_window(study, first + period, &digest) && digest == wanted; period /= 2)
        found = period;
    return found;
}

static void try_settling(struct study *study) {
    struct universe *universe = study->universe;
    uint128 given = universe_population(universe);
    if (!reaches_ungrown(study, FAR_AGE, given))
        return;
    study->rhythm = find_window_period(study, LONGEST_FAR_PERIOD);
    /* Only a scout that can still go on gets more. */
    if (!study->rhythm && !universe_advance(universe, BABY_STEPS))
        return;
    universe_allow_scout(universe, FARTHEST_SCOUT_WORK);
    if (!study->rhythm && grid_is_infinite(&universe_world(universe)->grid) &&
        reaches_ungrown(study, FARTHEST_AGE, given))
        study->rhythm = find_round_period(study);
    study->rhythm_begins = study->start;
    study->meter = (struct effort_meter){.limit = METER_UNLIMITED};
    universe_allow_scout(universe, 0);
    if (study->rhythm && read_all(study))
        prove_settled_far(study);
}

/* Lets a scout, which begins at that generation, take the place of the study's universe. */
static bool send_scout(struct study *study, int64_t generation, void (*search)(struct study *study)) {
    struct universe *own = study->universe;
    struct task *task = universe_task(own);
    if (!universe_seek(own, generation) || !read_all(study))
        return false;
    study->universe = universe_create_scout(task, universe_world(own), &study->cells, generation, SCOUT_WORK);
    if (study->universe && universe_mark(study->universe))
        search(study);
    universe_dismiss_scout(task, study->universe);
    study->universe = own;
    return task_ok(task);
}

bool study_far(struct study *study) {
    const struct world *world = universe_world(study->universe);
    struct fate *fate = study->fate;
    uint128 population = universe_population(study->universe);
    bool infinite = grid_is_infinite(&world->grid);
    bool leaps = infinite || rect_area(grid_rect(&world->grid)) <= LARGEST_STEPPED_GRID;
    if (!world->rule->bitwise || !leaps || study->start > NUMBER_LIMIT / 2)
        return true;
    if (infinite && fate->growth == GROWTH_LINEAR && population <= LARGEST_GUN)
        return send_scout(study, universe_generation(study->universe), try_gun);
    if (fate->growth != GROWTH_BOUNDED)
        return true;
    if (!prove_collection(study))
        return false;
    int64_t side = max64(rect_width(fate->first_bounds), rect_height(fate->first_bounds));
    if (fate->kind != KIND_UNKNOWN || population > LARGEST_MACHINE || side > WIDEST_MACHINE)
        return true;
    return send_scout(study, study->start, try_settling);
}
