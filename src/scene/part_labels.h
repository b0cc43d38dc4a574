/* The labels of a scene's parts, as notes. */
#ifndef LIFEGIF_SCENE_PART_LABELS_H
#define LIFEGIF_SCENE_PART_LABELS_H

#include "scene/loading.h"

/* A job's own notes, and then those of its parts. A zeroed struct is empty. */
struct part_labels {
    ARRAY_OF(struct note_request) notes;
    struct point *places;
};

/* Takes the placed parts. */
MUST_CHECK bool part_labels_gather(struct task *task, const struct job *job, struct loaded_part *parts,
                                   size_t count, const struct rule *rule, struct part_labels *labels);
void part_labels_free(struct part_labels *labels);

#endif
