/* A batch with a manifest. Items whose inputs and outputs are as it lists them are not drawn again, and
 * outputs that are no longer wanted are removed. */
#ifndef LIFEGIF_MANIFEST_INCREMENTAL_BATCH_H
#define LIFEGIF_MANIFEST_INCREMENTAL_BATCH_H

#include "batch/batch.h"

/* The items have their outputs. `notes` gets a line for each output that was removed, or that a check finds
 * should be. */
bool incremental_batch_run(struct task *task, struct items *items, struct batch batch, const char *path,
                           struct buffer *notes);

#endif
