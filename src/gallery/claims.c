#include "gallery/claims.h"

#include "gallery/live.h"
#include "gallery/page.h"

#include <string.h>
#include <sys/stat.h>

static bool reject_foreign(struct task *task, const char *path) {
    return task_reject(
        task, "%s is in the way, and lifegif did not make it; move it, or give -o another folder", path);
}

/* A page still tells which files are lifegif's after its manifest was lost. Users' text in it has no plain
 * quotes. */
static void claim_linked(struct task *task, const char *html, struct claims *claims) {
    static const char LINK[] = "=\"" GALLERY_ITEMS;
    for (const char *at = strstr(html, LINK); at && task_ok(task); at = strstr(at, LINK)) {
        at += strlen(LINK);
        char *name = string_printf(task, "%.*s", (int)strcspn(at, "\""), at);
        if (name)
            names_add(task, &claims->names, name);
        memory_free(name);
    }
}

static void inspect_page(struct task *task, const char *name, bool follows_links, struct claims *claims) {
    char *path = path_join(task, claims->folder, name);
    struct buffer text = {0};
    /* An empty file has nothing to lose. */
    if (path && file_exists(path) && file_read(task, path, &text) && text.size) {
        if (!page_is_ours(text.data))
            reject_foreign(task, path);
        else if (follows_links)
            claim_linked(task, text.data, claims);
    }
    buffer_free(&text);
    memory_free(path);
}

static bool lists_files_of(const struct manifest *manifest, const char *id) {
    for (size_t i = manifest_find(manifest, id); i < manifest->records.count; i++) {
        if (strcmp(record_text(manifest->records.items[i], "id"), id) != 0)
            break;
        if (record_files(manifest->records.items[i]))
            return true;
    }
    return false;
}

/* Where two runs wrote at once, the manifest of one lacks the other's items. Each item's script still names
 * it. */
static void claim_unlisted_item(struct task *task, const struct manifest *manifest, const char *script,
                                struct claims *claims) {
    static const char *const ENDINGS[] = {".js",    ".gif", ".apng", ".webp", ".png", ".large.png", ".rle",
                                          ".cells", ".lif", ".life", ".mcl",  ".mc",  ".txt"};
    struct slice stem = path_stem(script);
    char *id = string_printf(task, "%.*s", (int)slice_size(stem), stem.at);
    bool is_unlisted = id && !lists_files_of(manifest, id) && live_script_is_for(script, id);
    for (size_t i = 0; is_unlisted && i < COUNT_OF(ENDINGS); i++) {
        char *name = string_printf(task, "%s%s", id, ENDINGS[i]);
        if (name)
            names_add(task, &claims->names, name);
        memory_free(name);
    }
    memory_free(id);
}

static void claim_unlisted_items(struct task *task, const struct manifest *manifest, struct claims *claims) {
    char *folder = path_join(task, claims->folder, GALLERY_ITEMS);
    struct names names = {0};
    if (folder && folder_exists(folder))
        folder_list(task, folder, &names);
    for (size_t i = 0; i < names.count && task_ok(task); i++) {
        if (!slice_is(slice_of(path_stem(names.items[i]).end), ".js"))
            continue;
        char *script = path_join(task, folder, names.items[i]);
        if (script)
            claim_unlisted_item(task, manifest, script, claims);
        memory_free(script);
    }
    names_free(&names);
    memory_free(folder);
}

bool claims_gather(struct task *task, const char *folder, const struct manifest *manifest, bool with_pages,
                   struct claims *claims) {
    *claims = (struct claims){.folder = folder};
    for (size_t i = 0; i < manifest->records.count; i++)
        for (const cJSON *file = record_files(manifest->records.items[i]); file; file = file->next)
            if (manifest_is_gallery_item(record_text(file, "path")))
                names_add(task, &claims->names, path_name(record_text(file, "path")));
    claim_unlisted_items(task, manifest, claims);
    if (with_pages) {
        inspect_page(task, PAGE_HTML_NAME, !manifest->was_read, claims);
        inspect_page(task, PAGE_MARKDOWN_NAME, false, claims);
    }
    names_sort(&claims->names);
    return task_ok(task);
}

bool claims_allow(struct task *task, const struct claims *claims, const char *path) {
    struct stat status;
    return names_contain(&claims->names, path_name(path)) || lstat(path, &status) != 0 ||
           reject_foreign(task, path);
}

static bool lies_in(const char *path, const char *folder) {
    size_t size = strlen(folder);
    return strncmp(path, folder, size) == 0 && path + size + 1 == path_name(path);
}

static bool is_index(const char *name) {
    return strcmp(name, PAGE_HTML_NAME) == 0 || strcmp(name, PAGE_MARKDOWN_NAME) == 0 ||
           strcmp(name, MANIFEST_NAME) == 0;
}

bool claims_spare_inputs(struct task *task, const char *folder, const struct names *inputs) {
    char *items = path_join(task, folder, GALLERY_ITEMS);
    char *real_items = items ? path_resolve(task, items) : NULL;
    char *real_folder = path_resolve(task, folder);
    for (size_t i = 0; real_items && real_folder && task_ok(task) && i < inputs->count; i++) {
        const char *input = inputs->items[i];
        if (lies_in(input, real_items) || (lies_in(input, real_folder) && is_index(path_name(input))))
            task_record(task, FAILURE_INPUT,
                        "the input %s lies where the gallery writes its own files; move it, or give -o "
                        "another folder",
                        input);
    }
    memory_free(items);
    memory_free(real_items);
    memory_free(real_folder);
    return task_ok(task);
}

void claims_free(struct claims *claims) {
    names_free(&claims->names);
}
