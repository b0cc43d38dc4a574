/* The generations of a strip. Its end, and those that lifegif picks, come from the picture that the
 * pattern would have by itself. */
#include "plan/direct/timing.h"

#include "base/memory.h"

#include <inttypes.h>

/* A pattern that lasts no longer than the first number shows each generation. Any other shows at most the
 * second number of them. */
enum { LONGEST_SHOWN_WHOLE = 8, PICKED_MOMENTS = 6 };

/* Of the ash and the ships that a pattern has settled into. */
static int64_t longest_period(const struct classification *classification) {
    int64_t period = classification->motion.period;
    for (size_t i = 0; i < classification->escaping_ships.count; i++)
        period = max64(period, classification->escaping_ships.items[i].motion.period);
    return period;
}

/* A loop ends where it is seen to have come back. */
static bool find_end(const struct findings *findings, const struct frame_request *request,
                     struct arena *arena, bool *loops, int64_t *end) {
    const struct classification *classification = &findings->classification;
    struct sequence usual = {0};
    if (!timing_choose(findings, request, arena, &usual))
        return false;
    *loops = usual.loops;
    *end = sequence_last_generation(&usual);
    if (request->length.kind == LENGTH_AUTO && classification_has_settled(classification, request->start)) {
        *loops = true;
        *end = min64(usual.first + longest_period(classification), NUMBER_LIMIT);
    } else if (*loops && classification->kind != KIND_STILL_LIFE)
        *end = min64(usual.first + classification->motion.period, NUMBER_LIMIT);
    else if (request->length.kind != LENGTH_COUNT && kind_ends(classification->kind) &&
             classification->settles_at > usual.first)
        *end = classification->settles_at;
    return true;
}

/* These return how many moments they picked. A loop goes evenly, and a run changes most at its beginning. */
static int64_t pick(int64_t first, int64_t end, bool loops, int64_t *moments) {
    int64_t span = end - first;
    int64_t last = span <= LONGEST_SHOWN_WHOLE ? span : PICKED_MOMENTS - 1;
    moments[0] = first;
    for (int64_t i = 1; i <= last; i++) {
        int64_t offset = loops ? multiply_divide(span, i, last) : multiply_divide(span, i * i, last * last);
        moments[i] = first + max64(offset, i);
    }
    return last + 1;
}

/* A reaction in several steps shows the pattern just before some of them. One in a single step shows two
 * moments in its midst. */
static int64_t pick_from_story(int64_t first, int64_t end, struct lulls lulls, int64_t *moments) {

    struct interval busy = {first, end};
    if (lulls.count && lulls.items[0].from <= first + 1) {
        busy.from = min64(lulls.items[0].until, end);
        lulls.items++;
        lulls.count--;
    }
    for (; lulls.count && lulls.items[lulls.count - 1].until >= end; lulls.count--)
        busy.until = min64(lulls.items[lulls.count - 1].from, end);

    int64_t pauses = (int64_t)lulls.count;
    int64_t inner = pauses >= PICKED_MOMENTS - 2 ? PICKED_MOMENTS - 2 : 2;
    /* Past the last lull that is known, a long story goes on unseen. */
    bool shows_steps = pauses >= 2 && 2 * (lulls.items[pauses - 1].until - first) > busy.until - first;
    int64_t count = 0;
    moments[count++] = first;
    for (int64_t i = 1; i <= inner; i++) {
        int64_t moment = shows_steps ? lulls.items[i * pauses / (inner + 1)].until - APPROACH
                                     : busy.from + multiply_divide(busy.until - busy.from, i, inner + 1);
        if (moment > moments[count - 1] && moment < end)
            moments[count++] = moment;
    }
    moments[count++] = end;
    return count;
}

bool timing_choose_strip(const struct findings *findings, const struct frame_request *request,
                         struct arena *arena, struct sequence *sequence) {
    struct task *task = source_task(findings->source);
    const struct strip *strip = &request->strip;
    bool loops = false;
    int64_t end = 0;
    if (strip_needs_end(strip) && !find_end(findings, request, arena, &loops, &end))
        return false;
    int64_t *moments = arena_alloc(task, arena, strip->count + LONGEST_SHOWN_WHOLE + 1, sizeof *moments);
    if (!moments)
        return false;

    int64_t count = 0;
    if (strip->chosen && request->length.is_story && end - request->start > LONGEST_SHOWN_WHOLE)
        count = pick_from_story(request->start, end, request->length.lulls, moments);
    else if (strip->chosen)
        count = pick(request->start, end, loops, moments);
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
    sequence->is_strip = true;
    sequence->frames = count;
    sequence->first = moments[0];
    for (int64_t frame = 0; frame < count; frame++)
        moments[frame] -= sequence->first;
    sequence->ages = moments;
    sequence->step = 1;
    return true;
}
