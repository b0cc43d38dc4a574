/* A failure must cost nothing that the gallery has. So the new manifest lists this run's items, and then
 * takes over from the old one:
 *
 *   - all that belongs to an input that failed;
 *   - everything, if an input is missing, since there is no telling what it stood for.
 *
 * Of the other old files, those are removed that are listed no more and that nobody has changed. */
#include "gallery/index.h"

#include "gallery/page.h"
#include "gallery/wording.h"
#include "output/delivery.h"

#include <string.h>
#include <unistd.h>

struct index {
    struct task *task;
    const struct gallery *gallery;
    cJSON *records;
    struct names listed;        /* the paths in this run's own records, sorted */
    struct names ids;           /* of those records, sorted */
    struct names failed_inputs; /* sorted */
    bool input_missing, any_done;
};

static cJSON *files_of(cJSON *record) {
    return cJSON_GetObjectItemCaseSensitive(record, "files");
}

static cJSON *failure_record(struct task *task, const struct item *item) {
    char *id = card_id(task, item);
    struct buffer error = {0};
    wording_hide_folders(task, item->error ? item->error : "out of memory", item->input, &error);
    const char *texts[][2] = {
        {"id", id}, {"input", wording_public_input(item->input)}, {"error", error.data}};
    struct buffer text = {0};
    json_open_object(task, &text, texts, COUNT_OF(texts));
    buffer_add(task, &text, "}");
    cJSON *record = task_ok(task) ? json_checked(task, cJSON_Parse(text.data)) : NULL;
    buffer_free(&text);
    buffer_free(&error);
    memory_free(id);
    return record;
}

static void add_item(struct index *index, const struct item *item) {
    struct task *task = index->task;
    bool failed = item->status == STATUS_FAILED;
    cJSON *record = failed ? failure_record(task, item) : json_checked(task, cJSON_Parse(item->record.data));
    if (!record)
        return;
    cJSON_AddItemToArray(index->records, record);
    names_add(task, &index->ids, record_text(record, "id"));
    if (failed)
        names_add(task, &index->failed_inputs, wording_public_input(item->input));
    index->input_missing |= failed && !item->on_disk;
    index->any_done |= !failed;
    cJSON *files = files_of(record);
    for (cJSON *file = files ? files->child : NULL, *next; file; file = next) {
        next = file->next;
        if (record_file_is_earlier(file))
            cJSON_Delete(cJSON_DetachItemViaPointer(files, file));
        else
            names_add(task, &index->listed, record_text(file, "path"));
    }
}

static cJSON *find_record(const struct index *index, const char *id) {
    cJSON *record = index->records->child;
    while (record && strcmp(record_text(record, "id"), id) != 0)
        record = record->next;
    return record;
}

static bool lists(const cJSON *record, const char *path) {
    for (const cJSON *file = record_files(record); file; file = file->next)
        if (strcmp(record_text(file, "path"), path) == 0)
            return true;
    return false;
}

/* Adds an old file to a new record, if it is there and not listed yet. Beside new files it is marked as
 * earlier. */
static void keep_file(const struct index *index, const cJSON *file, cJSON *record) {
    struct task *task = index->task;
    const char *listed = record_text(file, "path");
    if (!manifest_is_gallery_item(listed) || lists(record, listed))
        return;
    char *path = path_join(task, index->gallery->folder, listed);
    bool exists = path && file_exists(path);
    memory_free(path);
    if (!exists)
        return;
    cJSON *files =
        files_of(record) ? files_of(record) : json_checked(task, cJSON_AddArrayToObject(record, "files"));
    cJSON *copy = files ? json_checked(task, cJSON_Duplicate(file, true)) : NULL;
    if (!copy)
        return;
    cJSON_AddItemToArray(files, copy);
    if (*record_text(record, "error"))
        return;
    cJSON_DeleteItemFromObjectCaseSensitive(copy, "role");
    json_checked(task, cJSON_AddStringToObject(copy, "role", "earlier"));
}

/* A journal may hold a later record of an item than the manifest, or only a claim on its files. */
static bool is_best_of_its_id(const struct index *index, size_t position) {
    const struct manifest *manifest = &index->gallery->manifest;
    const cJSON *old = manifest->records.items[position];
    if (!*record_text(old, "input") || !record_files(old))
        return false;
    for (size_t i = position + 1; i < manifest->records.count; i++) {
        const cJSON *other = manifest->records.items[i];
        if (strcmp(record_text(other, "id"), record_text(old, "id")) != 0)
            break;
        if (record_is_intact(index->task, manifest, other))
            return false;
    }
    return true;
}

