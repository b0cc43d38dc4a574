/* Chooses the generations of a panel's frames. */
#ifndef LIFEGIF_PLAN_DIRECT_TIMING_H
#define LIFEGIF_PLAN_DIRECT_TIMING_H

#include "base/arena.h"
#include "model/sequence.h"
#include "plan/direct/findings.h"

/* The generations that are shown of what has no known end: about seven seconds at the usual pace. */
enum { UNKNOWN_LENGTH = 200 };

/* Fills in the frames and their generations, and whether they are one period of a loop. */
MUST_CHECK bool timing_choose(const struct findings *findings, const struct frame_request *request,
                              struct arena *arena, struct sequence *sequence);
/* strip.c: the same for a strip. */
MUST_CHECK bool timing_choose_strip(const struct findings *findings, const struct frame_request *request,
                                    struct arena *arena, struct sequence *sequence);

/* Moves a loop on, by whole periods, to where all that `window` shows repeats, and has done so for `lookback`
 * generations. */
MUST_CHECK bool timing_close_loop(const struct findings *findings, enum framing framing, int64_t lookback,
                                  struct rect window, struct sequence *sequence);
/* Makes a loop go on for so many frames, if its generations allow that. */
bool timing_prolong(struct task *task, struct arena *arena, struct sequence *sequence, int64_t frames);

#endif
