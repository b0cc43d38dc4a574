/* Gathers the mistakes of one input into one error, a line each, so that the user can mend them all at once.
 *
 *   struct problems problems = {.task = task};
 *   for (each part of the input)
 *       if (!read(task, part) && !problems_keep(&problems))
 *           break;
 *   return problems_report(&problems); */
#ifndef LIFEGIF_BASE_PROBLEMS_H
#define LIFEGIF_BASE_PROBLEMS_H

#include "base/buffer.h"

struct problems {
    struct task *task;
    struct buffer lines;
};

/* Moves a mistake in the input out of the task. False if the reading cannot go on: the task has another kind
 * of failure, or the list is as long as a message can be. */
bool problems_keep(struct problems *problems);
/* Makes the list the task's error, and frees it. Returns task_ok(). */
bool problems_report(struct problems *problems);

#endif
