/* What a job asks of the director. */
#ifndef LIFEGIF_DIRECTOR_DIRECTION_H
#define LIFEGIF_DIRECTOR_DIRECTION_H

#include "analysis/cycle.h"
#include "render/label.h"
#include "render/stage.h"

enum { FRAME_LIMIT = 1000000, LONGEST_TOLD_PERIOD = 1 << 30, USUAL_MARGIN = 2 };

/* The most generations that are stepped through one by one for the sake of colours: a few seconds' worth for
 * a small pattern, and past the end of the well-known methuselahs. */
enum { LONGEST_MEMORY = 50000 };

/* Past that, an envelope looks back so far. A pattern that late is often large, and its single steps are
 * slow. */
enum { FAR_ENVELOPE_GENERATIONS = 2000 };

enum length_kind { LENGTH_AUTO, LENGTH_LOOP, LENGTH_STABLE, LENGTH_COUNT };

struct length {
    enum length_kind kind;
    int64_t count; /* of generations, for LENGTH_COUNT */
    /* A script's count is not the user's, so it keeps within max_frames. */
    bool is_scripted;
    bool ends_on_last; /* even if the step would pass over it */
};

enum framing { FRAMING_AUTO, FRAMING_ALL, FRAMING_FOLLOW, FRAMING_TOUR, FRAMING_RECT, FRAMING_DEFAULT };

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

/* Stands for the generation at which the usual picture ends. */
enum { MOMENT_END = -1 };

/* The generations of a strip, rising. If it is `chosen`, the director picks them. */
struct strip {
    const int64_t *moments;
    size_t count;
    bool chosen;
};

static inline bool strip_is_given(const struct strip *strip) {
    return strip->count || strip->chosen;
}

struct direction {
    int64_t start;
    struct length length;
    int64_t step; /* 0 to choose */
    int64_t max_frames;

    struct keyframes keyframes; /* if there are any, in place of start, length, step and view */
    int64_t search;             /* as fate_study() takes it */
    int64_t period;             /* as the user tells it; 0 for none */
    bool step_is_scripted;
    bool max_frames_firm; /* it also holds against a given step */
    bool always_study;    /* the fate is wanted even where the plan does not need it */

    bool replays; /* the frames may be planned or run more than once */

    /* Only pictures go by the rest. */
    struct view view;
    struct motion track; /* of a view that is a rect; zeroed for none */

    int64_t margin;
    struct strip strip; /* in place of the frames, unless there are keyframes */
    int64_t lookback;   /* generations before a frame that show in it, as a trail does */
    bool scripted;      /* the view is a script's window: it shows all that fits, and plays from the start */
    bool remembers; /* all generations from 0 on show in a frame, unless that is more than LONGEST_MEMORY */
    bool has_envelope;
    bool polygons; /* cells take their true shape, where the rule has one and they are large enough */
    /* The director sets these, where the usual picture would be a wrong one. */
    bool revised;
    int64_t story_length; /* in generations, in place of what the fate would give; 0 for none */
    struct size least_view;

    struct stage_request stage;
    const char *label; /* the template, or NULL */
    struct label_facts facts;
};

#endif
