/* Text that was copied from a forum or a Markdown page, together with what stood around it. */
#ifndef LIFEGIF_BASE_FENCE_H
#define LIFEGIF_BASE_FENCE_H

#include "base/text.h"

/* Finds the first [code] block or Markdown fence. Returns where its opening mark begins, or NULL if there is
 * none. `inside` then walks the block, with the line numbers of the whole text. */
const char *fence_find(struct slice text, struct lines *inside);

/* The same for the next block after the one that `rest` has passed. `info` is what follows a fence's mark. */
const char *fence_next(struct lines *rest, struct lines *inside, struct slice *info);

#endif
