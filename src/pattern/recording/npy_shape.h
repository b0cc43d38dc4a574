/* Which of an array's axes are time, rows, columns and a colour's channels. */
#ifndef LIFEGIF_PATTERN_RECORDING_NPY_SHAPE_H
#define LIFEGIF_PATTERN_RECORDING_NPY_SHAPE_H

#include "base/number.h"
#include "base/task.h"

enum { MOST_AXES = 4 };

struct npy_axes {
    int64_t lengths[MOST_AXES]; /* of the first of them */
    int count;
};

struct npy_shape {
    int64_t frames;
    struct size size;
    int channels;       /* 3 or 4; else 0 */
    bool may_be_narrow; /* as in struct recording */
};

/* Rejects a shape that is none of a recording's, and gives a notice if time seems to be its last axis. */
MUST_CHECK bool npy_shape_of(struct task *task, struct npy_axes axes, struct npy_shape *shape);

#endif
