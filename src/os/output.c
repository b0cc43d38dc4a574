#include "os/output.h"

#include "os/file.h"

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
    char *path;   /* as the user wrote it */
    char *target; /* what the temporary file becomes; NULL when writing directly */
    /* A lone file is locked once it has a temporary name. One of a series has that name from its start. */
    struct temporary locked;
    char *path_in_series;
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

static const char *temporary_path(const struct output *output) {
    return output->path_in_series ? output->path_in_series : output->locked.path;
}

static bool open_in_series(struct output *output, const char *folder, struct output_series *series) {
    while (true) {
        char *path = temporary_dependent_path(output->task, &series->owner, folder, series->next_number++);
        if (!path)
            return false;
        output->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (output->descriptor >= 0) {
            output->path_in_series = path;
            return true;
        }
        if (errno != EEXIST)
            fail_system(output);
        memory_free(path);
        if (!task_ok(output->task))
            return false;
    }
}

static bool open_alone(struct output *output, const char *folder) {
#ifdef O_TMPFILE
    /* A file without a name leaves nothing behind, even after SIGKILL. */
    if (access("/proc/self/fd", X_OK) == 0)
        output->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (output->descriptor >= 0)
        return true;
#endif
    /* Here the file has a name all along, so a killed run may have left one. */
    temporary_clear_leftovers(folder, folder);
    if (temporary_create(output->task, folder, 0666, &output->locked))
        output->descriptor = fcntl(output->locked.descriptor, F_DUPFD_CLOEXEC, 0);
    return output->descriptor >= 0 || fail_system(output);
}

static bool open_temporary(struct output *output, struct output_series *series) {
    struct stat status;
    bool linked = lstat(output->path, &status) == 0 && S_ISLNK(status.st_mode);
    output->target =
        linked ? path_resolve(output->task, output->path) : path_join(output->task, ".", output->path);
    if (!output->target || !folder_make_parents(output->task, output->target))
        return false;
    char *folder = path_folder(output->task, output->target);
    if (!folder)
        return false;
    bool ok = series ? open_in_series(output, folder, series) : open_alone(output, folder);
    memory_free(folder);
    return ok;
}

/* For a file that was opened without a name. */
static bool name_temporary(struct output *output) {
    char *folder = path_folder(output->task, output->target);
    if (folder && !temporary_adopt(output->task, folder, output->descriptor, &output->locked))
        fail_system(output);
    memory_free(folder);
    return task_ok(output->task);
}

static bool open_path(struct output *output, struct output_series *series) {
    struct stat old;
    bool standard = strcmp(output->path, "-") == 0 || strcmp(output->path, "/dev/stdout") == 0;
    bool exists = !standard && stat(output->path, &old) == 0;
    if (standard || (exists && !S_ISREG(old.st_mode))) {
        output->descriptor = standard ? dup(STDOUT_FILENO) : open(output->path, O_WRONLY | O_CLOEXEC);
        return output->descriptor >= 0 || fail_system(output);
    }
    if (exists && access(output->path, W_OK) != 0)
        return fail_system(output);
    if (!open_temporary(output, series))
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

struct output *output_create_in_series(struct task *task, const char *path, struct output_series *series) {
    struct output *output = output_create_dry(task, NULL, NULL);
    if (!output)
        return NULL;
    output->path = string_printf(task, "%s", path);
    if (output->path && open_path(output, series))
        return output;
    output_destroy(output);
    return NULL;
}

struct output *output_create(struct task *task, const char *path) {
    return output_create_in_series(task, path, NULL);
}

bool output_series_begin(struct task *task, const char *folder, struct output_series *series) {
    if (!folder_make(task, folder))
        return false;
    if (temporary_create(task, folder, 0666, &series->owner))
        return true;
    return task_fail(task, FAILURE_RUN, "cannot write in the folder %s: %s; %s", *folder ? folder : ".",
                     strerror(errno), cure_for(errno));
}

void output_series_end(struct output_series *series) {
    temporary_remove(&series->owner);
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
    if (output->target && !temporary_path(output) && !name_temporary(output))
        return false;
    buffer_free(&output->pending);
    int descriptor = output->descriptor;
    output->descriptor = -1;
    return close(descriptor) == 0 || fail_system(output);
}

bool output_commit(struct output *output) {
    /* A new file can take its final name at once, so that at no moment is there a stray one. */
    bool is_unnamed = output->target && !temporary_path(output);
    if (is_unnamed && task_continue(output->task) && flush(output) &&
        temporary_link(output->descriptor, output->target))
        return true;
    if (!output_close(output))
        return false;
    if (temporary_path(output) && rename(temporary_path(output), output->target) != 0)
        return fail_system(output);
    temporary_release(&output->locked);
    memory_free(output->path_in_series);
    output->path_in_series = NULL;
    return true;
}

void output_destroy(struct output *output) {
    if (!output)
        return;
    if (output->descriptor >= 0)
        close(output->descriptor);
    temporary_remove(&output->locked);
    if (output->path_in_series)
        unlink(output->path_in_series);
    buffer_free(&output->pending);
    memory_free(output->path_in_series);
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
