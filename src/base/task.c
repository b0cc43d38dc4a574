#include "base/task.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

/* Fills `size` bytes at most. A line break is spelled out, as the console spells other control characters. */
__attribute__((format(printf, 3, 0))) static void print_line(char *line, size_t size, const char *format,
                                                             va_list arguments) {
    static const char SPELLED_BREAK[] = "\\x0a";
    char text[MESSAGE_SIZE];
    vsnprintf(text, sizeof text, format, arguments);
    const char *end = line + size - sizeof SPELLED_BREAK;
    for (const char *at = text; *at && line < end; at++) {
        if (*at == '\n')
            line = stpcpy(line, SPELLED_BREAK);
        else
            *line++ = *at;
    }
    *line = '\0';
}

void task_record(struct task *task, enum failure failure, const char *format, ...) {
    if (!task_ok(task))
        return;
    va_list arguments;
    va_start(arguments, format);
    print_line(task->message, sizeof task->message, format, arguments);
    va_end(arguments);
    task->failure = failure;
}

void task_record_again(struct task *task, enum failure failure, const char *message) {
    if (!task_ok(task))
        return;
    snprintf(task->message, sizeof task->message, "%s", message);
    task->failure = failure;
}

void task_prefix(struct task *task, const char *format, ...) {
    if (task->failure == FAILURE_INTERRUPT)
        return;
    char whole[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    print_line(whole, sizeof whole / 2, format, arguments);
    va_end(arguments);
    size_t length = strlen(whole);
    snprintf(whole + length, sizeof whole - length, ": %.*s", (int)(sizeof whole - length - 3),
             task->message);
    memcpy(task->message, whole, sizeof whole);
}

void task_warn(const struct task *task, const char *format, ...) {
    if (!task->listener.warn)
        return;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    print_line(message, sizeof message, format, arguments);
    va_end(arguments);
    task->listener.warn(task->listener.context, message);
}

void task_note(const struct task *task, const char *message) {
    if (task->listener.note)
        task->listener.note(task->listener.context, message);
}

void task_progress(const struct task *task, const char *activity, double fraction) {
    if (task->listener.progress)
        task->listener.progress(task->listener.context, activity, fraction);
}

bool task_continue(struct task *task) {
    if (task->interrupt && atomic_load_explicit(task->interrupt, memory_order_relaxed))
        return task_fail(task, FAILURE_INTERRUPT, "interrupted; unfinished files were not written");
    if (task->deadline > 0 && task_clock() > task->deadline)
        return task_fail(task, FAILURE_RUN,
                         "the timeout of %g seconds ran out; raise timeout, or ask for fewer generations",
                         task->timeout);
    return task_ok(task);
}

void task_set_timeout(struct task *task, double seconds) {
    task->timeout = seconds;
    task->deadline = seconds > 0 ? task_clock() + seconds : 0;
}

void task_recover(struct task *task) {
    task->failure = FAILURE_NONE;
    task->message[0] = '\0';
}

struct task task_fork(const struct task *parent) {
    return (struct task){.budget = parent->budget,
                         .memo = parent->memo,
                         .interrupt = parent->interrupt,
                         .timeout = parent->timeout,
                         .deadline = parent->deadline,
                         .simd = parent->simd};
}

bool task_join(struct task *parent, const struct task *child) {
    if (!task_ok(child))
        task_record_again(parent, child->failure, child->message);
    return task_ok(parent);
}

double task_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void task_forgive_lack_of_memory(struct task *task) {
    if (task->failure == FAILURE_MEMORY && !budget_is_share(task->budget))
        task_recover(task);
}
