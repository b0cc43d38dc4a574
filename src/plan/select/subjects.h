/* The part of a panel's setup that goes by objects: a view of a selection, and a summary. */
#ifndef LIFEGIF_PLAN_SELECT_SUBJECTS_H
#define LIFEGIF_PLAN_SELECT_SUBJECTS_H

#include "plan/setup.h"

/* For a panel whose frames are not chosen yet. */
struct selecting subjects_selecting(const struct panel_setup *panel, struct arena *arena);
/* Before the pattern is classified: notes whether its objects are needed, and makes a summary a still that is
 * coloured by roles. */
void subjects_prepare(struct panel_setup *panel);
/* After it is: completes the panel's request, so that frames can be chosen from it. */
MUST_CHECK bool subjects_find(struct panel_setup *panel, struct arena *arena);

#endif
