#include "batch/gallery/gallery.h"

#include "base/version.h"
#include "batch/gallery/manifest.h"
#include "batch/gallery/page.h"
#include "config/options.h"
#include "pipeline/delivery.h"

#include <inttypes.h>
#include <string.h>

enum { CARD_WIDTH = 320, CARD_HEIGHT = 240, CARD_FRAMES = 120, CARD_SECONDS = 60, LONGEST_ID = 80 };

struct gallery {
    const char *folder;
    char *journal;
    struct manifest manifest;
};

/* An item's id is its files' name without the extension. */
static char *id_of(struct task *task, const struct item *item) {
    struct slice stem = path_stem(item->output);
    return string_printf(task, "%.*s", (int)slice_size(stem), stem.at);
}

static int compare_outputs(const void *first, const void *second) {
    const struct item *a = *(struct item *const *)first, *b = *(struct item *const *)second;
    int order = strcmp(a->output, b->output);
    order = order ? order : strcmp(a->input, b->input);
    return order ? order : compare64((intptr_t)a, (intptr_t)b);
}

/* Lower-case ASCII, which is the same name in a URL and on every file system. */
static char *plain_name(struct task *task, const struct item *item) {
    char *name = string_printf(task, "%.*s%.*s", LONGEST_ID, item->name, LONGEST_ID,
                               item->variant ? item->variant : "");
    for (char *at = name; at && *at; at++)
        *at = (char)(is_letter(*at) || is_digit(*at) || *at == '-' ? to_lower(*at) : '_');
    return name;
}

static bool choose_format(struct task *task, struct item *item) {
    struct job job;
    if (item->status == STATUS_FAILED)
        return true;
    if (job_build(task, item->layers, item->layer_count, &job) && job.format > FORMAT_PNG &&
        !job.settings[KEY_FORMAT].layer->file)
        setting_reject(job_setting(task, &job, KEY_FORMAT), "\"gif\" or \"apng\" in a gallery", "");
    item->format = job.format == FORMAT_APNG || job.format == FORMAT_PNG ? FORMAT_APNG : FORMAT_GIF;
    job_free(&job);
    return task_ok(task);
}

/* Namesakes each get a mark made from their input's path, so an id does not depend on what else is there, or
 * where. */
static bool name_items(struct task *task, struct items *items, const char *folder) {
    struct item **order = memory_alloc(task, items->count, sizeof(struct item *));
    for (size_t i = 0; i < items->count && task_ok(task); i++)
        if (choose_format(task, order[i] = &items->items[i]))
            order[i]->output = plain_name(task, order[i]);
    if (task_ok(task))
        memory_sort(order, items->count, sizeof(struct item *), compare_outputs);
    for (size_t first = 0, end = 0; first < items->count && task_ok(task); first = end) {
        while (end < items->count && strcmp(order[end]->output, order[first]->output) == 0)
            end++;
        for (size_t i = first, repeats = 0; i < end && task_ok(task); i++) {
            struct digest digest = {0};
            char mark[DIGEST_TEXT_SIZE], *name = order[i]->output;
            repeats = i > first && strcmp(order[i]->input, order[i - 1]->input) == 0 ? repeats + 1 : 0;
            digest_add_text(&digest, order[i]->input);
            digest_add_number(&digest, (int64_t)repeats);
            order[i]->output =
                string_printf(task, "%s%s" GALLERY_ITEMS "%s%s%.*s.%s", folder,
                              folder[strlen(folder) - 1] == '/' ? "" : "/", name, end - first > 1 ? "." : "",
                              end - first > 1 ? 10 : 0, digest_format(digest, mark),
                              order[i]->format == FORMAT_GIF ? "gif" : "apng");
            memory_free(name);
        }
    }
    memory_free(order);
    return task_ok(task);
}

