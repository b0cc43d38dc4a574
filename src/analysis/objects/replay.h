/* Runs a pattern's course again from its first generation, as often as the analysis needs to see it. */
#ifndef LIFEGIF_ANALYSIS_OBJECTS_REPLAY_H
#define LIFEGIF_ANALYSIS_OBJECTS_REPLAY_H

#include "analysis/clusters/form.h"

/* A conduit's output goes on to wreck the conduit, as nothing takes it away. So a course leaves it out from
 * the generation at which it is delivered. Where the conduit needs that output's first glider to clean up,
 * the glider is put back. */
struct edit {
    struct track track; /* its cells at its first generation */
    bool adds;
};

struct edits {
    struct edit *items;
    size_t count, capacity;
};

struct course {
    struct world world;
    struct cells cells; /* at the first generation */
    int64_t first;
    const struct edit *edits; /* in the order of their generations */
    size_t edit_count;
};

/* When the last signal is delivered; -1 if none is. */
int64_t course_last_delivery(const struct course *course);

/* It begins with its task and its course, and is otherwise zeroed. */
struct replay {
    struct task *task;
    const struct course *course;
    struct universe *universe;
    size_t edits_made;
    struct cells cells; /* of the generation that was last sought, normalized */
};

/* The generation is not before the one that was last sought. */
MUST_CHECK bool replay_seek(struct replay *replay, int64_t generation);
void replay_free(struct replay *replay);

#endif
