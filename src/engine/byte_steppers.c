/* The blocks' rows are dealt out in order, an equal area to each thread. A cut through a block costs the rows
 * within range of it twice, and changes no cell. */
#include "engine/byte_steppers.h"

#include "base/memory.h"
#include "engine/cost.h"
#include "os/pool.h"

/* A thread takes at least so much work, which is several times that of waking it. */
#define WORK_PER_THREAD 2.5e5
enum { MOST_THREADS = 8 };

struct share {
    struct task task;
    struct stepper *stepper;
};

struct byte_steppers {
    struct task *task;
    const struct rule *rule;
    struct stepper *lone;
    struct pool *pool; /* NULL until a generation is large enough */
    struct share *shares;
    size_t share_count;

    /* Of the present generation. */
    const struct block *blocks;
    size_t block_count;
    int parity;
    int64_t area;
};

static void step_share(void *context, size_t piece, size_t worker) {
    const struct byte_steppers *steppers = context;
    (void)worker;
    int64_t index = (int64_t)(piece % steppers->share_count);
    int64_t first = multiply_divide(steppers->area, index, (int64_t)steppers->share_count);
    int64_t end = multiply_divide(steppers->area, index + 1, (int64_t)steppers->share_count);
    int64_t before = 0;
    for (size_t i = 0; i < steppers->block_count; i++) {
        struct block part = steppers->blocks[i];
        int64_t top = clamp64((first - before) / part.width, 0, part.height);
        int64_t bottom = clamp64((end - before) / part.width, 0, part.height);
        before += part.width * part.height;
        part.in += top * part.stride;
        part.out += top * part.stride;
        part.height = bottom - top;
        part.odd_corner ^= top & 1;
        if (part.height && !stepper_run(steppers->shares[index].stepper, steppers->parity, &part))
            return;
    }
}

static bool start_threads(struct byte_steppers *steppers, size_t count) {
    steppers->shares = memory_alloc(steppers->task, count, sizeof *steppers->shares);
    if (!steppers->shares)
        return false;
    steppers->share_count = count;
    for (struct share *share = steppers->shares; share < steppers->shares + count; share++) {
        share->task = task_fork(steppers->task);
        share->stepper = stepper_create(&share->task, steppers->rule);
        if (!task_join(steppers->task, &share->task))
            return false;
    }
    steppers->pool = pool_create(steppers->task, count, count, step_share, steppers);
    return steppers->pool != NULL;
}

static bool run_together(struct byte_steppers *steppers) {
    for (size_t i = 0; i < steppers->share_count; i++)
        pool_submit(steppers->pool);
    for (size_t i = 0; i < steppers->share_count; i++)
        pool_await(steppers->pool);
    for (size_t i = 0; i < steppers->share_count; i++)
        task_join(steppers->task, &steppers->shares[i].task);
    return task_ok(steppers->task);
}

bool byte_steppers_run(struct byte_steppers *steppers, int parity, const struct block *blocks, size_t count) {
    steppers->blocks = blocks;
    steppers->block_count = count;
    steppers->parity = parity;
    steppers->area = 0;
    for (size_t i = 0; i < count; i++)
        steppers->area += blocks[i].width * blocks[i].height;
    size_t threads = (size_t)min64((int64_t)steppers->task->threads, MOST_THREADS);
    if (threads > 1 &&
        cost_of_bytes(steppers->rule, (double)steppers->area) >= WORK_PER_THREAD * (double)threads)
        return (steppers->pool || start_threads(steppers, threads)) && run_together(steppers);
    for (size_t i = 0; i < count; i++)
        if (!stepper_run(steppers->lone, parity, &blocks[i]))
            return false;
    return true;
}

struct byte_steppers *byte_steppers_create(struct task *task, const struct rule *rule) {
    struct byte_steppers *steppers = memory_alloc(task, 1, sizeof *steppers);
    if (!steppers)
        return NULL;
    *steppers = (struct byte_steppers){.task = task, .rule = rule, .lone = stepper_create(task, rule)};
    if (steppers->lone)
        return steppers;
    memory_free(steppers);
    return NULL;
}

void byte_steppers_destroy(struct byte_steppers *steppers) {
    if (!steppers)
        return;
    pool_destroy(steppers->pool);
    for (size_t i = 0; i < steppers->share_count; i++)
        stepper_destroy(steppers->shares[i].stepper);
    stepper_destroy(steppers->lone);
    memory_free(steppers->shares);
    memory_free(steppers);
}
