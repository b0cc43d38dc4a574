/* Keeps two runs from changing one gallery at once. The lock is on the folder itself, so it ends with its
 * process. */
#ifndef LIFEGIF_GALLERY_LOCK_H
#define LIFEGIF_GALLERY_LOCK_H

#include "base/task.h"

/* Waits for any run that is in the way. Shards and checks are `shared`: they leave the manifest alone, and
 * may run side by side. Returns a descriptor for gallery_unlock(); -1 if there is no such folder, or on a
 * failure. */
int gallery_lock(struct task *task, const char *folder, bool shared);
void gallery_unlock(int descriptor);

#endif
