/* Another program, started without a shell, that reads what lifegif writes to it. */
#ifndef LIFEGIF_OS_CHILD_H
#define LIFEGIF_OS_CHILD_H

#include "os/output.h"

#include <stdio.h>
#include <sys/types.h>

/* A zeroed struct is not running. */
struct child {
    pid_t process;
    const char *name;
    FILE *said; /* all that it prints */
};

/* `words` ends with NULL, and the first is looked for on the PATH; `cure` is the advice if it is not there.
 * Returns the program's standard input. */
MUST_CHECK struct output *child_start(struct task *task, const char *const *words, const char *cure,
                                      struct child *child);
/* Waits for its end, once its input is closed. If it failed, what it printed replaces any error of writing to
 * it. */
MUST_CHECK bool child_await(struct task *task, struct child *child);
/* Whether all that it printed holds the text. */
bool child_printed(const struct child *child, const char *text);
/* Kills it, if it still runs. */
void child_free(struct child *child);

#endif
