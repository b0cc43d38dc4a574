/* Chooses the generations of the frames.
 *
 * A count is taken as it is given. Otherwise the fate decides: what repeats is one period of a loop, what
 * settles or dies runs until it has, and the rest runs for a fixed while. Where that is more than max_frames,
 * generations are left out, always by odd steps: most of what a pattern leaves behind has period 2, and an
 * even step would freeze it.
 *
 * A gun, a puffer or ash with ships flying off repeats only in part. Its loop is moved later by whole
 * periods, until the cells in the window are seen to come back. */
#include "director/parts.h"

#include <inttypes.h>

/* About seven seconds at the usual pace. */
enum { UNKNOWN_LENGTH = 200 };
/* A step that divides a period is looked for this far past the least that fits, so that a huge period costs
 * no huge search. */
enum { MOST_STEPS_TRIED = 1000 };
/* One return can be chance, as when a slow front stands still for a period. */
enum { LAPS_COMPARED = 3 };
/* Cells around the window that must repeat too, since they decide its next generations. */
enum { WINDOW_GUARD = 2 };
/* Each failed try puts the next off by this part of the wait so far, which keeps the tries few. */
enum { RUN_UP_DIVISOR = 4 };
enum { LONGEST_RUN_UP = 1 << 24 };

/* An odd step keeps blinkers blinking, and one that is no multiple of 3 keeps pulsars pulsing. */
static int64_t lively_step(int64_t least) {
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

static void choose_loop(const struct direction *direction, int64_t period, struct plan *plan) {
    int64_t most = direction->max_frames;
    if (direction->step) {
        /* It takes as many laps as bring it back to the first frame. */
        plan->step = direction->step;
        plan->frames = period / greatest_common_divisor(period, plan->step);
        if (plan->frames <= most || !direction->max_frames_firm)
            return;
    }
    plan->step = dividing_step(period, most);
    if (plan->step) {
        plan->frames = period / plan->step;
        return;
    }
    /* Odd gaps can add up to the period only if their number is as odd or even as it. */
    plan->step = ceil_div(period, most);
    plan->frames = most - (period - most) % 2;
    plan->uneven_span = period;
}

static int64_t step_for_run(const struct direction *direction, int64_t last) {
    int64_t most = direction->max_frames;
    if (direction->step)
        return direction->step;
    if (last < most || most == 1)
        return 1;
    return lively_step(ceil_div(last, most - 1));
}

/* `last` generations after the start is the last that must be shown if `reached`, else the last that may be.
 */
static void choose_run(struct task *task, const struct direction *direction, int64_t last, bool reached,
                       struct plan *plan) {
    int64_t most = direction->max_frames;
    plan->step = step_for_run(direction, last);
    int64_t steps = reached ? ceil_div(last, plan->step) : last / plan->step;
    plan->frames = steps + 1;
    if (plan->frames <= most || (direction->step && !direction->max_frames_firm))
        return;
    task_warn(task,
              "max_frames cuts the animation from %" PRId64 " frames to %" PRId64
              "; leave out step to see all of it",
              plan->frames, most);
    plan->frames = most;
}

static bool check_length(struct task *task, enum length_kind length, const struct fate *fate) {
    bool loop = length == LENGTH_LOOP;
    if ((loop || length == LENGTH_STABLE) && fate->kind == KIND_UNKNOWN)
        return task_reject(
            task,
            "\"generations\": \"%s\" needs a pattern that %s, and this one had not after %" PRId64
            " generations; give a count or \"auto\", or look further with --search N",
            loop ? "loop" : "stable", loop ? "repeats" : "settles", fate->searched);
    if (length == LENGTH_STABLE && kind_grows(fate->kind))
        return task_reject(task,
                           "\"generations\": \"stable\" needs a pattern that settles, and a %s grows for "
                           "ever; use \"loop\" or a count",
                           kind_name(fate->kind));
    return true;
}

/* The picture repeats when the cells do, and their rows lie as they did. */
static int64_t picture_period(const struct director *director) {
    struct motion motion = director->fate.motion;
    int64_t rows = lattice_row_period(lattice_of(universe_world(director->universe)->rule));
    int64_t laps = rows / greatest_common_divisor(rows, motion.dy);
    return max64(motion.period, 1) * laps;
}

static void choose_by_fate(const struct director *director, const struct direction *direction, bool loops,
                           struct plan *plan) {
    struct task *task = universe_task(director->universe);
    const struct fate *fate = &director->fate;
    bool ends = kind_ends(fate->kind);
    /* What has settled before the first frame has no story left to tell. */
    bool settled = fate->kind == KIND_SETTLES && fate->settles_at <= direction->start;
    task_use(task, KEY_MAX_FRAMES);
    if (direction->story_length)
        choose_run(task, direction, direction->story_length, false, plan);
    else if (loops)
        choose_loop(direction, picture_period(director), plan);
    else if (direction->length.kind == LENGTH_STABLE || (ends && !settled))
        choose_run(task, direction, ends ? max64(fate->settles_at - direction->start, 0) : 0, true, plan);
    else
        choose_run(task, direction, UNKNOWN_LENGTH - 1, false, plan);
}

/* A script's own step is kept while the frames stay within max_frames. */
static void choose_scripted_run(struct task *task, const struct direction *direction, struct plan *plan) {
    struct direction own = *direction;
    int64_t last = direction->length.count - 1;
    if (own.step && own.step_is_scripted && ceil_div(last, own.step) >= own.max_frames)
        own.step = 0;
    task_use(task, KEY_MAX_FRAMES);
    choose_run(task, &own, last, direction->length.ends_on_last, plan);
    plan->short_last_step = max64((plan->frames - 1) * plan->step - last, 0);
}

bool timing_choose(const struct director *director, const struct direction *direction, struct plan *plan,
                   bool *loops) {
    struct task *task = universe_task(director->universe);
    enum length_kind length = direction->length.kind;
    task_use(task, KEY_START);
    task_use(task, KEY_GENERATIONS);
    task_use(task, KEY_STEP);
    if (!check_length(task, length, &director->fate))
        return false;
    enum kind kind = director->fate.kind;
    bool repeats_in_view =
        direction->scripted ? kind_recurs(kind) && kind != KIND_SPACESHIP : kind_is_periodic(kind);
    *loops = length == LENGTH_LOOP || (length == LENGTH_AUTO && repeats_in_view && !direction->story_length);
    plan->first = direction->start;
    if (length == LENGTH_COUNT && direction->length.is_scripted) {
        choose_scripted_run(task, direction, plan);
    } else if (length == LENGTH_COUNT) {
        plan->step = max64(direction->step, 1);
        plan->frames = ceil_div(direction->length.count, plan->step);
    } else {
        choose_by_fate(director, direction, *loops, plan);
    }
    if (plan->frames > FRAME_LIMIT)
        return task_reject(
            task, "%" PRId64 " frames are past the limit of 1,000,000; raise step, or lower generations",
            plan->frames);
    if ((int128)plan->step * (plan->frames - 1) + plan->first > NUMBER_LIMIT)
        return task_reject(
            task, "the last frame is past the generation limit of 2^62; lower start, generations or step");
    return true;
}

static void note_cell(void *found, const struct span *span) {
    (void)span;
    *(bool *)found = true;
}

bool timing_has_cells(struct universe *universe, struct rect window) {
    bool found = false;
    universe_visit(universe, window, note_cell, &found);
    return found;
}

/* Some of a Super rule's labels go round in a period of their own, which is no part of the pattern's. */
static bool read_repeating_cells(struct universe *universe, struct rect window, struct cells *cells) {
    const struct rule *rule = universe_world(universe)->rule;
    if (!universe_cells(universe, window, cells))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < cells->count; i++)
        if (rule_state_use(rule, cells->items[i].state) != STATE_ERASABLE_MARK)
            cells->items[kept++] = cells->items[i];
    cells->count = kept;
    return true;
}

