/* The bands along which ships fly. */
#ifndef LIFEGIF_PLAN_SELECT_LANES_H
#define LIFEGIF_PLAN_SELECT_LANES_H

#include "analysis/objects/objects.h"

struct lane_request {
    const struct object_list *list;
    struct rect shown; /* a lane that has no end goes on until it has left this */
    int64_t width;     /* in cells; 0 for that of the ship */
};

/* Adds the lanes of those ships to normalized cells. */
MUST_CHECK bool lanes_add(struct task *task, struct lane_request request, const struct tracks *ships,
                          struct cells *lanes);

#endif
