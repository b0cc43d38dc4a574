/* A set of files, in which a file is the same by whatever path or link it is reached. A zeroed struct is
 * empty.
 */
#ifndef LIFEGIF_OS_FILE_SET_H
#define LIFEGIF_OS_FILE_SET_H

#include "os/file.h"

struct file_identity {
    uint64_t device, number;
};

struct file_set {
    struct file_identity *items;
    size_t count, capacity;
};

/* A path that leads to no plain file adds nothing. */
bool file_set_add(struct task *task, struct file_set *set, const char *path);
bool file_set_add_all(struct task *task, struct file_set *set, const struct names *paths);
/* After adding, and before asking. */
void file_set_sort(struct file_set *set);
/* NULL is an empty set. */
bool file_set_has(const struct file_set *set, const char *path);
void file_set_free(struct file_set *set);

#endif
