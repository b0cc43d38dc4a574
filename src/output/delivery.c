#include "output/delivery.h"

#include "os/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Such as %04d. */
enum { LONGEST_PLACEHOLDER = 5 };

/* The placeholder of a frame's number; empty if there is none. */
static struct slice find_number(const char *path) {
    for (const char *at = strchr(path, '%'); at; at = strchr(at + 1, '%')) {
        /* Only a zero may lead, so that a name like "a%20dog" stays a name. */
        size_t digits = at[1] == '0' ? strspn(at + 1, "0123456789") : 0;
        const char *letter = at + 1 + digits;
        if (*letter == 'd' && letter - at < LONGEST_PLACEHOLDER)
            return (struct slice){at, letter + 1};
    }
    return (struct slice){path, path};
}

bool delivery_is_numbered(const char *path) {
    return !slice_empty(find_number(path));
}

char *delivery_path_of_frame(struct task *task, const char *path, bool numbered, int64_t frame) {
    if (!numbered)
        return string_printf(task, "%s", path);
    struct slice number = find_number(path);
    int width = (int)strtol(number.at + 1, NULL, 10);
    return string_printf(task, "%.*s%0*" PRId64 "%s", (int)(number.at - path), path, width, frame,
                         number.end);
}

static char *frame_path(const struct delivery *delivery, int64_t frame) {
    return delivery_path_of_frame(delivery->task, delivery->path, delivery->numbered, frame);
}

static bool may_replace(const struct delivery *delivery, const char *path) {
    for (size_t i = 0; i < COUNT_OF(delivery->spared); i++)
        if (file_set_has(delivery->spared[i], path))
            return task_reject(delivery->task, "the output %s is also an input; choose another with -o",
                               path);
    return true;
}

/* The last folder of the path that all frames share. For memory_free(). */
static char *common_folder(const struct delivery *delivery) {
    int size = (int)(find_number(delivery->path).at - delivery->path);
    char *before_number = string_printf(delivery->task, "%.*s", size, delivery->path);
    char *folder = before_number ? path_folder(delivery->task, before_number) : NULL;
    memory_free(before_number);
    return folder;
}

/* Where the number is in the name of a folder, each frame's temporary file has a folder of its own. */
static void clear_folders_of_frames(const struct delivery *delivery, const char *common) {
    bool is_there = find_number(delivery->path).at < path_name(delivery->path);
    for (int64_t frame = 0; is_there; frame++) {
        char *path = frame_path(delivery, frame);
        char *folder = path ? path_folder(delivery->task, path) : NULL;
        is_there = folder && folder_exists(folder);
        if (is_there)
            temporary_clear_leftovers(folder, common);
        memory_free(folder);
        memory_free(path);
    }
}

/* Numbered files wait under temporary names until all are written, so a killed run leaves them. */
static bool begin_series(struct delivery *delivery) {
    char *folder = common_folder(delivery);
    if (!folder)
        return false;
    clear_folders_of_frames(delivery, folder);
    temporary_clear_leftovers(folder, folder);
    bool ok = task_ok(delivery->task) && output_series_begin(delivery->task, folder, &delivery->series);
    memory_free(folder);
    return ok;
}

static struct output *create_file(struct delivery *delivery, int64_t frame) {
    if (!may_replace(delivery, delivery->current))
        return NULL;
    if (!delivery->numbered)
        return output_create(delivery->task, delivery->current);
    if (frame == 0 && !begin_series(delivery))
        return NULL;
    return output_create_in_series(delivery->task, delivery->current, &delivery->series);
}

static struct output *open_file(void *context, int64_t frame) {
    struct delivery *delivery = context;
    struct task *task = delivery->task;
    memory_free(delivery->current);
    delivery->current = frame_path(delivery, frame);
    if (!delivery->current)
        return NULL;
    if (delivery->mode == DELIVERY_WRITE)
        return create_file(delivery, frame);
    if (delivery->mode == DELIVERY_COUNT)
        return output_create_dry(task, NULL, NULL);
    buffer_truncate(&delivery->copy, 0);
    delivery->digest = (struct digest){0};
    return output_create_dry(task, delivery->checked_by_pixels ? &delivery->copy : NULL, &delivery->digest);
}

