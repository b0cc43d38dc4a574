#include "director/parts.h"

#include <inttypes.h>

enum { UNKNOWN_LENGTH = 200, LONGEST_RUN_UP = 1 << 24 };

/* An odd step keeps blinkers blinking, and one that is no multiple of 3 keeps pulsars pulsing. */
static int64_t lively_step(int64_t least) {
    int64_t step = least | 1;
    return step > 3 && step % 3 == 0 ? step + 2 : step;
}

static void choose_loop(const struct direction *direction, int64_t period, struct plan *plan) {
    int64_t most = direction->max_frames, given = direction->step;
    if (given && (!direction->max_frames_firm || period / greatest_common_divisor(period, given) <= most)) {
        plan->step = given;
        plan->frames = period / greatest_common_divisor(period, given);
        return;
    }
    int64_t least = ceil_div(period, most);
    for (plan->step = least; plan->step <= 2 * least && plan->step <= least + 1000; plan->step++) {
        plan->frames = period / plan->step;
        if (period % plan->step == 0 && (plan->step % 2 || most == 1))
            return;
    }
    plan->step = least;
    plan->frames = most - (period - most) % 2;
    plan->uneven_span = period;
}

/* `last` generations after the start is the last that must be shown if `reached`, else the last that may be.
 */
static void choose_run(struct task *task, const struct direction *direction, int64_t last, bool reached,
                       struct plan *plan) {
    int64_t most = direction->max_frames;
    plan->step = direction->step            ? direction->step
                 : last < most || most == 1 ? 1
                                            : lively_step(ceil_div(last, most - 1));
    plan->frames = (reached ? ceil_div(last, plan->step) : last / plan->step) + 1;
    if (plan->frames <= most || (direction->step && !direction->max_frames_firm))
        return;
    task_warn(task,
              "max_frames cuts the animation from %" PRId64 " frames to %" PRId64
              "; leave out step to see all of it",
              plan->frames, most);
    plan->frames = most;
}

bool timing_choose(const struct director *director, const struct direction *direction, struct plan *plan,
                   bool *loops) {
    struct task *task = universe_task(director->universe);
    const struct fate *fate = &director->fate;
    enum length_kind length = direction->length.kind;
    bool ends = kind_ends(fate->kind), grows = kind_grows(fate->kind);
    /* What has settled before the first frame has no story left to tell. */
    bool settled = fate->kind == KIND_SETTLES && fate->settles_at == direction->start;
    *loops = length == LENGTH_LOOP || (length == LENGTH_AUTO && kind_is_periodic(fate->kind));
    plan->first = direction->start;
    if ((length == LENGTH_LOOP || length == LENGTH_STABLE) && fate->kind == KIND_UNKNOWN)
        return task_reject(
            task,
            "\"generations\": \"%s\" needs a pattern that %s, and this one had not after %" PRId64
            " generations; give a count or \"auto\", or look further with --search N",
            *loops ? "loop" : "stable", *loops ? "repeats" : "settles", fate->searched);
    if (length == LENGTH_STABLE && grows)
        return task_reject(task,
                           "\"generations\": \"stable\" needs a pattern that settles, and a %s grows for "
                           "ever; use \"loop\" or a count",
                           kind_name(fate->kind));
    if (length == LENGTH_COUNT) {
        plan->step = max64(direction->step, 1);
        plan->frames = ceil_div(direction->length.count, plan->step);
    } else if (*loops) {
        /* Offset rows are in the same place again only after an even number of them. */
        bool doubled = fate->motion.dy % 2 &&
                       universe_world(director->universe)->rule->neighborhood == NEIGHBORHOOD_HEXAGONAL;
        choose_loop(direction, max64(fate->motion.period, 1) << doubled, plan);
    } else if (length == LENGTH_STABLE || (ends && !settled)) {
        choose_run(task, direction, ends ? fate->settles_at - direction->start : 0, true, plan);
    } else {
        choose_run(task, direction, UNKNOWN_LENGTH - 1, false, plan);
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

/* Whether the window shows the same, moved, over a few periods from the universe's present. */
static bool repeats(struct universe *universe, struct motion motion, struct rect window) {
    struct task *task = universe_task(universe);
    struct cells first = {0}, later = {0};
    bool same = universe_cells(universe, window, &first);
    for (int64_t laps = 1; same && laps <= 3; laps++) {
        same = universe_advance(universe, motion.period) &&
               universe_cells(universe, rect_move(window, laps * motion.dx, laps * motion.dy), &later);
        cells_move(&later, -laps * motion.dx, -laps * motion.dy);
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

/* Runs on until what differs from period to period has left both the view and the way there from the core. */
static bool run_up(const struct director *director, const struct direction *direction, int64_t period,
                   struct plan *plan) {
    struct universe *universe = director->universe;
    const struct fate *fate = &director->fate;
    int64_t begun = plan->first;
    delay(plan,
          ceil_div(max64((kind_grows(fate->kind) ? 0 : fate->settles_at) - plan->first, 0), period) * period);
    while (plan->first - begun < LONGEST_RUN_UP) {
        struct camera camera = plan_camera(plan, 0);
        struct rect window = stage_window(&plan->stage, &camera),
                    core = motion_carry(fate->motion, fate->core, plan->first - fate->core_generation);
        window = rect_union(plan->stage.sheared ? stage_unshear(window) : window, core);
        int64_t reach = 2 + (motion_moves(fate->motion)
                                 ? direction->lookback + max64(abs64(fate->motion.dx), abs64(fate->motion.dy))
                                 : 0);
        if (!universe_seek(universe, plan->first))
            return false;
        if (repeats(universe, fate->motion, rect_grow(window, reach)))
            return true;
        delay(plan, max64(ceil_div(universe_generation(universe) - plan->first, period),
                          (plan->first - begun) / 4 / period) *
                        period);
    }
    return task_reject(universe_task(universe),
                       "this view does not repeat within %d generations; give \"generations\" as a count, or "
                       "choose a view nearer the pattern",
                       LONGEST_RUN_UP);
}

bool timing_find_seamless(const struct director *director, const struct direction *direction,
                          struct plan *plan) {
    const struct fate *fate = &director->fate;
    struct task *task = universe_task(director->universe);
    int64_t period = max64(motion_moves(plan->motion) ? plan->motion.period : fate->motion.period, 1);
    bool exact = fate->kind <= KIND_SPACESHIP, endless = fate->kind == KIND_GUN || fate->escapees.count;
    if (motion_moves(fate->motion) != motion_moves(plan->motion) ||
        (endless && direction->view.framing == FRAMING_ALL)) {
        task_warn(task,
                  "this view of a %s never repeats, so the loop has a seam; use \"view\": \"auto\", or a "
                  "count of generations",
                  motion_moves(fate->motion) ? "moving pattern" : "growing pattern");
        return true;
    }
    if (!exact && !run_up(director, direction, period, plan))
        return false;
    /* The first frame's trail must be the one that the last frame leaves. */
    plan->unseen = ceil_div(direction->lookback, period) * period;
    delay(plan, plan->unseen);
    return true;
}
