/* The objects of one selector, before any lane is followed. */
#ifndef LIFEGIF_PLAN_SELECT_SELECTORS_H
#define LIFEGIF_PLAN_SELECT_SELECTORS_H

#include "plan/select/selecting.h"

/* The list that selections go by. NULL on a failure. */
MUST_CHECK const struct object_list *selector_objects(const struct selecting *selecting);
/* Adds their tracks. A region is one track, whose cells are its places; in a spaceship, it has the live cells
 * that travel there. The lane of a region is that of the objects which begin in it. */
MUST_CHECK bool selector_find(const struct selecting *selecting, const struct selector *selector,
                              struct tracks *tracks);
/* Fails the task with what the pattern has instead. `when` ends the first clause, and may be empty. */
bool selector_reject(const struct selecting *selecting, const struct selector *selector, const char *when);

#endif
