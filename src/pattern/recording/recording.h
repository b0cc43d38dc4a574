/* Frames of numbers that another program computed. They all have one size. meaning.h says what they stand
 * for.
 *
 * The frames are gone through once, to tally their values. Those in a file of NumPy's are later read from it
 * again, and all others wait in a temporary file that has no name. So memory does not grow with their number.
 * Once it is read, threads may share a recording. */
#ifndef LIFEGIF_PATTERN_RECORDING_RECORDING_H
#define LIFEGIF_PATTERN_RECORDING_RECORDING_H

#include "base/digest.h"
#include "base/memory.h"
#include "base/number.h"
#include "os/byte_stream.h"
#include "pattern/recording/tally.h"

struct recording {
    struct size size; /* where it has channels, each counts as a column */
    int64_t frames;
    struct tally tally;
    bool is_one_board;  /* it was a single array of two dimensions */
    bool has_places;    /* its frames are lists of live cells on the infinite plane, and have no size */
    int channels;       /* the 3 or 4 of a last axis that may be a colour's; else 0 */
    bool may_be_narrow; /* that axis may also be the columns, and each row of a frame then a frame */

    /* For recording.c alone. */
    atomic_int users;
    int temporary, original; /* descriptors; -1 for none */
    int64_t temporary_size;
    ARRAY_OF(struct stored_frame) stored;
    struct buffer room;
};

MUST_CHECK struct recording *recording_create(struct task *task);
/* Returns the recording, which then takes one more release. */
struct recording *recording_share(struct recording *recording);
/* Takes NULL. */
void recording_release(struct recording *recording);

/* Rejects more frames of that size if they are past the limits, or unlike those so far. */
MUST_CHECK bool recording_check_shape(struct task *task, const struct recording *recording, int64_t frames,
                                      struct size size);
/* Returns whether frames may stay in the stream's file. That holds only for a recording's first stream, if it
 * is a plain file and none of it has been taken. */
bool recording_keep_file(struct recording *recording, const struct byte_stream *stream);
/* Adds a frame, row by row. `offset` tells where its bytes lie in the file that is kept. */
enum { NOT_IN_FILE = -1 };
MUST_CHECK bool recording_add(struct task *task, struct recording *recording, struct size size,
                              enum number_type type, const void *bytes, int64_t offset);

/* Adds a frame of places, each an x and a y as int64_t. */
MUST_CHECK bool recording_add_places(struct task *task, struct recording *recording, const void *pairs,
                                     size_t count);

/* The numbers lie in `room`. Those of places are x and y by turns. */
MUST_CHECK bool recording_read(struct task *task, const struct recording *recording, int64_t frame,
                               struct buffer *room, struct numbers *numbers);
/* Adds its shape and all its frames to the digest. */
MUST_CHECK bool recording_digest(struct task *task, const struct recording *recording, struct digest *digest);

/* npy.c: whether the bytes begin as NumPy's format does, and adding the frames of all arrays in a stream. */
bool npy_begins(struct slice bytes);
MUST_CHECK bool recording_add_npy(struct byte_stream *stream, struct recording *recording);

#endif
