/* A whole reaction at one glance. */
#ifndef LIFEGIF_ANALYSIS_OBJECTS_SUMMARY_H
#define LIFEGIF_ANALYSIS_OBJECTS_SUMMARY_H

#include "analysis/objects/objects.h"

/* Its cells belong to an arena. */
struct reaction_summary {
    struct cells envelope; /* the places that take part */
    struct cells outputs;  /* each once it is clear */
    struct rect bounds;    /* of those and of the first cells */
    int64_t generations;   /* after which all outputs are where they are shown; 0 if they have no such time in
                              common */
};

/* Of the generations up to `last`, which is not past the list's. */
MUST_CHECK bool summary_make(struct task *task, const struct object_list *list, int64_t last,
                             struct arena *arena, struct reaction_summary *summary);

#endif
