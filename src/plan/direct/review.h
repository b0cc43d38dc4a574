/* Looks at some frames of an automatic picture, as the cells that they would show. */
#ifndef LIFEGIF_PLAN_DIRECT_REVIEW_H
#define LIFEGIF_PLAN_DIRECT_REVIEW_H

#include "model/sequence.h"
#include "plan/direct/findings.h"

/* Takes a sequence that has its viewport. A failure stays in the task. */

/* Whether a fifth of the frames show none of the cells that there are. */
bool review_is_blank(const struct findings *findings, const struct sequence *sequence);
/* Whether a zoomed-out picture hardly changes. */
bool review_is_frozen(struct source *source, const struct sequence *sequence);

/* Whether what changes from frame to frame is, at some time, most of a zoomed-out picture. */
bool review_mostly_changes(struct source *source, const struct sequence *sequence);
/* Whether the cells that have lived by the last frame are nearly all of a view that stands still. This needs
 * no viewport. */
bool review_envelope_fills_view(const struct findings *findings, const struct sequence *sequence);

#endif
