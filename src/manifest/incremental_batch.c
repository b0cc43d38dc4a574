/* An item's id is the path of its output, counted from the manifest's folder. The new manifest has the
 * records of the items that ended well, and then the old records that old_outputs.c keeps. */
#include "manifest/incremental_batch.h"

#include "manifest/fingerprint.h"
#include "manifest/lock.h"
#include "manifest/old_outputs.h"
#include "output/delivery.h"

#include <string.h>
#include <unistd.h>

struct incremental_batch {
    const char *path;
    char *journal;
    struct manifest manifest;
    struct origins origins;
};

/* For memory_free(). */
static char *listed_path(struct task *task, const struct incremental_batch *incremental, const char *path) {
    return manifest_listed_path(task, &incremental->manifest, path);
}

static bool write_record(const struct item_work *work, const char *id, const char *fingerprint) {
    struct task *task = work->run_task;
    struct item *item = work->item;
    const char *texts[][2] = {{"id", id}};
    json_open_object(task, &item->record, texts, COUNT_OF(texts));
    record_add_outcome(task, &item->outcome, fingerprint, &item->record);
    buffer_add(task, &item->record, ",\"files\":[");
    int64_t count = item->numbered ? item->outcome.summary.frames : 1;
    for (int64_t frame = 0; frame < count && task_ok(task); frame++) {
        char *path = delivery_path_of_frame(task, item->output, item->numbered, frame);
        char *listed = path ? listed_path(task, work->batch->context, path) : NULL;
        if (listed && buffer_add(task, &item->record, frame ? "," : ""))
            record_add_file(task, "output", listed, path, &item->record);
        memory_free(path);
        memory_free(listed);
    }
    return buffer_add(task, &item->record, "]}") && task_ok(task);
}

/* A video cannot be compared with a new one, so the manifest has the last word on it. */
static void mark_stale(const struct item_work *work) {
    struct item *item = work->item;
    item->status = STATUS_STALE;
    buffer_printf(work->run_task, &item->outcome.stale, "%s is %s\n", item->output,
                  file_exists(item->output) ? "stale" : "missing");
}

/* An unchanged item takes its origin anew too, since its config may have been edited elsewhere. */
static bool add_origin(const struct item_work *work) {
    struct task *task = work->run_task;
    const struct incremental_batch *incremental = work->batch->context;
    struct buffer *text = &work->item->record;
    cJSON *record = json_checked(task, cJSON_Parse(buffer_text(text)));
    if (record &&
        origins_note(task, &incremental->origins, (size_t)(work->item - work->items->items), record)) {
        buffer_truncate(text, 0);
        json_print(task, text, record);
    }
    cJSON_Delete(record);
    return task_ok(task);
}

/* The frames that earlier runs wrote for a numbered output, and that nobody has changed. */
static bool find_earlier_frames(struct task *task, const struct manifest *manifest, const char *id,
                                struct file_set *frames) {
    for (size_t i = manifest_find(manifest, id); i < manifest->records.count; i++) {
        const cJSON *record = manifest->records.items[i];
        if (strcmp(record_text(record, "id"), id) != 0)
            break;
        for (const cJSON *file = record_files(record); file && task_ok(task); file = file->next) {
            char *path = path_join(task, manifest->folder, record_text(file, "path"));
            if (path && record_file_is_intact(task, manifest, file))
                file_set_add(task, frames, path);
            memory_free(path);
        }
    }
    file_set_sort(frames);
    return task_ok(task);
}

/* A record whose frames are followed by another is not the whole truth about its output. */
static bool is_followed_by_a_frame(const struct item_work *work, const cJSON *record) {
    if (!work->item->numbered)
        return false;
    char *next =
        delivery_path_of_frame(work->task, work->item->output, true, record_number(record, "frames"));
    bool is_there = next && file_exists(next);
    memory_free(next);
    return is_there;
}

static void render_and_record(const struct item_work *work, const char *id, const char *fingerprint) {
    const struct incremental_batch *incremental = work->batch->context;
    struct file_set earlier_frames = {0};
    struct item_work own = *work;
    own.earlier_frames = &earlier_frames;
    if (work->item->numbered)
        find_earlier_frames(work->task, &incremental->manifest, id, &earlier_frames);
    bool is_written = task_ok(work->task) && batch_render(&own) && !work->batch->check;
    file_set_free(&earlier_frames);
    if (!is_written || file_is_special(work->item->output))
        return;
    if (write_record(work, id, fingerprint) && add_origin(work))
        manifest_note(work->task, incremental->journal, &work->item->record);
}