/* Of all that shapes an item's files and its card. */
static bool take_fingerprint(const struct workplace *place, const struct subject *subject,
                             char text[DIGEST_TEXT_SIZE]) {
    struct digest digest = subject->inputs;
    struct buffer settings = {0};
    buffer_printf(place->task, &settings, LIFEGIF_VERSION " %" PRId64 " %s %s", place->batch->search,
                  place->item->input, place->item->name);
    for (size_t i = 0; i < place->item->layer_count; i++)
        for (const cJSON *member = place->item->layers[i].object->child; member; member = member->next) {
            enum key key = option_find(member->string, &(struct speller){0});
            /* Files count by their content, not by the path that led to them. */
            bool shapes = key < KEY_MAX_MEMORY && key != KEY_OUTPUT && key != KEY_RULES_DIR &&
                          !(key == KEY_PATTERN && subject->path && cJSON_IsString(member));
            if (shapes && buffer_printf(place->task, &settings, " %s=", OPTIONS[key].key))
                json_print(place->task, &settings, member);
        }
    digest_add(&digest, settings.data, settings.size);
    digest_format(digest, text);
    buffer_free(&settings);
    return task_ok(place->task);
}

static bool file_digest(struct task *task, const struct gallery *gallery, const char *listed,
                        char text[DIGEST_TEXT_SIZE]) {
    struct digest digest = {0};
    char *path = manifest_owns(listed) ? path_join(task, gallery->folder, listed) : NULL;
    bool found = path && output_fingerprint(path, &digest);
    digest_format(digest, text);
    memory_free(path);
    return found;
}

/* The record of an earlier run that had the same inputs, and whose files are as it left them. */
static const cJSON *find_intact(struct task *task, const struct gallery *gallery, const char *id,
                                const char *fingerprint) {
    const struct manifest *manifest = &gallery->manifest;
    for (size_t i = manifest_find(manifest, id);
         i < manifest->records.count && strcmp(record_text(manifest->records.items[i], "id"), id) == 0; i++) {
        const cJSON *record = manifest->records.items[i], *file = record_files(record);
        char digest[DIGEST_TEXT_SIZE];
        if (!file || strcmp(record_text(record, "fingerprint"), fingerprint) != 0)
            continue;
        while (file && file_digest(task, gallery, record_text(file, "path"), digest) &&
               strcmp(digest, record_text(file, "digest")) == 0)
            file = file->next;
        if (!file)
            return record;
    }
    return NULL;
}

/* A pattern's own file, under an ending that no browser would run; or else the pattern as RLE. */
static const char *make_download(const struct workplace *place, const struct subject *subject,
                                 struct buffer *bytes) {
    static const char *const ENDINGS[] = {".rle", ".cells", ".lif", ".life", ".mcl", ".mc"};
    struct task *task = place->task;
    if (subject->path && !place->item->piped->path &&
        cJSON_IsString(place->job->settings[KEY_PATTERN].value)) {
        const char *ending = path_stem(subject->path).end;
        if (!file_read(task, subject->path, bytes))
            return "";
        for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
            struct slice rest = slice_of(ending);
            if (slice_take(&rest, ENDINGS[i]) && (slice_empty(rest) || slice_is(rest, ".gz")))
                return ENDINGS[i];
        }
        return ".txt";
    }
    struct subject copy;
    struct task quiet = task_fork(task);
    struct universe *universe = subject_load(&quiet, place->job, place->item->piped, NULL, &copy)
                                    ? subject_start(&quiet, &copy)
                                    : NULL;
    if (universe)
        subject_write_rle(&copy, universe, bytes);
    universe_destroy(universe);
    subject_free(&copy);
    task_join(task, &quiet);
    return ".rle";
}

