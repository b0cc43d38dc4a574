#include "os/file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { CHUNK = 1 << 16, GZIP_SIZE_FIELD = 4 };

/* A bomb is told by its ratio once this much is unpacked. Real patterns pack at most a few dozen to one. */
enum { BOMB_SAMPLE = 32 << 20, BOMB_RATIO = 200 };

static bool reject_size(struct task *task) {
    return task_reject(
        task, "it holds more than the limit of 1 GiB; save a huge pattern as a macrocell (.mc) file");
}

/* A bomb shows long before it has filled memory: hundreds of bytes from each one, and plenty still to come.
 */
static bool is_bomb(const z_stream *stream, size_t packed, size_t unpacked) {
    if (unpacked > FILE_SIZE_LIMIT)
        return true;
    double ratio = (double)unpacked / (double)(packed - stream->avail_in + 1);
    /* The ratio so far is only an estimate, so the forecast must be a quarter past the limit. */
    return unpacked > BOMB_SAMPLE && ratio > BOMB_RATIO && ratio * (double)packed > 1.25 * FILE_SIZE_LIMIT;
}

static bool begins_gzip(const void *bytes, size_t size) {
    return size >= 2 && memcmp(bytes, "\x1f\x8b", 2) == 0;
}

static bool inflate_all(struct task *task, z_stream *stream, size_t packed, struct buffer *out) {
    while (task_continue(task) && buffer_reserve(task, out, CHUNK)) {
        stream->next_out = (Bytef *)out->data + out->size;
        stream->avail_out = CHUNK;
        int status = inflate(stream, Z_NO_FLUSH);
        buffer_truncate(out, out->size + CHUNK - stream->avail_out);
        if (is_bomb(stream, packed, out->size))
            return reject_size(task);
        if (status == Z_MEM_ERROR)
            return task_fail(task, FAILURE_MEMORY, "out of memory while unpacking it");
        if (status == Z_STREAM_END && !begins_gzip(stream->next_in, stream->avail_in))
            return true;
        if (status == Z_STREAM_END)
            inflateReset(stream);
        else if (status != Z_OK)
            return task_reject(task,
                               "its gzip data is damaged or cut short at byte %zu; fetch the file again",
                               packed - stream->avail_in);
    }
    return false;
}

/* A whole file ends with its size. One that is cut short, or has text after it, ends with anything at all, so
 * the number only saves regrowing the buffer where it is modest. */
static size_t guess_unpacked_size(const struct task *task, const struct buffer *bytes) {
    enum { USUAL_RATIO = 16 };
    if (bytes->size < GZIP_SIZE_FIELD)
        return 0;
    size_t stated = 0;
    for (size_t i = 1; i <= GZIP_SIZE_FIELD; i++)
        stated = stated << 8 | (uint8_t)bytes->data[bytes->size - i];
    bool modest = stated <= USUAL_RATIO * bytes->size && stated <= memory_available(task) / 4;
    return modest ? stated : 0;
}

bool file_gunzip(struct task *task, struct buffer *bytes) {
    if (!begins_gzip(bytes->data, bytes->size))
        return true;
    z_stream stream = {.next_in = (Bytef *)bytes->data, .avail_in = (uInt)bytes->size};
    if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK)
        return task_fail(task, FAILURE_MEMORY, "out of memory while unpacking it");
    struct buffer out = {0};
    bool ok = buffer_reserve(task, &out, guess_unpacked_size(task, bytes) + CHUNK) &&
              inflate_all(task, &stream, bytes->size, &out);
    inflateEnd(&stream);
    buffer_free(bytes);
    *bytes = out;
    return ok;
}

bool file_read_stream(struct byte_stream *stream, struct buffer *bytes) {
    struct task *task = stream->task;
    struct stat status;
    bool has_size =
        stream->has_descriptor && fstat(stream->descriptor, &status) == 0 && S_ISREG(status.st_mode);
    size_t expected = has_size ? (size_t)status.st_size : 0;
    if (expected > FILE_SIZE_LIMIT)
        return reject_size(task);
    /* With a byte to spare, a file's end is seen in the first round. */
    for (size_t extra = expected + 1; task_ok(task) && buffer_reserve(task, bytes, extra); extra = 1) {
        size_t room = bytes->capacity - bytes->size - 1;
        size_t got = byte_stream_read(stream, bytes->data + bytes->size, room);
        buffer_truncate(bytes, bytes->size + got);
        if (bytes->size > FILE_SIZE_LIMIT)
            return reject_size(task);
        if (got < room)
            break;
    }
    return task_ok(task) && file_gunzip(task, bytes);
}

bool file_read(struct task *task, const char *path, struct buffer *bytes) {
    struct byte_stream stream;
    bool ok = byte_stream_open(task, path, &stream) && file_read_stream(&stream, bytes);
    byte_stream_close(&stream);
    return ok || task_blame(task, "%s", byte_stream_name(path));
}

const char *folder_of_temporaries(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder == '/' ? folder : "/tmp";
}

size_t file_peek(const char *path, char *start, size_t size) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    ssize_t got = 0;
    if (descriptor >= 0) {
        got = read(descriptor, start, size - 1);
        close(descriptor);
    }
    size_t length = got > 0 ? (size_t)got : 0;
    start[length] = '\0';
    return length;
}

bool file_is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode);
}

bool file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}
