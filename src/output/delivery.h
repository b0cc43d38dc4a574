/* Where a render's bytes go: into files, against files that are there already, or only onto a count. */
#ifndef LIFEGIF_OUTPUT_DELIVERY_H
#define LIFEGIF_OUTPUT_DELIVERY_H

#include "output/encode/encoder.h"

#include "base/inputs.h"

enum delivery_mode { DELIVERY_WRITE, DELIVERY_CHECK, DELIVERY_COUNT };

struct delivery {
    /* The caller gives these, and leaves the rest zero. */
    enum delivery_mode mode;
    const char *path;
    bool numbered;                  /* the path holds a frame number */
    bool checked_by_pixels;         /* a check compares what is seen, not the bytes */
    const struct inputs *spared[2]; /* files that must not be replaced; either may be NULL */

    struct destination destination; /* for the writer */
    int64_t bytes;
    struct buffer stale; /* after a check: a line for each file that is missing or differs */

    struct task *task;
    char
        *current; /* the path of the file that is being written, and for a check its bytes and their digest */
    struct buffer copy;
    struct digest digest;
    ARRAY_OF(struct output *) finished;
};

/* The struct must stay where it is from here on. */
void delivery_open(struct task *task, struct delivery *delivery);
/* Puts all written files in their places; until then none of them shows. */
MUST_CHECK bool delivery_commit(struct delivery *delivery);
void delivery_free(struct delivery *delivery);

/* Whether a path holds a frame number: %d, or padded as in %04d. */
bool delivery_is_numbered(const char *path);
/* The path with the frame's number filled in, if it is `numbered`. For memory_free(). */
MUST_CHECK char *delivery_path_of_frame(struct task *task, const char *path, bool numbered, int64_t frame);

#endif
