/* The well-separated groups of a pattern's first objects, such as the patterns of a sheet. */
#ifndef LIFEGIF_ANALYSIS_OBJECTS_GROUPS_H
#define LIFEGIF_ANALYSIS_OBJECTS_GROUPS_H

#include "analysis/objects/objects.h"

/* Its cells belong to an arena. */
struct group {
    struct cells cells;
    const char *title; /* of its one object, or of its one machine; else NULL */
};

struct groups {
    struct group *items;
    size_t count, capacity;
};

/* They come in reading order: row by row, where a row is the groups that lie side by side. */
MUST_CHECK bool groups_find(struct task *task, const struct object_list *list, struct arena *arena,
                            struct groups *groups);

#endif
