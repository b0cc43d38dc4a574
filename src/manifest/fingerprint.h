/* A digest of all that shapes an item's files: the settings as they were resolved, and
 * the content of every file that they lead to. An item is redrawn when it changes. */
#ifndef LIFEGIF_MANIFEST_FINGERPRINT_H
#define LIFEGIF_MANIFEST_FINGERPRINT_H

#include "batch/batch.h"

/* Adds the item's to a digest, which may already hold what else the caller's files depend on. */
MUST_CHECK bool fingerprint_take(const struct item_work *work, struct digest begun,
                                 char text[DIGEST_TEXT_SIZE]);

#endif
