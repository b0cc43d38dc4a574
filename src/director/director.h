/* Decides which generation and which view each frame shows. */
#ifndef LIFEGIF_DIRECTOR_DIRECTOR_H
#define LIFEGIF_DIRECTOR_DIRECTOR_H

#include "analysis/fate.h"
#include "render/label.h"
#include "render/stage.h"

enum { FRAME_LIMIT = 1000000, USUAL_MARGIN = 2 };

enum length_kind { LENGTH_AUTO, LENGTH_LOOP, LENGTH_STABLE, LENGTH_COUNT };

struct length {
    enum length_kind kind;
    int64_t count; /* of generations, for LENGTH_COUNT */
};

enum framing { FRAMING_AUTO, FRAMING_ALL, FRAMING_FOLLOW, FRAMING_RECT, FRAMING_DEFAULT };

struct view {
    enum framing framing;
    struct rect rect;
};

struct keyframe {
    int64_t frame, generation;
    struct view view;
};

/* Their frames rise, and their generations do not fall. */
struct keyframes {
    const struct keyframe *items;
    size_t count;
};

struct direction {
    int64_t start;
    struct length length;
    int64_t step; /* 0 to choose */
    int64_t max_frames;
    bool max_frames_firm; /* it also holds against a given step */
    struct view view;
    int64_t margin, search;
    int64_t lookback;           /* generations before a frame that show in it, as a trail does */
    struct keyframes keyframes; /* if there are any, in place of start, length, step and view */
    bool blind;                 /* no pictures are wanted, only the last generation */
    struct stage_request stage;
    const char *label; /* the template, or NULL */
    struct label_facts facts;
};

/* One end of a glide. */
struct pose {
    int64_t frame, generation;
    int64_t x, y; /* the centre is (x + half_x / 2, y + half_y / 2) */
    bool half_x, half_y;
    double scale;
    double speed_growth; /* log2 of the factor by which the speed grows each frame, on the way here */
};

struct plan {
    int64_t frames, first, step;
    int64_t uneven_span;  /* where no one step closes the loop: the generations that the frames share out */
    int64_t unseen;       /* generations run only to grow a trail, which the label does not count */
    struct rect view;     /* at the first frame */
    struct motion motion; /* of the camera */
    struct stage stage;
    struct pose *poses; /* for keyframes */
    size_t pose_count;
};

struct director {
    struct universe *universe;
    struct fate fate;
    bool studied;
};

/* Takes a universe at generation 0 to the start, marks it there, and studies it if the direction calls for
 * that or `curious` is set. */
MUST_CHECK bool director_prepare(struct director *director, const struct direction *direction, bool curious);
/* May be called again with another step or stage. Free the plan even after a failure. */
MUST_CHECK bool director_plan(struct director *director, const struct direction *direction,
                              struct plan *plan);
void plan_free(struct plan *plan);

int64_t plan_generation(const struct plan *plan, int64_t frame);
struct camera plan_camera(const struct plan *plan, int64_t frame);

#endif
