#include "os/file_set.h"

#include <stdlib.h>
#include <sys/stat.h>

static bool identify(const char *path, struct file_identity *identity) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    *identity = (struct file_identity){.device = (uint64_t)status.st_dev, .number = (uint64_t)status.st_ino};
    return true;
}

static int compare_identities(const void *first, const void *second) {
    const struct file_identity *a = first;
    const struct file_identity *b = second;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return 0;
}

bool file_set_add(struct task *task, struct file_set *set, const char *path) {
    struct file_identity identity;
    if (!identify(path, &identity))
        return true;
    return ARRAY_PUSH(task, set, identity);
}

bool file_set_add_all(struct task *task, struct file_set *set, const struct names *paths) {
    for (size_t i = 0; i < paths->count; i++)
        if (!file_set_add(task, set, paths->items[i]))
            return false;
    return true;
}

void file_set_sort(struct file_set *set) {
    memory_sort(set->items, set->count, sizeof *set->items, compare_identities);
}

bool file_set_has(const struct file_set *set, const char *path) {
    struct file_identity identity;
    if (!set || !set->count || !identify(path, &identity))
        return false;
    return bsearch(&identity, set->items, set->count, sizeof *set->items, compare_identities) != NULL;
}

void file_set_free(struct file_set *set) {
    memory_free(set->items);
    *set = (struct file_set){0};
}
