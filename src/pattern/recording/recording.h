/* Frames that another program computed. They all have one size. Each holds states, from 0 to 255, or any
 * other values, which are shades.
 *
 * The frames are read once, and kept in a temporary file that has no name. So memory does not grow with their
 * number, and those from a pipe can be gone through again. Once it is read, threads may share a recording. */
#ifndef LIFEGIF_PATTERN_RECORDING_RECORDING_H
#define LIFEGIF_PATTERN_RECORDING_RECORDING_H

#include "base/digest.h"
#include "base/memory.h"
#include "cells/cells.h"
#include "os/byte_stream.h"

struct recording {
    struct size size;
    int64_t frames;
    bool has_shades;
    double least, most; /* of all its values that are numbers */
    bool is_one_board;  /* it was a single array of two dimensions */
    struct digest digest;

    /* For recording.c alone. */
    atomic_int users;
    int descriptor;
    ARRAY_OF(int64_t) ends; /* of each frame in the file */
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
/* These add a frame, row by row. */
MUST_CHECK bool recording_add_states(struct task *task, struct recording *recording, struct size size,
                                     const uint8_t *states);
MUST_CHECK bool recording_add_values(struct task *task, struct recording *recording, struct size size,
                                     const double *values);

/* Shades become the states from 1 to this. That leaves a quarter of a palette for text and notes. */
enum { RECORDED_SHADES = 192 };

/* The values that the first and the last of those states stand for. A zeroed struct keeps states as they are.
 */
struct shade_scale {
    double low, high;
};

/* Replaces `cells` by the normalized cells of a frame. A value that is no number is a dead cell. `room` is
 * working space. */
MUST_CHECK bool recording_read(struct task *task, const struct recording *recording, int64_t frame,
                               struct shade_scale scale, struct buffer *room, struct cells *cells);

/* npy.c: whether the bytes begin as NumPy's format does, and adding the frames of all arrays in a stream. */
bool npy_begins(struct slice bytes);
MUST_CHECK bool recording_add_npy(struct byte_stream *stream, struct recording *recording);

#endif
