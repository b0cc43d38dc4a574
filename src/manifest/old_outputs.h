/* Decides, at the end of a batch, what becomes of the outputs of earlier runs. */
#ifndef LIFEGIF_MANIFEST_OLD_OUTPUTS_H
#define LIFEGIF_MANIFEST_OLD_OUTPUTS_H

#include "manifest/origin.h"

struct finished_batch {
    const struct items *items;
    const struct manifest *manifest; /* as the run found it */
    const struct origins *origins;
    bool check, prune;
};

/* Removes the old outputs that are no longer wanted, and appends the records of the others to the array
 * `records`. `notes` gets a line for each file that was removed, or that a check finds should be. */
MUST_CHECK bool old_outputs_settle(struct task *task, const struct finished_batch *batch, cJSON *records,
                                   struct buffer *notes);

#endif
