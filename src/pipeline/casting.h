/* From a job and its subject to a panel. */
#ifndef LIFEGIF_PIPELINE_CASTING_H
#define LIFEGIF_PIPELINE_CASTING_H

#include "pipeline/pipeline.h"

/* Fills in all but the universe and the plan. `whole` is the job of the figure, which is the member's own if
 * there is one panel. */
void casting_fill_panel(const struct job *whole, const struct member *member, const struct subject *subject,
                        struct panel *panel);
/* The label that tells a member from the others of its company: its name and nature, or the values in which
 * it differs. Empty if there are none. */
MUST_CHECK bool casting_tell_apart(struct task *task, const struct company *company, size_t index,
                                   struct buffer *label);

/* Whether a panel's job sets the key itself. */
bool casting_is_own(const struct job *whole, const struct job *job, enum key key);

#endif
