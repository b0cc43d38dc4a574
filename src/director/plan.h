/* Which generation and which view each frame shows. */
#ifndef LIFEGIF_DIRECTOR_PLAN_H
#define LIFEGIF_DIRECTOR_PLAN_H

#include "analysis/cycle.h"
#include "render/transform.h"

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
    int64_t uneven_span; /* where no one step closes the loop: the generations that the frames share out */
    int64_t short_last_step; /* by so many generations the last frame comes early, to end on a given one */
    int64_t unseen;          /* generations run only to grow a trail, which the label does not count */
    bool loops;
    int64_t lap;        /* the frames of one period, where a loop has been made to go on */
    int64_t *moments;   /* the frames' generations, for a strip */
    struct pose *poses; /* for keyframes */
    size_t pose_count;

    /* A plan of generations alone has none of the rest. */
    const struct lattice *lattice;
    struct rect view;     /* at the first frame */
    bool fitted;          /* lifegif chose the view, so it may grow */
    struct motion motion; /* of the camera, in the view's coordinates */
    struct stage stage;
};

int64_t plan_generation(const struct plan *plan, int64_t frame);
int64_t plan_last_generation(const struct plan *plan);
/* Makes a loop go on for so many frames, if its generations allow that. */
void plan_prolong(struct plan *plan, int64_t frames);
/* For a stage in the surface's corner. It points into the plan. */
struct transform plan_transform(const struct plan *plan, int64_t frame);
/* The most cells that the camera moves in a generation. */
int64_t plan_camera_speed(const struct plan *plan);
void plan_free(struct plan *plan);

#endif
