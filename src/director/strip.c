/* The generations of a strip. Its end, and those that the director picks, come from the picture that the
 * pattern would have by itself. */
#include "director/parts.h"

#include "base/memory.h"

#include <inttypes.h>

/* A pattern that lasts no longer than this shows each generation. Any other shows so many. */
enum { LONGEST_SHOWN_WHOLE = 8, TELLING_MOMENTS = 6 };

/* In hundredths of the whole. A story changes most at its beginning, and a loop goes evenly. */
static const int STORY_SHARES[TELLING_MOMENTS] = {0, 4, 12, 28, 55, 100};
static const int LOOP_SHARES[TELLING_MOMENTS] = {0, 20, 40, 60, 80, 100};

/* A loop ends where it is seen to have come back. */
static bool find_end(const struct director *director, const struct direction *direction, bool *loops,
                     int64_t *end) {
    const struct fate *fate = &director->fate;
    struct plan usual = {0};
    if (!timing_choose(director, direction, &usual, loops))
        return false;
    *end = plan_last_generation(&usual);
    if (*loops)
        *end = min64(usual.first + fate->motion.period, NUMBER_LIMIT);
    else if (direction->length.kind != LENGTH_COUNT && kind_ends(fate->kind) &&
             fate->settles_at > usual.first)
        *end = fate->settles_at;
    return true;
}

static void pick(int64_t first, int64_t end, bool loops, struct plan *plan) {
    int64_t span = end - first;
    plan->frames = span <= LONGEST_SHOWN_WHOLE ? span + 1 : TELLING_MOMENTS;
    for (int64_t i = 0; i < plan->frames; i++) {
        int64_t offset = i;
        if (span > LONGEST_SHOWN_WHOLE)
            offset = max64(multiply_divide(span, loops ? LOOP_SHARES[i] : STORY_SHARES[i], 100), i);
        plan->moments[i] = first + offset;
    }
}

bool strip_time(const struct director *director, const struct direction *direction, struct plan *plan) {
    struct task *task = universe_task(director->universe);
    const struct strip *strip = &direction->strip;
    static const enum key REPLACED[] = {KEY_START, KEY_GENERATIONS, KEY_STEP, KEY_MAX_FRAMES};
    for (size_t i = 0; i < COUNT_OF(REPLACED); i++)
        task_pass_over(task, REPLACED[i], "the strip takes its place");
    task_use(task, KEY_STRIP);
    bool loops = false;
    int64_t end = 0;
    if (strip_needs_end(strip) && !find_end(director, direction, &loops, &end))
        return false;
    plan->moments = memory_alloc(task, strip->count + LONGEST_SHOWN_WHOLE + 1, sizeof *plan->moments);
    if (!plan->moments)
        return false;
    if (strip->chosen)
        pick(direction->start, end, loops, plan);
    for (size_t i = 0; i < strip->count; i++) {
        int64_t moment = strip->moments[i] == MOMENT_END ? end : strip->moments[i];
        if (i > 0 && moment < plan->moments[i - 1])
            return task_reject(task,
                               "the strip's \"end\" is generation %" PRId64 ", before its %" PRId64
                               "; leave out one of the two",
                               moment, plan->moments[i - 1]);
        if (i == 0 || moment > plan->moments[i - 1])
            plan->moments[plan->frames++] = moment;
    }
    plan->first = plan->moments[0];
    plan->step = 1;
    return true;
}
