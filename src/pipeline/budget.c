/* max_bytes. Each try is a whole render onto a count, so the answer is exact, and the same on every machine.
 */
#include "pipeline/production.h"

#include <inttypes.h>
#include <math.h>

static bool measure(struct production *production, int64_t *bytes) {
    struct delivery count;
    delivery_init(&count, production->task, DELIVERY_COUNT, production->order->output,
                  delivery_is_sequence(production->order->output), false);
    bool ok = production_shoot(production, &count);
    *bytes = count.bytes;
    delivery_free(&count);
    return ok;
}

static int64_t cell_of(const struct plan *plan) {
    bool has_cells = plan->stage.x.cells > 0 && !plan->stage.shaded;
    return !has_cells ? 0 : plan->stage.x.pixels / plan->stage.x.cells;
}

/* Makes the next concession, sized by the share of its bytes that may stay. False when none is left. */
static bool concede(struct production *production, double share) {
    struct direction *direction = &production->direction;
    const struct plan *plan = &production->plan;
    if (production->effort != EFFORT_MAX && production->order->format < FORMAT_Y4M) {
        production->effort = EFFORT_MAX;
        return true;
    }
    if (direction->blind || direction->keyframes.count)
        return false;
    /* Bytes fall with the area at best, so this never passes a size that would have done. */
    if (cell_of(plan) > 1 && direction->stage.layout != LAYOUT_MATPLOTLIB) {
        direction->stage.cell_size =
            clamp64((int64_t)ceil((double)cell_of(plan) * sqrt(share)), 1, cell_of(plan) - 1);
        return true;
    }
    if (plan->frames <= 2)
        return false;
    int64_t frames = clamp64((int64_t)((double)plan->frames * share), 2, plan->frames - 1);
    direction->max_frames = frames;
    direction->step =
        direction->length.kind == LENGTH_COUNT ? ceil_div(direction->length.count, frames) | 1 : 0;
    return true;
}

bool production_meet_budget(struct production *production) {
    struct task *task = production->task;
    const struct plan *plan = &production->plan;
    int64_t budget = production->job->max_bytes, bytes, old_cell = cell_of(plan), old_frames = plan->frames;
    enum effort old_effort = production->effort;
    /* The tries would each repeat the warnings of the real run. */
    struct listener listener = task->listener;
    task->listener.warn = NULL;
    while (measure(production, &bytes) && bytes > budget &&
           concede(production, (double)budget / (double)bytes) && production_plan(production)) {
    }
    task->listener = listener;
    if (!task_ok(task))
        return false;
    if (bytes > budget)
        return task_fail(task, FAILURE_RUN,
                         "max_bytes is %" PRId64 ", and the smallest that this can be is %" PRId64
                         " bytes (%" PRId64 " frames of %" PRId64 "x%" PRId64
                         "); raise max_bytes, or choose a smaller view",
                         budget, bytes, plan->frames, plan->stage.width, plan->stage.height);
    struct buffer changes = {0};
    if (production->effort != old_effort)
        buffer_add(task, &changes, ", effort is max");
    if (cell_of(plan) != old_cell)
        buffer_printf(task, &changes, ", cell_size is %" PRId64 " in place of %" PRId64, cell_of(plan),
                      old_cell);
    if (plan->frames != old_frames)
        buffer_printf(task, &changes, ", step is %" PRId64 " (%" PRId64 " frames in place of %" PRId64 ")",
                      plan->step, plan->frames, old_frames);
    if (changes.size)
        task_warn(task, "to fit max_bytes%s", changes.data);
    buffer_free(&changes);
    return task_ok(task);
}
