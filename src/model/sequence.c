#include "model/sequence.h"

#include "base/memory.h"
#include "model/glide.h"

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

struct camera steady_camera(const struct viewport *viewport, struct rect view, struct motion motion,
                            int64_t generations) {
    struct camera camera = {.scale = (double)viewport->x.pixels / (double)viewport->x.cells,
                            .rides = motion_moves(motion)};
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
