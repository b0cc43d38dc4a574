/* A locked file is named ".lifegif-PID-ATTEMPT.tmp", and one that depends on it
 * ".lifegif-PID-ATTEMPT.NUMBER.tmp". The process id only makes it likely that a name is free. */
#include "os/temporary.h"

#include "os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define BEGINNING ".lifegif-"
#define ENDING ".tmp"

static const char *or_working_folder(const char *folder) {
    return *folder ? folder : ".";
}

static char *owner_path(struct task *task, const char *folder, int attempt) {
    return string_printf(task, "%s/" BEGINNING "%ld-%d" ENDING, or_working_folder(folder), (long)getpid(),
                         attempt);
}

static bool still_has_name(int descriptor, const char *path) {
    struct stat opened;
    struct stat named;
    if (fstat(descriptor, &opened) != 0 || lstat(path, &named) != 0)
        return false;
    return opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* Before a new file is locked, another run may take it for a leftover. On a file system without locks nothing
 * is ever taken for one. */
static bool lock_new_file(int descriptor, const char *path) {
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0)
        return errno != EWOULDBLOCK;
    return still_has_name(descriptor, path);
}

bool temporary_create(struct task *task, const char *folder, mode_t mode, struct temporary *temporary) {
    for (int attempt = 0;; attempt++) {
        char *path = owner_path(task, folder, attempt);
        if (!path)
            return false;
        int descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        int cause = errno;
        if (descriptor >= 0 && lock_new_file(descriptor, path)) {
            *temporary = (struct temporary){.path = path, .descriptor = descriptor};
            return true;
        }
        memory_free(path);
        if (descriptor >= 0) {
            close(descriptor);
        } else if (cause != EEXIST) {
            errno = cause;
            return false;
        }
    }
}

bool temporary_link(int unnamed, const char *path) {
    char source[sizeof "/proc/self/fd/2147483647"];
    snprintf(source, sizeof source, "/proc/self/fd/%d", unnamed);
    return linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

bool temporary_adopt(struct task *task, const char *folder, int unnamed, struct temporary *temporary) {
    int descriptor = fcntl(unnamed, F_DUPFD_CLOEXEC, 0);
    if (descriptor < 0)
        return false;
    /* Nobody else can reach the file yet. */
    flock(descriptor, LOCK_EX | LOCK_NB);
    int cause = EEXIST;
    for (int attempt = 0; cause == EEXIST; attempt++) {
        char *path = owner_path(task, folder, attempt);
        if (path && temporary_link(descriptor, path)) {
            *temporary = (struct temporary){.path = path, .descriptor = descriptor};
            return true;
        }
        cause = path ? errno : ENOMEM;
        memory_free(path);
    }
    close(descriptor);
    errno = cause;
    return false;
}

char *temporary_dependent_path(struct task *task, const struct temporary *owner, const char *folder,
                               int64_t number) {
    const char *name = path_name(owner->path);
    int stem_size = (int)(strlen(name) - strlen(ENDING));
    return string_printf(task, "%s/%.*s.%" PRId64 ENDING, or_working_folder(folder), stem_size, name, number);
}

void temporary_release(struct temporary *temporary) {
    if (temporary->path)
        close(temporary->descriptor);
    memory_free(temporary->path);
    *temporary = (struct temporary){0};
}

void temporary_remove(struct temporary *temporary) {
    if (temporary->path)
        unlink(temporary->path);
    temporary_release(temporary);
}

static bool take_digits(const char **at) {
    size_t digits = strspn(*at, "0123456789");
    *at += digits;
    return digits > 0;
}

static bool take_text(const char **at, const char *text) {
    if (strncmp(*at, text, strlen(text)) != 0)
        return false;
    *at += strlen(text);
    return true;
}

/* The size of the part of a name that it shares with its owner's; 0 if it is no temporary file's. */
static int owner_stem_size(const char *name, bool is_dependent) {
    const char *at = name;
    bool has_stem = take_text(&at, BEGINNING) && take_digits(&at) && take_text(&at, "-") && take_digits(&at);
    if (!has_stem)
        return 0;
    int size = (int)(at - name);
    if (is_dependent && !(take_text(&at, ".") && take_digits(&at)))
        return 0;
    return strcmp(at, ENDING) == 0 ? size : 0;
}

/* The lock is held while the file is removed, so that no new owner of that name can come between. */
static void remove_if_abandoned(DIR *folder, const char *name, const char *owner) {
    int descriptor = open(owner, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && still_has_name(descriptor, owner))
        unlinkat(dirfd(folder), name, 0);
    close(descriptor);
}

static void clear_one_kind(DIR *folder, const char *owners_folder, bool dependents) {
    rewinddir(folder);
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        int stem_size = owner_stem_size(entry->d_name, dependents);
        if (!stem_size)
            continue;
        char owner[PATH_MAX];
        int size = snprintf(owner, sizeof owner, "%s/%.*s" ENDING, owners_folder, stem_size, entry->d_name);
        if (size < (int)sizeof owner)
            remove_if_abandoned(folder, entry->d_name, owner);
    }
}

/* A file whose owner is not found stays, since that may lie in another folder. So owners are removed last. */
void temporary_clear_leftovers(const char *folder, const char *owners_folder) {
    DIR *listing = opendir(or_working_folder(folder));
    if (!listing)
        return;
    clear_one_kind(listing, or_working_folder(owners_folder), true);
    clear_one_kind(listing, or_working_folder(folder), false);
    closedir(listing);
}
