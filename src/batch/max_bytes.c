/* Each try is a whole render whose bytes are only counted, so the answer is exact, and the same on every
 * machine. After a try that is too large comes one reduction: of the effort, else of the cell size, else of
 * the frames. It is sized by the share of the bytes that may stay. A video first gives up quality. */
#include "batch/max_bytes.h"

#include <inttypes.h>
#include <math.h>

#include "output/delivery.h"

/* With fewer it is no animation. */
enum { FEWEST_FRAMES = 2 };

static int64_t largest_cell_size(const struct plan *plan) {
    int64_t size = 0;
    for (const struct shot *shot = plan->shots; shot < plan->shots + plan->shot_count; shot++)
        for (size_t i = 0; i < shot->panel_count && plan->format->is_picture; i++)
            size = max64(size, viewport_cell_size(&shot->panels[i].sequence.viewport));
    return size;
}

static const struct shot *longest_shot(const struct plan *plan) {
    const struct shot *longest = plan->shots;
    for (size_t i = 1; i < plan->shot_count; i++)
        if (plan->shots[i].frames > longest->frames)
            longest = &plan->shots[i];
    return longest;
}

static bool count_bytes(struct write_context context, const char *path, int64_t *bytes,
                        struct summary *summary) {
    struct delivery count = {.mode = DELIVERY_COUNT, .path = path, .numbered = context.plan->is_numbered};
    delivery_open(context.task, &count);
    context.destination = &count.destination;
    bool ok = write_plan(&context, summary);
    *bytes = count.bytes;
    delivery_free(&count);
    return ok;
}

/* These three return whether they could reduce anything. */
static bool raise_effort(const struct plan *plan, struct reductions *reductions) {
    if (!plan->format->has_effort || plan->format->made_elsewhere || plan->playback.effort == EFFORT_MAX)
        return false;
    reductions->max_effort = true;
    return true;
}

static bool shrink_cells(const struct film_setup *setup, const struct plan *plan, double share,
                         struct reductions *reductions) {
    int64_t size = largest_cell_size(plan);
    if (size <= 1)
        return false;
    /* Bytes fall with the area at best, so this never passes a size that would have done. */
    int64_t smaller = clamp64((int64_t)ceil((double)size * sqrt(share)), 1, size - 1);
    bool shrunk = false;
    for (size_t index = 0; index < plan->shot_count; index++) {
        const struct shot *shot = &plan->shots[index];
        for (size_t i = 0; i < shot->panel_count; i++) {
            int64_t *reduced = &reductions->cell_sizes[shot->first_source + i];
            bool is_larger = viewport_cell_size(&shot->panels[i].sequence.viewport) > smaller;
            if (is_larger && setup->shots[index].panels[i].room.layout != LAYOUT_MATPLOTLIB &&
                *reduced != smaller) {
                *reduced = smaller;
                shrunk = true;
            }
        }
    }
    return shrunk;
}

static bool drop_frames(const struct plan *plan, double share, struct reductions *reductions) {
    int64_t frames = longest_shot(plan)->frames;
    /* Keyframes keep their frames, so an earlier limit may not have been met. */
    bool is_stuck = reductions->max_frames && frames > reductions->max_frames;
    if (frames <= FEWEST_FRAMES || plan->format->last_frame_only || is_stuck)
        return false;
    reductions->max_frames = clamp64((int64_t)((double)frames * share), FEWEST_FRAMES, frames - 1);
    return true;
}

/* What is known of the coarsenings of a video that is too large at the usual quality. */
struct quality_search {
    int too_fine;      /* the most that is too large */
    int coarse_enough; /* the least that fits; 0 until one does */
};

/* Takes the bytes of a try as a share of the limit. Returns whether to try again, at the coarsening that it
 * stores. The search ends on one that uses most of the limit, or else on the finest that fits. */
static bool search_quality(struct quality_search *search, double used, int *coarsening) {
    /* Guesses aim between these two shares. */
    const double enough = 0.7;
    const double aim = 0.88;
    if (used > 1)
        search->too_fine = *coarsening;
    else
        search->coarse_enough = *coarsening;
    bool is_finest = *coarsening == 0 || *coarsening == search->too_fine + 1;
    if (used <= 1 ? used >= enough || is_finest : *coarsening == MOST_COARSENING)
        return false;
    int lowest = search->too_fine + 1;
    int highest = search->coarse_enough > lowest ? search->coarse_enough - 1
                                                 : (search->coarse_enough ? lowest : MOST_COARSENING);
    /* The bytes of plain pictures fall only about half as fast as the encoders mean them to. */
    double steps = (search->coarse_enough ? 1 : 1.5) * COARSENING_STEPS * exact_log2(used / aim);
    *coarsening = (int)clamp64(*coarsening + (int64_t)ceil(steps), lowest, highest);
    return true;
}

static const struct plan *try_until_small(const struct film_setup *setup, struct write_context context,
                                          const char *path, struct arena *arena) {
    int64_t max_bytes = setup->job->max_bytes;
    struct reductions reductions = {0};
    struct quality_search search = {0};
    int64_t bytes;
    struct summary summary;
    while (context.plan && count_bytes(context, path, &bytes, &summary)) {
        if (context.plan->format->made_elsewhere &&
            search_quality(&search, (double)bytes / (double)max_bytes, &reductions.coarsening)) {
            context.plan = plan_create(setup, &reductions, arena);
            continue;
        }
        if (bytes <= max_bytes)
            return context.plan;
        double share = (double)max_bytes / (double)bytes;
        if (!raise_effort(context.plan, &reductions) &&
            !shrink_cells(setup, context.plan, share, &reductions) &&
            !drop_frames(context.plan, share, &reductions)) {
            task_record(context.task, FAILURE_RUN,
                        "max_bytes is %" PRId64 ", and the smallest that this can be is %" PRId64
                        " bytes (%" PRId64 " frames of %" PRId64 "x%" PRId64
                        "); raise max_bytes, or choose a smaller view",
                        max_bytes, bytes, summary.frames, summary.width, summary.height);
            return NULL;
        }
        context.plan = plan_create(setup, &reductions, arena);
    }
    return NULL;
}

static void warn_of_changes(struct task *task, const struct plan *before, const struct plan *after) {
    struct buffer changes = {0};
    if (after->playback.effort != before->playback.effort)
        buffer_add(task, &changes, ", effort is max");
    if (after->playback.coarsening)
        buffer_add(task, &changes, ", the quality is lower");
    if (largest_cell_size(after) != largest_cell_size(before))
        buffer_printf(task, &changes, ", cell_size is %" PRId64 " in place of %" PRId64,
                      largest_cell_size(after), largest_cell_size(before));
    if (longest_shot(after)->frames != longest_shot(before)->frames)
        buffer_printf(task, &changes, ", step is %" PRId64 " (%" PRId64 " frames in place of %" PRId64 ")",
                      longest_shot(after)->panels[0].sequence.step, longest_shot(after)->frames,
                      longest_shot(before)->frames);
    if (changes.size)
        task_warn(task, "to fit max_bytes%s", changes.data);
    buffer_free(&changes);
}

const struct plan *max_bytes_fit(const struct film_setup *setup, struct write_context context,
                                 const char *path, struct arena *arena) {
    /* The tries would each repeat the warnings of the real run. */
    struct listener listener = context.task->listener;
    context.task->listener.warn = NULL;
    const struct plan *plan = try_until_small(setup, context, path, arena);
    context.task->listener = listener;
    if (plan)
        warn_of_changes(context.task, context.plan, plan);
    return plan;
}
