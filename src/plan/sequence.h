/* Which generation and which view each frame of a panel shows. */
#ifndef LIFEGIF_PLAN_SEQUENCE_H
#define LIFEGIF_PLAN_SEQUENCE_H

#include "analysis/cycle.h"
#include "plan/transform.h"

/* One end of a glide of the camera. */
struct pose {
    int64_t frame, generation;
    struct rect view;
    double speed_growth; /* log2 of the factor by which the speed grows each frame, on the way here */
};

struct sequence {
    int64_t frames, first, step;
    int64_t uneven_span; /* where no one step closes the loop: the generations that the frames share out */
    int64_t short_last_step; /* by so many generations the last frame comes early, to end on a given one */
    int64_t unseen;          /* generations run only to grow a trail, which a caption does not count */
    bool loops;
    int64_t lap;              /* the frames of one period, where a loop has been made to go on */
    const int64_t *moments;   /* the frames' generations, for a strip */
    const int64_t *story;     /* the frames' generations, where a reaction's lulls pass quickly */
    const struct pose *poses; /* for keyframes */
    size_t pose_count;

    /* A sequence for RLE or CSV has none of the rest. */
    const struct lattice *lattice;
    struct rect view;     /* at the first frame */
    bool fitted;          /* lifegif chose the view, so it may grow */
    bool holds_all_cells; /* of every frame */
    struct motion motion; /* of the camera, in the view's coordinates */
    struct viewport viewport;
};

int64_t sequence_generation(const struct sequence *sequence, int64_t frame);
int64_t sequence_last_generation(const struct sequence *sequence);
/* For a viewport in the surface's corner. It points into the sequence. */
struct transform sequence_transform(const struct sequence *sequence, int64_t frame);
/* To see all that the camera ever shows, it is enough to look at every so many frames from the first. */
int64_t sequence_camera_stride(const struct sequence *sequence);

#endif
