#include "os/background.h"

#include "base/memory.h"
#include "os/pool.h"

struct background {
    struct task *parent;
    struct task task;
    atomic_int is_called_off;
    struct pool *pool;
    void (*work)(struct task *task, void *context);
    void *context;
};

static void run(void *context, size_t piece, size_t worker) {
    struct background *background = context;
    (void)piece;
    (void)worker;
    background->work(&background->task, background->context);
}

struct background *background_start(struct task *task, void (*work)(struct task *task, void *context),
                                    void *context) {
    struct background *background = memory_alloc(task, 1, sizeof *background);
    if (!background)
        return NULL;
    *background =
        (struct background){.parent = task, .task = task_fork(task), .work = work, .context = context};
    background->task.called_off = &background->is_called_off;
    background->pool = pool_create(task, 2, 1, run, background);
    if (!background->pool) {
        memory_free(background);
        return NULL;
    }
    pool_submit(background->pool);
    return background;
}

bool background_await(struct background *background) {
    pool_await(background->pool);
    return task_join(background->parent, &background->task);
}

void background_destroy(struct background *background) {
    if (!background)
        return;
    atomic_store(&background->is_called_off, 1);
    pool_destroy(background->pool);
    memory_free(background);
}
