/* In the temporary file, a frame is a word that tells its coding, and then its rows. Each frame takes the
 * smallest coding that holds it exactly. */
#include "pattern/recording/recording.h"

#include "base/bytes.h"
#include "os/file.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum coding { CODING_BITS, CODING_STATES, CODING_VALUES };
enum { WORD_SIZE = sizeof(uint64_t) };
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
    recording->descriptor = -1;
    recording->least = INFINITY;
    recording->most = -INFINITY;
    return recording;
}

struct recording *recording_share(struct recording *recording) {
    atomic_fetch_add(&recording->users, 1);
    return recording;
}

void recording_release(struct recording *recording) {
    if (!recording || atomic_fetch_sub(&recording->users, 1) > 1)
        return;
    if (recording->descriptor >= 0)
        close(recording->descriptor);
    memory_free(recording->ends.items);
    buffer_free(&recording->room);
    memory_free(recording);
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
    if (frames > MOST_RECORDED_FRAMES - recording->frames)
        return task_reject(task, "it is past the limit of 1,000,000 frames; save fewer");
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
    recording->descriptor = mkstemp(path);
    if (recording->descriptor >= 0)
        unlink(path);
    else
        fail_temporary(task);
    memory_free(path);
    return task_ok(task);
}

/* Returns where the frame's rows go, or NULL. */
static void *begin_frame(struct task *task, struct recording *recording, struct size size, enum coding coding,
                         size_t bytes) {
    struct buffer *room = &recording->room;
    buffer_truncate(room, 0);
    if (!recording_check_shape(task, recording, 1, size) || !buffer_reserve(task, room, WORD_SIZE + bytes))
        return NULL;
    recording->size = size;
    store_little(room->data, coding);
    buffer_truncate(room, WORD_SIZE + bytes);
    return room->data + WORD_SIZE;
}

static int64_t beginning_of(const struct recording *recording, int64_t frame) {
    return frame ? recording->ends.items[frame - 1] : 0;
}

static bool end_frame(struct task *task, struct recording *recording) {
    const struct buffer *room = &recording->room;
    if (recording->descriptor < 0 && !open_temporary(task, recording))
        return false;
    for (size_t done = 0; done < room->size && task_continue(task);) {
        ssize_t written = write(recording->descriptor, room->data + done, room->size - done);
        if (written < 0 && errno != EINTR)
            return fail_temporary(task);
        done += (size_t)max64(written, 0);
    }
    digest_add_number(&recording->digest, recording->size.width);
    digest_add(&recording->digest, room->data, room->size);
    if (!ARRAY_PUSH(task, &recording->ends, beginning_of(recording, recording->frames) + (int64_t)room->size))
        return false;
    recording->frames++;
    return task_ok(task);
}

/* Takes up to 64 bytes that are each 0 or 1. The product gathers eight of them in its highest byte. */
static uint64_t pack_bits(const uint8_t *states, int64_t count) {
    uint64_t bits = 0;
    int64_t i = 0;
    for (; i + WORD_SIZE <= count; i += WORD_SIZE)
        bits |= (load_little(states + i) * 0x0102040810204080U) >> 56 << i;
    for (; i < count; i++)
        bits |= (uint64_t)states[i] << i;
    return bits;
}

bool recording_add_states(struct task *task, struct recording *recording, struct size size,
                          const uint8_t *states) {
    size_t count = (size_t)(size.width * size.height);
    uint8_t least = UINT8_MAX;
    uint8_t most = 0;
    for (size_t i = 0; i < count; i++) {
        least = states[i] < least ? states[i] : least;
        most = states[i] > most ? states[i] : most;
    }
    recording->least = fmin(recording->least, least);
    recording->most = fmax(recording->most, most);
    size_t words = (size_t)(ceil_div(size.width, 64) * size.height);
    uint8_t *out = most > 1 ? begin_frame(task, recording, size, CODING_STATES, count)
                            : begin_frame(task, recording, size, CODING_BITS, words * WORD_SIZE);
    if (!out)
        return false;
    if (most > 1)
        memcpy(out, states, count);
    for (int64_t y = 0; most <= 1 && y < size.height; y++)
        for (int64_t x = 0; x < size.width; x += 64, out += WORD_SIZE)
            store_little(out, pack_bits(states + y * size.width + x, min64(size.width - x, 64)));
    return end_frame(task, recording);
}

/* False at the first value that is no state. */
static bool turn_into_states(const double *values, size_t count, uint8_t *states) {
    for (size_t i = 0; i < count; i++) {
        bool is_within = values[i] >= 0 && values[i] <= UINT8_MAX;
        states[i] = is_within ? (uint8_t)values[i] : 0;
        if (states[i] != values[i])
            return false;
    }
    return true;
}

