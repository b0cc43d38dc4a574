#include "director/parts.h"

#include "base/memory.h"

bool director_prepare(struct director *director, const struct direction *direction, bool curious) {
    struct universe *universe = director->universe;
    struct fate *fate = &director->fate;
    enum framing framing = direction->view.framing;
    bool bounded = grid_is_bounded(&universe_world(universe)->grid), keyed = direction->keyframes.count;
    bool frames_itself = !direction->blind && !bounded && framing != FRAMING_ALL && framing != FRAMING_RECT;
    int64_t start = keyed ? direction->keyframes.items[0].generation : direction->start,
            earliest = max64(start - direction->lookback, 0);
    director->studied = curious || (!keyed && (direction->length.kind != LENGTH_COUNT || frames_itself));
    /* Late in its life a gun or puffer is mostly output, and far easier to understand from its beginning. */
    if (director->studied && start > 0 && !bounded &&
        !(universe_mark(universe) && fate_study(universe, direction->search, fate)))
        return false;
    bool understood = kind_grows(fate->kind);
    if (!understood)
        fate_free(fate);
    bool returns = director->studied || direction->lookback || !direction->blind;
    return universe_seek(universe, earliest) && (!returns || universe_mark(universe)) &&
           universe_seek(universe, start) &&
           (!director->studied || understood || fate_study(universe, direction->search, fate));
}

/* Stores the longest label of any frame. */
static bool measure_label(struct universe *universe, const struct direction *direction,
                          const struct plan *plan, struct buffer *text) {
    struct label_facts facts = direction->facts;
    facts.generation = plan_generation(plan, plan->frames - 1) - plan->unseen;
    for (int64_t frame = 0; label_needs_population(direction->label) && frame < plan->frames; frame++) {
        if (!universe_seek(universe, plan_generation(plan, frame)))
            return false;
        uint128 population = universe_population(universe);
        facts.population = population > facts.population ? population : facts.population;
    }
    return label_compose(universe_task(universe), direction->label, &facts, text);
}

/* The cell size at which the camera moves the same whole number of pixels in every frame. */
static int64_t smooth_cell(const struct plan *plan) {
    if (!motion_moves(plan->motion))
        return 1;
    int64_t period = plan->motion.period / greatest_common_divisor(plan->motion.period, plan->step);
    return period /
           greatest_common_divisor(period, greatest_common_divisor(plan->motion.dx, plan->motion.dy));
}

static bool lay_out(struct universe *universe, const struct direction *direction, bool sheared,
                    struct plan *plan) {
    bool fills = grid_is_infinite(&universe_world(universe)->grid) && direction->view.framing != FRAMING_RECT;
    struct task *task = universe_task(universe);
    struct stage_request request = direction->stage;
    struct buffer label = {0};
    bool ok = !direction->label || measure_label(universe, direction, plan, &label);
    request.label = label.data;
    ok = ok && (plan->poses ? stage_lay_out_free(task, &request, &plan->stage)
                            : stage_lay_out(task, &request, rect_width(plan->view), rect_height(plan->view),
                                            fills, smooth_cell(plan), &plan->stage));
    plan->stage.sheared = sheared;
    buffer_free(&label);
    return ok;
}

/* Offset rows need whole cells, so a view that turns out too large for them is framed again without. */
static bool stage_view(struct director *director, const struct direction *direction, bool loops,
                       struct plan *plan) {
    struct universe *universe = director->universe;
    for (bool sheared = universe_world(universe)->rule->neighborhood == NEIGHBORHOOD_HEXAGONAL;;
         sheared = false) {
        if (!framing_choose(director, direction, loops, sheared, plan) ||
            !lay_out(universe, direction, sheared, plan))
            return false;
        if (!sheared || !plan->stage.shaded)
            return true;
    }
}

bool director_plan(struct director *director, const struct direction *direction, struct plan *plan) {
    struct universe *universe = director->universe;
    *plan = (struct plan){0};
    if (direction->keyframes.count)
        return keyframes_time(universe_task(universe), direction, plan) &&
               (direction->blind ||
                (lay_out(universe, direction, false, plan) && keyframes_frame(universe, direction, plan)));
    bool loops;
    if (!timing_choose(director, direction, plan, &loops))
        return false;
    if (direction->blind && !loops)
        return true;
    if (!stage_view(director, direction, loops, plan))
        return false;
    if (!loops)
        return true;
    if (!timing_find_seamless(director, direction, plan))
        return false;
    /* A later loop has a longer label. That can only leave less of the board to repeat, or the same. */
    return !direction->label || lay_out(universe, direction, plan->stage.sheared, plan);
}

void plan_free(struct plan *plan) {
    memory_free(plan->poses);
    plan->poses = NULL;
}

int64_t plan_generation(const struct plan *plan, int64_t frame) {
    assert(frame >= 0 && frame < plan->frames);
    if (plan->poses)
        return keyframes_generation(plan, frame);
    /* Every gap is odd, so that blinkers blink. */
    if (plan->uneven_span)
        return plan->first + frame +
               2 * multiply_divide(frame, (plan->uneven_span - plan->frames) / 2, plan->frames);
    return plan->first + frame * plan->step;
}

/* Moves the camera along one axis: by pixels on a crisp stage, and by cells on a shaded one. */
static int64_t glide(struct axis axis, int64_t shift, int64_t period, int64_t generations, double *into) {
    if (!shift)
        return 0;
    int64_t fine = axis.cells == 1 ? axis.pixels : 1, whole = multiply_divide(shift, generations, period);
    int64_t rest = (int64_t)((int128)shift * generations - (int128)whole * period);
    *into = (double)multiply_divide(rest, fine, period);
    return whole;
}

struct camera plan_camera(const struct plan *plan, int64_t frame) {
    if (plan->poses)
        return keyframes_camera(plan, frame);
    const struct stage *stage = &plan->stage;
    int64_t generations = plan_generation(plan, frame) - plan->first;
    struct camera camera = {.scale = (double)stage->x.pixels / (double)stage->x.cells,
                            .rides = motion_moves(plan->motion)};
    camera.x =
        plan->view.left + glide(stage->x, plan->motion.dx, plan->motion.period, generations, &camera.into_x);
    camera.y =
        plan->view.top + glide(stage->y, plan->motion.dy, plan->motion.period, generations, &camera.into_y);
    return camera;
}
