#include "gallery/gallery.h"

#include "gallery/index.h"
#include "manifest/lock.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_ID = 80, MARK_DIGITS = 10 };

/* An item with the name that its files would have if it had no namesake. */
struct candidate {
    char *name;
    struct item *item;
    size_t position;
};

static int compare_candidates(const void *first, const void *second) {
    const struct candidate *a = first;
    const struct candidate *b = second;
    int order = strcmp(a->name, b->name);
    if (order == 0)
        order = strcmp(a->item->input, b->item->input);
    return order ? order : compare64((int64_t)a->position, (int64_t)b->position);
}

/* Lower-case ASCII, which is the same name in a URL and on every file system. */
static char *plain_name(struct task *task, const struct item *item) {
    char *name = string_printf(task, "%.*s%.*s", LONGEST_ID, item->name, LONGEST_ID,
                               item->variant ? item->variant : "");
    for (char *at = name; at && *at; at++)
        *at = (char)(is_letter(*at) || is_digit(*at) || *at == '-' ? to_lower(*at) : '_');
    return name;
}

static bool refuse_format(struct task *task, const struct job *job) {
    struct buffer names = {0};
    if (format_list_for_galleries(task, &names) && buffer_add(task, &names, " in a gallery"))
        setting_reject(job_setting(task, job, KEY_FORMAT), names.data, "");
    buffer_free(&names);
    return false;
}

/* A config may have been written for another use, so its format gives way. A flag's does not. */
static bool choose_format(struct task *task, struct item *item) {
    item->format = format_at(0);
    if (item->status == STATUS_FAILED)
        return true;
    const struct job *job = item->job;
    if (job->format->gallery_ending)
        item->format = job->format;
    else if (!job->settings[KEY_FORMAT]->layer->file)
        return refuse_format(task, job);
    return true;
}

/* Namesakes each get a mark made from their input's path, so an id does not depend on what else is there, or
 * where. */
static void name_namesakes(struct task *task, const struct candidate *namesakes, size_t count,
                           const char *folder) {
    int64_t repeats = 0;
    for (size_t i = 0; i < count; i++) {
        struct item *item = namesakes[i].item;
        bool repeated = i > 0 && strcmp(item->input, namesakes[i - 1].item->input) == 0;
        repeats = repeated ? repeats + 1 : 0;
        struct digest digest = {0};
        digest_add_text(&digest, item->input);
        digest_add_number(&digest, repeats);
        char mark[DIGEST_TEXT_SIZE];
        struct buffer name = {0};
        buffer_printf(task, &name, GALLERY_ITEMS "%s", namesakes[i].name);
        if (count > 1)
            buffer_printf(task, &name, ".%.*s", MARK_DIGITS, digest_format(digest, mark));
        if (buffer_add(task, &name, item->format->gallery_ending))
            item->output = path_join(task, folder, name.data);
        buffer_free(&name);
    }
}

static bool name_items(struct task *task, struct items *items, const char *folder) {
    struct candidate *candidates = memory_alloc(task, items->count, sizeof *candidates);
    if (!candidates)
        return false;
    for (size_t i = 0; i < items->count && choose_format(task, &items->items[i]); i++)
        candidates[i] = (struct candidate){plain_name(task, &items->items[i]), &items->items[i], i};
    if (task_ok(task))
        memory_sort(candidates, items->count, sizeof *candidates, compare_candidates);
    for (size_t first = 0, end = 0; first < items->count && task_ok(task); first = end) {
        while (end < items->count && strcmp(candidates[end].name, candidates[first].name) == 0)
            end++;
        name_namesakes(task, candidates + first, end - first, folder);
    }
    for (size_t i = 0; i < items->count; i++)
        memory_free(candidates[i].name);
    memory_free(candidates);
    return task_ok(task);
}

/* Refuses, before any work, to replace a file that is an input or that lifegif did not make. */
static bool make_room(struct task *task, struct gallery *gallery, struct items *items, bool with_pages) {
    if (!items_find_inputs(task, items) || !claims_spare_inputs(task, gallery->folder, &items->input_paths) ||
        !claims_gather(task, gallery->folder, &gallery->manifest, with_pages, &gallery->claims))
        return false;
    for (size_t i = 0; i < items->count; i++)
        if (items->items[i].status == STATUS_PENDING && !card_has_room(task, gallery, &items->items[i]))
            return false;
    return true;
}

static char *journal_path(struct task *task, const char *folder, int64_t shard, int64_t shard_count) {
    if (!shard_count)
        return string_printf(task, "%s/" JOURNAL_STEM ".jsonl", folder);
    return string_printf(task, "%s/" JOURNAL_STEM "-%" PRId64 "-of-%" PRId64 ".jsonl", folder, shard,
                         shard_count);
}

bool gallery_run(struct task *task, struct items *items, struct batch batch, struct gallery_request request,
                 struct buffer *stale) {
    const char *folder = request.folder;
    struct gallery gallery = {.folder = folder,
                              .title = request.title && *request.title ? request.title : "Pattern gallery",
                              .journal = journal_path(task, folder, request.shard, request.shard_count),
                              .manifest = {.folder = folder}};
    bool whole = request.shard_count == 0;
    batch.work = card_make;
    batch.context = &gallery;
    bool ok = gallery.journal && name_items(task, items, folder);
    if (ok && !batch.check)
        ok = folder_make_parents(task, gallery.journal);
    int lock = ok ? folder_lock(task, folder, batch.check || !whole) : -1;
    ok = task_ok(task) && manifest_load_gallery(task, batch.force, &gallery.manifest);
    if (ok && !whole)
        items_shard(items, request.shard, request.shard_count);
    ok = ok && (batch.check || make_room(task, &gallery, items, whole)) && batch_run(task, items, &batch);
    if (ok && whole)
        ok = index_update(task, &gallery, items, batch.check, stale);
    folder_unlock(lock);
    claims_free(&gallery.claims);
    manifest_free(&gallery.manifest);
    memory_free(gallery.journal);
    return ok;
}
