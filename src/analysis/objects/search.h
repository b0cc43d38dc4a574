/* Finds every copy of one pattern in a pattern's course: among its objects, and inside larger ones. */
#ifndef LIFEGIF_ANALYSIS_OBJECTS_SEARCH_H
#define LIFEGIF_ANALYSIS_OBJECTS_SEARCH_H

#include "analysis/objects/objects.h"

/* Adds a track for each. Their forms go into the arena. */
MUST_CHECK bool search_for_form(struct task *task, const struct object_list *list, const struct form *wanted,
                                struct arena *arena, struct tracks *found);

#endif
