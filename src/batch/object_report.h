/* What `info --objects` says of an item, as JSON. */
#ifndef LIFEGIF_BATCH_OBJECT_REPORT_H
#define LIFEGIF_BATCH_OBJECT_REPORT_H

#include "analysis/objects/objects.h"
#include "base/buffer.h"

/* Appends the members "objects" and "events", each with a comma in front. */
bool object_report_add(struct task *task, const struct object_list *list, struct buffer *json);

#endif
