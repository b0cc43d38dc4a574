/* Chooses the generations of the frames.
 *
 * A count is taken as it is given. Otherwise the classification decides: what repeats is one period of a
 * loop, what settles or dies runs until it has, and the rest runs for a fixed while. Where that is more than
 * max_frames, generations are left out, always by odd steps: most of what a pattern leaves behind has period
 * 2, and an even step would freeze it.
 *
 * A one-time reaction comes as a count with its lulls, in which the step is larger.
 *
 * A gun, a puffer or ash with ships flying off repeats only in part. Its loop is moved later by whole
 * periods, until the cells in the window are seen to come back. */
#include "plan/direct/timing.h"

#include <inttypes.h>
#include <math.h>

/* A step that divides a period is looked for this far past the least that fits, so that a huge period costs
 * no huge search. */
enum { MOST_STEPS_TRIED = 1000 };
/* Cells around the window that must repeat too, since they decide its next generations. */
enum { WINDOW_GUARD = 2 };
/* Each failed try puts the next off by this part of the wait so far, which keeps the tries few. */
enum { WAIT_DIVISOR = 4 };
enum { LONGEST_WAIT = 1 << 24 };

/* An odd step keeps blinkers blinking, and one that is no multiple of 3 keeps pulsars pulsing. */
static int64_t step_that_keeps_ash_moving(int64_t least) {
    int64_t step = least | 1;
    return step > 3 && step % 3 == 0 ? step + 2 : step;
}

/* An odd step that divides the period into at most `most` frames, and no fewer than half as many; else 0. */
static int64_t dividing_step(int64_t period, int64_t most) {
    if (most == 1)
        return period;
    int64_t least = ceil_div(period, most);
    int64_t greatest = least + min64(least, MOST_STEPS_TRIED);
    for (int64_t step = least | 1; step <= greatest; step += 2)
        if (period % step == 0)
            return step;
    return 0;
}

/* Where no one step closes the loop, the sequence gets the generations of its lap. */
static void choose_loop(const struct frame_request *request, int64_t period, struct sequence *sequence) {
    int64_t most = request->max_frames;
    if (request->step) {
        /* It takes as many laps as bring it back to the first frame. */
        sequence->step = request->step;
        sequence->frames = period / greatest_common_divisor(period, sequence->step);
        if (sequence->frames <= most || !request->max_frames_is_given)
            return;
    }
    sequence->step = dividing_step(period, most);
    if (sequence->step) {
        sequence->frames = period / sequence->step;
        return;
    }
    /* Odd gaps can add up to the period only if their number is as odd or even as it. */
    sequence->step = ceil_div(period, most);
    sequence->frames = most - (period - most) % 2;
    sequence->lap_generations = period;
}

static int64_t step_for_run(const struct frame_request *request, int64_t last) {
    int64_t most = request->max_frames;
    if (request->step)
        return request->step;
    if (last < most || most == 1)
        return 1;
    return step_that_keeps_ash_moving(ceil_div(last, most - 1));
}

/* `last` generations after the start is the last that must be shown if `reached`, else the last that may be.
 */
static void choose_run(struct task *task, const struct frame_request *request, int64_t last, bool reached,
                       struct sequence *sequence) {
    int64_t most = request->max_frames;
    sequence->step = step_for_run(request, last);
    int64_t steps = reached ? ceil_div(last, sequence->step) : last / sequence->step;
    sequence->frames = steps + 1;
    if (sequence->frames <= most || (request->step && !request->max_frames_is_given))
        return;
    task_warn(task,
              "max_frames cuts the animation from %" PRId64 " frames to %" PRId64
              "; leave out step to see all of it",
              sequence->frames, most);
    sequence->frames = most;
}

