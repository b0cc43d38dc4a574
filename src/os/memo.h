/* Things that many items of a batch need, and that are the same for each. The first to ask for one makes it,
 * and it then stays unchanged until the batch ends. */
#ifndef LIFEGIF_OS_MEMO_H
#define LIFEGIF_OS_MEMO_H

#include "base/arena.h"

struct memo;

/* What is made draws on this task's budget. */
MUST_CHECK struct memo *memo_create(struct task *task);
/* Takes NULL. */
void memo_destroy(struct memo *memo);

/* Makes a thing in the arena. NULL on a failure. */
typedef const void *memo_maker(struct task *task, struct arena *arena, const void *context);

/* The thing for that key, which is an address that stands for nothing else. If the task has no memo, it is
 * made anew, in `scratch`. The maker must not ask the memo itself. */
MUST_CHECK const void *memo_get(struct task *task, const void *key, memo_maker *make, const void *context,
                                struct arena *scratch);

#endif
