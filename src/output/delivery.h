/* Where a render's bytes go: into files, against files that are there already, or only onto a count. */
#ifndef LIFEGIF_OUTPUT_DELIVERY_H
#define LIFEGIF_OUTPUT_DELIVERY_H

#include "output/encode/encoder.h"

#include "os/file_set.h"

enum delivery_mode { DELIVERY_WRITE, DELIVERY_CHECK, DELIVERY_COUNT };

struct delivery {
    /* The caller gives these, and leaves the rest zero. */
    enum delivery_mode mode;
    const char *path;
    bool numbered;                    /* the path holds a frame number */
    bool checked_by_pixels;           /* a check compares what is seen, not the bytes */
    const struct file_set *spared[2]; /* files that must not be replaced; either may be NULL */
    /* Frames that the caller removes if they lie past the last; may be NULL. */
    const struct file_set *earlier_frames;

    struct destination destination; /* for the writer */
    int64_t bytes;
    struct buffer stale; /* after a check: a line for each file that is missing or differs */

    struct task *task;
    struct output_series series; /* of numbered frames */
    /* The path of the file that is being written, and for a check its bytes and their digest. */
    char *current;
    struct buffer copy;
    struct digest digest;
    ARRAY_OF(struct output *) finished;
};

/* The struct must stay where it is from here on. */
void delivery_open(struct task *task, struct delivery *delivery);
/* Before numbered frames are written: older ones past the last would be played with them, so they are an
 * error, and to a check they are stale. */
MUST_CHECK bool delivery_expect_frames(struct delivery *delivery, int64_t count);
/* Puts all written files in their places; until then none of them shows. */
MUST_CHECK bool delivery_commit(struct delivery *delivery);
void delivery_free(struct delivery *delivery);

/* Whether a path holds a frame number: %d, or padded as in %04d. */
bool delivery_is_numbered(const char *path);
/* The path with the frame's number filled in, if it is `numbered`. For memory_free(). */
MUST_CHECK char *delivery_path_of_frame(struct task *task, const char *path, bool numbered, int64_t frame);

#endif
