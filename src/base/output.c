#include "base/output.h"

#include "base/file.h"
#include "base/leftovers.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PENDING_SIZE = 1 << 16 };

struct output {
    struct task *task;
    char *path;      /* as the user wrote it */
    char *target;    /* what the temporary file becomes; NULL when writing directly */
    char *temporary; /* its name, while it has one */
    int descriptor;
    bool syncs; /* it reaches the disk before it takes its name */
    struct buffer pending, *copy;
    struct digest *digest;
    int64_t size;
};

static const char *cure_for(int cause) {
    if (cause == ENOSPC || cause == EDQUOT)
        return "free some space, or write elsewhere";
    return cause == EPIPE ? "the program reading it has stopped" : "choose another output";
}

static bool fail_system(const struct output *output) {
    int cause = errno;
    return task_continue(output->task) &&
           task_fail(output->task, FAILURE_RUN, "cannot write %s: %s; %s",
                     strcmp(output->path, "-") == 0 ? "standard output" : output->path, strerror(cause),
                     cure_for(cause));
}

static bool link_descriptor(int descriptor, const char *name) {
    char source[40];
    snprintf(source, sizeof source, "/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, source, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

/* Creates the file if it is not open yet. On a failure, errno tells why. */
static bool take_name(struct output *output, const char *name) {
    if (output->descriptor >= 0)
        return link_descriptor(output->descriptor, name);
    output->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return output->descriptor >= 0;
}

/* Gives the temporary file a free name beside the target. */
static bool name_temporary(struct output *output) {
    int folder = (int)(path_name(output->target) - output->target);
    for (int attempt = 0;; attempt++) {
        char *name = string_printf(output->task, "%.*s.%.*s.%ld-%d.tmp", folder, output->target,
                                   TEMPORARY_STEM_LIMIT, output->target + folder, (long)getpid(), attempt);
        if (!name)
            return false;
        if (take_name(output, name)) {
            output->temporary = name;
            return true;
        }
        bool taken = errno == EEXIST;
        if (!taken)
            fail_system(output);
        memory_free(name);
        if (!taken)
            return false;
    }
}

static bool open_temporary(struct output *output) {
    struct stat status;
    bool linked = lstat(output->path, &status) == 0 && S_ISLNK(status.st_mode);
    output->target =
        linked ? path_resolve(output->task, output->path) : path_join(output->task, ".", output->path);
    if (!output->target || !folder_make_parents(output->task, output->target))
        return false;
#ifdef O_TMPFILE
    /* A file without a name leaves nothing behind, even after SIGKILL. */
    char *folder = path_folder(output->task, output->target);
    if (!folder)
        return false;
    if (access("/proc/self/fd", X_OK) == 0)
        output->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    memory_free(folder);
#endif
    if (output->descriptor >= 0)
        return true;
    /* Here the file has a name all along, so a killed run may have left one. */
    output_remove_leftovers(output->task, output->target, slice_of(""));
    return name_temporary(output);
}

void output_remove_leftovers(struct task *task, const char *path, struct slice number) {
    char *folder = path_folder(task, path);
    struct slice name = slice_of(path_name(path));
    struct leftovers leftovers = {
        .folder = folder, .before = name, .after = slice_of(""), .hidden = true, .is_only_writer = true};
    if (!slice_empty(number) && number.at >= name.at) {
        leftovers.before.end = number.at;
        leftovers.after = (struct slice){number.end, name.end};
        leftovers.numbered = true;
    }
    if (folder)
        leftovers_remove(&leftovers);
    memory_free(folder);
}

static bool open_path(struct output *output) {
    struct stat old;
    bool standard = strcmp(output->path, "-") == 0 || strcmp(output->path, "/dev/stdout") == 0;
    bool exists = !standard && stat(output->path, &old) == 0;
    if (standard || (exists && !S_ISREG(old.st_mode))) {
        output->descriptor = standard ? dup(STDOUT_FILENO) : open(output->path, O_WRONLY | O_CLOEXEC);
        return output->descriptor >= 0 || fail_system(output);
    }
    if (exists && access(output->path, W_OK) != 0)
        return fail_system(output);
    if (!open_temporary(output))
        return false;
    if (exists)
        fchmod(output->descriptor, old.st_mode & 0777);
    return true;
}

struct output *output_create_dry(struct task *task, struct buffer *copy, struct digest *digest) {
    struct output *output = memory_alloc(task, 1, sizeof *output);
    if (output)
        *output = (struct output){.task = task, .descriptor = -1, .copy = copy, .digest = digest};
    return output;
}

struct output *output_create(struct task *task, const char *path) {
    struct output *output = output_create_dry(task, NULL, NULL);
    if (!output)
        return NULL;
    output->path = string_printf(task, "%s", path);
    if (output->path && open_path(output))
        return output;
    output_destroy(output);
    return NULL;
}

struct output *output_adopt(struct task *task, int descriptor, const char *name) {
    struct output *output = output_create_dry(task, NULL, NULL);
    if (!output) {
        close(descriptor);
        return NULL;
    }
    output->descriptor = descriptor;
    output->path = string_printf(task, "%s", name);
    if (output->path)
        return output;
    output_destroy(output);
    return NULL;
}

static bool write_all(struct output *output, const char *bytes, size_t size) {
    /* How long a full pipe is waited for, before looking at the time and for an interrupt. */
    enum { WAITING_MILLISECONDS = 50 };
    for (size_t done = 0; done < size;) {
        ssize_t written = write(output->descriptor, bytes + done, size - done);
        if (written < 0 && errno == EAGAIN)
            poll(&(struct pollfd){.fd = output->descriptor, .events = POLLOUT}, 1, WAITING_MILLISECONDS);
        else if (written < 0 && errno != EINTR)
            return fail_system(output);
        if (written > 0)
            done += (size_t)written;
        if (!task_continue(output->task))
            return false;
    }
    return true;
}

static bool flush(struct output *output) {
    if (!write_all(output, output->pending.data, output->pending.size))
        return false;
    buffer_truncate(&output->pending, 0);
    return true;
}

bool output_write(struct output *output, const void *bytes, size_t size) {
    if (!task_ok(output->task))
        return false;
    output->size += (int64_t)size;
    if (output->digest)
        digest_add(output->digest, bytes, size);
    if (!output->path)
        return !output->copy || buffer_append(output->task, output->copy, bytes, size);
    if (size >= PENDING_SIZE)
        return flush(output) && write_all(output, bytes, size);
    return buffer_append(output->task, &output->pending, bytes, size) &&
           (output->pending.size < PENDING_SIZE || flush(output));
}

int64_t output_size(const struct output *output) {
    return output->size;
}

/* Without this, a power cut soon after the rename can leave an empty file in the old one's place. Some file
 * systems cannot sync, which is no reason to fail. */
static bool reach_disk(const struct output *output) {
    return fsync(output->descriptor) == 0 || errno == EINVAL || errno == ENOTSUP || fail_system(output);
}

bool output_close(struct output *output) {
    if (output->descriptor < 0)
        return task_ok(output->task);
    if (!task_continue(output->task) || !flush(output))
        return false;
    if (output->syncs && !reach_disk(output))
        return false;
    if (output->target && !output->temporary && !name_temporary(output))
        return false;
    buffer_free(&output->pending);
    int descriptor = output->descriptor;
    output->descriptor = -1;
    return close(descriptor) == 0 || fail_system(output);
}

bool output_commit(struct output *output) {
    /* A new file can take its final name at once, so that at no moment is there a stray one. */
    if (output->target && !output->temporary && task_continue(output->task) && flush(output) &&
        link_descriptor(output->descriptor, output->target))
        return true;
    if (!output_close(output))
        return false;
    if (output->temporary && rename(output->temporary, output->target) != 0)
        return fail_system(output);
    memory_free(output->temporary);
    output->temporary = NULL;
    return true;
}

void output_destroy(struct output *output) {
    if (!output)
        return;
    if (output->descriptor >= 0)
        close(output->descriptor);
    if (output->temporary)
        unlink(output->temporary);
    buffer_free(&output->pending);
    memory_free(output->temporary);
    memory_free(output->target);
    memory_free(output->path);
    memory_free(output);
}

bool output_fingerprint(const char *path, struct digest *digest) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    char chunk[PENDING_SIZE];
    ssize_t got;
    while ((got = read(descriptor, chunk, sizeof chunk)) > 0)
        digest_add(digest, chunk, (size_t)got);
    close(descriptor);
    return got == 0;
}

bool output_save(struct task *task, const char *path, const struct buffer *bytes) {
    struct digest old = {0};
    struct digest wanted = {0};
    digest_add(&wanted, bytes->data, bytes->size);
    bool replaces = output_fingerprint(path, &old);
    if (replaces && memcmp(&old, &wanted, sizeof old) == 0)
        return true;
    struct output *output = output_create(task, path);
    if (!output)
        return false;
    output->syncs = replaces;
    bool ok = output_write(output, bytes->data, bytes->size) && output_commit(output);
    output_destroy(output);
    return ok;
}
