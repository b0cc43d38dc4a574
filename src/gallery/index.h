/* Ends a gallery's run: writes the pages and the manifest, and clears away what no item has any more. */
#ifndef LIFEGIF_GALLERY_INDEX_H
#define LIFEGIF_GALLERY_INDEX_H

#include "gallery/card.h"

/* With `check` it changes nothing, and adds a line to `stale` for each page that is out of date. */
MUST_CHECK bool index_update(struct task *task, const struct gallery *gallery, const struct items *items,
                             bool check, struct buffer *stale);

#endif
