/* Lays the shots' frames out in time. */
#ifndef LIFEGIF_PLAN_TIMELINE_H
#define LIFEGIF_PLAN_TIMELINE_H

#include "model/plan.h"
#include "plan/setup.h"

/* What the timeline goes by, of a shot that has its frames. */
struct shot_timing {
    const struct job *job;
    int64_t frames;
    bool loops;
    bool ends_a_story;
    bool blends; /* it has frames between its own */
};

/* The most frames that a shot's duration has time for; 0 if it sets no limit. */
int64_t timeline_most_frames(const struct job *job, bool ends_a_story);
/* Takes a plan with its format and shots, and gives it its frames, its timeline and its playback. */
MUST_CHECK bool timeline_make(const struct film_setup *film, const struct shot_timing *timings,
                              struct arena *arena, struct plan *plan);

#endif
