/* A tour begins close up where the most happens, and pulls back to the whole pattern. */
#ifndef LIFEGIF_PLAN_DIRECT_TOUR_H
#define LIFEGIF_PLAN_DIRECT_TOUR_H

#include "base/arena.h"
#include "plan/direct/findings.h"

/* Chooses the tour's keyframes, which go into the arena. */
MUST_CHECK bool tour_choose(const struct findings *findings, const struct frame_request *request,
                            struct arena *arena, struct keyframes *keyframes);

#endif
