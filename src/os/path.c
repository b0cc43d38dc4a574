/* The folder and path half of file.h. */
#include "os/file.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool make_folder(struct task *task, const char *folder) {
    if (mkdir(folder, 0777) == 0)
        return true;
    int cause = errno;
    /* Another thread or process may just have made it. */
    return folder_exists(folder) ||
           task_fail(task, FAILURE_RUN, "cannot make the folder %s: %s; choose another output", folder,
                     strerror(cause));
}

bool folder_make(struct task *task, const char *folder) {
    if (!*folder || folder_exists(folder))
        return true;
    return folder_make_parents(task, folder) && make_folder(task, folder);
}

bool folder_make_parents(struct task *task, const char *path) {
    char *folder = path_folder(task, path);
    bool ok = folder && folder_make(task, folder);
    memory_free(folder);
    return ok;
}

bool names_add(struct task *task, struct names *names, const char *name) {
    char *copy = ARRAY_ROOM(task, names) ? string_printf(task, "%s", name) : NULL;
    if (copy)
        names->items[names->count++] = copy;
    return copy != NULL;
}

void names_free(struct names *names) {
    for (size_t i = 0; i < names->count; i++)
        memory_free(names->items[i]);
    memory_free(names->items);
    *names = (struct names){0};
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void names_sort(struct names *names) {
    memory_sort(names->items, names->count, sizeof *names->items, compare_names);
}

bool names_contain(const struct names *names, const char *name) {
    return names->count && bsearch(&name, names->items, names->count, sizeof *names->items, compare_names);
}

bool folder_list(struct task *task, const char *path, struct names *names) {
    DIR *folder = opendir(path);
    if (!folder)
        return task_fail(task, FAILURE_RUN, "cannot read the folder %s: %s", path, strerror(errno));
    for (struct dirent *entry = readdir(folder); entry && task_ok(task); entry = readdir(folder))
        if (entry->d_name[0] != '.')
            names_add(task, names, entry->d_name);
    closedir(folder);
    names_sort(names);
    return task_ok(task);
}

char *path_join(struct task *task, const char *folder, const char *name) {
    if (!folder || !*folder || *name == '/')
        return string_printf(task, "%s", name);
    return string_printf(task, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

char *path_folder(struct task *task, const char *path) {
    int size = (int)(path_name(path) - path);
    return string_printf(task, "%.*s", size > 1 ? size - 1 : size, path);
}

char *path_from_folder(struct task *task, const char *real_folder, const char *real_path) {
    struct slice folder = slice_of(real_folder + 1);
    const char *rest = real_path + 1;
    struct buffer path = {0};
    while (!slice_empty(folder)) {
        struct slice name = slice_split(&folder, '/');
        size_t size = slice_size(name);
        bool is_shared = !path.size && strncmp(rest, name.at, size) == 0;
        if (is_shared && rest[size] == '/')
            rest += size + 1;
        else if (is_shared && !rest[size])
            rest += size;
        else
            buffer_add(task, &path, "../");
    }
    char *whole = task_ok(task) ? string_printf(task, "%s%s", buffer_text(&path), rest) : NULL;
    buffer_free(&path);
    return whole;
}

/* A circle of links ends after so many. */
enum { MOST_LINKS = 8 };

static char *resolve(struct task *task, const char *path, int links_left);

/* Of a path that leads nowhere yet, given the real path of its folder. */
static char *resolve_name(struct task *task, const char *path, const char *parent, int links_left) {
    char link[PATH_MAX];
    ssize_t size = links_left ? readlink(path, link, sizeof link - 1) : -1;
    if (size > 0) {
        link[size] = '\0';
        char *target = path_join(task, parent, link);
        char *whole = target ? resolve(task, target, links_left - 1) : NULL;
        memory_free(target);
        return whole;
    }
    const char *name = path_name(path);
    if (strcmp(name, "..") == 0)
        return path_folder(task, parent);
    if (!*name || strcmp(name, ".") == 0)
        return string_printf(task, "%s", parent);
    return path_join(task, parent, name);
}

static char *resolve(struct task *task, const char *path, int links_left) {
    char found[PATH_MAX];
    if (realpath(*path ? path : ".", found))
        return string_printf(task, "%s", found);
    if (errno == ENOMEM)
        task_record(task, FAILURE_MEMORY, "out of memory while looking up %s", path);
    if (!*path || strcmp(path, "/") == 0)
        return string_printf(task, "%s", path);
    char *folder = path_folder(task, path);
    char *parent = folder ? resolve(task, folder, links_left) : NULL;
    char *whole = parent ? resolve_name(task, path, parent, links_left) : NULL;
    memory_free(folder);
    memory_free(parent);
    return whole;
}

char *path_resolve(struct task *task, const char *path) {
    if (strlen(path) < PATH_MAX)
        return resolve(task, path, MOST_LINKS);
    task_record(task, FAILURE_INPUT, "the path %.40s... is too long; choose a shorter one", path);
    return NULL;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

struct slice path_stem(const char *path) {
    struct slice stem = slice_of(path_name(path));
    if (slice_size(stem) > 3 && slice_is((struct slice){stem.end - 3, stem.end}, ".gz"))
        stem.end -= 3;
    for (const char *at = stem.end; at > stem.at + 1; at--)
        if (at[-1] == '.')
            return (struct slice){stem.at, at - 1};
    return stem;
}

bool path_add_name(struct task *task, struct buffer *path, struct slice text) {
    /* File systems take 255 bytes, and a variant and an ending may follow. */
    enum { LONGEST_NAME = 160 };
    size_t start = path->size;
    while (text.at < text.end && path->size - start < LONGEST_NAME && task_ok(task)) {
        uint32_t code = text_next_character(&text.at);
        bool reserved = code < 0x80 && strchr("/\\:*?\"<>|%", (int)code);
        bool hides = code == '.' && path->size == start;
        bool harmful = text_is_control(code) || reserved || hides;
        text_add_character(task, path, harmful ? '_' : code);
    }
    return task_ok(task) && (path->size > start || buffer_add(task, path, "_"));
}
