/* A digest of all that shapes a gallery item's files and its card: the settings as they were resolved, and
 * the content of every file that they lead to. An item is redrawn when it changes. */
#ifndef LIFEGIF_BATCH_GALLERY_FINGERPRINT_H
#define LIFEGIF_BATCH_GALLERY_FINGERPRINT_H

#include "batch/batch.h"

/* `subject` is that of the item's first panel. */
MUST_CHECK bool fingerprint_take(const struct workplace *place, const struct subject *subject,
                                 char text[DIGEST_TEXT_SIZE]);

#endif
