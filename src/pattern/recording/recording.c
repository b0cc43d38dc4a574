/* A frame of whole numbers from 0 to 255 is stored as bytes whatever its type was, and one of 0 and 1 as
 * bits.
 */
#include "pattern/recording/recording.h"

#include "base/bytes.h"
#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct stored_frame {
    int64_t offset;
    enum number_type type;
    bool is_in_original;
    bool is_packed; /* its bytes are bits, the first in the lowest */
};

/* The values of a frame of so many cells take half a gigabyte. */
enum { MOST_RECORDED_CELLS = 1 << 26, MOST_RECORDED_FRAMES = 1000000 };

static bool fail_temporary(struct task *task) {
    return task_fail(task, FAILURE_RUN,
                     "cannot keep the recording's frames in %s: %s; free some space there, or set TMPDIR to "
                     "another folder",
                     folder_of_temporaries(), strerror(errno));
}

struct recording *recording_create(struct task *task) {
    struct recording *recording = memory_alloc(task, 1, sizeof *recording);
    if (!recording)
        return NULL;
    atomic_init(&recording->users, 1);
    recording->temporary = -1;
    recording->original = -1;
    recording->tally = tally_begin();
    return recording;
}

struct recording *recording_share(struct recording *recording) {
    atomic_fetch_add(&recording->users, 1);
    return recording;
}

void recording_release(struct recording *recording) {
    if (!recording || atomic_fetch_sub(&recording->users, 1) > 1)
        return;
    if (recording->temporary >= 0)
        close(recording->temporary);
    if (recording->original >= 0)
        close(recording->original);
    memory_free(recording->stored.items);
    buffer_free(&recording->room);
    memory_free(recording);
}

static bool check_count(struct task *task, const struct recording *recording, int64_t frames,
                        bool are_places) {
    if (frames > MOST_RECORDED_FRAMES - recording->frames)
        return task_reject(task, "it is past the limit of 1,000,000 frames; save fewer");
    return !recording->frames || recording->has_places == are_places ||
           task_reject(task, "frame %" PRId64 " is %s, and those before are not; make all frames alike",
                       recording->frames, are_places ? "a list of cells" : "a board");
}

bool recording_check_shape(struct task *task, const struct recording *recording, int64_t frames,
                           struct size size) {
    if (min64(frames, min64(size.width, size.height)) < 1)
        return task_reject(task, "it has no cells; save a board, or a list of boards");
    if (max64(size.width, size.height) > GRID_SIDE_LIMIT || size.width * size.height > MOST_RECORDED_CELLS)
        return task_reject(
            task,
            "a frame of %" PRId64 " rows and %" PRId64
            " columns is past the limit of 65,536 a side and 2^26 cells; save a part of the board",
            size.height, size.width);
    if (!check_count(task, recording, frames, false))
        return false;
    if (!recording->frames || (size.width == recording->size.width && size.height == recording->size.height))
        return true;
    return task_reject(task,
                       "frame %" PRId64 " has %" PRId64 " rows and %" PRId64
                       " columns, and those before have %" PRId64 " and %" PRId64 "; make all frames alike",
                       recording->frames, size.height, size.width, recording->size.height,
                       recording->size.width);
}

static bool open_temporary(struct task *task, struct recording *recording) {
    char *path = string_printf(task, "%s/lifegif-frames.XXXXXX", folder_of_temporaries());
    if (!path)
        return false;
    recording->temporary = mkstemp(path);
    if (recording->temporary >= 0)
        unlink(path);
    else
        fail_temporary(task);
    memory_free(path);
    return task_ok(task);
}

bool recording_keep_file(struct recording *recording, const struct byte_stream *stream) {
    struct stat status;
    bool is_plain_file =
        stream->has_descriptor && fstat(stream->descriptor, &status) == 0 && S_ISREG(status.st_mode);
    if (recording->frames || !is_plain_file ||
        lseek(stream->descriptor, 0, SEEK_CUR) != (off_t)slice_size(stream->ahead))
        return false;
    recording->original = fcntl(stream->descriptor, F_DUPFD_CLOEXEC, 0);
    return recording->original >= 0;
}

