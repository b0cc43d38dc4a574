/* Runs numbered pieces of work on several threads and hands them back in order. The calling thread is one of
 * the workers whenever it would otherwise wait, so a pool of one thread starts none. */
#ifndef LIFEGIF_OS_POOL_H
#define LIFEGIF_OS_POOL_H

#include "base/task.h"

struct pool;

/* Does piece number `piece`. `worker`, below the thread count, is unique among the calls running at once. */
typedef void pool_work(void *context, size_t piece, size_t worker);

/* At most `window` pieces may be submitted and not yet awaited. If a thread cannot start, the rest do its
 * share. */
MUST_CHECK struct pool *pool_create(struct task *task, size_t threads, size_t window, pool_work *work,
                                    void *context);
/* Releases the next piece, counting from 0. */
void pool_submit(struct pool *pool);
/* Returns once the oldest piece not yet awaited is done. */
void pool_await(struct pool *pool);
/* Drops pieces that have not begun, and waits for those that have. Takes NULL. */
void pool_destroy(struct pool *pool);

/* The cores that this process may use. */
size_t pool_cores(void);

#endif
