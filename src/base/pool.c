#include "base/pool.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <unistd.h>

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t submitted_signal, done_signal;
    pool_work *work;
    void *context;
    size_t submitted, begun, awaited, window, started, named;
    bool closing, *done;
    pthread_t threads[];
};

/* Called and left with the lock held. */
static void run_next(struct pool *pool, size_t worker) {
    size_t piece = pool->begun++;
    pthread_mutex_unlock(&pool->lock);
    pool->work(pool->context, piece, worker);
    pthread_mutex_lock(&pool->lock);
    pool->done[piece % pool->window] = true;
    pthread_cond_signal(&pool->done_signal);
}

static void *serve(void *argument) {
    struct pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    size_t worker = ++pool->named;
    while (!pool->closing) {
        if (pool->begun < pool->submitted)
            run_next(pool, worker);
        else
            pthread_cond_wait(&pool->submitted_signal, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

struct pool *pool_create(struct task *task, size_t threads, size_t window, pool_work *work, void *context) {
    assert(threads >= 1 && window >= 1);
    struct pool *pool = memory_alloc(task, 1, sizeof *pool + threads * sizeof(pthread_t) + window);
    if (!pool)
        return NULL;
    pool->work = work;
    pool->context = context;
    pool->window = window;
    pool->done = (bool *)(pool->threads + threads);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->submitted_signal, NULL);
    pthread_cond_init(&pool->done_signal, NULL);
    /* Ctrl-C must reach the calling thread, which may be blocked in a write. */
    sigset_t stops, before;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &stops, &before);
    /* Some systems give a thread far less stack than HashLife's recursion and the file buffers take. */
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 4 << 20);
    while (pool->started + 1 < threads &&
           pthread_create(&pool->threads[pool->started], &attributes, serve, pool) == 0)
        pool->started++;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return pool;
}

void pool_submit(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    assert(pool->submitted - pool->awaited < pool->window);
    pool->done[pool->submitted++ % pool->window] = false;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->submitted_signal);
}

void pool_await(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    assert(pool->awaited < pool->submitted);
    while (!pool->done[pool->awaited % pool->window]) {
        if (pool->begun < pool->submitted)
            run_next(pool, 0);
        else
            pthread_cond_wait(&pool->done_signal, &pool->lock);
    }
    pool->awaited++;
    pthread_mutex_unlock(&pool->lock);
}

void pool_destroy(struct pool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->submitted_signal);
    for (size_t i = 0; i < pool->started; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->submitted_signal);
    pthread_cond_destroy(&pool->done_signal);
    pthread_mutex_destroy(&pool->lock);
    memory_free(pool);
}

size_t pool_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}