static bool check_length(struct task *task, enum length_kind length,
                         const struct classification *classification) {
    bool loop = length == LENGTH_LOOP;
    if ((loop || length == LENGTH_STABLE) && classification->kind == KIND_UNKNOWN)
        return task_reject(
            task,
            "\"generations\": \"%s\" needs a pattern that %s, and this one had not after %" PRId64
            " generations; give a count or \"auto\", or look further with --search N",
            loop ? "loop" : "stable", loop ? "repeats" : "settles", classification->searched);
    /* Only a collection of oscillators is found to have a longer period. HashLife has no short cut through
     * that. */
    enum { LONGEST_FOUND_LOOP = 1000000000 };
    if (loop && classification->motion.period > LONGEST_FOUND_LOOP && !classification->period_is_given)
        return task_reject(task,
                           "\"generations\": \"loop\" would take %" PRId64
                           " generations, since the parts have different periods; give a count or \"auto\"",
                           classification->motion.period);
    if (length == LENGTH_STABLE && kind_grows(classification->kind))
        return task_reject(task,
                           "\"generations\": \"stable\" needs a pattern that settles, and a %s grows for "
                           "ever; use \"loop\" or a count",
                           kind_name(classification->kind));
    return true;
}

/* The picture repeats when the cells do, and their rows lie as they did. */
static int64_t picture_period(const struct findings *findings) {
    struct motion motion = findings->classification.motion;
    int64_t rows = lattice_row_period(lattice_of(source_world(findings->source)->rule));
    int64_t laps = rows / greatest_common_divisor(rows, motion.dy);
    return max64(motion.period, 1) * laps;
}

static void choose_by_classification(const struct findings *findings, const struct frame_request *request,
                                     struct sequence *sequence) {
    struct task *task = source_task(findings->source);
    const struct classification *classification = &findings->classification;
    bool ends = kind_ends(classification->kind);
    /* What has settled before the first frame has no end to run to. */
    bool settled = classification_has_settled(classification, request->start);
    if (sequence->loops)
        choose_loop(request, picture_period(findings), sequence);
    else if (request->length.kind == LENGTH_STABLE || (ends && !settled))
        choose_run(task, request, ends ? max64(classification->settles_at - request->start, 0) : 0, true,
                   sequence);
    else
        choose_run(task, request, UNKNOWN_LENGTH - 1, false, sequence);
}

/* A script's own step is kept while the frames stay within max_frames. */
static void choose_thinned_run(struct task *task, const struct frame_request *request,
                               struct sequence *sequence) {
    struct frame_request own = *request;
    int64_t last = request->length.count - 1;
    if (own.step && own.step_may_grow && ceil_div(last, own.step) >= own.max_frames)
        own.step = 0;
    choose_run(task, &own, last, request->length.ends_on_last, sequence);
}

/* In a lull, time passes faster by a third of the root of its length. So a wait of 100 generations takes a
 * second, and one of 10,000 takes ten. */
static int64_t step_in_lull(struct interval lull, int64_t step) {
    enum { ROOT_DIVISOR = 3 };
    int64_t factor = (int64_t)sqrt((double)(lull.until - lull.from)) / ROOT_DIVISOR;
    return step_that_keeps_ash_moving(max64(factor, step));
}

/* Goes through a story by that step, and faster in its lulls. Returns how many frames that takes, or some
 * number past max_frames. Stores their ages unless `ages` is NULL. */
static int64_t walk_story(const struct frame_request *request, int64_t step, int64_t *ages) {
    struct lulls lulls = request->length.lulls;
    int64_t end = request->start + request->length.count - 1;
    size_t next = 0;
    int64_t frames = 0;
    for (int64_t generation = request->start; generation < end && frames <= request->max_frames; frames++) {
        if (ages)
            ages[frames] = generation - request->start;
        while (next < lulls.count && lulls.items[next].until <= generation)
            next++;
        struct interval lull = next < lulls.count ? lulls.items[next] : (struct interval){0};
        lull.until = min64(lull.until, end);
        int64_t fast = lull.until > lull.from ? step_in_lull(lull, step) : step;
        /* A ship is seen at its usual pace after it appears, and before it hits. */
        bool is_quiet = generation >= lull.from + APPROACH && generation + fast <= lull.until - APPROACH;
        generation += is_quiet ? fast : step;
    }
    if (ages)
        ages[frames] = end - request->start;
    return frames + 1;
}

