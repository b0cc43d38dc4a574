/* What the population scan misses, since it goes a generation at a time: long periods, and what needs a long
 * time to settle. A bounded HashLife jumps ahead for those, within a fixed amount of work.
 *
 * A period is found by baby steps and giant steps. The cells in a window are digested at each of some
 * generations in a row, and then after jumps of that many, until a digest comes again. The window is the
 * pattern as it was given, so that what has left does not count. Nothing is claimed from the digests: they
 * only tell the proofs which period to try. */
#include "analysis/clusters/ships.h"
#include "analysis/periods/proofs.h"

#include "base/memory.h"

enum { BABY_STEPS = 256 };
/* A growth of less than one such part of the population is slight. */
enum { SLIGHT_GROWTH_PARTS = 16 };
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
#define HASHLIFE_WORK 3.5e8
#define FARTHEST_HASHLIFE_WORK 7e8

/* A sum, since spans come in any order. */
static void add_span(void *context, const struct span *span) {
    uint64_t place = ((uint64_t)span->x * GOLDEN_MULTIPLIER + (uint64_t)span->y) * MIXING_MULTIPLIER;
    uint128 product = (uint128)place * (span->mask * GOLDEN_MULTIPLIER + MIXING_MULTIPLIER);
    *(uint64_t *)context += (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Goes to the generation first. False where the bounded HashLife's work is used up. */
static bool digest_window(struct classifier *classifier, int64_t generation, uint64_t *digest) {
    *digest = 0;
    if (!universe_seek(classifier->universe, generation))
        return false;
    universe_visit(classifier->universe, classifier->classification->first_bounds, add_span, digest);
    return true;
}

/* The least period of the window from the present on, up to `longest`; else 0. The first digest to come again
 * is the one after the fewest generations. */
static int64_t find_window_period(struct classifier *classifier, int64_t longest) {
    int64_t first = universe_generation(classifier->universe);
    uint64_t digests[BABY_STEPS];
    for (int64_t step = 0; step < BABY_STEPS; step++) {
        if (!digest_window(classifier, first + step, &digests[step]))
            return 0;
        if (step > 0 && digests[step] == digests[0])
            return step;
    }
    uint64_t digest;
    for (int64_t age = BABY_STEPS;
         age <= longest + BABY_STEPS && digest_window(classifier, first + age, &digest); age += BABY_STEPS)
        for (int64_t step = BABY_STEPS - 1; step >= 0; step--)
            if (digests[step] == digest)
                return age - step;
    return 0;
}

static bool read_all(struct classifier *classifier) {
    return universe_cells(classifier->universe, RECT_EVERYTHING, &classifier->cells);
}

static void try_gun(struct classifier *classifier) {
    static const int GAPS[] = {USUAL_GAP, WIDE_GAP};
    classifier->population_period =
        find_window_period(classifier, max64(classifier->classification->searched, SHORTEST_GUN_SEARCH));
    for (size_t i = 0; classifier->population_period && i < COUNT_OF(GAPS) &&
                       classifier->classification->kind == KIND_UNKNOWN;
         i++) {
        classifier->ship_gap = GAPS[i];
        classifier->meter.spent = 0;
        classifier->proof_meter.spent = 0;
        if (!read_all(classifier) || !prove_gun(classifier))
            return;
    }
}

/* What has grown has no period, and its cells need not be looked at to see that. */
static bool reaches_ungrown(struct classifier *classifier, int64_t age, uint128 given) {
    return universe_seek(classifier->universe, classifier->start + age) &&
           universe_population(classifier->universe) <= 2 * given;
}

/* Machines that are built for HashLife have a power of two as their period, however long. 0 for none. */
static int64_t find_round_period(struct classifier *classifier) {
    int64_t first = universe_generation(classifier->universe);
    uint64_t wanted;
    uint64_t digest;
    int64_t found = 0;
    if (!digest_window(classifier, first, &wanted))
        return 0;
    for (int64_t period = FARTHEST_AGE;
         period && digest_window(classifier, first + period, &digest) && digest == wanted; period /= 2)
        found = period;
    return found;
}

static void try_settling(struct classifier *classifier) {
    struct universe *universe = classifier->universe;
    uint128 given = universe_population(universe);
    if (!reaches_ungrown(classifier, FAR_AGE, given))
        return;
    classifier->population_period = find_window_period(classifier, LONGEST_FAR_PERIOD);
    /* Only a bounded HashLife that can still go on gets more. */
    if (!classifier->population_period && !universe_advance(universe, BABY_STEPS))
        return;
    universe_limit_work(universe, FARTHEST_HASHLIFE_WORK);
    if (!classifier->population_period && grid_is_infinite(&universe_world(universe)->grid) &&
        reaches_ungrown(classifier, FARTHEST_AGE, given))
        classifier->population_period = find_round_period(classifier);
    classifier->population_period_begins = classifier->start;
    classifier->meter = (struct work_meter){.limit = METER_UNLIMITED};
    universe_limit_work(universe, 0);
    if (classifier->population_period && read_all(classifier))
        prove_settled_far(classifier);
}

typedef void hashlife_search(struct classifier *classifier);

/* Lets a bounded HashLife, which begins at that generation, take the place of the classifier's universe. */
static bool search_with_hashlife(struct classifier *classifier, int64_t generation, hashlife_search *search) {
    struct universe *own = classifier->universe;
    struct task *task = universe_task(own);
    if (!universe_seek(own, generation) || !read_all(classifier))
        return false;
    classifier->universe = universe_create_bounded_hashlife(task, universe_world(own), &classifier->cells,
                                                            generation, HASHLIFE_WORK);
    if (classifier->universe && universe_mark(classifier->universe))
        search(classifier);
    universe_destroy(classifier->universe);
    task_forgive_lack_of_memory(task);
    classifier->universe = own;
    return task_ok(task);
}

static bool suits_far_search(const struct classifier *classifier, uint128 population) {
    struct rect bounds = classifier->classification->first_bounds;
    return population <= LARGEST_MACHINE && max64(rect_width(bounds), rect_height(bounds)) <= WIDEST_MACHINE;
}

static bool can_jump(const struct classifier *classifier) {
    const struct world *world = universe_world(classifier->universe);
    bool suits_grid =
        grid_is_infinite(&world->grid) || rect_area(grid_rect(&world->grid)) <= LARGEST_STEPPED_GRID;
    return world->rule->bitwise && suits_grid && classifier->start <= NUMBER_LIMIT / 2;
}

bool find_long_period(struct classifier *classifier) {
    const struct world *world = universe_world(classifier->universe);
    struct classification *classification = classifier->classification;
    uint128 population = universe_population(classifier->universe);
    bool infinite = grid_is_infinite(&world->grid);
    if (!can_jump(classifier))
        return true;
    bool is_linear = infinite && classification->growth == GROWTH_LINEAR;
    if (is_linear && population <= LARGEST_GUN &&
        !search_with_hashlife(classifier, universe_generation(classifier->universe), try_gun))
        return false;
    /* What has hardly grown yet may be working along a track, which ends. */
    bool has_hardly_grown = is_linear && population < classifier->first_population +
                                                          classifier->first_population / SLIGHT_GROWTH_PARTS;
    if (classification->kind != KIND_UNKNOWN ||
        (classification->growth != GROWTH_BOUNDED && !has_hardly_grown))
        return true;
    if (!is_linear && !prove_collection(classifier))
        return false;
    if (classification->kind != KIND_UNKNOWN || !suits_far_search(classifier, population))
        return true;
    return search_with_hashlife(classifier, classifier->start, try_settling);
}
