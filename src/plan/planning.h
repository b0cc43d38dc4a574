/* The second half of planning: from a film's setup to its plan. It can be done again, to make a file
 * smaller. */
#ifndef LIFEGIF_PLAN_PLANNING_H
#define LIFEGIF_PLAN_PLANNING_H

#include "model/plan.h"
#include "plan/setup.h"

/* How a plan departs from its setup, to fit max_bytes. A zeroed struct changes nothing. */
struct reductions {
    bool max_effort;
    int coarsening;                  /* as in struct playback */
    int64_t cell_sizes[PANEL_LIMIT]; /* of each panel of each shot; 0 for its own */
    int64_t max_frames;              /* of a shot; 0 for as many as the setup has */
};

/* The plan points into the setup and the arena. It may move the panels' sources. NULL on a failure. */
MUST_CHECK const struct plan *plan_create(const struct film_setup *film, const struct reductions *reductions,
                                          struct arena *arena);

/* idle_keys.c: warns of each key that the user gave, and that the plan does not go by. `unreduced` is the
 * plan as it was before it had to fit max_bytes. */
void plan_warn_of_idle_keys(const struct film_setup *film, const struct plan *plan,
                            const struct plan *unreduced);
/* print.c: appends the plan as one line of JSON. */
bool plan_print(struct task *task, const struct plan *plan, struct buffer *json);

#endif