bool timing_repeats(struct universe *universe, struct motion motion, struct rect window) {
    struct task *task = universe_task(universe);
    struct cells first = {0};
    struct cells later = {0};
    bool same = read_repeating_cells(universe, window, &first);
    for (int64_t laps = 1; same && laps <= LAPS_COMPARED; laps++) {
        int64_t dx = laps * motion.dx;
        int64_t dy = laps * motion.dy;
        same = universe_advance(universe, motion.period) &&
               read_repeating_cells(universe, rect_move(window, dx, dy), &later);
        cells_move(&later, -dx, -dy);
        same = same && cells_normalize(task, &later) && cells_equal(&first, &later);
    }
    cells_free(&first);
    cells_free(&later);
    return same;
}

static void delay(struct plan *plan, int64_t generations) {
    plan->view = motion_carry(plan->motion, plan->view, generations);
    plan->first += generations;
}

static int64_t whole_periods(int64_t generations, int64_t period) {
    return ceil_div(generations, period) * period;
}

/* Runs on until what differs from period to period has left both the window and the way there from the core.
 */
static bool run_up(const struct director *director, int64_t lookback, struct rect window, int64_t period,
                   struct plan *plan) {
    struct universe *universe = director->universe;
    const struct fate *fate = &director->fate;
    int64_t begun = plan->first;
    /* A moving window's trail shows what it has passed, and it moves on within the period. */
    int64_t guard = WINDOW_GUARD;
    if (motion_moves(fate->motion))
        guard += lookback + motion_stride(fate->motion);
    if (kind_ends(fate->kind) && fate->settles_at > begun)
        delay(plan, whole_periods(fate->settles_at - begun, period));
    while (plan->first - begun < LONGEST_RUN_UP) {
        int64_t waited = plan->first - begun;
        struct rect seen = lattice_cells_in(plan->lattice, motion_carry(plan->motion, window, waited));
        struct rect core = motion_carry(fate->motion, fate->core, plan->first - fate->core_generation);
        if (!universe_seek(universe, plan->first))
            return false;
        /* Empty space repeats too, before a puffer has been built. */
        bool is_built = fate->kind != KIND_PUFFER || plan->first >= fate->core_generation ||
                        timing_has_cells(universe, core);
        if (timing_repeats(universe, fate->motion, rect_grow(rect_union(seen, core), guard)) && is_built)
            return true;
        int64_t compared = whole_periods(universe_generation(universe) - plan->first, period);
        int64_t put_off = waited / RUN_UP_DIVISOR / period * period;
        delay(plan, max64(compared, put_off));
    }
    return task_reject(universe_task(universe),
                       "this view does not repeat within %d generations; give \"generations\" as a count, or "
                       "choose a view nearer the pattern",
                       LONGEST_RUN_UP);
}

bool timing_find_seamless(const struct director *director, const struct direction *direction,
                          struct rect window, struct plan *plan) {
    const struct fate *fate = &director->fate;
    bool left_behind = motion_moves(fate->motion) != motion_moves(plan->motion);
    bool endless = fate->kind == KIND_GUN || fate->escapees.count;
    if (left_behind || (endless && direction->view.framing == FRAMING_ALL)) {
        task_warn(universe_task(director->universe),
                  "this view of a %s never repeats, so the loop has a seam; use \"view\": \"auto\", or a "
                  "count of generations",
                  motion_moves(fate->motion) ? "moving pattern" : "growing pattern");
        return true;
    }
    int64_t period = max64(motion_moves(plan->motion) ? plan->motion.period : fate->motion.period, 1);
    /* The marks that live cells leave take a while to fill the view. */
    bool repeats_at_once =
        kind_recurs(fate->kind) &&
        !(fate->ignores_marks && rule_only_marks(universe_world(director->universe)->rule, 1));
    if (!repeats_at_once && !run_up(director, direction->lookback, window, period, plan))
        return false;
    /* The first frame's trail must be the one that the last frame leaves. */
    plan->unseen = whole_periods(direction->lookback, period);
    delay(plan, plan->unseen);
    return true;
}
