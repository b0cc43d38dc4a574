/* Temporary files, and the removal of those that a killed run left behind.
 *
 * A run holds a lock on its temporary file, and the system lets go of that when the run ends in any way. So a
 * file that can be locked has no owner. A process id would prove nothing, since containers that share a
 * folder do not see each other's processes.
 *
 * Numbered frames are too many to keep open. Each is named after one locked file, and lives as long as that.
 */
#ifndef LIFEGIF_OS_TEMPORARY_H
#define LIFEGIF_OS_TEMPORARY_H

#include "base/task.h"

#include <sys/types.h>

/* A locked file. A zeroed struct is none. */
struct temporary {
    char *path;
    int descriptor; /* it holds the lock */
};

/* These return false with errno set and no error in the task, unless that ran out of memory. */

/* Makes a file in the folder, with these permissions. */
MUST_CHECK bool temporary_create(struct task *task, const char *folder, mode_t mode,
                                 struct temporary *temporary);
/* Gives an open file that has no name yet one in the folder. The caller keeps its descriptor. */
MUST_CHECK bool temporary_adopt(struct task *task, const char *folder, int unnamed,
                                struct temporary *temporary);
/* Gives an open file that has no name yet that name. */
MUST_CHECK bool temporary_link(int unnamed, const char *path);

/* The path in a folder of a file that lives as long as `owner`; each has a number of its own. For
 * memory_free(). */
MUST_CHECK char *temporary_dependent_path(struct task *task, const struct temporary *owner,
                                          const char *folder, int64_t number);

/* Lets go of a file that has been renamed. */
void temporary_release(struct temporary *temporary);
/* Removes the file, if there is one. */
void temporary_remove(struct temporary *temporary);

/* Removes the temporary files of a folder that no run owns. Their owners lie in `owners_folder`. What cannot
 * be removed stays, and is no error. */
void temporary_clear_leftovers(const char *folder, const char *owners_folder);

#endif
