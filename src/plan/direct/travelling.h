/* Some reactions travel, as a fuse does. Where the whole way would be only specks, the view goes along. */
#ifndef LIFEGIF_PLAN_DIRECT_TRAVELLING_H
#define LIFEGIF_PLAN_DIRECT_TRAVELLING_H

#include "plan/direct/storyline.h"

/* Gives the storyline a moving camera, if that makes the picture at least twice as full. A failure stays in
 * the task. */
void travel_if_sparse(const struct findings *findings, const struct object_list *list,
                      struct storyline *storyline);

#endif
