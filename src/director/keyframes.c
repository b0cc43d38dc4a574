/* Glides between keyframes. The zoom changes by the same factor each frame, about the one point that both
 * views have in the same place. The speed does too, starting from the speed at which the last glide ended. */
#include "director/parts.h"

#include "base/memory.h"

#include <math.h>

/* The share of a glide that `done` of its `frames` cover, if each covers 2^growth times the one before. */
static double progress(double growth, double done, double frames) {
    if (fabs(growth * frames) < 1e-6)
        return done / frames;
    if (growth > 0)
        return exact_exp2(growth * (done - frames)) * (1 - exact_exp2(-growth * done)) /
               (1 - exact_exp2(-growth * frames));
    return (1 - exact_exp2(growth * done)) / (1 - exact_exp2(growth * frames));
}

/* The growth at which the first frame covers `share` of the glide. */
static double find_growth(double share, double frames) {
    double low = -64 / frames, high = 64;
    for (int round = 0; round < 80; round++) {
        double middle = (low + high) / 2;
        *(progress(middle, 1, frames) > share ? &low : &high) = middle;
    }
    return low;
}

bool keyframes_time(struct task *task, const struct direction *direction, struct plan *plan) {
    if (!(plan->poses = memory_alloc(task, direction->keyframes.count, sizeof *plan->poses)))
        return false;
    plan->pose_count = direction->keyframes.count;
    plan->frames = direction->keyframes.items[plan->pose_count - 1].frame + 1;
    double speed = 1;
    for (size_t i = 0; i < plan->pose_count; i++) {
        struct pose *pose = &plan->poses[i];
        *pose = (struct pose){.frame = direction->keyframes.items[i].frame,
                              .generation = direction->keyframes.items[i].generation};
        if (!i)
            continue;
        double frames = (double)(pose->frame - pose[-1].frame),
               generations = (double)(pose->generation - pose[-1].generation);
        bool even = generations <= frames || frames < 2 || speed * frames == generations;
        pose->speed_growth = even ? 0 : find_growth(fmin(speed / generations, fmin(3 / frames, 0.7)), frames);
        speed = fmax(generations * (1 - progress(pose->speed_growth, frames - 1, frames)), 1);
    }
    return true;
}

bool keyframes_frame(struct universe *universe, const struct direction *direction, struct plan *plan) {
    const struct grid *grid = &universe_world(universe)->grid;
    struct rect view = {0}, board = plan->stage.board;
    for (size_t i = 0; i < plan->pose_count; i++) {
        struct pose *pose = &plan->poses[i];
        enum framing framing = direction->keyframes.items[i].view.framing;
        if (framing == FRAMING_RECT) {
            view = direction->keyframes.items[i].view.rect;
        } else if (framing == FRAMING_DEFAULT && (i || grid_is_bounded(grid))) {
            view = i ? view : grid_rect(grid);
        } else {
            if (!universe_seek(universe, pose->generation))
                return false;
            view = rect_grow(rect_union(universe_bounds(universe), universe_population(universe)
                                                                       ? (struct rect){0}
                                                                       : (struct rect){0, 0, 1, 1}),
                             direction->margin);
        }
        pose->x = view.left + rect_width(view) / 2;
        pose->y = view.top + rect_height(view) / 2;
        pose->half_x = rect_width(view) % 2;
        pose->half_y = rect_height(view) % 2;
        pose->scale = fmin((double)rect_width(board) / (double)rect_width(view),
                           (double)rect_height(board) / (double)rect_height(view));
    }
    return true;
}

/* The first pose at or after the frame. */
static const struct pose *pose_after(const struct plan *plan, int64_t frame) {
    size_t low = 0, high = plan->pose_count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (plan->poses[middle].frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return &plan->poses[low];
}

int64_t keyframes_generation(const struct plan *plan, int64_t frame) {
    const struct pose *to = pose_after(plan, frame);
    if (to == plan->poses || to->frame == frame)
        return to->generation;
    const struct pose *from = to - 1;
    int64_t span = to->generation - from->generation;
    if (to->speed_growth == 0)
        return from->generation + multiply_divide(span, frame - from->frame, to->frame - from->frame);
    double done = (double)(frame - from->frame), frames = (double)(to->frame - from->frame),
           share = progress(to->speed_growth, done, frames);
    int64_t generation = from->generation + min64((int64_t)((double)span * share + 1e-6), span);
    /* At speed, round generations suit HashLife far better, and nobody can see an eighth of a frame. */
    int64_t speed = (int64_t)((double)span * (share - progress(to->speed_growth, done - 1, frames)));
    return speed < 16 ? generation
                      : max64(generation & ~(int64_t)low_bits(60 - __builtin_clzll((uint64_t)speed)),
                              from->generation);
}

/* The cell at the board's edge along one axis, `share` of the way from the near centre to the far one. */
static int64_t edge_cell(int64_t near, bool near_half, int64_t far, bool far_half, double share, double scale,
                         int64_t pixels, double *into) {
    double offset = near_half * 0.5 + ((double)((int128)far - near) + (far_half - near_half) * 0.5) * share -
                    (double)pixels / 2 / scale;
    double whole = floor(fmax(fmin(offset, 4e18), -4e18));
    *into = (offset - whole) * scale;
    return near + (int64_t)whole;
}

struct camera keyframes_camera(const struct plan *plan, int64_t frame) {
    const struct pose *to = pose_after(plan, frame),
                      *from = to == plan->poses || to->frame == frame ? to : to - 1;
    /* Measuring from the closer view keeps the precision where it shows. */
    const struct pose *near = from->scale >= to->scale ? from : to, *far = near == from ? to : from;
    double done =
               near == far ? 0 : (double)abs64(frame - near->frame) / (double)abs64(far->frame - near->frame),
           zoom = exact_log2(near->scale / far->scale);
    struct camera camera = {.scale = near->scale * exact_exp2(-zoom * done)};
    double share = progress(zoom, done, 1);
    camera.x = edge_cell(near->x, near->half_x, far->x, far->half_x, share, camera.scale,
                         rect_width(plan->stage.board), &camera.into_x);
    camera.y = edge_cell(near->y, near->half_y, far->y, far->half_y, share, camera.scale,
                         rect_height(plan->stage.board), &camera.into_y);
    return camera;
}
