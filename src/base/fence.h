/* Text that was copied from a forum or a Markdown page, together with what stood around it. */
#ifndef LIFEGIF_BASE_FENCE_H
#define LIFEGIF_BASE_FENCE_H

#include "base/text.h"

/* Finds the first [code] block or Markdown fence. Returns where its opening mark begins, or NULL if there is
 * none. `inside` then walks the block, with the line numbers of the whole text. */
const char *fence_find(struct slice text, struct lines *inside);

#endif
