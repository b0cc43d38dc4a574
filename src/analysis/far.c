/* What the watch misses, since it goes a generation at a time: long periods, and what needs a long time to
 * settle.
 *
 * A period is found by baby steps and giant steps. The cells in a window are digested at each of some
 * generations in a row, and then after leaps of that many, until a digest comes again. The window is the
 * pattern as it was given, so that what has left does not count. Nothing is claimed from the digests: they
 * only tell the proofs which period to try.
 *
 * A collection of oscillators has a period too long for any search. It is the least common multiple of those
 * of its parts, if those never touch. */
#include "analysis/census.h"
#include "analysis/study.h"

#include "base/digest.h"

enum { BABY_STEPS = 256 };
/* Past the period of the well-known metapixels, and the generation by which those have settled. */
enum { LONGEST_FAR_PERIOD = 1 << 16, FAR_AGE = 1 << 17, SHORTEST_GUN_SEARCH = 1024 };
/* Larger patterns, and larger grids, would take more than a few seconds to leap. */
enum { LARGEST_LEAPING = 100000, LARGEST_STEPPED_GRID = 128 * 128 };
/* A wider pattern is mostly long streams of ships, which are slow to leap over. */
enum { WIDEST_LEAPING = 4096 };
/* A collection is watched for so long to see where its parts lie, and each part may have a period up to that.
 */
enum { LONGEST_PART_PERIOD = 4096, LARGEST_COLLECTION = 10000 };

static uint64_t digest_window(struct study *study, int64_t generation, struct rect window) {
    struct digest digest = {0};
    if (!universe_seek(study->universe, generation) ||
        !universe_cells(study->universe, window, &study->cells))
        return 0;
    for (size_t i = 0; i < study->cells.count; i++) {
        const struct span *span = &study->cells.items[i];
        digest_add_number(&digest, span->x + span->state);
        digest_add_number(&digest, span->y);
        digest_add_number(&digest, (int64_t)span->mask);
    }
    return digest_number(digest);
}

/* The least period of the window from the present on, up to `longest`; else 0. The first digest to come again
 * is the one after the fewest generations. */
static int64_t find_window_period(struct study *study, struct rect window, int64_t longest) {
    struct task *task = universe_task(study->universe);
    int64_t first = universe_generation(study->universe);
    uint64_t digests[BABY_STEPS];
    for (int64_t step = 0; step < BABY_STEPS; step++) {
        digests[step] = digest_window(study, first + step, window);
        if (!task_ok(task) || (step > 0 && digests[step] == digests[0]))
            return step;
    }
    for (int64_t age = BABY_STEPS; age <= longest + BABY_STEPS && task_ok(task); age += BABY_STEPS) {
        uint64_t digest = digest_window(study, first + age, window);
        for (int64_t step = BABY_STEPS - 1; step >= 0; step--)
            if (digests[step] == digest)
                return age - step;
    }
    return 0;
}

static bool read_all(struct study *study) {
    return universe_cells(study->universe, RECT_EVERYTHING, &study->cells);
}

static bool try_gun(struct study *study) {
    int64_t period = find_window_period(study, study->fate->first_bounds,
                                        max64(study->fate->searched, SHORTEST_GUN_SEARCH));
    if (!period || !task_ok(universe_task(study->universe)))
        return task_ok(universe_task(study->universe));
    study->rhythm = period;
    static const int GAPS[] = {CENSUS_USUAL_GAP, CENSUS_WIDE_GAP};
    for (size_t i = 0; i < COUNT_OF(GAPS) && study->fate->kind == KIND_UNKNOWN; i++) {
        study->ship_gap = GAPS[i];
        study->meter.spent = 0;
        study->proof_meter.spent = 0;
        if (!read_all(study) || !prove_gun(study))
            return false;
    }
    return true;
}

struct collection {
    struct study *study;
    const struct cells *cells;
    int64_t period;
};

static bool add_part(void *context, const struct cells *region) {
    struct collection *collection = context;
    struct study *study = collection->study;
    struct task *task = universe_task(study->universe);
    struct cycle part = {.generation = study->start};
    bool cycles =
        cells_select(task, collection->cells, region, true, &part.cells) &&
        cycle_find(task, universe_world(study->universe), &part, LONGEST_PART_PERIOD, &study->meter) &&
        part.motion.period && !motion_moves(part.motion);
    cells_free(&part.cells);
    if (!cycles)
        return false;
    int128 common =
        (int128)(collection->period / greatest_common_divisor(collection->period, part.motion.period)) *
        part.motion.period;
    collection->period = (int64_t)common;
    return common <= NUMBER_LIMIT / 4;
}

/* Regions are made of every cell that lived while each part went round, and lie too far apart to share a
 * neighbour. So their parts have run as if alone, and go on to. */
static bool try_collection(struct study *study) {
    struct universe *universe = study->universe;
    struct task *task = universe_task(universe);
    const struct world *world = universe_world(universe);
    bool has_joined_edges = !grid_is_infinite(&world->grid) && world->grid.topology != TOPOLOGY_PLANE;
    if (has_joined_edges || world->rule->alternates)
        return true;
    struct cells given = {0};
    struct cells lived = {0};
    struct collection collection = {.study = study, .cells = &given, .period = 1};
    study->meter.spent = 0;
    if (universe_seek(universe, study->start) && universe_population(universe) <= LARGEST_COLLECTION &&
        universe_cells(universe, RECT_EVERYTHING, &given) &&
        census_gather_lived(universe, LONGEST_PART_PERIOD, &lived) &&
        census_split(task, &lived, CENSUS_SHIP_GAP * (int64_t)world->rule->range, add_part, &collection)) {
        study->fate->kind = KIND_OSCILLATOR;
        study->fate->motion = (struct motion){.period = collection.period};
    }
    cells_free(&given);
    cells_free(&lived);
    return task_ok(task);
}

static bool try_settling(struct study *study) {
    struct universe *universe = study->universe;
    if (!universe_seek(universe, study->start + FAR_AGE))
        return false;
    study->rhythm = find_window_period(study, study->fate->first_bounds, LONGEST_FAR_PERIOD);
    study->rhythm_begins = study->start;
    study->meter = (struct effort_meter){.limit = METER_UNLIMITED};
    return !study->rhythm ? task_ok(universe_task(universe)) : read_all(study) && prove_settled_far(study);
}

bool study_far(struct study *study) {
    const struct world *world = universe_world(study->universe);
    struct fate *fate = study->fate;
    uint128 population = universe_population(study->universe);
    bool infinite = grid_is_infinite(&world->grid);
    bool leaps = infinite || rect_area(grid_rect(&world->grid)) <= LARGEST_STEPPED_GRID;
    int64_t side = max64(rect_width(fate->first_bounds), rect_height(fate->first_bounds));
    if (!world->rule->bitwise || !leaps || side > WIDEST_LEAPING || study->start > NUMBER_LIMIT / 2)
        return true;
    if (infinite && fate->growth == GROWTH_LINEAR && population <= LARGEST_LEAPING && !try_gun(study))
        return false;
    if (fate->kind == KIND_UNKNOWN && fate->growth == GROWTH_BOUNDED && !try_collection(study))
        return false;
    if (fate->kind == KIND_UNKNOWN && fate->growth == GROWTH_BOUNDED && population <= LARGEST_LEAPING / 2 &&
        !try_settling(study))
        return false;

    return true;
}