static bool choose_story(struct task *task, const struct frame_request *request, struct arena *arena,
                         struct sequence *sequence) {
    /* The step grows by this part of itself, which keeps the tries few. */
    enum { GROWTH_DIVISOR = 16 };
    int64_t step = 1;
    while (walk_story(request, step, NULL) > request->max_frames)
        step = step_that_keeps_ash_moving(step + step / GROWTH_DIVISOR + 1);
    sequence->step = step;
    sequence->frames = walk_story(request, step, NULL);
    int64_t *ages = arena_alloc(task, arena, (size_t)sequence->frames, sizeof *ages);
    if (!ages)
        return false;
    walk_story(request, step, ages);
    sequence->ages = ages;
    sequence->is_story = true;
    return true;
}

/* Each gap is one generation and its share of the remaining pairs. So it is odd, and blinkers blink. */
static int64_t age_in_uneven_loop(const struct sequence *sequence, int64_t frame) {
    int64_t pairs = (sequence->lap_generations - sequence->frames) / 2;
    return frame + 2 * multiply_divide(frame, pairs, sequence->frames);
}

/* No frame is older than `oldest`. */
static bool list_ages(struct task *task, int64_t oldest, struct arena *arena, struct sequence *sequence) {
    int64_t *ages = arena_alloc(task, arena, (size_t)sequence->frames, sizeof *ages);
    if (!ages)
        return false;
    bool is_uneven = sequence->lap_generations > 0;
    for (int64_t frame = 0; frame < sequence->frames; frame++)
        ages[frame] = is_uneven ? age_in_uneven_loop(sequence, frame) : min64(frame * sequence->step, oldest);
    if (!is_uneven)
        sequence->lap_generations =
            min64((sequence->frames - 1) * sequence->step, NUMBER_LIMIT - sequence->step) + sequence->step;
    sequence->ages = ages;
    return true;
}

bool timing_choose(const struct findings *findings, const struct frame_request *request, struct arena *arena,
                   struct sequence *sequence) {
    struct task *task = source_task(findings->source);
    enum length_kind length = request->length.kind;
    if (!check_length(task, length, &findings->classification))
        return false;
    enum kind kind = findings->classification.kind;
    bool repeats_in_view =
        request->view_is_window ? kind_recurs(kind) && kind != KIND_SPACESHIP : kind_is_periodic(kind);
    sequence->loops = length == LENGTH_LOOP || (length == LENGTH_AUTO && repeats_in_view);
    /* A camera that goes with one ship of a pattern sees the rest go by. */
    bool leaves_pattern = request->view.framing == FRAMING_OF && motion_moves(request->track) &&
                          !motion_same_velocity(request->track, findings->classification.motion);
    if (leaves_pattern && length == LENGTH_AUTO)
        sequence->loops = false;
    sequence->first = request->start;
    if (request->length.is_story && !request->step && request->max_frames > 1)
        return choose_story(task, request, arena, sequence);
    if (length == LENGTH_COUNT && request->length.is_thinned) {
        choose_thinned_run(task, request, sequence);
    } else if (length == LENGTH_COUNT) {
        sequence->step = max64(request->step, 1);
        sequence->frames = ceil_div(request->length.count, sequence->step);
    } else {
        choose_by_classification(findings, request, sequence);
    }
    if (sequence->frames > FRAME_LIMIT)
        return task_reject(
            task, "%" PRId64 " frames are past the limit of 1,000,000; raise step, or lower generations",
            sequence->frames);
    if ((int128)sequence->step * (sequence->frames - 1) + sequence->first > NUMBER_LIMIT)
        return task_reject(
            task, "the last frame is past the generation limit of 2^62; lower start, generations or step");
    return list_ages(task, length == LENGTH_COUNT ? request->length.count - 1 : NUMBER_LIMIT, arena,
                     sequence);
}

static void delay(struct sequence *sequence, int64_t generations) {
    sequence->view = motion_carry(sequence->motion, sequence->view, generations);
    sequence->first += generations;
}

