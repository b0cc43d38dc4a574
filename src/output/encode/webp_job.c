/* libwebp cannot be stopped within a picture, and a large one takes it many seconds. So that goes to a thread
 * of its own, which a task that is interrupted or out of time can leave behind. The job then outlives the
 * task, so its memory is not the task's, and whichever of the two finishes last frees it. */
#include "output/encode/webp_job.h"

#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <webp/encode.h>

/* Fewer take libwebp a fraction of a second at any effort. */
enum { LEAST_PIXELS_FOR_A_THREAD = 1 << 20 };
enum { WAITING_MILLISECONDS = 2 };

struct webp_job {
    struct webp_request request;
    WebPMemoryWriter file;
    bool succeeded;
    atomic_int users;
    uint32_t pixels[];
};

static bool run_libwebp(struct webp_request request, WebPMemoryWriter *file) {
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, request.quality) || !WebPPictureInit(&picture))
        return false;
    config.lossless = 1;
    config.method = request.method;
    picture.use_argb = 1;
    picture.width = request.width;
    picture.height = request.height;
    picture.argb = request.pixels;
    picture.argb_stride = request.width;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = file;
    bool ok = WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return ok;
}

static void leave_job(struct webp_job *job) {
    if (atomic_fetch_sub(&job->users, 1) > 1)
        return;
    WebPMemoryWriterClear(&job->file);
    free(job);
}

static void *run_job(void *context) {
    struct webp_job *job = context;
    job->succeeded = run_libwebp(job->request, &job->file);
    leave_job(job);
    return NULL;
}

/* False if no thread could be started. */
static bool run_on_own_thread(struct task *task, struct webp_job *job) {
    pthread_t thread;
    atomic_store(&job->users, 2);
    if (pthread_create(&thread, NULL, run_job, job) != 0) {
        atomic_store(&job->users, 1);
        return false;
    }
    pthread_detach(thread);
    while (atomic_load(&job->users) > 1 && task_continue(task))
        poll(NULL, 0, WAITING_MILLISECONDS);
    return true;
}

static bool fail_for_memory(struct task *task) {
    return task_fail(task, FAILURE_MEMORY, "out of memory while compressing a WebP; lower cell_size or size");
}

bool webp_compress(struct task *task, struct webp_request request, struct buffer *bytes) {
    size_t count = (size_t)request.width * (size_t)request.height;
    size_t copied = count >= LEAST_PIXELS_FOR_A_THREAD ? count : 0;
    struct webp_job *job = calloc(1, sizeof *job + copied * sizeof *job->pixels);
    if (!job)
        return fail_for_memory(task);
    job->request = request;
    atomic_init(&job->users, 1);
    WebPMemoryWriterInit(&job->file);
    if (copied)
        job->request.pixels = memcpy(job->pixels, request.pixels, copied * sizeof *job->pixels);
    if (!copied || !run_on_own_thread(task, job))
        job->succeeded = run_libwebp(job->request, &job->file);
    if (task_ok(task) && job->succeeded)
        buffer_append(task, bytes, job->file.mem, job->file.size);
    else if (task_ok(task))
        fail_for_memory(task);
    leave_job(job);
    return task_ok(task);
}
