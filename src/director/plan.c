#include "director/plan.h"

#include "base/memory.h"
#include "director/parts.h"

int64_t plan_generation(const struct plan *plan, int64_t frame) {
    assert(frame >= 0 && frame < plan->frames);
    if (plan->poses)
        return keyframes_generation(plan, frame);
    if (plan->moments)
        return plan->moments[frame];
    if (!plan->uneven_span)
        return plan->first + frame * plan->step - (frame == plan->frames - 1 ? plan->short_last_step : 0);
    /* Each gap is one generation and its share of the remaining pairs. So it is odd, and blinkers blink. */
    int64_t lap = plan->lap ? plan->lap : plan->frames;
    int64_t pairs = (plan->uneven_span - lap) / 2;
    return plan->first + frame + 2 * multiply_divide(frame, pairs, lap);
}

int64_t plan_last_generation(const struct plan *plan) {
    return plan_generation(plan, plan->frames - 1);
}

void plan_prolong(struct plan *plan, int64_t frames) {
    assert(plan->loops && !plan->lap && frames >= plan->frames);
    /* An uneven gap is at most two more than the step. */
    if ((int128)(plan->step + 2) * frames + plan->first > NUMBER_LIMIT / 2)
        return;
    plan->lap = plan->frames;
    plan->frames = frames;
}

/* Moves the camera along one axis: by pixels on a crisp stage, and by cells on a shaded one. Returns the
 * whole cells, and stores the pixels beyond them. */
static int64_t ride(struct axis axis, int64_t shift, int64_t period, int64_t generations, double *into) {
    if (!shift)
        return 0;
    int64_t cells = multiply_divide(shift, generations, period);
    int64_t rest = (int64_t)((int128)shift * generations - (int128)cells * period);
    if (axis.cells == 1)
        *into = (double)multiply_divide(rest, axis.pixels, period);
    return cells;
}

static struct camera steady_camera(const struct plan *plan, int64_t frame) {
    const struct stage *stage = &plan->stage;
    struct motion motion = plan->motion;
    int64_t generations = plan_generation(plan, frame) - plan->first;
    struct camera camera = {.scale = (double)stage->x.pixels / (double)stage->x.cells,
                            .rides = motion_moves(motion)};
    camera.x = plan->view.left + ride(stage->x, motion.dx, motion.period, generations, &camera.into_x);
    camera.y = plan->view.top + ride(stage->y, motion.dy, motion.period, generations, &camera.into_y);
    return camera;
}

struct transform plan_transform(const struct plan *plan, int64_t frame) {
    assert(plan->lattice);
    struct camera camera = plan->poses ? keyframes_camera(plan, frame) : steady_camera(plan, frame);
    return (struct transform){.lattice = plan->lattice, .stage = &plan->stage, .camera = camera};
}

int64_t plan_camera_speed(const struct plan *plan) {
    return motion_moves(plan->motion) ? ceil_div(motion_stride(plan->motion), plan->motion.period) : 0;
}

void plan_free(struct plan *plan) {
    memory_free(plan->poses);
    memory_free(plan->moments);
    plan->poses = NULL;
    plan->moments = NULL;
}
