#include "pipeline/delivery.h"

#include "base/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *find_number(const char *path, size_t *size) {
    for (const char *at = path; (at = strchr(at, '%')); at++) {
        /* Only a zero may lead, so that a name like "a%20dog" stays a name. */
        *size = 2 + (at[1] == '0' ? strspn(at + 1, "0123456789") : 0);
        if (*size <= 5 && at[*size - 1] == 'd')
            return at;
    }
    return NULL;
}

bool delivery_is_sequence(const char *path) {
    return find_number(path, &(size_t){0}) != NULL;
}

static char *frame_path(struct task *task, const char *path, int64_t frame) {
    size_t size = 0;
    const char *number = find_number(path, &size);
    return string_printf(task, "%.*s%0*" PRId64 "%s", (int)(number - path), path,
                         (int)strtol(number + 1, NULL, 10), frame, number + size);
}

static bool may_replace(const struct delivery *delivery, const char *path) {
    for (size_t i = 0; i < COUNT_OF(delivery->spared); i++)
        if (delivery->spared[i] && inputs_include(delivery->spared[i], path))
            return task_reject(delivery->task, "the output %s is also an input; choose another with -o",
                               path);
    return true;
}

static struct output *open_file(void *context, int64_t frame) {
    struct delivery *delivery = context;
    struct task *task = delivery->task;
    memory_free(delivery->current);
    if (!(delivery->current = delivery->sequence ? frame_path(task, delivery->path, frame)
                                                 : string_printf(task, "%s", delivery->path)))
        return NULL;
    if (delivery->mode == DELIVERY_WRITE)
        return may_replace(delivery, delivery->current) ? output_create(task, delivery->current) : NULL;
    bool checking = delivery->mode == DELIVERY_CHECK;
    buffer_truncate(&delivery->copy, 0);
    delivery->digest = (struct digest){0};
    return output_create_dry(task, checking && delivery->pictures ? &delivery->copy : NULL,
                             checking ? &delivery->digest : NULL);
}

/* A checkout may have turned a text file's line ends into CRLF. */
static bool looks_the_same(struct delivery *delivery) {
    struct task *task = delivery->task, trial = task_fork(task);
    struct buffer old = {0};
    struct digest seen = {0}, wanted = delivery->pictures ? (struct digest){0} : delivery->digest;
    bool ok = file_read(&trial, delivery->current, &old) &&
              (delivery->pictures ? movie_fingerprint(&trial, &old, &seen) &&
                                        movie_fingerprint(&trial, &delivery->copy, &wanted)
                                  : text_decode(&trial, &old));
    if (!delivery->pictures)
        digest_add(&seen, old.data, old.size);
    if (trial.failure != FAILURE_INPUT)
        task_join(task, &trial);
    buffer_free(&old);
    return ok && memcmp(&seen, &wanted, sizeof seen) == 0;
}

static bool compare(struct delivery *delivery) {
    struct digest old = {0};
    if (!output_fingerprint(delivery->current, &old))
        return buffer_printf(delivery->task, &delivery->stale, "%s is missing\n", delivery->current);
    if (memcmp(&old, &delivery->digest, sizeof old) == 0 || looks_the_same(delivery))
        return true;
    return task_ok(delivery->task) &&
           buffer_printf(delivery->task, &delivery->stale, "%s is stale\n", delivery->current);
}

static bool close_file(void *context, struct output *output) {
    struct delivery *delivery = context;
    delivery->bytes += output_size(output);
    if (delivery->mode == DELIVERY_WRITE && (!delivery->sequence || output_close(output)) &&
        ARRAY_PUSH(delivery->task, &delivery->finished, output))
        return true;
    output_destroy(output);
    return task_ok(delivery->task) && (delivery->mode != DELIVERY_CHECK || compare(delivery));
}

void delivery_init(struct delivery *delivery, struct task *task, enum delivery_mode mode, const char *path,
                   bool sequence, bool pictures) {
    *delivery = (struct delivery){.destination = {open_file, close_file, delivery},
                                  .task = task,
                                  .mode = mode,
                                  .path = path,
                                  .sequence = sequence,
                                  .pictures = pictures};
}

bool delivery_put(struct delivery *delivery, const struct buffer *bytes) {
    struct output *output = open_file(delivery, 0);
    if (output && output_write(output, bytes->data, bytes->size))
        return close_file(delivery, output);
    output_destroy(output);
    return false;
}

bool delivery_commit(struct delivery *delivery) {
    struct task *task = delivery->task;
    for (size_t i = 0; i < delivery->finished.count; i++)
        if (!output_commit(delivery->finished.items[i]))
            return false;
    char *next = delivery->sequence && delivery->finished.count
                     ? frame_path(task, delivery->path, (int64_t)delivery->finished.count)
                     : NULL;
    if (next && file_exists(next))
        task_warn(
            task,
            "%s and any frames after it are left from an earlier run; remove them before making a video",
            next);
    memory_free(next);
    return task_ok(task);
}

void delivery_free(struct delivery *delivery) {
    for (size_t i = 0; i < delivery->finished.count; i++)
        output_destroy(delivery->finished.items[i]);
    memory_free(delivery->finished.items);
    memory_free(delivery->current);
    buffer_free(&delivery->copy);
    buffer_free(&delivery->stale);
}
