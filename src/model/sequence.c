#include "model/sequence.h"

#include "base/memory.h"
#include "model/glide.h"

#include <math.h>

int64_t sequence_last_generation(const struct sequence *sequence) {
    return sequence_generation(sequence, sequence->frames - 1);
}

/* Moves the camera along one axis: by pixels where cells are whole, and by cells where they are shaded.
 * Returns the whole cells, and stores the pixels beyond them. */
static int64_t move_camera(struct axis axis, int64_t shift, int64_t period, int64_t generations,
                           double *into) {
    if (!shift)
        return 0;
    int64_t cells = multiply_divide(shift, generations, period);
    int64_t rest = (int64_t)((int128)shift * generations - (int128)cells * period);
    if (axis.cells == 1)
        *into = (double)multiply_divide(rest, axis.pixels, period);
    return cells;
}

/* So many pixels further, to the nearest. */
static void slide_camera(struct axis axis, double pixels, int64_t *cell, double *into) {
    int64_t moved = (int64_t)floor(*into + pixels + 0.5);
    *cell += floor_div(moved, axis.pixels);
    *into = (double)floor_mod(moved, axis.pixels);
}

struct transform sequence_transform_before(const struct sequence *sequence, int64_t frame,
                                           double generations) {
    struct transform transform = sequence_transform(sequence, frame);
    struct motion motion = sequence->motion;
    const struct viewport *viewport = &sequence->viewport;
    if (!motion_moves(motion) || viewport->x.cells != 1)
        return transform;
    double periods = -generations / (double)motion.period;
    slide_camera(viewport->x, periods * (double)motion.dx * (double)viewport->x.pixels, &transform.camera.x,
                 &transform.camera.into_x);
    slide_camera(viewport->y, periods * (double)motion.dy * (double)viewport->y.pixels, &transform.camera.y,
                 &transform.camera.into_y);
    return transform;
}

struct camera steady_camera(const struct viewport *viewport, struct rect view, struct motion motion,
                            int64_t generations) {
    struct camera camera = {.scale = (double)viewport->x.pixels / (double)viewport->x.cells,
                            .rides = motion_moves(motion)};
    camera.row_scale = camera.scale;
    camera.x = view.left + move_camera(viewport->x, motion.dx, motion.period, generations, &camera.into_x);
    camera.y = view.top + move_camera(viewport->y, motion.dy, motion.period, generations, &camera.into_y);
    return camera;
}

struct transform sequence_transform(const struct sequence *sequence, int64_t frame) {
    assert(sequence->lattice);
    struct camera camera = sequence->poses ? glide_camera(sequence, frame)
                                           : steady_camera(&sequence->viewport, sequence->view,
                                                           sequence->motion, sequence->ages[frame]);
    return (struct transform){
        .lattice = sequence->lattice, .viewport = &sequence->viewport, .camera = camera};
}

int64_t sequence_camera_stride(const struct sequence *sequence) {
    /* Without keyframes, the camera goes in a straight line. */
    return sequence->poses ? 1 : max64(sequence->frames - 1, 1);
}
