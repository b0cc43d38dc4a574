/* Walks the folders that a gallery is made from. */
#include "batch/items.h"

#include "gallery/gathering.h"
#include "manifest/manifest.h"
#include "os/file.h"
#include "pattern/library.h"

#include <string.h>

/* A collection has its README, pictures and rule files too. A file with such a name is left out, unless it
 * does hold a pattern; any other that holds none is a failure to report. */
static bool is_other_file(const struct task *task, const char *path) {
    static const char *const ENDINGS[] = {".md",  ".html", ".htm",  ".css", ".js",  ".png", ".apng",
                                          ".gif", ".jpg",  ".jpeg", ".svg", ".pdf", ".zip", ".lua",
                                          ".py",  ".sh",   ".rule", ".tsv", ".csv"};
    struct slice name = slice_of(path_name(path));
    struct slice ending = {path_stem(path).end, name.end};
    /* A mark in front, as in _README_.txt, makes it sort first. */
    while (!slice_empty(name) && !is_letter(*name.at))
        name.at++;
    bool likely =
        slice_take(&name, "README") || slice_take(&name, "LICENSE") || slice_take(&name, "Makefile");
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        likely |= slice_is(ending, ENDINGS[i]);
    if (!likely)
        return false;
    struct task trial = task_fork(task);
    struct buffer bytes = {0};
    struct pattern pattern = {0};
    bool holds_one = !slice_is(ending, ".md") && file_read(&trial, path, &bytes) &&
                     pattern_read(&trial, &bytes, 0, &pattern);
    /* A table of other numbers is data about the collection. */
    if (slice_is(ending, ".csv") || slice_is(ending, ".tsv"))
        holds_one = holds_one && pattern_highest_state(&pattern) <= 1;
    buffer_free(&bytes);
    pattern_free(&pattern);
    return !holds_one;
}

struct walker {
    struct task *task;
    struct items *items;
    size_t root_size;      /* of the folder that the user named, which is left out of an item's name */
    const char *root_name; /* for the menu of folders; "" if there is only one to choose from */
    struct names walked;   /* real paths, so that a link cannot lead round in a circle */
};

static bool is_first_visit(struct walker *walker, const char *folder) {
    char *real = path_resolve(walker->task, folder);
    bool seen = !real;
    for (size_t i = 0; !seen && i < walker->walked.count; i++)
        seen = strcmp(walker->walked.items[i], real) == 0;
    bool first = !seen && names_add(walker->task, &walker->walked, real);
    memory_free(real);
    return first;
}

static bool is_a_gallerys_own(const char *name) {
    return strcmp(name, "items") == 0 || strcmp(name, MANIFEST_NAME) == 0 || manifest_is_journal(name);
}

static void walk(struct walker *walker, const char *folder, bool named);

static void add_file(const struct walker *walker, const char *path, const char *shown) {
    struct task *task = walker->task;
    struct items *items = walker->items;
    size_t first = items->count;
    int size = (int)(path_name(shown) - shown);
    const char *root = walker->root_name;
    if (!items_add(task, items, path, shown) || (size == 0 && !*root))
        return;
    char *joined =
        string_printf(task, "%s%s%.*s", root, size && *root ? "/" : "", size ? size - 1 : 0, shown);
    const char *folder = arena_adopt(task, &items->arena, joined, memory_free);
    for (size_t i = first; i < items->count; i++)
        items->items[i].folder = folder;
}

static void visit(struct walker *walker, const char *folder, const char *name) {
    char *path = path_join(walker->task, folder, name);
    if (!path)
        return;
    const char *shown = path + walker->root_size;
    if (*shown == '/')
        shown++;
    if (folder_exists(path))
        walk(walker, path, false);
    else if (!file_is_special(path) && !is_other_file(walker->task, path))
        add_file(walker, path, shown);
    memory_free(path);
}

/* A gallery is output, not input. If the user `named` its folder, whatever else lies there is still read. */
static void walk(struct walker *walker, const char *folder, bool named) {
    struct names names = {0};
    if (is_first_visit(walker, folder))
        folder_list(walker->task, folder, &names);
    bool gallery = manifest_is_in(walker->task, folder, &names);
    for (size_t i = 0; i < names.count && task_continue(walker->task); i++)
        if (!gallery || (named && !is_a_gallerys_own(names.items[i])))
            visit(walker, folder, names.items[i]);
    names_free(&names);
}

static bool add_folder(struct task *task, struct items *items, const char *folder, const char *name,
                       const char *excluded) {
    struct walker walker = {.task = task, .items = items, .root_name = name, .root_size = strlen(folder)};
    char *real = path_resolve(task, folder);
    if (real && is_first_visit(&walker, excluded) && strcmp(real, walker.walked.items[0]) == 0)
        task_record(task, FAILURE_INPUT,
                    "the gallery would be written among its inputs in %s; give -o a folder of its own",
                    folder);
    if (task_ok(task))
        walk(&walker, folder, true);
    memory_free(real);
    names_free(&walker.walked);
    return task_ok(task);
}

static bool add_file_or_word(struct task *task, struct items *items, const char *input) {
    if (file_exists(input) || !text_same_name(input, "builtin"))
        return items_add(task, items, input, input);
    for (size_t i = 0; library_entry(i); i++)
        if (!items_add(task, items, library_entry(i)->name, library_entry(i)->name))
            return false;
    return true;
}

/* Without the folders above it, which are not to be published. `names` has those of the folders before it,
 * and a namesake gets a number. */
static bool name_folder(struct task *task, const char *folder, struct names *names) {
    char *real = path_resolve(task, folder);
    char *name = real ? string_printf(task, "%s", path_name(real)) : NULL;
    size_t number = 1;
    for (size_t i = 0; name && i < names->count; i++) {
        if (strcmp(names->items[i], name) != 0)
            continue;
        memory_free(name);
        name = string_printf(task, "%s (%zu)", path_name(real), ++number);
    }
    bool ok = name && names_add(task, names, name);
    memory_free(name);
    memory_free(real);
    return ok;
}

bool items_add_collections(struct task *task, struct items *items, const char *const *inputs, size_t count,
                           const char *excluded) {
    size_t folders = 0;
    for (size_t i = 0; i < count; i++)
        folders += folder_exists(inputs[i]);
    struct names names = {0};
    for (size_t i = 0; i < count && task_continue(task); i++) {
        if (!folder_exists(inputs[i]))
            add_file_or_word(task, items, inputs[i]);
        else if (name_folder(task, inputs[i], &names))
            add_folder(task, items, inputs[i], folders > 1 ? names.items[names.count - 1] : "", excluded);
    }
    names_free(&names);
    return task_ok(task);
}
