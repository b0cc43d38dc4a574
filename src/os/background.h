/* One piece of work on a thread of its own, whose result may turn out not to be needed. */
#ifndef LIFEGIF_OS_BACKGROUND_H
#define LIFEGIF_OS_BACKGROUND_H

#include "base/task.h"

struct background;

/* The work gets a fork of the task. */
MUST_CHECK struct background *background_start(struct task *task,
                                               void (*work)(struct task *task, void *context), void *context);
/* Waits for the work, and passes its failure on to the task. Call it at most once. */
MUST_CHECK bool background_await(struct background *background);
/* Calls the work off if it is still going on. Takes NULL. */
void background_destroy(struct background *background);

#endif
