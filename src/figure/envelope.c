/* Every cell that has lived. For a pattern that repeats in place, that is every cell that ever does, which is
 * gathered before the first frame; so a loop has no seam, and its still shows the whole. */
#include "figure/coloring.h"

#include "render/accents.h"
#include "render/palette.h"

#include <inttypes.h>

/* The slowest common ships cross a cell in so many generations. */
enum { GENERATIONS_PER_CELL = 8 };

struct envelope {
    struct coloring coloring;
    bool whole;
};

static bool observe(struct coloring *coloring, struct universe *universe) {
    struct task *task = coloring->task;
    if (((struct envelope *)coloring)->whole)
        return true;
    return coloring_read_live(universe, coloring->region, &coloring->live) &&
           cells_select(task, &coloring->live, &coloring->under, false, &coloring->spare) &&
           cells_add_all(task, &coloring->under, &coloring->spare) && cells_normalize(task, &coloring->under);
}

/* The generation by which all cells in the region that ever live have done so. */
static int64_t find_end(const struct brief *brief) {
    const struct fate *fate = &brief->director->fate;
    int64_t end = plan_generation(brief->plan, 0) + fate->motion.period;
    if (fate->kind != KIND_GUN || brief->plan->loops)
        return end;
    int64_t across = min64(max64(rect_width(brief->region), rect_height(brief->region)), LONGEST_MEMORY);
    return max64(end, fate->core_generation + fate->motion.period + GENERATIONS_PER_CELL * across);
}

static bool gather_whole(struct coloring *coloring, const struct brief *brief) {
    struct universe *universe = brief->director->universe;
    int64_t first = plan_generation(brief->plan, 0);
    int64_t begin = first <= LONGEST_MEMORY ? 0 : first;
    int64_t end = min64(find_end(brief), first + LONGEST_MEMORY);
    for (int64_t generation = begin; generation < end && task_continue(coloring->task); generation++)
        if (universe_seek(universe, generation))
            observe(coloring, universe);
    ((struct envelope *)coloring)->whole = true;
    return task_ok(coloring->task);
}

/* How many generations of the region can be read in about ten seconds. */
static int affordable_generations(struct coloring *coloring, const struct brief *brief) {
    enum { MOST_SPANS_READ = 50000000 };
    if (!universe_cells(brief->director->universe, coloring->region, &coloring->live))
        return 0;
    int64_t spans = max64((int64_t)coloring->live.count, 1);
    coloring->live.count = 0;
    return (int)min64(MOST_SPANS_READ / spans, LONGEST_MEMORY);
}

/* Where there are too many generations, the envelope is that of as many as can be had before each frame. */
static void look_back(struct coloring *coloring, const struct brief *brief) {
    int64_t most = affordable_generations(coloring, brief);
    int64_t first = plan_generation(brief->plan, 0);
    coloring->observer.lookback = NUMBER_LIMIT;
    coloring->observer.earliest = max64(brief->last - most, brief->director->earliest);
    if (brief->last - first > most) {
        coloring->observer.earliest = brief->director->earliest;
        coloring->observer.lookback = most / brief->plan->frames;
        task_warn(coloring->task,
                  "the envelope sees only each frame and the %" PRId64
                  " generations before it, since it cannot go through more than %" PRId64,
                  coloring->observer.lookback, most);
    } else if (coloring->observer.earliest > 0) {
        task_warn(coloring->task,
                  "the envelope starts at generation %" PRId64 ", since it cannot go through all before",
                  coloring->observer.earliest);
    }
}

static bool begin(struct coloring *coloring, const struct brief *brief) {
    const struct fate *fate = &brief->director->fate;
    coloring->under_inks[1] =
        palette_ink(brief->palette, accent_color(brief->look, &brief->scheme, COLOR_ENVELOPE));
    bool still_of_loop = brief->plan->frames == 1 && kind_is_periodic(fate->kind);
    if ((brief->plan->loops || still_of_loop) && !motion_moves(fate->motion))
        return gather_whole(coloring, brief);
    look_back(coloring, brief);
    return true;
}

const struct coloring_type envelope_coloring = {
    .size = sizeof(struct envelope), .begin = begin, .observe = observe};
