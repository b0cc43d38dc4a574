/* Which generations a job asks to see, and through which view. */
#ifndef LIFEGIF_CONFIG_FRAME_REQUEST_H
#define LIFEGIF_CONFIG_FRAME_REQUEST_H

#include "analysis/objects/objects.h"
#include "config/readers/selection.h"

enum { FRAME_LIMIT = 1000000, LONGEST_GIVEN_PERIOD = 1 << 30, USUAL_MARGIN = 2 };

enum length_kind { LENGTH_AUTO, LENGTH_LOOP, LENGTH_STABLE, LENGTH_COUNT };

struct length {
    enum length_kind kind;
    int64_t count;     /* of generations, for LENGTH_COUNT */
    bool is_thinned;   /* the count is not the user's, so the step grows to keep within max_frames */
    bool ends_on_last; /* the last generation is shown even if the step would pass over it */
    bool is_story;     /* it is that of a one-time reaction, and passes quickly through the lulls */
    struct lulls lulls;
};

enum framing {
    FRAMING_AUTO,
    FRAMING_ALL,
    FRAMING_FOLLOW,
    FRAMING_TOUR,
    FRAMING_RECT,
    FRAMING_OF,
    FRAMING_DEFAULT
};

struct view {
    enum framing framing;
    struct rect rect; /* for FRAMING_OF, planning fills in what is to be seen */
    struct selection of;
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

/* Stands for the generation at which the usual picture ends. */
enum { MOMENT_END = -1 };

/* The generations of a strip, rising. If it is `chosen`, lifegif picks them. */
struct strip {
    const int64_t *moments;
    size_t count;
    bool chosen;
};

static inline bool strip_is_given(const struct strip *strip) {
    return strip->count || strip->chosen;
}

static inline bool strip_needs_end(const struct strip *strip) {
    return strip->chosen || (strip->count && strip->moments[strip->count - 1] == MOMENT_END);
}

struct frame_request {
    int64_t start;
    struct length length;
    int64_t step; /* 0 to choose */
    int64_t max_frames;
    struct keyframes keyframes; /* if there are any, in place of start, length, step and view */
    int64_t search;             /* as classify() takes it */
    int64_t period;             /* 0 if none is given */
    bool step_may_grow;         /* it is a script's, and gives way to max_frames */
    bool max_frames_is_given;   /* so it also holds against a given step */

    /* Only pictures go by the rest. */
    struct view view;
    bool view_is_window; /* it is a script's: it shows all that fits the canvas, and plays from the start */
    struct motion track; /* of a view that has a rect; zeroed for none */
    int64_t margin;
    struct size least_view; /* a fitted view is widened to so many cells */
    struct strip strip;     /* in place of the frames, unless there are keyframes */
};

#endif
