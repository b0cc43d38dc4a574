/* Glides between keyframes. The zoom changes by the same factor each frame, about the one point that both
 * views have in the same place. The speed does too, starting from the speed at which the last glide ended. */
#include "model/glide.h"
#include "model/measures.h"

#include "base/memory.h"

#include <math.h>

/* No two generations differ by more than 64 doublings. */
#define MOST_GROWTH 64.0
/* Enough halvings of that range to reach the last bit of a double. */
enum { BISECTIONS = 80 };
/* A glide that slows down begins no faster than this many times its mean speed, and leaves something for the
 * frames after its first. */
#define FASTEST_START 3.0
#define LARGEST_FIRST_SHARE 0.7

/* At speed, round generations suit HashLife far better, and nobody can see an eighth of a frame. */
enum { KEPT_SPEED_BITS = 3 };
/* Within what an int64_t holds, beside any coordinate. */
#define FARTHEST_CELLS 4e18

/* The share of a glide that `done` of its `frames` cover, if each covers 2^growth times the one before. */
static double progress(double growth, double done, double frames) {
    /* Next to no growth would divide by nearly zero. */
    if (fabs(growth * frames) < ROUNDING_SLACK)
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

void glide_set_pace(struct pose *poses, size_t count) {
    double speed = 1;
    for (size_t i = 1; i < count; i++)
        speed = pace_glide(&poses[i - 1], &poses[i], speed);
}

/* The first pose at or after the frame. */
static const struct pose *pose_after(const struct sequence *sequence, int64_t frame) {
    size_t low = 0;
    size_t high = sequence->pose_count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (sequence->poses[middle].frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return &sequence->poses[low];
}

int64_t glide_generation(const struct sequence *sequence, int64_t frame) {
    const struct pose *to = pose_after(sequence, frame);
    if (to == sequence->poses || to->frame == frame)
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
    if (speed < 1 << KEPT_SPEED_BITS)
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

/* Where a pose's camera stands. */
struct aim {
    int64_t frame;
    int64_t x, y; /* the centre is (x + half_x / 2, y + half_y / 2) */
    bool half_x, half_y;
    double scale;
};

static struct aim aim_of(const struct pose *pose, struct rect board) {
    int64_t width = rect_width(pose->view);
    int64_t height = rect_height(pose->view);
    return (struct aim){.frame = pose->frame,
                        .x = pose->view.left + width / 2,
                        .y = pose->view.top + height / 2,
                        .half_x = width % 2,
                        .half_y = height % 2,
                        .scale = fmin((double)rect_width(board) / (double)width,
                                      (double)rect_height(board) / (double)height)};
}

struct camera glide_camera(const struct sequence *sequence, int64_t frame) {
    struct rect board = sequence->viewport.board;
    const struct pose *next = pose_after(sequence, frame);
    bool gliding = next != sequence->poses && next->frame != frame;
    struct aim from = aim_of(gliding ? next - 1 : next, board);
    struct aim to = aim_of(next, board);

    /* Measuring from the closer view keeps the precision where it shows. */
    bool zooms_out = from.scale >= to.scale;
    struct aim near = zooms_out ? from : to;
    struct aim far = zooms_out ? to : from;
    double done = gliding ? (double)abs64(frame - near.frame) / (double)(to.frame - from.frame) : 0;
    double zoom = exact_log2(near.scale / far.scale);

    struct camera camera = {.scale = near.scale * exact_exp2(-zoom * done)};
    double share = progress(zoom, done, 1);
    camera.x = edge_cell(near.x, near.half_x, far.x, far.half_x, share, camera.scale, rect_width(board),
                         &camera.into_x);
    camera.y = edge_cell(near.y, near.half_y, far.y, far.half_y, share, camera.scale, rect_height(board),
                         &camera.into_y);
    return camera;
}
