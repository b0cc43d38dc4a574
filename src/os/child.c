#include "os/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not every system's headers have it */

enum { WAITING_MILLISECONDS = 5, MOST_QUOTED = 600 };
enum { READING_END, WRITING_END };

/* A child of another thread that inherited this pipe would keep it from ever ending. */
static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;

/* Returns an errno, or 0. */
static int spawn(const char *const *words, int input, struct child *child) {
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause)
        return cause;
    const int sources[] = {
        [STDIN_FILENO] = input, [STDOUT_FILENO] = fileno(child->said), [STDERR_FILENO] = fileno(child->said)};
    for (int target = 0; target <= STDERR_FILENO && !cause; target++)
        cause = posix_spawn_file_actions_adddup2(&actions, sources[target], target);
    pid_t process = 0;
    if (!cause)
        cause = posix_spawnp(&process, words[0], &actions, NULL, (char *const *)words, environ);
    child->process = cause ? 0 : process;
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

/* Returns the pipe's end, or -1 with the errno in `cause`. */
static int spawn_behind_pipe(const char *const *words, struct child *child, int *cause) {
    int ends[2];
    child->said = tmpfile();
    if (!child->said || pipe(ends) != 0) {
        *cause = errno;
        return -1;
    }
    fcntl(ends[WRITING_END], F_SETFD, FD_CLOEXEC);
    fcntl(ends[WRITING_END], F_SETFL, O_NONBLOCK);
#ifdef F_SETPIPE_SZ
    /* In Linux's usual pipe, the two processes would take turns many times in each frame of a video. */
    enum { PIPE_SIZE = 1 << 20 };
    fcntl(ends[WRITING_END], F_SETPIPE_SZ, PIPE_SIZE);
#endif
    *cause = spawn(words, ends[READING_END], child);
    close(ends[READING_END]);
    if (!*cause)
        return ends[WRITING_END];
    close(ends[WRITING_END]);
    return -1;
}

struct output *child_start(struct task *task, const char *const *words, const char *cure,
                           struct child *child) {
    int cause;
    child->name = words[0];
    pthread_mutex_lock(&starting);
    int descriptor = spawn_behind_pipe(words, child, &cause);
    pthread_mutex_unlock(&starting);
    if (descriptor >= 0)
        return output_adopt(task, descriptor, child->name);
    task_record(task, FAILURE_RUN, "cannot start %s: %s; %s", child->name, strerror(cause), cure);
    return NULL;
}

static bool fail_in_its_words(struct task *task, const struct child *child) {
    char said[MOST_QUOTED + 1];
    ssize_t got = pread(fileno(child->said), said, MOST_QUOTED, 0);
    size_t size = got > 0 ? (size_t)got : 0;
    for (size_t i = 0; i < size; i++)
        if (said[i] == '\n' || said[i] == '\r')
            said[i] = ' ';
    while (size && said[size - 1] == ' ')
        size--;
    said[size] = '\0';
    task_recover(task);
    return task_fail(task, FAILURE_RUN, "%s failed: %s; mend that, or write another format", child->name,
                     size ? said : "it gave no reason");
}

bool child_await(struct task *task, struct child *child) {
    struct task waiting = task_fork(task);
    int status = 0;
    pid_t ended;
    while ((ended = waitpid(child->process, &status, WNOHANG)) == 0) {
        if (!task_continue(&waiting))
            return task_join(task, &waiting);
        poll(NULL, 0, WAITING_MILLISECONDS);
    }
    child->process = 0;
    if (ended < 0)
        return task_fail(task, FAILURE_RUN, "cannot tell whether %s finished: %s; try again", child->name,
                         strerror(errno));
    /* Ctrl-C reaches the child too, which is no failure of its own. */
    if (!task_continue(&waiting))
        return task_join(task, &waiting);
    if (status != 0 && (task_ok(task) || task->failure == FAILURE_RUN))
        return fail_in_its_words(task, child);
    return task_ok(task);
}

bool child_printed(const struct child *child, const char *text) {
    char line[MOST_QUOTED];
    rewind(child->said);
    while (fgets(line, sizeof line, child->said))
        if (strstr(line, text))
            return true;
    return false;
}

void child_free(struct child *child) {
    if (child->process) {
        kill(child->process, SIGKILL);
        waitpid(child->process, NULL, 0);
    }
    if (child->said)
        fclose(child->said);
}