static int64_t whole_periods(int64_t generations, int64_t period) {
    return ceil_div(generations, period) * period;
}

/* Runs on until what differs from period to period has left both the window and the way there from the core.
 */
static bool wait_for_repetition(const struct findings *findings, int64_t lookback, struct rect window,
                                int64_t period, struct sequence *sequence) {
    struct source *source = findings->source;
    const struct classification *classification = &findings->classification;
    int64_t begun = sequence->first;
    /* A moving window's trail shows what it has passed, and it moves on within the period. */
    int64_t guard = WINDOW_GUARD;
    if (motion_moves(classification->motion))
        guard += lookback + motion_stride(classification->motion);
    if (kind_ends(classification->kind) && classification->settles_at > begun)
        delay(sequence, whole_periods(classification->settles_at - begun, period));
    while (sequence->first - begun < LONGEST_WAIT) {
        int64_t waited = sequence->first - begun;
        struct rect seen =
            lattice_cells_in(sequence->lattice, motion_carry(sequence->motion, window, waited));
        struct rect core = motion_carry(classification->motion, classification->core,
                                        sequence->first - classification->core_generation);
        if (!source_seek(source, sequence->first))
            return false;
        /* Empty space repeats too, before a puffer has been built. */
        bool is_built = classification->kind != KIND_PUFFER ||
                        sequence->first >= classification->core_generation || source_has_cells(source, core);
        if (findings_window_repeats(source, classification->motion,
                                    rect_grow(rect_union(seen, core), guard)) &&
            is_built)
            return true;
        int64_t compared = whole_periods(source_generation(source) - sequence->first, period);
        int64_t put_off = waited / WAIT_DIVISOR / period * period;
        delay(sequence, max64(compared, put_off));
    }
    return task_reject(source_task(source),
                       "this view does not repeat within %d generations; give \"generations\" as a count, or "
                       "choose a view nearer the pattern",
                       LONGEST_WAIT);
}

bool timing_close_loop(const struct findings *findings, enum framing framing, int64_t lookback,
                       struct rect window, struct sequence *sequence) {
    const struct classification *classification = &findings->classification;
    bool left_behind = motion_moves(classification->motion) != motion_moves(sequence->motion);
    bool endless = classification->kind == KIND_GUN || classification->escaping_ships.count;
    if (left_behind || (endless && framing == FRAMING_ALL)) {
        task_warn(source_task(findings->source),
                  "this view of a %s never repeats, so the loop has a seam; use \"view\": \"auto\", or a "
                  "count of generations",
                  motion_moves(classification->motion) ? "moving pattern" : "growing pattern");
        return true;
    }
    int64_t period =
        max64(motion_moves(sequence->motion) ? sequence->motion.period : classification->motion.period, 1);
    /* The marks that live cells leave take a while to fill the view. */
    bool repeats_at_once =
        kind_recurs(classification->kind) &&
        !(classification->ignores_marks && rule_only_marks(source_world(findings->source)->rule, 1));
    if (!repeats_at_once && !wait_for_repetition(findings, lookback, window, period, sequence))
        return false;
    /* The first frame's trail must be the one that the last frame leaves. */
    sequence->unseen = whole_periods(lookback, period);
    delay(sequence, sequence->unseen);
    return true;
}

bool timing_prolong(struct task *task, struct arena *arena, struct sequence *sequence, int64_t frames) {
    assert(sequence->loops && frames >= sequence->frames);
    if ((int128)sequence->lap_generations * ceil_div(frames, sequence->frames) + sequence->first >
        NUMBER_LIMIT / 2)
        return true;
    int64_t *ages = arena_alloc(task, arena, (size_t)frames, sizeof *ages);
    if (!ages)
        return false;
    for (int64_t frame = 0; frame < frames; frame++)
        ages[frame] =
            frame / sequence->frames * sequence->lap_generations + sequence->ages[frame % sequence->frames];
    sequence->ages = ages;
    sequence->frames = frames;
    return true;
}
