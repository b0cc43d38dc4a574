/* On its way to a frame, the source stops only at the generations that the trail or a colouring must see. So
 * a picture pays only for what it has.
 *
 * A frame that is played backward looks as it does forward, so its past must be gone through again. The way
 * there leaves a copy of the past at half the distance, at three quarters, and so on, as the source does with
 * its cells. The next step back starts from the last of those. */
#include "draw/past.h"

static bool past_begin(struct task *task, const struct panel *panel, struct past *past) {
    *past = (struct past){.colorings = memory_alloc(task, panel->coloring_count, sizeof *past->colorings)};
    for (size_t i = 0; past->colorings && i < panel->coloring_count; i++)
        past->colorings[i] = coloring_begin(task, &panel->colorings[i]);
    return past->colorings && (!panel->trail.span.lookback || trail_init(task, &past->trail, &panel->trail));
}

static void past_end(const struct panel *panel, struct past *past) {
    for (size_t i = 0; past->colorings && i < panel->coloring_count; i++)
        coloring_end(&past->colorings[i]);
    memory_free(past->colorings);
    trail_free(&past->trail);
    *past = (struct past){0};
}

/* End the copy even after a failure. */
static bool past_copy(struct task *task, const struct panel *panel, const struct past *past,
                      struct past *copy) {
    if (!past_begin(task, panel, copy))
        return false;
    copy->next_frame = past->next_frame;
    copy->next_generation = past->next_generation;
    trail_copy(&copy->trail, &past->trail);
    for (size_t i = 0; i < panel->coloring_count; i++)
        coloring_copy(&copy->colorings[i], &past->colorings[i]);
    return task_ok(task);
}

/* The first generation that must be seen for a frame of that generation; INT64_MAX for none. */
static int64_t first_needed(struct memory_span span, int64_t generation) {
    return generation > span.last ? INT64_MAX : max64(generation - span.lookback, span.earliest);
}

static bool advance(struct past_keeper *keeper, int64_t frame) {
    const struct panel *panel = keeper->panel;
    struct past *past = &keeper->now;
    struct task *task = source_task(keeper->source);
    int64_t generation = sequence_generation(&panel->sequence, frame);
    struct transform transform = sequence_transform(&panel->sequence, frame);
    bool has_trail = panel->trail.span.lookback && transform_cell_size(&transform) >= SMALLEST_TRAILING_CELL;
    int64_t trail_from = has_trail ? first_needed(panel->trail.span, generation) : INT64_MAX;
    int64_t first = min64(generation, trail_from);
    for (size_t i = 0; i < panel->coloring_count; i++)
        first = min64(first, first_needed(panel->colorings[i].span, generation));

    for (int64_t seen = max64(first, past->next_generation); seen <= generation; seen++) {
        if (!source_seek(keeper->source, seen) || !task_continue(task))
            return false;
        for (size_t i = 0; i < panel->coloring_count; i++)
            if (seen >= first_needed(panel->colorings[i].span, generation) &&
                !coloring_observe(&past->colorings[i], keeper->source))
                return false;
        if (seen >= trail_from)
            trail_record(&past->trail, panel, past->colorings, keeper->source, &transform);
    }
    past->next_frame = frame + 1;
    past->next_generation = generation + 1;
    return source_seek(keeper->source, generation) && task_ok(task);
}

static void drop_checkpoints_after(struct past_keeper *keeper, int64_t frame) {
    while (keeper->checkpoints.count &&
           keeper->checkpoints.items[keeper->checkpoints.count - 1].next_frame - 1 > frame)
        past_end(keeper->panel, &keeper->checkpoints.items[--keeper->checkpoints.count]);
}

static bool go_back(struct past_keeper *keeper, int64_t frame) {
    struct task *task = source_task(keeper->source);
    if (frame > 0)
        source_keep_checkpoints(keeper->source, CHECKPOINTS_FOR_PLAYING_BACKWARD);
    drop_checkpoints_after(keeper, frame);
    past_end(keeper->panel, &keeper->now);
    size_t count = keeper->checkpoints.count;
    return count ? past_copy(task, keeper->panel, &keeper->checkpoints.items[count - 1], &keeper->now)
                 : past_begin(task, keeper->panel, &keeper->now);
}

static bool add_checkpoint(struct past_keeper *keeper) {
    struct task *task = source_task(keeper->source);
    return ARRAY_PUSH(task, &keeper->checkpoints, (struct past){0}) &&
           past_copy(task, keeper->panel, &keeper->now,
                     &keeper->checkpoints.items[keeper->checkpoints.count - 1]);
}

bool past_keeper_begin(struct past_keeper *keeper, const struct panel *panel, struct source *source) {
    *keeper = (struct past_keeper){.panel = panel, .source = source};
    return past_begin(source_task(source), panel, &keeper->now);
}

bool past_keeper_go_to(struct past_keeper *keeper, int64_t frame) {
    bool goes_back = frame < keeper->now.next_frame - 1;
    if (goes_back && !go_back(keeper, frame))
        return false;
    bool has_past = keeper->panel->trail.span.lookback || keeper->panel->coloring_count;
    while (has_past && keeper->now.next_frame < frame) {
        int64_t halfway = (keeper->now.next_frame + frame) / 2;
        while (keeper->now.next_frame <= halfway)
            if (!advance(keeper, keeper->now.next_frame))
                return false;
        if (goes_back && !add_checkpoint(keeper))
            return false;
    }
    return advance(keeper, frame);
}

void past_keeper_end(struct past_keeper *keeper) {
    drop_checkpoints_after(keeper, -1);
    memory_free(keeper->checkpoints.items);
    past_end(keeper->panel, &keeper->now);
}
