/* Allocation against a task's budget. Sizes are checked for overflow, and a failure is recorded in the task.
 * A block remembers its budget, which must outlive it. Thread safe. */
#ifndef LIFEGIF_BASE_MEMORY_H
#define LIFEGIF_BASE_MEMORY_H

#include "base/task.h"

#define MEMORY_DEFAULT_LIMIT ((size_t)2 << 30)

/* Zeroed memory for count items, or NULL. */
MUST_CHECK void *memory_alloc(struct task *task, size_t count, size_t size);
/* Like realloc: added bytes are not zeroed, and on failure the block stays as it was. */
MUST_CHECK void *memory_resize(struct task *task, void *block, size_t count, size_t size);
void memory_free(void *block);
/* What the budget still allows. */
size_t memory_available(const struct task *task);

/* Makes the array whose pointer is stored at `array` hold at least `needed` items, growing geometrically. */
MUST_CHECK bool memory_reserve(struct task *task, void *array, size_t *capacity, size_t needed, size_t size);

/* A growable array is a struct with `items`, `count` and `capacity`. ARRAY_ROOM makes room for one more. */
#define ARRAY_OF(type)                                                                                       \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }
#define ARRAY_ROOM(task, array)                                                                              \
    ((array)->count < (array)->capacity ||                                                                   \
     memory_reserve(task, &(array)->items, &(array)->capacity, (array)->count + 1, sizeof *(array)->items))
#define ARRAY_PUSH(task, array, ...)                                                                         \
    (ARRAY_ROOM(task, array) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

/* qsort, but quick where the items are in order already, and safe for an empty array's null pointer. */
void memory_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif
