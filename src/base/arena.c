#include "base/arena.h"

#include <string.h>

void *arena_adopt(struct task *task, struct arena *arena, void *block, void (*release)(void *block)) {
    if (!block || ARRAY_PUSH(task, &arena->blocks, (struct arena_block){block, release}))
        return block;
    release(block);
    return NULL;
}

void *arena_alloc(struct task *task, struct arena *arena, size_t count, size_t size) {
    return arena_adopt(task, arena, memory_alloc(task, count, size), memory_free);
}

void *arena_copy(struct task *task, struct arena *arena, const void *object, size_t size) {
    void *copy = arena_alloc(task, arena, 1, size);
    return copy ? memcpy(copy, object, size) : NULL;
}

void arena_free(struct arena *arena) {
    for (size_t i = 0; i < arena->blocks.count; i++)
        arena->blocks.items[i].release(arena->blocks.items[i].block);
    memory_free(arena->blocks.items);
    *arena = (struct arena){0};
}
