/* `each_object` turns an item into one for each group of its pattern's objects. */
#ifndef LIFEGIF_BATCH_EACH_OBJECT_H
#define LIFEGIF_BATCH_EACH_OBJECT_H

#include "batch/items.h"

/* For the items from `first` on. One whose pattern cannot be divided fails. False if the whole run cannot go
 * on. */
MUST_CHECK bool items_divide(struct task *task, struct items *items, size_t first);

#endif
