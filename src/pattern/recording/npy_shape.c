#include "pattern/recording/npy_shape.h"

#include <inttypes.h>
#include <stdio.h>

enum { RGB = 3, RGBA = 4 };

static bool may_be_channels(int64_t length) {
    return length == RGB || length == RGBA;
}

static struct npy_shape plain_shape(const int64_t lengths[3]) {
    return (struct npy_shape){.frames = lengths[0], .size = {lengths[2], lengths[1]}};
}

/* Boards are mostly square, and seldom a cell or two wide. Of a tiny array nothing can be told. */
static void note_if_time_seems_last(struct task *task, struct npy_shape shape) {
    enum { SHORTEST_SIDE = 8 };
    struct size size = shape.size;
    bool is_square_the_other_way = shape.frames == size.height && size.height != size.width;
    if (min64(shape.frames, size.height) < SHORTEST_SIDE || (size.width >= RGB && !is_square_the_other_way))
        return;
    char message[MESSAGE_SIZE];
    snprintf(message, sizeof message,
             "the array is read as (time, row, column), which makes %" PRId64 " frames of %" PRId64
             "x%" PRId64 " cells; if its last axis is time, save np.moveaxis(array, -1, 0)",
             shape.frames, size.width, size.height);
    task_note(task, message);
}

static bool shape_of_four(struct task *task, const int64_t lengths[MOST_AXES], struct npy_shape *shape) {
    *shape = plain_shape(lengths);
    if (may_be_channels(lengths[3])) {
        shape->channels = (int)lengths[3];
        return true;
    }
    /* A lone channel is last or second, and a batch of one is first. */
    static const int DROPPED_FIRST[MOST_AXES] = {3, 1, 0, 2};
    for (int i = 0; i < MOST_AXES; i++) {
        int dropped = DROPPED_FIRST[i];
        if (lengths[dropped] != 1)
            continue;
        int64_t kept[MOST_AXES - 1];
        for (int axis = 0; axis < MOST_AXES - 1; axis++)
            kept[axis] = lengths[axis < dropped ? axis : axis + 1];
        *shape = plain_shape(kept);
        return true;
    }
    int shortest = MOST_AXES - 1;
    for (int axis = MOST_AXES - 2; axis > 0; axis--)
        if (lengths[axis] < lengths[shortest])
            shortest = axis;
    if (may_be_channels(lengths[shortest]))
        return task_reject(
            task,
            "an array of 4 dimensions is (time, row, column, colour); if axis %d holds the colours, "
            "save np.moveaxis(array, %d, -1), and else one channel, as in array.take(0, axis=%d)",
            shortest, shortest, shortest);
    return task_reject(
        task,
        "an array of 4 dimensions is (time, row, column, colour), and this one's last axis has %" PRId64
        " entries in place of 3 or 4; save one channel, as in array.take(0, axis=%d)",
        lengths[3], shortest);
}

bool npy_shape_of(struct task *task, struct npy_axes axes, struct npy_shape *shape) {
    const int64_t *lengths = axes.lengths;
    if (axes.count < 2 || axes.count > MOST_AXES)
        return task_reject(task,
                           "expected an array of (row, column) or (time, row, column), and this one has %d "
                           "dimension%s; reshape it",
                           axes.count, axes.count == 1 ? "" : "s");
    if (axes.count == MOST_AXES)
        return shape_of_four(task, lengths, shape);
    *shape = (struct npy_shape){.frames = 1, .size = {lengths[1], lengths[0]}};
    if (axes.count == 2)
        return true;
    if (may_be_channels(lengths[2])) {
        shape->channels = (int)lengths[2];
        shape->may_be_narrow = true;
        return true;
    }
    *shape = plain_shape(lengths);
    note_if_time_seems_last(task, *shape);
    return true;
}