static bool same_digest(struct digest a, struct digest b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static bool shows_the_same(struct task *task, const struct buffer *old, const struct buffer *fresh) {
    struct digest seen = {0};
    struct digest wanted = {0};
    return movie_fingerprint(task, old, &seen) && movie_fingerprint(task, fresh, &wanted) &&
           same_digest(seen, wanted);
}

/* A checkout may have turned a text file's line ends into CRLF. */
static bool reads_the_same(struct task *task, struct buffer *old, struct digest wanted) {
    if (!text_decode(task, old))
        return false;
    struct digest seen = {0};
    digest_add(&seen, old->data, old->size);
    return same_digest(seen, wanted);
}

/* A file that cannot be understood is merely stale. */
static bool means_the_same(struct delivery *delivery) {
    struct task trial = task_fork(delivery->task);
    struct buffer old = {0};
    bool same = file_read(&trial, delivery->current, &old);
    if (same && delivery->checked_by_pixels)
        same = shows_the_same(&trial, &old, &delivery->copy);
    else if (same)
        same = reads_the_same(&trial, &old, delivery->digest);
    if (trial.failure != FAILURE_INPUT)
        task_join(delivery->task, &trial);
    buffer_free(&old);
    return same;
}

static bool compare(struct delivery *delivery) {
    struct digest old = {0};
    if (!output_fingerprint(delivery->current, &old))
        return buffer_printf(delivery->task, &delivery->stale, "%s is missing\n", delivery->current);
    if (same_digest(old, delivery->digest) || means_the_same(delivery))
        return true;
    return task_ok(delivery->task) &&
           buffer_printf(delivery->task, &delivery->stale, "%s is stale\n", delivery->current);
}

/* Keeps a written file until all are committed. Numbered files may be more than can stay open. */
static bool set_aside(struct delivery *delivery, struct output *output) {
    bool ok = true;
    if (delivery->numbered)
        ok = output_close(output);
    if (ok && ARRAY_PUSH(delivery->task, &delivery->finished, output))
        return true;
    output_destroy(output);
    return false;
}

static bool close_file(void *context, struct output *output) {
    struct delivery *delivery = context;
    delivery->bytes += output_size(output);
    if (delivery->mode == DELIVERY_WRITE)
        return set_aside(delivery, output);
    output_destroy(output);
    if (!task_ok(delivery->task))
        return false;
    return delivery->mode == DELIVERY_COUNT || compare(delivery);
}

void delivery_open(struct task *task, struct delivery *delivery) {
    delivery->task = task;
    delivery->destination = (struct destination){.open = open_file, .close = close_file, .context = delivery};
}

static void report_surplus(struct delivery *delivery, const char *path, int64_t count) {
    if (delivery->mode == DELIVERY_CHECK)
        buffer_printf(delivery->task, &delivery->stale, "%s lies past the last frame\n", path);
    else
        task_record(delivery->task, FAILURE_INPUT,
                    "%s is there already, and a video would play it after the %" PRId64
                    " new frames; remove the old frames, or choose another folder",
                    path, count);
}

/* A player reads frames until a number is missing. */
bool delivery_expect_frames(struct delivery *delivery, int64_t count) {
    bool goes_on = delivery->numbered;
    for (int64_t frame = count; goes_on; frame++) {
        char *path = frame_path(delivery, frame);
        bool exists = path && file_exists(path);
        goes_on = exists && file_set_has(delivery->earlier_frames, path);
        if (exists && !goes_on)
            report_surplus(delivery, path, count);
        memory_free(path);
    }
    return task_ok(delivery->task);
}

bool delivery_commit(struct delivery *delivery) {
    for (size_t i = 0; i < delivery->finished.count; i++)
        if (!output_commit(delivery->finished.items[i]))
            return false;
    return task_ok(delivery->task);
}

void delivery_free(struct delivery *delivery) {
    for (size_t i = 0; i < delivery->finished.count; i++)
        output_destroy(delivery->finished.items[i]);
    output_series_end(&delivery->series);
    memory_free(delivery->finished.items);
    memory_free(delivery->current);
    buffer_free(&delivery->copy);
    buffer_free(&delivery->stale);
}
