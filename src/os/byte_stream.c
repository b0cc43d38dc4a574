#include "os/byte_stream.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static bool is_standard_input(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *byte_stream_name(const char *path) {
    return is_standard_input(path) ? "standard input" : path;
}

bool byte_stream_open(struct task *task, const char *path, struct byte_stream *stream) {
    *stream = (struct byte_stream){.task = task};
    stream->descriptor = is_standard_input(path) ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (stream->descriptor < 0) {
        int cause = errno;
        return task_continue(task) &&
               task_fail(task, cause == ENOENT || cause == ENOTDIR ? FAILURE_INPUT : FAILURE_RUN,
                         "cannot open it: %s; check the path", strerror(cause));
    }
    stream->has_descriptor = true;
    size_t size = byte_stream_read(stream, stream->first_bytes, sizeof stream->first_bytes);
    stream->ahead = (struct slice){stream->first_bytes, stream->first_bytes + size};
    return task_ok(task);
}

size_t byte_stream_read(struct byte_stream *stream, void *bytes, size_t size) {
    size_t done = slice_size(stream->ahead) < size ? slice_size(stream->ahead) : size;
    if (done) {
        memcpy(bytes, stream->ahead.at, done);
        stream->ahead.at += done;
    }
    while (done < size && stream->has_descriptor && task_continue(stream->task)) {
        ssize_t got = read(stream->descriptor, (char *)bytes + done, size - done);
        if (got > 0)
            done += (size_t)got;
        else if (got == 0)
            byte_stream_close(stream);
        else if (errno == EISDIR)
            task_record(stream->task, FAILURE_INPUT,
                        "this is a folder; name the files in it, or use lifegif gallery");
        else if (errno != EINTR)
            task_record(stream->task, FAILURE_RUN, "cannot read it: %s", strerror(errno));
    }
    return done;
}

void byte_stream_close(struct byte_stream *stream) {
    if (stream->has_descriptor && stream->descriptor != STDIN_FILENO)
        close(stream->descriptor);
    stream->has_descriptor = false;
}
