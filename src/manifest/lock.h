/* Keeps two runs from changing one manifest at once. The lock is on its folder, so it ends with its process.
 */
#ifndef LIFEGIF_MANIFEST_LOCK_H
#define LIFEGIF_MANIFEST_LOCK_H

#include "base/task.h"

/* Waits for any run that is in the way. A gallery's shards, and checks, are `shared`: they leave the manifest
 * alone, and may run side by side. Returns a descriptor for folder_unlock(); -1 if there is no such folder,
 * or on a failure. */
int folder_lock(struct task *task, const char *folder, bool shared);
void folder_unlock(int descriptor);

#endif
