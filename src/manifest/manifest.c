#include "manifest/manifest.h"

#include "base/number.h"
#include "base/version.h"
#include "os/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *record_text(const cJSON *record, const char *name) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(record, name));
    return text ? text : "";
}

int64_t record_number(const cJSON *record, const char *name) {
    const cJSON *number = cJSON_GetObjectItemCaseSensitive(record, name);
    return cJSON_IsNumber(number) && fabs(number->valuedouble) <= 0x1p62 ? (int64_t)number->valuedouble : 0;
}

const cJSON *record_files(const cJSON *record) {
    const cJSON *files = cJSON_GetObjectItemCaseSensitive(record, "files");
    return cJSON_IsArray(files) ? files->child : NULL;
}

char *manifest_listed_path(struct task *task, const struct manifest *manifest, const char *path) {
    char *real = path_resolve(task, path);
    char *listed = real ? path_from_folder(task, manifest->real_folder, real) : NULL;
    memory_free(real);
    return listed;
}

bool manifest_is_gallery_item(const char *path) {
    size_t size = strlen(GALLERY_ITEMS);
    return strncmp(path, GALLERY_ITEMS, size) == 0 && path[size] && path[size] != '.' &&
           !strpbrk(path + size, "/\\");
}

bool record_file_is_intact(struct task *task, const struct manifest *manifest, const cJSON *file) {
    const char *listed = record_text(file, "path");
    bool may_be_ours = manifest->is_of_batch || manifest_is_gallery_item(listed);
    char *path = may_be_ours ? path_join(task, manifest->folder, listed) : NULL;
    struct digest digest = {0};
    char text[DIGEST_TEXT_SIZE];
    bool intact = path && !file_is_special(path) && output_fingerprint(path, &digest) &&
                  strcmp(digest_format(digest, text), record_text(file, "digest")) == 0;
    memory_free(path);
    return intact;
}

bool record_file_is_earlier(const cJSON *file) {
    return strcmp(record_text(file, "role"), "earlier") == 0;
}

bool record_is_intact(struct task *task, const struct manifest *manifest, const cJSON *record) {
    for (const cJSON *file = record_files(record); file; file = file->next)
        if (!record_file_is_earlier(file) && !record_file_is_intact(task, manifest, file))
            return false;
    return record_files(record) != NULL;
}

void record_add_outcome(struct task *task, const struct outcome *outcome, const char *fingerprint,
                        struct buffer *record) {
    const struct summary *summary = &outcome->summary;
    buffer_printf(task, record,
                  ",\"frames\":%" PRId64 ",\"width\":%" PRId64 ",\"height\":%" PRId64 ",\"bytes\":%" PRId64
                  ",\"background\":\"#%06" PRIx32 "\",\"fingerprint\":\"%s\"",
                  summary->frames, summary->width, summary->height, outcome->bytes, summary->background,
                  fingerprint);
}

void record_add_file(struct task *task, const char *role, const char *listed, const char *path,
                     struct buffer *record) {
    struct digest digest = {0};
    char text[DIGEST_TEXT_SIZE] = "";
    if (path && !file_is_special(path) && output_fingerprint(path, &digest))
        digest_format(digest, text);
    const char *texts[][2] = {{"role", role}, {"path", listed}, {"digest", text}};
    json_open_object(task, record, texts, COUNT_OF(texts));
    buffer_add(task, record, "}");
}

void record_reuse(const struct item_work *work, const cJSON *record) {
    struct item *item = work->item;
    json_print(work->run_task, &item->record, record);
    item->status = STATUS_UNCHANGED;
    struct summary summary = {.frames = record_number(record, "frames"),
                              .width = record_number(record, "width"),
                              .height = record_number(record, "height")};
    item->outcome = (struct outcome){.summary = summary, .bytes = record_number(record, "bytes")};
}

bool manifest_is_journal(const char *name) {
    struct slice rest = slice_of(name);
    int64_t shard;
    if (strncmp(name, JOURNAL_STEM, strlen(JOURNAL_STEM)) != 0)
        return false;
    rest.at += strlen(JOURNAL_STEM);
    if (slice_take(&rest, "-") && !(slice_take_integer(&rest, &shard) && slice_take(&rest, "-of-") &&
                                    slice_take_integer(&rest, &shard)))
        return false;
    return slice_is(rest, ".jsonl");
}

bool manifest_is_in(struct task *task, const char *folder, const struct names *names) {
    for (size_t i = 0; i < names->count; i++)
        if (manifest_is_journal(names->items[i]))
            return true;
    char *path = names_contain(names, MANIFEST_NAME) ? path_join(task, folder, MANIFEST_NAME) : NULL;
    /* The generator is the second member. */
    char start[128] = "";
    if (path)
        file_peek(path, start, sizeof start);
    memory_free(path);
    const char *generator = strstr(start, "\"generator\"");
    return generator && strstr(generator, "\"lifegif ") && !strstr(generator, "\"batch\"");
}

static bool keep(struct task *task, struct manifest *manifest, cJSON *record) {
    if (ARRAY_PUSH(task, &manifest->records, record))
        return true;
    cJSON_Delete(record);
    return false;
}

