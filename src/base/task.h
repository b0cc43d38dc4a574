/* A task is the context of one piece of work: its memory budget, its deadline, where its warnings go, and the
 * first error it met. A function that can fail takes a task and returns false or NULL, having left a whole
 * sentence for the user in it. One thread uses a task at a time; task_fork() makes one for another thread. */
#ifndef LIFEGIF_BASE_TASK_H
#define LIFEGIF_BASE_TASK_H

#include <assert.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
/* For a result without which the caller cannot safely go on. Calls that only append need no check, since
 * their failure stays in the task. */
#define MUST_CHECK __attribute__((warn_unused_result))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum failure {
    FAILURE_NONE,
    FAILURE_INPUT,  /* bad usage, config or pattern */
    FAILURE_RUN,    /* I/O or time */
    FAILURE_MEMORY, /* the budget or the machine ran out */
    FAILURE_INTERRUPT
};

/* Bytes in use against a limit. Threads may share one. */
struct budget {
    atomic_size_t used;
    size_t limit;
    /* Where the limit is one worker's share: the job's own, with which work that fails is done again. Else 0.
     */
    size_t whole_limit;
};

/* The limit that the user set. Nothing that shapes a result may depend on a share of it. */
static inline size_t budget_of_job(const struct budget *budget) {
    return budget->whole_limit ? budget->whole_limit : budget->limit;
}

static inline bool budget_is_share(const struct budget *budget) {
    return budget->whole_limit > budget->limit;
}

/* How the layers below the command line speak without printing. Any function may be NULL. */
struct listener {
    void (*note)(void *context, const char *message);
    void (*warn)(void *context, const char *message);
    void (*progress)(void *context, const char *activity, double fraction);
    void *context;
};

/* Room for a list of some 30 problems. */
enum { MESSAGE_SIZE = 4096 };

struct task {
    struct budget *budget;
    struct memo *memo;           /* of a batch; else NULL */
    const atomic_int *interrupt; /* non-zero asks the work to stop; may be NULL */
    double timeout, deadline;    /* seconds; 0 for none */
    bool simd;                   /* false keeps to the portable kernels */
    size_t threads;              /* that an engine may use; 0 is as 1 */
    struct listener listener;
    enum failure failure;
    char message[MESSAGE_SIZE];
};

/* Records an error unless one is there already. It is one line, whatever users' text goes into it. Use
 * task_fail(), which is also the value false. */
void task_record(struct task *task, enum failure failure, const char *format, ...) PRINTF_LIKE(3);
#define task_fail(...) (task_record(__VA_ARGS__), false)
#define task_reject(task, ...) task_fail(task, FAILURE_INPUT, __VA_ARGS__)

/* The same for a message that was recorded before, or is a list of such messages, a line each. */
void task_record_again(struct task *task, enum failure failure, const char *message);

/* Puts a place, such as a file and line, in front of the recorded message. task_blame() is the value false.
 */
void task_prefix(struct task *task, const char *format, ...) PRINTF_LIKE(2);
#define task_blame(...) (task_prefix(__VA_ARGS__), false)

void task_warn(const struct task *task, const char *format, ...) PRINTF_LIKE(2);
/* Tells of something that is in order, but that the user may want to know. */
void task_note(const struct task *task, const char *message);
void task_progress(const struct task *task, const char *activity, double fraction);

static inline bool task_ok(const struct task *task) {
    return task->failure == FAILURE_NONE;
}

/* Fails the task if it was interrupted or its time is up. Long loops call this every millisecond or so. */
MUST_CHECK bool task_continue(struct task *task);
void task_set_timeout(struct task *task, double seconds);
/* Forgets the recorded error, before trying another way. */
void task_recover(struct task *task);
/* Likewise after work that no result needs, if it ran out of the job's memory. Where it had only a share of
 * that, the job runs again. */
void task_forgive_lack_of_memory(struct task *task);

/* A task with the same budget and deadline, no error and no listener. */
struct task task_fork(const struct task *parent);
/* Takes over the error of a forked task, if it has one. Returns task_ok(parent). */
bool task_join(struct task *parent, const struct task *child);

/* Monotonic seconds. Nothing that shapes the output may depend on it. */
double task_clock(void);

#endif
