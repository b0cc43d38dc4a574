#include "manifest/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

enum { WAITING_MILLISECONDS = 50 };

int folder_lock(struct task *task, const char *folder, bool shared) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int operation = (shared ? LOCK_SH : LOCK_EX) | LOCK_NB;
    /* On a file system without locks, the run goes ahead. */
    for (bool has_warned = false;
         descriptor >= 0 && flock(descriptor, operation) != 0 && errno == EWOULDBLOCK; has_warned = true) {
        if (!has_warned)
            task_warn(task, "waiting for another run that is writing %s", folder);
        poll(NULL, 0, WAITING_MILLISECONDS);
        if (!task_continue(task))
            break;
    }
    return descriptor;
}

void folder_unlock(int descriptor) {
    if (descriptor >= 0)
        close(descriptor);
}