static bool add_shades(struct task *task, struct recording *recording, struct size size,
                       const double *values) {
    size_t count = (size_t)(size.width * size.height);
    void *out = begin_frame(task, recording, size, CODING_VALUES, count * sizeof *values);
    if (!out)
        return false;
    memcpy(out, values, count * sizeof *values);
    recording->has_shades = true;
    for (size_t i = 0; i < count; i++) {
        if (values[i] < recording->least)
            recording->least = values[i];
        if (values[i] > recording->most)
            recording->most = values[i];
    }
    return end_frame(task, recording);
}

bool recording_add_values(struct task *task, struct recording *recording, struct size size,
                          const double *values) {
    size_t count = (size_t)(size.width * size.height);
    uint8_t *states = memory_alloc(task, count, 1);
    if (!states)
        return false;
    bool ok = turn_into_states(values, count, states) ? recording_add_states(task, recording, size, states)
                                                      : add_shades(task, recording, size, values);
    memory_free(states);
    return ok;
}

/* A frame as it is in the file. */
struct stored_frame {
    enum coding coding;
    const uint8_t *rows;
    int64_t width;
};

/* `x` is a multiple of 64. */
static uint64_t bits_at(struct stored_frame frame, int64_t x, int64_t y) {
    return load_little(frame.rows + (y * ceil_div(frame.width, 64) + x / 64) * WORD_SIZE);
}

static double value_at(struct stored_frame frame, int64_t x, int64_t y) {
    if (frame.coding == CODING_BITS)
        return (double)(bits_at(frame, x - x % 64, y) >> x % 64 & 1);
    if (frame.coding == CODING_STATES)
        return frame.rows[y * frame.width + x];
    double value;
    memcpy(&value, frame.rows + (size_t)(y * frame.width + x) * sizeof value, sizeof value);
    return value;
}

static uint8_t shade_of(double value, struct shade_scale scale) {
    if (isnan(value))
        return 0;
    if (value <= scale.low || value >= scale.high)
        return value <= scale.low ? 1 : RECORDED_SHADES;
    double part = (value - scale.low) / (scale.high - scale.low);
    return (uint8_t)(1.5 + part * (RECORDED_SHADES - 1));
}

/* Adds the spans of the 64 places from (x, y) on, in the order of their states. */
static bool add_spans(struct task *task, struct stored_frame frame, int64_t x, int64_t y,
                      struct shade_scale scale, struct cells *cells) {
    bool is_shaded = scale.low < scale.high;
    if (frame.coding == CODING_BITS && !is_shaded) {
        struct span span = {x, y, bits_at(frame, x, y), 1};
        return !span.mask || ARRAY_PUSH(task, cells, span);
    }
    enum { STATES = UINT8_MAX + 1 };
    uint64_t masks[STATES];
    uint64_t is_used[STATES / 64] = {0};
    for (int64_t i = 0; i < min64(frame.width - x, 64); i++) {
        double value = value_at(frame, x + i, y);
        uint8_t state = is_shaded ? shade_of(value, scale) : (uint8_t)value;
        if (!(is_used[state / 64] >> state % 64 & 1))
            masks[state] = 0;
        is_used[state / 64] |= (uint64_t)1 << state % 64;
        masks[state] |= (uint64_t)1 << i;
    }
    for (int word = 0; word < STATES / 64; word++) {
        for (uint64_t rest = is_used[word]; rest; rest &= rest - 1) {
            uint8_t state = (uint8_t)(64 * word + __builtin_ctzll(rest));
            if (state && !ARRAY_PUSH(task, cells, (struct span){x, y, masks[state], state}))
                return false;
        }
    }
    return true;
}

bool recording_read(struct task *task, const struct recording *recording, int64_t frame,
                    struct shade_scale scale, struct buffer *room, struct cells *cells) {
    assert(frame >= 0 && frame < recording->frames && (scale.low < scale.high || !recording->has_shades));
    int64_t beginning = beginning_of(recording, frame);
    size_t size = (size_t)(recording->ends.items[frame] - beginning);
    if (!buffer_reserve(task, room, size))
        return false;
    if (pread(recording->descriptor, room->data, size, beginning) != (ssize_t)size)
        return fail_temporary(task);
    struct stored_frame stored = {.coding = (enum coding)load_little(room->data),
                                  .rows = (const uint8_t *)room->data + WORD_SIZE,
                                  .width = recording->size.width};
    cells->count = 0;
    for (int64_t y = 0; y < recording->size.height; y++)
        for (int64_t x = 0; x < recording->size.width; x += 64)
            if (!add_spans(task, stored, x, y, scale, cells))
                return false;
    return true;
}
