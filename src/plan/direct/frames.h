/* Makes a panel's sequence, in two steps. The first needs no pixels. The second waits for the layout, which
 * may widen the view in between. */
#ifndef LIFEGIF_PLAN_DIRECT_FRAMES_H
#define LIFEGIF_PLAN_DIRECT_FRAMES_H

#include "base/arena.h"
#include "model/sequence.h"
#include "plan/direct/findings.h"
#include "plan/direct/fitting.h"

/* Chooses the frames' generations and the view. What the sequence points to goes into the arena. */
MUST_CHECK bool frames_choose(const struct findings *findings, const struct frame_request *request,
                              struct arena *arena, struct sequence *sequence);
/* Chooses them again for a lower max_frames. A view that holds the new frames too is kept. */
MUST_CHECK bool frames_thin(const struct findings *findings, const struct frame_request *request,
                            struct arena *arena, struct sequence *sequence);
/* Gives the sequence its viewport. With `true_shapes`, cells are the rule's polygons where they are large
 * enough. */
MUST_CHECK bool frames_fit(const struct findings *findings, const struct frame_request *request,
                           struct viewport_request room, bool true_shapes, struct sequence *sequence);

/* In place of both, for a format that has no pictures. */
MUST_CHECK bool frames_choose_generations(const struct findings *findings,
                                          const struct frame_request *request, struct arena *arena,
                                          struct sequence *sequence);

#endif
