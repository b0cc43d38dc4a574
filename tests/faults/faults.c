/* Preloaded into lifegif, this makes one call fail: allocation number FAIL_ALLOCATION, or write number
 * FAIL_WRITE. The files that describe control groups are read from under FAULT_ROOT, if that is set. At exit
 * it leaves "allocations writes blocks-not-freed threads" in the file FAULT_REPORT. It needs glibc. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);
/* NOLINTEND(bugprone-reserved-identifier) */

static long allocations, writes, live, threads;

static bool has_begun;

/* This runs after the other libraries have started up, whose allocations are none of lifegif's business. */
__attribute__((constructor)) static void begin(void) {
    has_begun = true;
}

static bool fails(long *counter, const char *variable, int cause) {
    const char *chosen = getenv(variable);
    if (!has_begun || ++*counter != (chosen ? strtol(chosen, NULL, 10) : 0))
        return false;
    errno = cause;
    return true;
}

/* libraqm 0.7 does not check all of its allocations, which lifegif cannot mend. */
static bool may_fail(const void *caller) {
    Dl_info library;
    return !dladdr(caller, &library) || !strstr(library.dli_fname, "libraqm");
}

static bool allocation_fails(const void *caller) {
    return fails(&allocations, "FAIL_ALLOCATION", ENOMEM) && may_fail(caller);
}

static void *counted(void *block) {
    live += block != NULL;
    return block;
}

void *malloc(size_t size) {
    return allocation_fails(__builtin_return_address(0)) ? NULL : counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size) {
    return allocation_fails(__builtin_return_address(0)) ? NULL : counted(__libc_calloc(count, size));
}

void *realloc(void *block, size_t size) {
    if (allocation_fails(__builtin_return_address(0)))
        return NULL;
    return block ? __libc_realloc(block, size) : counted(__libc_malloc(size));
}

void free(void *block) {
    live -= block != NULL;
    __libc_free(block);
}

ssize_t write(int descriptor, const void *bytes, size_t size) {
    ssize_t (*real)(int, const void *, size_t) =
        (ssize_t(*)(int, const void *, size_t))dlsym(RTLD_NEXT, "write");
    return descriptor > STDERR_FILENO && fails(&writes, "FAIL_WRITE", ENOSPC) ? -1
                                                                              : real(descriptor, bytes, size);
}

int open(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = va_arg(arguments, mode_t);
    va_end(arguments);
    const char *root = getenv("FAULT_ROOT");
    char moved[PATH_MAX];
    snprintf(moved, sizeof moved, "%s%s", root && strstr(path, "/cgroup") ? root : "", path);
    return openat(AT_FDCWD, moved, flags, mode);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument) {
    __typeof__(&pthread_create) real = (__typeof__(&pthread_create))dlsym(RTLD_NEXT, "pthread_create");
    threads++;
    return real(thread, attributes, run, argument);
}

__attribute__((destructor)) static void report(void) {
    const char *path = getenv("FAULT_REPORT");
    long counts[] = {allocations, writes, live};
    unsetenv("FAIL_ALLOCATION");
    int descriptor = path ? open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666) : -1;
    dprintf(descriptor, "%ld %ld %ld %ld", counts[0], counts[1], counts[2], threads);
    close(descriptor);
}