static bool render_unless_intact(const struct item_work *work) {
    struct task *task = work->task;
    const struct batch *batch = work->batch;
    const struct incremental_batch *incremental = batch->context;
    char fingerprint[DIGEST_TEXT_SIZE];
    char *id = listed_path(task, incremental, work->item->output);
    buffer_truncate(&work->item->record, 0);
    if (id && fingerprint_take(work, (struct digest){0}, fingerprint)) {
        bool is_video_check = batch->check && work->item->format->made_elsewhere;
        const cJSON *record = batch->force && !is_video_check
                                  ? NULL
                                  : manifest_find_intact(task, &incremental->manifest, id, fingerprint);
        if (record && !is_followed_by_a_frame(work, record)) {
            record_reuse(work, record);
            add_origin(work);
        } else if (is_video_check) {
            mark_stale(work);
        } else {
            render_and_record(work, id, fingerprint);
        }
    }
    memory_free(id);
    return task_ok(task);
}

static void close_run(struct task *task, const struct incremental_batch *incremental,
                      const struct items *items, const struct batch *batch, struct buffer *notes) {
    cJSON *records = json_checked(task, cJSON_CreateArray());
    for (size_t i = 0; i < items->count && task_ok(task); i++) {
        const struct item *item = &items->items[i];
        if (item->record.size && item->status != STATUS_FAILED)
            cJSON_AddItemToArray(records, json_checked(task, cJSON_Parse(item->record.data)));
    }
    struct finished_batch finished = {.items = items,
                                      .manifest = &incremental->manifest,
                                      .origins = &incremental->origins,
                                      .check = batch->check,
                                      .prune = batch->prune};
    struct buffer text = {0};
    bool is_to_be_saved =
        task_ok(task) && old_outputs_settle(task, &finished, records, notes) && !batch->check;
    if (is_to_be_saved && manifest_print(task, true, records, &text) &&
        output_save(task, incremental->path, &text))
        unlink(incremental->journal);
    buffer_free(&text);
    cJSON_Delete(records);
}

static bool check_place(struct task *task, const struct incremental_batch *incremental,
                        const struct items *items) {
    const char *path = incremental->path;
    if (folder_exists(path) || file_is_special(path) || !*path_name(path) || strcmp(path, "-") == 0)
        return task_reject(task, "--manifest: %s is no plain file; give a path such as pictures.manifest",
                           path);
    char *own = listed_path(task, incremental, path);
    for (size_t i = 0; own && i < items->count && task_ok(task); i++) {
        char *id = items->items[i].output ? listed_path(task, incremental, items->items[i].output) : NULL;
        if (id && strcmp(id, own) == 0)
            task_record(task, FAILURE_INPUT, "--manifest: %s is also an output; choose another file", path);
        memory_free(id);
    }
    memory_free(own);
    return task_ok(task);
}

bool incremental_batch_run(struct task *task, struct items *items, struct batch batch, const char *path,
                           struct buffer *notes) {
    char *folder = path_folder(task, path);
    if (!folder)
        return false;
    char *real_folder = path_resolve(task, folder);
    struct incremental_batch incremental = {
        .path = path,
        .journal = string_printf(task, "%s.journal", path),
        .manifest = {.folder = folder, .real_folder = real_folder, .is_of_batch = true}};
    batch.work = render_unless_intact;
    batch.context = &incremental;
    if (task_ok(task) && check_place(task, &incremental, items) &&
        (batch.check || folder_make_parents(task, path))) {
        int lock = folder_lock(task, real_folder, batch.check);
        if (task_ok(task) && manifest_load_batch(task, path, incremental.journal, &incremental.manifest) &&
            origins_find(task, &incremental.manifest, items, &incremental.origins) &&
            batch_run(task, items, &batch))
            close_run(task, &incremental, items, &batch, notes);
        folder_unlock(lock);
    }
    origins_free(&incremental.origins);
    manifest_free(&incremental.manifest);
    memory_free(real_folder);
    memory_free(incremental.journal);
    memory_free(folder);
    return task_ok(task);
}
