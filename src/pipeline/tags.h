/* The labels of a scene's parts, as notes. */
#ifndef LIFEGIF_PIPELINE_TAGS_H
#define LIFEGIF_PIPELINE_TAGS_H

#include "pipeline/source.h"

/* A job's own notes, and then those of its parts. A zeroed struct is empty. */
struct tags {
    ARRAY_OF(struct note) notes;
    struct spot *places;
};

/* Takes the placed pieces. */
MUST_CHECK bool tags_gather(struct task *task, const struct job *job, struct piece *pieces, size_t count,
                            const struct rule *rule, struct tags *tags);
void tags_free(struct tags *tags);

#endif
