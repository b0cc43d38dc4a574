#include "os/memo.h"

#include "base/number.h"

#include <pthread.h>

/* Several times the library's patterns. Once half are taken, further things are made each time. */
enum { SLOT_BITS = 12, SLOTS = 1 << SLOT_BITS };

struct slot {
    const void *key, *thing;
};

struct memo {
    pthread_mutex_t lock;
    struct budget *budget;
    struct arena arena;
    size_t count;
    struct slot slots[SLOTS];
};

struct memo *memo_create(struct task *task) {
    struct memo *memo = memory_alloc(task, 1, sizeof *memo);
    if (!memo)
        return NULL;
    pthread_mutex_init(&memo->lock, NULL);
    memo->budget = task->budget;
    return memo;
}

void memo_destroy(struct memo *memo) {
    if (!memo)
        return;
    arena_free(&memo->arena);
    pthread_mutex_destroy(&memo->lock);
    memory_free(memo);
}

static struct slot *find_slot(struct memo *memo, const void *key) {
    size_t index = (size_t)((uintptr_t)key * GOLDEN_MULTIPLIER >> (64 - SLOT_BITS));
    while (memo->slots[index].key && memo->slots[index].key != key)
        index = (index + 1) % SLOTS;
    return &memo->slots[index];
}

const void *memo_get(struct task *task, const void *key, memo_maker *make, const void *context,
                     struct arena *scratch) {
    struct memo *memo = task->memo;
    if (!memo)
        return make(task, scratch, context);
    pthread_mutex_lock(&memo->lock);
    struct slot *slot = find_slot(memo, key);
    if (!slot->key && memo->count < SLOTS / 2) {
        struct task maker = task_fork(task);
        maker.budget = memo->budget;
        const void *made = make(&maker, &memo->arena, context);
        if (task_join(task, &maker)) {
            *slot = (struct slot){key, made};
            memo->count++;
        }
    }
    const void *thing = slot->thing;
    pthread_mutex_unlock(&memo->lock);
    return thing || !task_ok(task) ? thing : make(task, scratch, context);
}