static bool write_record(const struct workplace *place, const struct subject *subject, const char *id,
                         const char *fingerprint, const char *ending) {
    struct task *keeper = place->keeper;
    struct item *item = place->item;
    struct buffer *record = &item->record;
    const struct outcome *outcome = &item->outcome;
    const char *texts[][2] = {{"id", id},
                              {"input", item->input},
                              {"name", subject_name(subject, item->name)},
                              {"author", subject->pattern.author.data},
                              {"rule", subject->rule->name},
                              {"comments", subject->pattern.comments.data}};
    json_open_object(keeper, record, texts, COUNT_OF(texts));
    batch_add_fate(keeper, record, &outcome->fate);
    buffer_printf(keeper, record,
                  ",\"frames\":%" PRId64 ",\"width\":%" PRId64 ",\"height\":%" PRId64 ",\"bytes\":%" PRId64
                  ",\"background\":\"#%06" PRIx32 "\",\"fingerprint\":\"%s\",\"files\":[",
                  outcome->frames, outcome->width, outcome->height, outcome->bytes, outcome->background,
                  fingerprint);
    const char *files[][2] = {
        {"animation", strrchr(item->output, '.')}, {"poster", ".png"}, {"pattern", ending}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char digest[DIGEST_TEXT_SIZE], *listed = string_printf(keeper, GALLERY_ITEMS "%s%s", id, files[i][1]);
        if (!listed)
            return false;
        file_digest(keeper, place->batch->context, listed, digest);
        buffer_printf(keeper, record, "%s{\"role\":\"%s\",\"path\":\"%s\",\"digest\":\"%s\"}", i ? "," : "",
                      files[i][0], listed, digest);
        memory_free(listed);
    }
    return buffer_add(keeper, record, "]}") && task_ok(keeper);
}

static bool make_card(const struct workplace *place, struct subject *subject, const char *id,
                      const char *fingerprint) {
    struct task *task = place->task;
    struct item *item = place->item;
    const struct gallery *gallery = place->batch->context;
    struct buffer bytes = {0};
    const char *ending = make_download(place, subject, &bytes);
    int stem = (int)(strrchr(item->output, '.') - item->output);
    char *poster = string_printf(task, "%.*s.png", stem, item->output),
         *download = string_printf(task, "%.*s%s", stem, item->output, ending);
    struct delivery delivery;
    delivery_init(&delivery, task, place->batch->check ? DELIVERY_CHECK : DELIVERY_WRITE, download, false,
                  false);
    bool ok = task_ok(task) && delivery_put(&delivery, &bytes) &&
              (!delivery.stale.size || buffer_add(place->keeper, &item->outcome.stale, delivery.stale.data));
    buffer_free(&bytes);
    ok = ok && batch_deliver(place, subject, (struct order){.poster = poster, .curious = true}) &&
         delivery_commit(&delivery) && write_record(place, subject, id, fingerprint, ending) &&
         (place->batch->check || manifest_note(task, gallery->journal, &item->record));
    delivery_free(&delivery);
    memory_free(poster);
    memory_free(download);
    return ok;
}

static bool work(const struct workplace *place) {
    struct job *job = place->job;
    struct item *item = place->item;
    if (!job_has(job, KEY_TIMEOUT))
        task_set_timeout(place->task, CARD_SECONDS);
    if (!job_has(job, KEY_MAX_FRAMES))
        job->direction.max_frames = CARD_FRAMES;
    job->direction.stage.within_width = CARD_WIDTH;
    job->direction.stage.within_height = CARD_HEIGHT;
    buffer_truncate(&item->record, 0);
    struct subject subject;
    char fingerprint[DIGEST_TEXT_SIZE], *id = NULL;
    if (batch_load(place, &subject) && take_fingerprint(place, &subject, fingerprint) &&
        (id = id_of(place->task, item))) {
        const cJSON *record =
            place->batch->force ? NULL : find_intact(place->task, place->batch->context, id, fingerprint);
        if (record && json_print(place->keeper, &item->record, record)) {
            item->status = STATUS_UNCHANGED;
            item->outcome = (struct outcome){.frames = record_number(record, "frames"),
                                             .width = record_number(record, "width"),
                                             .height = record_number(record, "height"),
                                             .bytes = record_number(record, "bytes")};
        } else if (!record) {
            make_card(place, &subject, id, fingerprint);
        }
    }
    memory_free(id);
    subject_free(&subject);
    return task_ok(place->task);
}

