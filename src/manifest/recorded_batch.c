/* An item's id is the path of its output, counted from the manifest's folder. The new manifest has the
 * records of the items that ended well. An old record stays if its item failed or is another shard's, and all
 * stay if an item failed before its output was known. The files of the other old records are removed, unless
 * someone has changed them, or they are now an output or an input. */
#include "manifest/recorded_batch.h"

#include "manifest/fingerprint.h"
#include "manifest/lock.h"
#include "manifest/manifest.h"
#include "output/delivery.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

struct recorded_batch {
    const char *path;
    char *real_folder, *journal;
    struct manifest manifest;
};

/* For memory_free(). */
static char *listed_path(struct task *task, const struct recorded_batch *recorded, const char *path) {
    char *real = path_resolve(task, path);
    char *listed = real ? path_from_folder(task, recorded->real_folder, real) : NULL;
    memory_free(real);
    return listed;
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

static bool render_unless_intact(const struct item_work *work) {
    struct task *task = work->task;
    const struct batch *batch = work->batch;
    const struct recorded_batch *recorded = batch->context;
    char fingerprint[DIGEST_TEXT_SIZE];
    char *id = listed_path(task, recorded, work->item->output);
    buffer_truncate(&work->item->record, 0);
    if (id && fingerprint_take(work, (struct digest){0}, fingerprint)) {
        bool is_video_check = batch->check && work->item->format->made_elsewhere;
        const cJSON *record = batch->force && !is_video_check
                                  ? NULL
                                  : manifest_find_intact(task, &recorded->manifest, id, fingerprint);
        if (record)
            record_reuse(work, record);
        else if (is_video_check)
            mark_stale(work);
        else if (batch_render(work) && !batch->check && write_record(work, id, fingerprint))
            manifest_note(task, recorded->journal, &work->item->record);
    }
    memory_free(id);
    return task_ok(task);
}

/* What a run leaves, as it goes into the new manifest. */
struct closing {
    struct task *task;
    const struct recorded_batch *recorded;
    const struct items *items;
    cJSON *records;
    struct names listed;     /* the paths of the items' files, sorted */
    struct names unfinished; /* the ids of the items that have no new record, sorted */
    bool has_unknown_outputs;
    bool check;
    struct buffer *notes;
};

static void add_item(struct closing *closing, const struct item *item) {
    struct task *task = closing->task;
    if (!item->output) {
        closing->has_unknown_outputs = true;
        return;
    }
    char *id = listed_path(task, closing->recorded, item->output);
    bool has_record = item->record.size && item->status != STATUS_FAILED;
    if (id)
        names_add(task, has_record ? &closing->listed : &closing->unfinished, id);
    memory_free(id);
    cJSON *record = has_record ? json_checked(task, cJSON_Parse(item->record.data)) : NULL;
    if (!record)
        return;
    cJSON_AddItemToArray(closing->records, record);
    for (const cJSON *file = record_files(record); file; file = file->next)
        names_add(task, &closing->listed, record_text(file, "path"));
}

static bool must_stay(const struct closing *closing, const cJSON *old) {
    const char *id = record_text(old, "id");
    return names_contain(&closing->unfinished, id) ||
           (closing->has_unknown_outputs && !names_contain(&closing->listed, id));
}

static void remove_file(const struct closing *closing, const cJSON *file, const char *path) {
    struct task *task = closing->task;
    if (!file_exists(path) || inputs_include(&closing->items->inputs, path))
        return;
    if (!record_file_is_intact(task, &closing->recorded->manifest, file))
        task_warn(task, "%s has left the batch, but someone has changed it, so it stays", path);
    else if (closing->check)
        buffer_printf(task, closing->notes, "%s has left the batch\n", path);
    else if (unlink(path) == 0)
        buffer_printf(task, closing->notes, "removed %s, which has left the batch\n", path);
    else
        task_record(task, FAILURE_RUN, "cannot remove %s: %s; remove it by hand", path, strerror(errno));
}

static void close_old_record(const struct closing *closing, const cJSON *old) {
    if (must_stay(closing, old)) {
        cJSON_AddItemToArray(closing->records, json_checked(closing->task, cJSON_Duplicate(old, true)));
        return;
    }
    for (const cJSON *file = record_files(old); file && task_ok(closing->task); file = file->next) {
        const char *listed = record_text(file, "path");
        if (names_contain(&closing->listed, listed) || names_contain(&closing->unfinished, listed))
            continue;
        char *path = path_join(closing->task, closing->recorded->manifest.folder, listed);
        if (path)
            remove_file(closing, file, path);
        memory_free(path);
    }
}

static void close_run(struct closing *closing) {
    struct task *task = closing->task;
    const struct recorded_batch *recorded = closing->recorded;
    closing->records = json_checked(task, cJSON_CreateArray());
    for (size_t i = 0; i < closing->items->count && task_ok(task); i++)
        add_item(closing, &closing->items->items[i]);
    names_sort(&closing->listed);
    names_sort(&closing->unfinished);
    for (size_t i = 0; i < recorded->manifest.records.count && task_ok(task); i++)
        close_old_record(closing, recorded->manifest.records.items[i]);
    struct buffer text = {0};
    if (task_ok(task) && !closing->check && manifest_print(task, true, closing->records, &text) &&
        output_save(task, recorded->path, &text))
        unlink(recorded->journal);
    buffer_free(&text);
    cJSON_Delete(closing->records);
    names_free(&closing->listed);
    names_free(&closing->unfinished);
}

static bool check_place(struct task *task, const struct recorded_batch *recorded, const struct items *items) {
    const char *path = recorded->path;
    if (folder_exists(path) || file_is_special(path) || !*path_name(path) || strcmp(path, "-") == 0)
        return task_reject(task, "--manifest: %s is no plain file; give a path such as pictures.manifest",
                           path);
    char *own = listed_path(task, recorded, path);
    for (size_t i = 0; own && i < items->count && task_ok(task); i++) {
        char *id = items->items[i].output ? listed_path(task, recorded, items->items[i].output) : NULL;
        if (id && strcmp(id, own) == 0)
            task_record(task, FAILURE_INPUT, "--manifest: %s is also an output; choose another file", path);
        memory_free(id);
    }
    memory_free(own);
    return task_ok(task);
}

bool recorded_batch_run(struct task *task, struct items *items, struct batch batch, const char *path,
                        struct buffer *notes) {
    char *folder = path_folder(task, path);
    if (!folder)
        return false;
    struct recorded_batch recorded = {.path = path,
                                      .real_folder = path_resolve(task, *folder ? folder : "."),
                                      .journal = string_printf(task, "%s.journal", path),
                                      .manifest = {.folder = folder, .is_of_batch = true}};
    batch.work = render_unless_intact;
    batch.context = &recorded;
    if (task_ok(task) && check_place(task, &recorded, items) &&
        (batch.check || folder_make_parents(task, path))) {
        int lock = folder_lock(task, recorded.real_folder, batch.check);
        if (task_ok(task) && manifest_load_batch(task, path, recorded.journal, &recorded.manifest) &&
            batch_run(task, items, &batch))
            close_run(&(struct closing){
                .task = task, .recorded = &recorded, .items = items, .check = batch.check, .notes = notes});
        folder_unlock(lock);
    }
    manifest_free(&recorded.manifest);
    memory_free(recorded.real_folder);
    memory_free(recorded.journal);
    memory_free(folder);
    return task_ok(task);
}