static bool must_stay(const struct index *index, const cJSON *old) {
    if (index->input_missing ||
        names_contain(&index->failed_inputs, wording_public_input(record_text(old, "input"))))
        return true;
    const char *id = record_text(old, "id");
    return index->failed_inputs.count && names_contain(&index->ids, id) &&
           *record_text(find_record(index, id), "error");
}

static void take_over(struct index *index, size_t position) {
    const cJSON *old = index->gallery->manifest.records.items[position];
    cJSON *record = find_record(index, record_text(old, "id"));
    if (record) {
        for (const cJSON *file = record_files(old); file; file = file->next)
            keep_file(index, file, record);
    } else if (is_best_of_its_id(index, position)) {
        cJSON *copy = json_checked(index->task, cJSON_Duplicate(old, true));
        cJSON_AddItemToArray(index->records, copy);
        /* An earlier release may have stored a whole path. */
        if (copy)
            cJSON_SetValuestring(cJSON_GetObjectItemCaseSensitive(copy, "input"),
                                 wording_public_input(record_text(old, "input")));
    }
}

static bool print_manifest(struct task *task, const char *title, const cJSON *records, struct buffer *text) {
    (void)title;
    return manifest_print(task, false, records, text);
}

static bool write_pages(const struct index *index, bool check, struct buffer *stale) {
    /* The manifest is not checked, since it holds the files' bytes, which may differ without harm. */
    static const struct {
        const char *name;
        bool (*print)(struct task *task, const char *title, const cJSON *records, struct buffer *text);
        bool checked;
    } FILES[] = {{PAGE_HTML_NAME, page_html, true},
                 {PAGE_MARKDOWN_NAME, page_markdown, true},
                 {MANIFEST_NAME, print_manifest, false}};
    struct task *task = index->task;
    for (size_t i = 0; i < COUNT_OF(FILES) && task_ok(task); i++) {
        struct buffer text = {0};
        char *path = path_join(task, index->gallery->folder, FILES[i].name);
        bool wanted = path && (!check || FILES[i].checked);
        struct delivery delivery = {.mode = DELIVERY_CHECK, .path = path};
        delivery_open(task, &delivery);
        if (wanted && FILES[i].print(task, index->gallery->title, index->records, &text) &&
            (check ? destination_put(&delivery.destination, &text) : output_save(task, path, &text)))
            buffer_add(task, stale, buffer_text(&delivery.stale));
        delivery_free(&delivery);
        buffer_free(&text);
        memory_free(path);
    }
    return task_ok(task);
}

static void remove_files(const struct index *index, const cJSON *old) {
    const char *folder = index->gallery->folder;
    for (const cJSON *file = record_files(old); file && task_ok(index->task); file = file->next) {
        const char *listed = record_text(file, "path");
        if (names_contain(&index->listed, listed) ||
            !record_file_is_intact(index->task, &index->gallery->manifest, file))
            continue;
        char *path = path_join(index->task, folder, listed);
        if (path)
            unlink(path);
        memory_free(path);
    }
}

static void clear_away(const struct index *index) {
    const struct manifest *manifest = &index->gallery->manifest;
    for (size_t i = 0; i < manifest->records.count; i++)
        if (!must_stay(index, manifest->records.items[i]))
            remove_files(index, manifest->records.items[i]);
    if (!task_ok(index->task))
        return;
    for (size_t i = 0; i < manifest->journals.count; i++)
        unlink(manifest->journals.items[i]);
    unlink(index->gallery->journal);
}

bool index_update(struct task *task, const struct gallery *gallery, const struct items *items, bool check,
                  struct buffer *stale) {
    struct index index = {
        .task = task, .gallery = gallery, .records = json_checked(task, cJSON_CreateArray())};
    for (size_t i = 0; i < items->count && task_ok(task); i++)
        add_item(&index, &items->items[i]);
    names_sort(&index.listed);
    names_sort(&index.ids);
    names_sort(&index.failed_inputs);
    const struct manifest *manifest = &gallery->manifest;
    /* A typo in place of the only input leaves the gallery just as it was. */
    bool nothing_to_say = index.input_missing && !index.any_done && manifest->was_read;
    for (size_t i = 0; i < manifest->records.count && task_ok(task); i++)
        if (must_stay(&index, manifest->records.items[i]))
            take_over(&index, i);
    if (task_ok(task) && !nothing_to_say && write_pages(&index, check, stale) && !check)
        clear_away(&index);
    cJSON_Delete(index.records);
    names_free(&index.listed);
    names_free(&index.ids);
    names_free(&index.failed_inputs);
    return task_ok(task);
}