bool manifest_parse(struct task *task, const struct buffer *text, struct manifest *manifest) {
    errno = 0;
    cJSON *root = cJSON_Parse(buffer_text(text));
    cJSON *items = cJSON_GetObjectItemCaseSensitive(root, "items");
    int64_t format = record_number(root, "format");
    if (!root && errno == ENOMEM)
        json_checked(task, NULL);
    const char *cure = manifest->is_of_batch ? "give --manifest another file, or remove this one"
                                             : "choose another folder, or replace it with --force";
    if (format > MANIFEST_FORMAT)
        task_record(task, FAILURE_INPUT, "a newer lifegif wrote it; upgrade, or %s", cure);
    if (format < 1 || !cJSON_IsArray(items))
        task_record(task, FAILURE_INPUT, "it is damaged, or not a lifegif manifest; %s", cure);
    if (cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(root, "batch")) != manifest->is_of_batch)
        task_record(task, FAILURE_INPUT, "it is the manifest of a %s; %s",
                    manifest->is_of_batch ? "gallery" : "batch", cure);
    while (task_ok(task) && items && items->child)
        keep(task, manifest, cJSON_DetachItemViaPointer(items, items->child));
    manifest->was_read = task_ok(task);
    cJSON_Delete(root);
    return task_ok(task);
}

/* A kill may have cut a line short; that item is simply done again. */
static bool load_journal(struct task *task, const char *path, struct manifest *manifest) {
    struct buffer text = {0};
    if (file_read(task, path, &text))
        for (struct lines lines = {.rest = slice_of(text.data)}; task_ok(task) && lines_next(&lines);) {
            cJSON *record = cJSON_ParseWithLength(lines.line.at, slice_size(lines.line));
            if (record)
                keep(task, manifest, record);
        }
    buffer_free(&text);
    return task_ok(task) && names_add(task, &manifest->journals, path);
}

static int compare_records(const void *a, const void *b) {
    return strcmp(record_text(*(cJSON *const *)a, "id"), record_text(*(cJSON *const *)b, "id"));
}

static void sort_records(struct manifest *manifest) {
    memory_sort(manifest->records.items, manifest->records.count, sizeof(cJSON *), compare_records);
}

static bool load_file(struct task *task, const char *path, struct manifest *manifest) {
    struct buffer text = {0};
    if (file_exists(path) && file_read(task, path, &text) && !manifest_parse(task, &text, manifest))
        task_prefix(task, "%s", path);
    buffer_free(&text);
    return task_ok(task);
}

bool manifest_load_batch(struct task *task, const char *path, const char *journal,
                         struct manifest *manifest) {
    if (load_file(task, path, manifest) && file_exists(journal))
        load_journal(task, journal, manifest);
    sort_records(manifest);
    return task_ok(task);
}

bool manifest_load_gallery(struct task *task, bool force, struct manifest *manifest) {
    const char *folder = manifest->folder;
    struct names names = {0};
    char *path = path_join(task, folder, MANIFEST_NAME);
    if (path && !load_file(task, path, manifest) && force && task->failure == FAILURE_INPUT)
        task_recover(task);
    if (task_ok(task) && folder_exists(folder))
        folder_list(task, folder, &names);
    for (size_t i = 0; i < names.count && task_ok(task); i++) {
        if (!manifest_is_journal(names.items[i]))
            continue;
        char *journal = path_join(task, folder, names.items[i]);
        if (journal)
            load_journal(task, journal, manifest);
        memory_free(journal);
    }
    sort_records(manifest);
    memory_free(path);
    names_free(&names);
    return task_ok(task);
}

void manifest_free(struct manifest *manifest) {
    for (size_t i = 0; i < manifest->records.count; i++)
        cJSON_Delete(manifest->records.items[i]);
    memory_free(manifest->records.items);
    names_free(&manifest->journals);
}

size_t manifest_find(const struct manifest *manifest, const char *id) {
    size_t low = 0;
    size_t high = manifest->records.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(record_text(manifest->records.items[middle], "id"), id) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const cJSON *manifest_find_intact(struct task *task, const struct manifest *manifest, const char *id,
                                  const char *fingerprint) {
    for (size_t i = manifest_find(manifest, id); i < manifest->records.count; i++) {
        const cJSON *record = manifest->records.items[i];
        if (strcmp(record_text(record, "id"), id) != 0)
            break;
        if (strcmp(record_text(record, "fingerprint"), fingerprint) == 0 &&
            record_is_intact(task, manifest, record))
            return record;
    }
    return NULL;
}

bool manifest_note(struct task *task, const char *path, const struct buffer *record) {
    /* The break in front ends any line that a kill left open. One write keeps threads' lines apart. */
    char *line = string_printf(task, "\n%s", record->data);
    int descriptor = line ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666) : -1;
    if (descriptor < 0 || write(descriptor, line, record->size + 1) < 0)
        task_record(task, FAILURE_RUN, "cannot write %s: %s; free some space, or choose another folder", path,
                    strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    memory_free(line);
    return task_ok(task);
}

bool manifest_print(struct task *task, bool is_of_batch, const cJSON *records, struct buffer *text) {
    buffer_printf(task, text, "{\"format\":%d,\"generator\":\"lifegif " LIFEGIF_VERSION "\",",
                  MANIFEST_FORMAT);
    if (is_of_batch)
        buffer_add(task, text, "\"batch\":true,\"items\":[");
    else
        buffer_printf(task, text, "\"page\":%d,\"items\":[", MANIFEST_PAGE);
    for (const cJSON *record = records->child; record; record = record->next)
        if (buffer_add(task, text, record == records->child ? "\n" : ",\n"))
            json_print(task, text, record);
    return buffer_add(task, text, "\n]}\n") && task_ok(task);
}
