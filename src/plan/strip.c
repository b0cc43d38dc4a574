/* The generations of a strip. Its end, and those that lifegif picks, come from the picture that the
 * pattern would have by itself. */
#include "plan/timing.h"

#include "base/memory.h"

#include <inttypes.h>

/* A pattern that lasts no longer than this shows each generation. Any other shows so many. */
enum { LONGEST_SHOWN_WHOLE = 8, PICKED_MOMENTS = 6 };

/* In hundredths of the whole. A run changes most at its beginning, and a loop goes evenly. */
static const int RUN_SHARES[PICKED_MOMENTS] = {0, 4, 12, 28, 55, 100};
static const int LOOP_SHARES[PICKED_MOMENTS] = {0, 20, 40, 60, 80, 100};

/* A loop ends where it is seen to have come back. */
static bool find_end(const struct findings *findings, const struct frame_request *request, bool *loops,
                     int64_t *end) {
    const struct classification *classification = &findings->classification;
    struct sequence usual = {0};
    if (!timing_choose(findings, request, &usual))
        return false;
    *loops = usual.loops;
    *end = sequence_last_generation(&usual);
    if (*loops)
        *end = min64(usual.first + classification->motion.period, NUMBER_LIMIT);
    else if (request->length.kind != LENGTH_COUNT && kind_ends(classification->kind) &&
             classification->settles_at > usual.first)
        *end = classification->settles_at;
    return true;
}

/* Returns how many moments it picked. */
static int64_t pick(int64_t first, int64_t end, bool loops, int64_t *moments) {
    int64_t span = end - first;
    int64_t count = span <= LONGEST_SHOWN_WHOLE ? span + 1 : PICKED_MOMENTS;
    for (int64_t i = 0; i < count; i++) {
        int64_t offset = i;
        if (span > LONGEST_SHOWN_WHOLE)
            offset = max64(multiply_divide(span, loops ? LOOP_SHARES[i] : RUN_SHARES[i], 100), i);
        moments[i] = first + offset;
    }
    return count;
}

bool timing_choose_strip(const struct findings *findings, const struct frame_request *request,
                         struct arena *arena, struct sequence *sequence) {
    struct task *task = source_task(findings->source);
    const struct strip *strip = &request->strip;
    bool loops = false;
    int64_t end = 0;
    if (strip_needs_end(strip) && !find_end(findings, request, &loops, &end))
        return false;
    int64_t *moments = arena_alloc(task, arena, strip->count + LONGEST_SHOWN_WHOLE + 1, sizeof *moments);
    if (!moments)
        return false;

    int64_t count = strip->chosen ? pick(request->start, end, loops, moments) : 0;
    for (size_t i = 0; i < strip->count; i++) {
        int64_t moment = strip->moments[i] == MOMENT_END ? end : strip->moments[i];
        if (i > 0 && moment < moments[i - 1])
            return task_reject(task,
                               "the strip's \"end\" is generation %" PRId64 ", before its %" PRId64
                               "; leave out one of the two",
                               moment, moments[i - 1]);
        if (i == 0 || moment > moments[i - 1])
            moments[count++] = moment;
    }
    sequence->moments = moments;
    sequence->frames = count;
    sequence->first = moments[0];
    sequence->step = 1;
    return true;
}