static bool write_temporary(struct task *task, struct recording *recording, const uint8_t *bytes,
                            size_t size) {
    if (recording->temporary < 0 && !open_temporary(task, recording))
        return false;
    for (size_t done = 0; done < size && task_continue(task);) {
        ssize_t written = write(recording->temporary, bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return fail_temporary(task);
        done += (size_t)max64(written, 0);
    }
    recording->temporary_size += (int64_t)size;
    return task_ok(task);
}

static size_t stored_size(struct stored_frame frame, size_t count) {
    return frame.is_packed ? (count + 7) / 8 : count * number_size(frame.type);
}

/* Takes bytes of 0 and 1, and eight of room after them. */
static void pack_in_place(uint8_t *bytes, size_t count) {
    memset(bytes + count, 0, 8);
    for (size_t i = 0; i < count; i += 8)
        bytes[i / 8] = gather_low_bits(load_little(bytes + i));
}

/* From the end, so that no bit is overwritten before it is read. */
static void unpack_in_place(uint8_t *bytes, size_t packed_size) {
    for (size_t i = packed_size; i > 0; i--)
        store_little(bytes + 8 * (i - 1), spread_to_low_bits(bytes[i - 1]));
}

bool recording_add(struct task *task, struct recording *recording, struct size size, enum number_type type,
                   const void *bytes, int64_t offset) {
    if (!recording_check_shape(task, recording, 1, size))
        return false;
    recording->size = size;
    size_t count = (size_t)(size.width * size.height);
    if (!buffer_reserve(task, &recording->room, count + 8))
        return false;
    uint8_t *room = (uint8_t *)recording->room.data;
    bool are_bytes = tally_add(&recording->tally, (struct numbers){type, bytes, count}, room);
    bool has_shrunk = are_bytes && type != NUMBER_BYTE;
    struct stored_frame frame = {.offset = offset, .type = type, .is_in_original = true};
    if (offset == NOT_IN_FILE || has_shrunk) {
        frame = (struct stored_frame){.offset = recording->temporary_size,
                                      .type = are_bytes ? NUMBER_BYTE : type,
                                      .is_packed = are_bytes && recording->tally.most <= 1};
        if (frame.is_packed && !has_shrunk)
            memcpy(room, bytes, count);
        if (frame.is_packed)
            pack_in_place(room, count);
        const uint8_t *stored = has_shrunk || frame.is_packed ? room : bytes;
        if (!write_temporary(task, recording, stored, stored_size(frame, count)))
            return false;
    }
    if (!ARRAY_PUSH(task, &recording->stored, frame))
        return false;
    recording->frames++;
    return task_continue(task);
}

bool recording_add_places(struct task *task, struct recording *recording, const void *pairs, size_t count) {
    struct stored_frame frame = {.offset = recording->temporary_size, .type = NUMBER_INT64};
    if (!check_count(task, recording, 1, true) ||
        !write_temporary(task, recording, pairs, 2 * count * sizeof(int64_t)) ||
        !ARRAY_PUSH(task, &recording->stored, frame))
        return false;
    recording->has_places = true;
    recording->frames++;
    return task_continue(task);
}

/* A list of places ends where the next begins. */
static size_t count_numbers(const struct recording *recording, int64_t frame) {
    if (!recording->has_places)
        return (size_t)(recording->size.width * recording->size.height);
    const struct stored_frame *stored = recording->stored.items + frame;
    int64_t end = frame + 1 < recording->frames ? stored[1].offset : recording->temporary_size;
    return (size_t)(end - stored->offset) / sizeof(int64_t);
}

bool recording_read(struct task *task, const struct recording *recording, int64_t frame, struct buffer *room,
                    struct numbers *numbers) {
    assert(frame >= 0 && frame < recording->frames);
    struct stored_frame stored = recording->stored.items[frame];
    size_t count = count_numbers(recording, frame);
    size_t size = stored_size(stored, count);
    if (!buffer_reserve(task, room, stored.is_packed ? 8 * size : size))
        return false;
    int descriptor = stored.is_in_original ? recording->original : recording->temporary;
    if (pread(descriptor, room->data, size, stored.offset) != (ssize_t)size)
        return stored.is_in_original ? task_fail(task, FAILURE_RUN,
                                                 "the array's file was cut short while it was played; let "
                                                 "the program that writes it finish first")
                                     : fail_temporary(task);
    if (stored.is_packed)
        unpack_in_place((uint8_t *)room->data, size);
    *numbers = (struct numbers){stored.type, room->data, count};
    return true;
}

bool recording_digest(struct task *task, const struct recording *recording, struct digest *digest) {
    const int64_t shape[] = {recording->size.width, recording->channels, recording->may_be_narrow,
                             recording->is_one_board, recording->tally.has_floats};
    for (size_t i = 0; i < COUNT_OF(shape); i++)
        digest_add_number(digest, shape[i]);
    struct buffer room = {0};
    struct numbers numbers;
    for (int64_t frame = 0; frame < recording->frames && task_continue(task) &&
                            recording_read(task, recording, frame, &room, &numbers);
         frame++) {
        digest_add_number(digest, numbers.type);
        digest_add_number(digest, (int64_t)numbers.count);
        digest_add(digest, numbers.bytes, numbers.count * number_size(numbers.type));
    }
    buffer_free(&room);
    return task_ok(task);
}
