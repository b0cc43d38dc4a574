#include "units.h"

#include "model/glide.h"
#include "model/ticks.h"

#include <math.h>

TEST(a_glide_meets_each_pose_and_never_goes_back_in_time) {
    struct pose poses[] = {
        {0, 0, {0, 0, 10, 10}, 0}, {30, 30, {5, 5, 15, 15}, 0}, {90, 100000, {-495, -495, 505, 505}, 0}};
    glide_set_pace(poses, COUNT_OF(poses));
    struct sequence sequence = {.frames = 91,
                                .lattice = lattice_square(),
                                .poses = poses,
                                .pose_count = COUNT_OF(poses),
                                .viewport = {.board = {0, 0, 100, 100}}};
    (void)state;
    for (int64_t frame = 1; frame < sequence.frames; frame++)
        assert_true(glide_generation(&sequence, frame) > glide_generation(&sequence, frame - 1));
    FOR_EACH (pose, poses) {
        struct camera camera = glide_camera(&sequence, pose->frame);
        assert_int_equal(glide_generation(&sequence, pose->frame), pose->generation);
        assert_true(fabs(camera.scale * (double)rect_width(pose->view) - 100) < 1e-9);
        assert_true(fabs((double)camera.x + camera.into_x / camera.scale - (double)pose->view.left) < 1e-9);
    }
}

TEST(a_steady_camera_moves_by_pixels_and_is_back_on_a_cell_after_a_period) {
    static const struct {
        int64_t generations, x;
        int into;
    } ROWS[] = {{0, 7, 0}, {1, 7, 2}, {3, 7, 6}, {4, 8, 0}};
    struct viewport viewport = {.x = {0, 8, 1}, .y = {0, 8, 1}};
    (void)state;
    FOR_EACH (row, ROWS) {
        struct camera camera =
            steady_camera(&viewport, (struct rect){7, 0, 17, 10}, (struct motion){4, 1, 0}, row->generations);
        assert_int_equal(camera.x, row->x);
        assert_true(camera.into_x == row->into && camera.into_y == 0);
    }
}

TEST(ticks_are_round_numbers_apart) {
    static const double ROWS[][2] = {{1, 1}, {1.5, 2}, {3, 5}, {5.1, 10}, {170, 200}};
    (void)state;
    FOR_EACH (row, ROWS) {
        assert_true(ticks_step((*row)[0]) == (*row)[1]);
    }
}
