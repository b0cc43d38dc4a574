/* Where a render's bytes go: into files, against files that are there already, or only onto a count. */
#ifndef LIFEGIF_PIPELINE_DELIVERY_H
#define LIFEGIF_PIPELINE_DELIVERY_H

#include "encode/encoder.h"

#include "base/inputs.h"

enum delivery_mode { DELIVERY_WRITE, DELIVERY_CHECK, DELIVERY_COUNT };

struct delivery {
    struct destination destination; /* for the encoder */
    struct task *task;
    enum delivery_mode mode;
    const char *path;
    bool sequence; /* the path holds a frame number */
    bool pictures; /* a check compares what is seen, not the bytes */

    const struct inputs *spared[2]; /* files that must not be replaced; either may be NULL */

    int64_t bytes;
    struct buffer stale; /* after a check: a line for each file that is missing or differs */

    char *current;
    struct buffer copy;
    struct digest digest;
    ARRAY_OF(struct output *) finished;
};

/* The struct must stay where it is from here on. */
void delivery_init(struct delivery *delivery, struct task *task, enum delivery_mode mode, const char *path,
                   bool sequence, bool pictures);
/* Delivers one file that is all in memory. */
MUST_CHECK bool delivery_put(struct delivery *delivery, const struct buffer *bytes);
/* Puts all written files in their places; until then none of them shows. */
MUST_CHECK bool delivery_commit(struct delivery *delivery);
void delivery_free(struct delivery *delivery);

/* Whether a path holds a frame number: %d, or padded as in %04d. */
bool delivery_is_sequence(const char *path);

#endif
