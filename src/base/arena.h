/* Holds blocks that all live equally long, and frees them together. A zeroed struct is empty. */
#ifndef LIFEGIF_BASE_ARENA_H
#define LIFEGIF_BASE_ARENA_H

#include "base/memory.h"

struct arena_block {
    void *block;
    void (*release)(void *block);
};

struct arena {
    ARRAY_OF(struct arena_block) blocks;
};

/* Like memory_alloc(). */
MUST_CHECK void *arena_alloc(struct task *task, struct arena *arena, size_t count, size_t size);
/* A copy of one object. */
MUST_CHECK void *arena_copy(struct task *task, struct arena *arena, const void *object, size_t size);
/* Takes over a block and returns it. Returns NULL if it was given NULL, or if it fails and has released the
 * block. */
MUST_CHECK void *arena_adopt(struct task *task, struct arena *arena, void *block,
                             void (*release)(void *block));
void arena_free(struct arena *arena);

#endif
