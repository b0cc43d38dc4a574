/* Glides between keyframes.
 *
 * The zoom is counted in doublings. It follows a cubic curve from one keyframe to the next, whose speed at a
 * keyframe suits both glides that meet there, and is zero where the zoom turns, begins or ends. So it never
 * overshoots. It goes about the one point that both views have in the same place. That gives the pan along
 * each axis a speed of its own, and a second such curve makes those agree too.
 *
 * The generations speed up by the same factor each frame, starting from the speed at which the last glide
 * ended. */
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

enum { ACROSS, DOWN, AXES };

/* Where a pose's camera stands. */
struct aim {
    int64_t frame;
    int64_t cell[AXES];
    double within[AXES]; /* the centre lies so far beyond that cell's corner */
    double scale;
};

/* At whole sizes a row of polygons has whole pixels, as in a fixed view. */
static double row_scale_of(const struct sequence *sequence, double scale) {
    if (!sequence->viewport.polygons)
        return scale;
    double height = lattice_row_height(sequence->lattice);
    double whole = floor(scale);
    double below = floor(whole * height + 0.5);
    double above = floor((whole + 1) * height + 0.5);
    return below + (above - below) * (scale - whole);
}

static struct aim aim_of(const struct sequence *sequence, size_t index) {
    struct rect view = lattice_view_of(sequence->lattice, sequence->poses[index].view);
    struct rect board = sequence->viewport.board;
    int64_t cells[AXES] = {rect_width(view), rect_height(view)};
    double pixels[AXES] = {(double)rect_width(board), (double)rect_height(board)};
    double row_height = sequence->viewport.polygons ? lattice_row_height(sequence->lattice) : 1;
    double widest = pixels[ACROSS] / (double)cells[ACROSS];
    struct aim aim = {.frame = sequence->poses[index].frame,
                      .cell = {view.left + cells[ACROSS] / 2, view.top + cells[DOWN] / 2},
                      .scale = fmin(widest, pixels[DOWN] / (double)cells[DOWN] / row_height)};
    if (row_scale_of(sequence, floor(widest)) * (double)cells[DOWN] <= pixels[DOWN])
        aim.scale = fmax(aim.scale, floor(widest));
    double scales[AXES] = {aim.scale, row_scale_of(sequence, aim.scale)};
    for (int axis = 0; axis < AXES; axis++) {
        aim.within[axis] = cells[axis] % 2 ? 0.5 : 0;
        /* Cells of whole pixels begin on one, though that be half a pixel off the middle. */
        if (aim.scale == floor(aim.scale) && fmod(pixels[axis] - scales[axis] * (double)cells[axis], 2) != 0)
            aim.within[axis] += 0.5 / scales[axis];
    }
    return aim;
}

/* The way from one pose to the next. Measuring from the closer view keeps the precision where it shows. */
struct leg {
    struct aim near, far;
    double frames;
    double zoom;      /* in doublings */
    double direction; /* 1 if it begins at the near end, and -1 if it ends there */
};

enum end { NEAR_END, FAR_END, ENDS };

/* Before the first pose and after the last, the camera rests. */
static struct leg leg_to(const struct sequence *sequence, size_t index) {
    struct aim from = aim_of(sequence, index ? index - 1 : 0);
    struct aim to = aim_of(sequence, index < sequence->pose_count ? index : index - 1);
    bool zooms_out = from.scale >= to.scale;
    struct leg leg = {.near = zooms_out ? from : to,
                      .far = zooms_out ? to : from,
                      .frames = fmax((double)(to.frame - from.frame), 1),
                      .direction = zooms_out ? 1 : -1};
    leg.zoom = exact_log2(leg.near.scale / leg.far.scale);
    return leg;
}

static double distance_of(const struct leg *leg, int axis) {
    return (double)((int128)leg->far.cell[axis] - leg->near.cell[axis]) + leg->far.within[axis] -
           leg->near.within[axis];
}

/* The factor that brings a speed to one that it shares with another: their harmonic mean, which is at most
 * twice the slower, or zero if they go different ways. Without a speed of its own, any factor serves. */
