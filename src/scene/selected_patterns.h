/* The patterns that a job's selections name, loaded as parts are. */
#ifndef LIFEGIF_SCENE_SELECTED_PATTERNS_H
#define LIFEGIF_SCENE_SELECTED_PATTERNS_H

#include "config/job.h"
#include "os/inputs.h"
#include "pattern/library.h"

struct selected_pattern {
    const struct selector *selector;
    const struct library_entry *entry; /* NULL unless it is one of the library's */
    struct cells cells;                /* normalized */
};

/* A zeroed struct is empty. */
struct selected_patterns {
    struct selected_pattern *items;
    size_t count, capacity;
};

MUST_CHECK bool selected_patterns_load(struct task *task, const struct job *job, struct inputs *inputs,
                                       struct selected_patterns *patterns);
/* The selector is one of the job's, and names a pattern. */
const struct selected_pattern *selected_patterns_find(const struct selected_patterns *patterns,
                                                      const struct selector *selector);
void selected_patterns_free(struct selected_patterns *patterns);

#endif
