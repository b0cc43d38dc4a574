/* Which generation and which view each frame of a panel shows. */
#ifndef LIFEGIF_MODEL_SEQUENCE_H
#define LIFEGIF_MODEL_SEQUENCE_H

#include "analysis/clusters/cycle.h"
#include "model/transform.h"

/* One end of a glide of the camera. */
struct pose {
    int64_t frame, generation;
    struct rect view;
    double speed_growth; /* log2 of the factor by which the speed grows each frame, on the way here */
};

struct sequence {
    int64_t frames, first;
    const int64_t *ages; /* each frame's generation, counted from `first` */
    int64_t step;        /* the usual difference between two of those */
    int64_t unseen;      /* generations run only to grow a trail, which a caption does not count */
    bool loops;
    int64_t lap_generations; /* after which a loop is back at its first frame */
    bool is_strip;
    bool is_story;            /* a reaction's lulls pass quickly */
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

static inline int64_t sequence_generation(const struct sequence *sequence, int64_t frame) {
    assert(frame >= 0 && frame < sequence->frames);
    return sequence->first + sequence->ages[frame];
}

int64_t sequence_last_generation(const struct sequence *sequence);
/* A camera that began at `view`, and has had that motion for so many generations. */
struct camera steady_camera(const struct viewport *viewport, struct rect view, struct motion motion,
                            int64_t generations);
/* For a viewport in the surface's corner. It points into the sequence. */
struct transform sequence_transform(const struct sequence *sequence, int64_t frame);
/* Likewise, where a steady camera was so many generations before that frame. */
struct transform sequence_transform_before(const struct sequence *sequence, int64_t frame,
                                           double generations);
/* To see all that the camera ever shows, it is enough to look at every so many frames from the first. */
int64_t sequence_camera_stride(const struct sequence *sequence);

#endif