static double factor_to_meet(double own, double other) {
    if (own == 0)
        return 1;
    return (own > 0) == (other > 0) && other != 0 ? 2 / (1 + own / other) : 0;
}

static double zoom_speed(const struct leg *leg) {
    return leg->zoom < ROUNDING_SLACK ? 0 : leg->direction * leg->zoom / leg->frames;
}

/* In cells a frame at one end, where the zoom has been made to meet that of the other leg. */
static double pan_speed(const struct leg *leg, enum end end, const struct leg *other, int axis) {
    double steepness = 1;
    if (zoom_speed(leg) != 0)
        steepness =
            leg->zoom * M_LN2 / (end == NEAR_END ? exact_exp2(leg->zoom) - 1 : 1 - exact_exp2(-leg->zoom));
    return leg->direction * distance_of(leg, axis) / leg->frames * steepness *
           factor_to_meet(zoom_speed(leg), zoom_speed(other));
}

/* From 0 to 1, with those slopes at its ends. With slopes of up to 3 it never turns back. */
static double ease(double share, const double slopes[ENDS]) {
    double square_part = 3 - 2 * slopes[NEAR_END] - slopes[FAR_END];
    double cube_part = slopes[NEAR_END] + slopes[FAR_END] - 2;
    return share * (slopes[NEAR_END] + share * (square_part + share * cube_part));
}

/* The cell at the board's edge along one axis, for a centre so far beyond the near end's cell. */
static int64_t edge_cell(int64_t near, double center, double scale, int64_t pixels, double *into) {
    double offset = center - (double)pixels / 2 / scale;
    double whole =
        floor(clamp_real(offset + ROUNDING_SLACK / fmax(scale, 1) / 2, -FARTHEST_CELLS, FARTHEST_CELLS));
    *into = fmax((offset - whole) * scale, 0);
    return near + (int64_t)whole;
}

struct camera glide_camera(const struct sequence *sequence, int64_t frame) {
    size_t index = (size_t)(pose_after(sequence, frame) - sequence->poses);
    struct leg leg = leg_to(sequence, index);
    double zoom_slopes[ENDS];
    double pan_slopes[AXES][ENDS];
    for (enum end end = NEAR_END; end < ENDS; end++) {
        bool is_start = (end == NEAR_END) == (leg.direction > 0);
        struct leg other = leg_to(sequence, is_start ? (index ? index - 1 : 0) : index + 1);
        enum end others_end = is_start == (other.direction > 0) ? FAR_END : NEAR_END;
        zoom_slopes[end] = factor_to_meet(zoom_speed(&leg), zoom_speed(&other));
        for (int axis = 0; axis < AXES; axis++)
            pan_slopes[axis][end] =
                factor_to_meet(pan_speed(&leg, end, &other, axis), pan_speed(&other, others_end, &leg, axis));
    }
    /* A keyframe shows exactly its view. */
    if (frame == leg.far.frame)
        leg.near = leg.far;
    double done = ease((double)abs64(frame - leg.near.frame) / leg.frames, zoom_slopes);
    struct camera camera = {.scale = done > 0 && zoom_speed(&leg) != 0
                                         ? leg.near.scale * exact_exp2(-leg.zoom * done)
                                         : leg.near.scale};
    camera.row_scale = row_scale_of(sequence, camera.scale);
    double share = progress(leg.zoom, done, 1);
    double center[AXES];
    for (int axis = 0; axis < AXES; axis++)
        center[axis] = leg.near.within[axis] + distance_of(&leg, axis) * ease(share, pan_slopes[axis]);
    struct rect board = sequence->viewport.board;
    camera.x =
        edge_cell(leg.near.cell[ACROSS], center[ACROSS], camera.scale, rect_width(board), &camera.into_x);
    camera.y =
        edge_cell(leg.near.cell[DOWN], center[DOWN], camera.row_scale, rect_height(board), &camera.into_y);
    return camera;
}

struct scales glide_scales(const struct sequence *sequence) {
    struct scales scales = {.least = INFINITY};
    for (size_t i = 0; i < sequence->pose_count; i++) {
        double scale = aim_of(sequence, i).scale;
        scales = (struct scales){fmin(scales.least, scale), fmax(scales.most, scale)};
    }
    return scales;
}
