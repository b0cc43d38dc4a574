/* Deleting needs evidence. A run in which anything failed removes nothing. In any other, an old record is
 *
 *   - replaced, if this run made its output again, perhaps with fewer frames;
 *   - unwanted, if the run has no item for it, and its origin shows so or the user gave --prune;
 *   - kept otherwise.
 *
 * The files of the first two kinds are removed, but never one that someone has changed, or that is in use: an
 * input, an output of this run, or a file of a kept record. Files are compared by their identity, since links
 * and moved folders give one file several paths. */
#include "manifest/old_outputs.h"

#include "output/delivery.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

struct settling {
    struct task *task;
    const struct finished_batch *batch;
    struct names made, passed_over; /* the ids of the run's items, sorted */
    struct file_set made_files, kept_files;
    bool has_failure;
    struct buffer *notes;
};

static char *path_of(const struct settling *settling, const cJSON *file) {
    return path_join(settling->task, settling->batch->manifest->folder, record_text(file, "path"));
}

static void add_item(struct settling *settling, const struct item *item) {
    struct task *task = settling->task;
    settling->has_failure |= item->failure != FAILURE_NONE;
    if (!item->output)
        return;
    bool is_made = item->status != STATUS_FAILED && item->status != STATUS_SKIPPED;
    char *id = manifest_listed_path(task, settling->batch->manifest, item->output);
    if (id)
        names_add(task, is_made ? &settling->made : &settling->passed_over, id);
    memory_free(id);
    int64_t files = item->numbered ? item->outcome.summary.frames : 1;
    for (int64_t frame = 0; frame < files && task_ok(task); frame++) {
        char *path = delivery_path_of_frame(task, item->output, item->numbered, frame);
        if (path)
            file_set_add(task, is_made ? &settling->made_files : &settling->kept_files, path);
        memory_free(path);
    }
}

/* Whether the run has made the record's output again, under this path or one that leads to the same file. */
static bool is_replaced(const struct settling *settling, const cJSON *old) {
    char *path = path_join(settling->task, settling->batch->manifest->folder, record_text(old, "id"));
    char *id = path ? manifest_listed_path(settling->task, settling->batch->manifest, path) : NULL;
    bool is_made = id && names_contain(&settling->made, id);
    memory_free(id);
    memory_free(path);
    return is_made;
}

static bool has_other_files(const struct settling *settling, const cJSON *old) {
    bool has_one = false;
    for (const cJSON *file = record_files(old); file && !has_one; file = file->next) {
        char *path = path_of(settling, file);
        has_one = path && file_exists(path) && !file_set_has(&settling->made_files, path);
        memory_free(path);
    }
    return has_one;
}

static bool is_kept(const struct settling *settling, const cJSON *old) {
    /* After a failure, the frames past a new last one stay on record for the next run. */
    if (is_replaced(settling, old))
        return settling->has_failure && has_other_files(settling, old);
    if (settling->has_failure || names_contain(&settling->passed_over, record_text(old, "id")))
        return true;
    return !settling->batch->prune && !origins_show_unwanted(settling->task, settling->batch->origins, old);
}

static void keep(struct settling *settling, const cJSON *old, cJSON *records) {
    cJSON_AddItemToArray(records, json_checked(settling->task, cJSON_Duplicate(old, true)));
    for (const cJSON *file = record_files(old); file && task_ok(settling->task); file = file->next) {
        char *path = path_of(settling, file);
        if (path)
            file_set_add(settling->task, &settling->kept_files, path);
        memory_free(path);
    }
}

static bool is_in_use(const struct settling *settling, const char *path) {
    return file_set_has(&settling->made_files, path) || file_set_has(&settling->kept_files, path) ||
           file_set_has(&settling->batch->items->input_files, path);
}

static void remove_file(const struct settling *settling, const cJSON *file, const char *path) {
    struct task *task = settling->task;
    if (!file_exists(path) || file_is_special(path) || is_in_use(settling, path))
        return;
    if (!record_file_is_intact(task, settling->batch->manifest, file))
        task_warn(task, "%s has left the batch, but someone has changed it, so it stays", path);
    else if (settling->batch->check)
        buffer_printf(task, settling->notes, "%s has left the batch\n", path);
    else if (unlink(path) == 0)
        buffer_printf(task, settling->notes, "removed %s, which has left the batch\n", path);
    else
        task_record(task, FAILURE_RUN, "cannot remove %s: %s; remove it by hand", path, strerror(errno));
}

static void remove_files(const struct settling *settling, const cJSON *old) {
    for (const cJSON *file = record_files(old); file && task_ok(settling->task); file = file->next) {
        char *path = path_of(settling, file);
        if (path)
            remove_file(settling, file, path);
        memory_free(path);
    }
}

bool old_outputs_settle(struct task *task, const struct finished_batch *batch, cJSON *records,
                        struct buffer *notes) {
    struct settling settling = {.task = task, .batch = batch, .notes = notes};
    for (size_t i = 0; i < batch->items->count && task_ok(task); i++)
        add_item(&settling, &batch->items->items[i]);
    names_sort(&settling.made);
    names_sort(&settling.passed_over);
    file_set_sort(&settling.made_files);

    ARRAY_OF(const cJSON *) dropped = {0};
    for (size_t i = 0; i < batch->manifest->records.count && task_continue(task); i++) {
        const cJSON *old = batch->manifest->records.items[i];
        if (is_kept(&settling, old))
            keep(&settling, old, records);
        else if (!ARRAY_PUSH(task, &dropped, old))
            break;
    }
    file_set_sort(&settling.kept_files);
    for (size_t i = 0; i < dropped.count && task_ok(task); i++)
        remove_files(&settling, dropped.items[i]);

    memory_free((void *)dropped.items);
    names_free(&settling.made);
    names_free(&settling.passed_over);
    file_set_free(&settling.made_files);
    file_set_free(&settling.kept_files);
    return task_ok(task);
}
