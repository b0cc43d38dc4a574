#include "os/pool.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <unistd.h>

/* Some systems give a thread far less stack than HashLife's recursion and the file buffers take. */
enum { STACK_BYTES = 4 << 20 };

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t submitted_signal, done_signal;
    pool_work *work;
    void *context;
    size_t submitted, begun, awaited; /* counts of pieces */
    size_t window;
    bool *done; /* of piece n, at n % window */
    bool closing;
    size_t started, numbered; /* counts of threads */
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
    size_t worker = ++pool->numbered;
    while (!pool->closing) {
        if (pool->begun < pool->submitted)
            run_next(pool, worker);
        else
            pthread_cond_wait(&pool->submitted_signal, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* Where the system refuses a thread, the others do its work. */
static void start_threads(struct pool *pool, size_t count) {
    /* Ctrl-C must reach the calling thread, which may be blocked in a write. */
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGHUP);
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &stops, &before);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (pool->started < count &&
           pthread_create(&pool->threads[pool->started], &attributes, serve, pool) == 0)
        pool->started++;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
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
    start_threads(pool, threads - 1);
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
