/* Glides between keyframes. The zoom changes by the same factor each frame, about the one point that both
 * views have in the same place. The speed does too, starting from the speed at which the last glide ended. */
#include "director/parts.h"

#include "base/memory.h"

#include <math.h>

/* Less growth than this over a whole glide is none, and would divide by nearly zero. */
#define LEAST_GROWTH 1e-6
/* No two generations differ by more than 64 doublings. */
#define MOST_GROWTH 64.0
/* Enough halvings of that range to reach the last bit of a double. */
enum { BISECTIONS = 80 };
/* A glide that slows down begins no faster than this many times its mean speed, and leaves something for the
 * frames after its first. */
#define FASTEST_START 3.0
#define LARGEST_FIRST_SHARE 0.7
/* Lifts a product that should be whole past its rounding error. */
#define ROUNDING_SLACK 1e-6
/* At speed, round generations suit HashLife far better, and nobody can see an eighth of a frame. */
enum { LEAST_ROUNDED_SPEED = 16, KEPT_SPEED_BITS = 3 };
/* Within what an int64_t holds, beside any coordinate. */
#define FARTHEST_CELLS 4e18

/* The share of a glide that `done` of its `frames` cover, if each covers 2^growth times the one before. */
static double progress(double growth, double done, double frames) {
    if (fabs(growth * frames) < LEAST_GROWTH)
        return done / frames;
    if (growth > 0)
        return exact_exp2(growth * (done - frames)) * (1 - exact_exp2(-growth * done)) /
               (1 - exact_exp2(-growth * frames));
    return (1 - exact_exp2(growth * done)) / (1 - exact_exp2(growth * frames));
}

/* The growth at which the first frame covers `share` of the glide. */
static double find_growth(double share, double frames) {
    double low = -MOST_GROWTH / frames;
    double high = MOST_GROWTH;
    for (int round = 0; round < BISECTIONS; round++) {
        double middle = (low + high) / 2;
        if (progress(middle, 1, frames) > share)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* Paces the glide to a pose, which begins at `speed` generations a frame. Returns the speed at its end. */
static double pace_glide(const struct pose *from, struct pose *to, double speed) {
    double frames = (double)(to->frame - from->frame);
    double generations = (double)(to->generation - from->generation);
    bool even = generations <= frames || frames < 2 || speed * frames == generations;
    if (!even) {
        double most = fmin(FASTEST_START / frames, LARGEST_FIRST_SHARE);
        to->speed_growth = find_growth(fmin(speed / generations, most), frames);
    }
    double last_share = 1 - progress(to->speed_growth, frames - 1, frames);
    return fmax(generations * last_share, 1);
}

bool keyframes_time(struct task *task, const struct direction *direction, struct plan *plan) {
    const struct keyframes *keyframes = &direction->keyframes;
    task_use(task, KEY_KEYFRAMES);
    plan->poses = memory_alloc(task, keyframes->count, sizeof *plan->poses);
    if (!plan->poses)
        return false;
    plan->pose_count = keyframes->count;
    plan->frames = keyframes->items[keyframes->count - 1].frame + 1;
    for (size_t i = 0; i < keyframes->count; i++)
        plan->poses[i] =
            (struct pose){.frame = keyframes->items[i].frame, .generation = keyframes->items[i].generation};
    double speed = 1;
    for (size_t i = 1; i < keyframes->count; i++)
        speed = pace_glide(&plan->poses[i - 1], &plan->poses[i], speed);
    return true;
}

/* Changes `view` from that of the keyframe before to this one's. */
static bool find_view(struct universe *universe, const struct direction *direction, size_t index,
                      struct rect *view) {
    const struct keyframe *keyframe = &direction->keyframes.items[index];
    const struct grid *grid = &universe_world(universe)->grid;
    bool given = keyframe->view.framing != FRAMING_DEFAULT;
    if (!given && index > 0)
        return true;
    if (!given && grid_is_bounded(grid)) {
        *view = grid_rect(grid);
        return true;
    }
    if (keyframe->view.framing == FRAMING_RECT) {
        *view = keyframe->view.rect;
        return true;
    }
    if (!universe_seek(universe, keyframe->generation))
        return false;
    task_use(universe_task(universe), KEY_MARGIN);
    *view = framing_fit(universe_bounds(universe), direction->margin);
    return true;
}

bool keyframes_frame(struct universe *universe, const struct direction *direction, struct plan *plan) {
    struct rect board = plan->stage.board;
    struct rect view = {0};
    for (size_t i = 0; i < plan->pose_count; i++) {
        if (!find_view(universe, direction, i, &view))
            return false;
        struct pose *pose = &plan->poses[i];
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
    size_t low = 0;
    size_t high = plan->pose_count - 1;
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
    double done = (double)(frame - from->frame);
    double frames = (double)(to->frame - from->frame);
    double share = progress(to->speed_growth, done, frames);
    double share_before = progress(to->speed_growth, done - 1, frames);
    int64_t generation = from->generation + min64((int64_t)((double)span * share + ROUNDING_SLACK), span);
    int64_t speed = (int64_t)((double)span * (share - share_before));
    if (speed < LEAST_ROUNDED_SPEED)
        return generation;
    int highest_bit = 63 - __builtin_clzll((uint64_t)speed);
    int64_t rounded = generation & ~(int64_t)low_bits(highest_bit - KEPT_SPEED_BITS);
    return max64(rounded, from->generation);
}

/* The cell at the board's edge along one axis, `share` of the way from the near centre to the far one. */
static int64_t edge_cell(int64_t near, bool near_half, int64_t far, bool far_half, double share, double scale,
                         int64_t pixels, double *into) {
    double distance = (double)((int128)far - near) + (far_half - near_half) * 0.5;
    double center = near_half * 0.5 + distance * share;
    double offset = center - (double)pixels / 2 / scale;
    double whole = floor(fmax(fmin(offset, FARTHEST_CELLS), -FARTHEST_CELLS));
    *into = (offset - whole) * scale;
    return near + (int64_t)whole;
}

struct camera keyframes_camera(const struct plan *plan, int64_t frame) {
    const struct pose *to = pose_after(plan, frame);
    bool gliding = to != plan->poses && to->frame != frame;
    const struct pose *from = gliding ? to - 1 : to;
    /* Measuring from the closer view keeps the precision where it shows. */
    bool zooms_out = from->scale >= to->scale;
    const struct pose *near = zooms_out ? from : to;
    const struct pose *far = zooms_out ? to : from;
    double done = gliding ? (double)abs64(frame - near->frame) / (double)(to->frame - from->frame) : 0;
    double zoom = exact_log2(near->scale / far->scale);
    struct camera camera = {.scale = near->scale * exact_exp2(-zoom * done)};
    double share = progress(zoom, done, 1);
    camera.x = edge_cell(near->x, near->half_x, far->x, far->half_x, share, camera.scale,
                         rect_width(plan->stage.board), &camera.into_x);
    camera.y = edge_cell(near->y, near->half_y, far->y, far->half_y, share, camera.scale,
                         rect_height(plan->stage.board), &camera.into_y);
    return camera;
}
