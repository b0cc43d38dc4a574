/* max_bytes. Each try is a whole render onto a count, so the answer is exact, and the same on every machine.
 * After a try that is too large comes one concession, sized by the share of its bytes that may stay. */
#include "pipeline/production.h"

#include <inttypes.h>
#include <math.h>

/* With fewer it is no animation. */
enum { FEWEST_FRAMES = 2 };

/* What the user is told of, if it changes. */
struct terms {
    enum effort effort;
    int64_t cell_size, frames;
};

/* The largest among the panels. */
static int64_t cell_size_of(const struct production *production) {
    int64_t size = 0;
    for (size_t i = 0; i < production->count && !production->order->format->why_no_picture; i++)
        size = max64(size, stage_cell_size(&production->panels[i].plan.stage));
    return size;
}

static int64_t frames_of(const struct production *production) {
    return production->order->format->why_no_picture ? production->panels[0].plan.frames
                                                     : production->layout.frames;
}

static struct terms terms_of(const struct production *production) {
    return (struct terms){.effort = production->playing.effort,
                          .cell_size = cell_size_of(production),
                          .frames = frames_of(production)};
}

static bool measure(struct production *production, int64_t *bytes, struct summary *summary) {
    struct delivery count = {
        .mode = DELIVERY_COUNT, .path = production->order->output, .numbered = production->order->numbered};
    delivery_open(production->task, &count);
    bool ok = production_write(production, &count, summary);
    *bytes = count.bytes;
    delivery_free(&count);
    return ok;
}

static bool raise_effort(struct production *production) {
    if (production->playing.effort == EFFORT_MAX || !production->task->usage.used[KEY_EFFORT])
        return false;
    production->playing.effort = EFFORT_MAX;
    return true;
}

static bool shrink_cells(struct production *production, double share) {
    int64_t size = cell_size_of(production);
    if (size <= 1 || !production->task->usage.used[KEY_CELL_SIZE])
        return false;
    /* Bytes fall with the area at best, so this never passes a size that would have done. */
    int64_t smaller = (int64_t)ceil((double)size * sqrt(share));
    smaller = clamp64(smaller, 1, size - 1);
    bool shrunk = false;
    for (size_t i = 0; i < production->count; i++) {
        struct panel *panel = &production->panels[i];
        if (stage_cell_size(&panel->plan.stage) <= smaller ||
            panel->direction.stage.layout == LAYOUT_MATPLOTLIB)
            continue;
        panel->direction.stage.cell_size = smaller;
        shrunk = true;
    }
    return shrunk;
}

/* Tells whether the panel will have fewer frames. */
static bool limit_frames(struct panel *panel, int64_t most) {
    struct direction *direction = &panel->direction;
    int64_t own = panel->plan.lap ? panel->plan.lap : panel->plan.frames;
    if (own <= most || panel->plan.poses || panel->plan.moments)
        return false;
    direction->max_frames = most;
    direction->step = 0;
    /* A count does not go by max_frames. Its step is odd, so that blinkers blink. */
    if (direction->length.kind == LENGTH_COUNT && !direction->length.is_scripted)
        direction->step = ceil_div(direction->length.count, most) | 1;
    return true;
}

static bool drop_frames(struct production *production, double share) {
    int64_t frames = frames_of(production);
    if (frames <= FEWEST_FRAMES || production->order->format->last_frame_only)
        return false;
    int64_t most = clamp64((int64_t)((double)frames * share), FEWEST_FRAMES, frames - 1);
    bool dropped = production->count > 1 && most < production->page.max_frames;
    production->page.max_frames = min64(production->page.max_frames, most);
    for (size_t i = 0; i < production->count; i++)
        if (limit_frames(&production->panels[i], most))
            dropped = true;
    return dropped;
}

static bool try_until_small(struct production *production, int64_t max_bytes) {
    int64_t bytes;
    struct summary summary;
    while (measure(production, &bytes, &summary)) {
        if (bytes <= max_bytes)
            return true;
        double share = (double)max_bytes / (double)bytes;
        if (raise_effort(production))
            continue;
        if (!shrink_cells(production, share) && !drop_frames(production, share))
            return task_fail(production->task, FAILURE_RUN,
                             "max_bytes is %" PRId64 ", and the smallest that this can be is %" PRId64
                             " bytes (%" PRId64 " frames of %" PRId64 "x%" PRId64
                             "); raise max_bytes, or choose a smaller view",
                             max_bytes, bytes, summary.frames, summary.width, summary.height);
        if (!production_plan(production))
            return false;
    }
    return false;
}

static void warn_of_changes(const struct production *production, struct terms before) {
    struct task *task = production->task;
    struct terms after = terms_of(production);
    struct buffer changes = {0};
    if (after.effort != before.effort)
        buffer_add(task, &changes, ", effort is max");
    if (after.cell_size != before.cell_size)
        buffer_printf(task, &changes, ", cell_size is %" PRId64 " in place of %" PRId64, after.cell_size,
                      before.cell_size);
    if (after.frames != before.frames)
        buffer_printf(task, &changes, ", step is %" PRId64 " (%" PRId64 " frames in place of %" PRId64 ")",
                      production->panels[0].plan.step, after.frames, before.frames);
    if (changes.size)
        task_warn(task, "to fit max_bytes%s", changes.data);
    buffer_free(&changes);
}

bool production_shrink(struct production *production, int64_t max_bytes) {
    struct task *task = production->task;
    struct terms before = terms_of(production);
    /* The tries would each repeat the warnings of the real run. */
    struct listener listener = task->listener;
    task->listener.warn = NULL;
    bool ok = try_until_small(production, max_bytes);
    task->listener = listener;
    if (ok)
        warn_of_changes(production, before);
    return task_ok(task);
}
