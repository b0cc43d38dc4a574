/* A digest of all that shapes a gallery item's files and its card: the settings as they were resolved, and
 * the content of every file that they lead to. An item is redrawn when it changes. */
#ifndef LIFEGIF_GALLERY_FINGERPRINT_H
#define LIFEGIF_GALLERY_FINGERPRINT_H

#include "batch/batch.h"

/* `scene` is that of the item's first panel. */
MUST_CHECK bool fingerprint_take(const struct item_work *work, const struct scene *scene,
                                 char text[DIGEST_TEXT_SIZE]);

#endif
