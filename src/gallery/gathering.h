/* The inputs of a gallery. */
#ifndef LIFEGIF_GALLERY_GATHERING_H
#define LIFEGIF_GALLERY_GATHERING_H

#include "batch/items.h"

/* Like items_add(), but takes folders, and "builtin" for the library. Leaves out the folder `excluded`. */
bool items_add_collections(struct task *task, struct items *items, const char *const *inputs, size_t count,
                           const char *excluded);

#endif