/* A failed item keeps the files that it had, and the manifest goes on listing them. */
static bool record_failure(struct task *task, const struct manifest *manifest, struct item *item) {
    char *id = id_of(task, item);
    const char *texts[][2] = {
        {"id", id}, {"input", item->input}, {"error", item->error ? item->error : "out of memory"}};
    buffer_truncate(&item->record, 0);
    if (id)
        json_open_object(task, &item->record, texts, COUNT_OF(texts));
    size_t old = id ? manifest_find(manifest, id) : SIZE_MAX;
    if (old < manifest->records.count && strcmp(record_text(manifest->records.items[old], "id"), id) == 0 &&
        record_files(manifest->records.items[old]) && buffer_add(task, &item->record, ",\"files\":"))
        json_print(task, &item->record,
                   cJSON_GetObjectItemCaseSensitive(manifest->records.items[old], "files"));
    memory_free(id);
    return buffer_add(task, &item->record, "}") && task_ok(task);
}

static bool write_index(struct task *task, const struct gallery *gallery, const cJSON *records, bool check,
                        struct buffer *stale) {
    /* The manifest comes last, and is not checked: it holds the files' bytes, which may differ without harm.
     */
    static const struct {
        const char *name;
        bool (*print)(struct task *task, const cJSON *records, struct buffer *text);
    } FILES[] = {{"index.html", page_html}, {"index.md", page_markdown}, {"manifest.json", manifest_print}};
    for (size_t i = 0; i < COUNT_OF(FILES) - check && task_ok(task); i++) {
        struct buffer text = {0};
        struct delivery delivery;
        char *path = path_join(task, gallery->folder, FILES[i].name);
        delivery_init(&delivery, task, DELIVERY_CHECK, path, false, false);
        if (path && FILES[i].print(task, records, &text) &&
            (check ? delivery_put(&delivery, &text) : output_save(task, path, &text)))
            buffer_add(task, stale, buffer_text(&delivery.stale));
        delivery_free(&delivery);
        buffer_free(&text);
        memory_free(path);
    }
    return task_ok(task);
}

static bool finish(struct task *task, struct gallery *gallery, struct items *items, bool check,
                   struct buffer *stale) {
    cJSON *records = json_checked(task, cJSON_CreateArray());
    for (size_t i = 0; i < items->count && task_ok(task); i++) {
        struct item *item = &items->items[i];
        if (item->status != STATUS_FAILED || record_failure(task, &gallery->manifest, item))
            cJSON_AddItemToArray(records, json_checked(task, cJSON_Parse(item->record.data)));
    }
    bool ok = task_ok(task) && write_index(task, gallery, records, check, stale) &&
              (check || (names_add(task, &gallery->manifest.journals, gallery->journal) &&
                         manifest_sweep(task, gallery->folder, &gallery->manifest, records)));
    cJSON_Delete(records);
    return ok;
}

bool gallery_run(struct task *task, struct items *items, struct batch batch, const char *folder,
                 int64_t shard, int64_t shard_count, struct buffer *stale) {
    struct gallery gallery = {
        .folder = folder,
        .journal = shard_count ? string_printf(task, "%s/lifegif-journal-%" PRId64 "-of-%" PRId64 ".jsonl",
                                               folder, shard, shard_count)
                               : string_printf(task, "%s/lifegif-journal.jsonl", folder)};
    batch.work = work;
    batch.context = &gallery;
    bool ok = gallery.journal && name_items(task, items, folder) &&
              manifest_load(task, folder, batch.force, &gallery.manifest) &&
              (batch.check || folder_make_parents(task, gallery.journal));
    if (ok && shard_count)
        items_shard(items, shard, shard_count);
    ok = ok && batch_run(task, items, &batch) &&
         (shard_count || finish(task, &gallery, items, batch.check, stale));
    manifest_free(&gallery.manifest);
    memory_free(gallery.journal);
    return ok;
}
