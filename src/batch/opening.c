/* Opens an input as a config: its own, or one that holds just the pattern. */
#include "batch/expansion.h"

#include "base/file.h"

#include <string.h>

/* Enough to get past the prose above a config in a Markdown page. */
enum { PEEK_SIZE = 1 << 16 };

/* What an input's items point into. */
struct holding {
    struct layer config;
    cJSON *tree;
    char *path, *folder;
    struct piped piped;
};

static void release(void *block) {
    struct holding *holding = block;
    cJSON_Delete(holding->tree);
    memory_free(holding->path);
    memory_free(holding->folder);
    buffer_free(&holding->piped.bytes);
    memory_free(holding);
}

static bool is_standard_input(const char *input) {
    return strcmp(input, "-") == 0;
}

static bool parse_config(struct task *task, struct holding *holding, struct buffer *bytes) {
    holding->config.file = is_standard_input(holding->path) ? "standard input" : holding->path;
    holding->tree = json_parse(task, bytes);
    buffer_free(bytes);
    return holding->tree || task_blame(task, "%s", holding->config.file);
}

/* `pattern` may be NULL. */
static bool make_config(struct task *task, struct holding *holding, const char *pattern) {
    holding->tree = json_checked(task, cJSON_CreateObject());
    if (holding->tree && pattern)
        json_checked(task, cJSON_AddStringToObject(holding->tree, "pattern", pattern));
    return task_ok(task);
}

/* A pipe can be read only once, so a pattern's bytes are kept. */
static bool open_pipe(struct task *task, struct holding *holding) {
    struct buffer *bytes = &holding->piped.bytes;
    if (!file_read(task, holding->path, bytes))
        return false;
    if (json_is_held(task, bytes->data, (size_t)min64((int64_t)bytes->size, PEEK_SIZE)))
        return parse_config(task, holding, bytes);
    holding->piped.path = holding->path;
    return make_config(task, holding, holding->path);
}

static bool open_file_or_word(struct task *task, struct holding *holding) {
    char start[PEEK_SIZE];
    size_t size = file_peek(holding->path, start, sizeof start);
    if (!json_is_held(task, start, size))
        return make_config(task, holding, holding->path);
    holding->folder = path_folder(task, holding->path);
    struct buffer bytes = {0};
    bool ok =
        holding->folder && file_read(task, holding->path, &bytes) && parse_config(task, holding, &bytes);
    buffer_free(&bytes);
    return ok;
}

static bool open_input(struct task *task, const char *input, struct holding *holding) {
    if (!input)
        return make_config(task, holding, NULL);
    holding->path = string_printf(task, "%s", input);
    if (!holding->path)
        return false;
    if (is_standard_input(input) || file_is_special(input))
        return open_pipe(task, holding);
    return open_file_or_word(task, holding);
}

static struct slice name_of(const char *input) {
    if (!input)
        return slice_of("life");
    if (is_standard_input(input))
        return slice_of("stdin");
    if (pattern_is_inline_rle(input) && !file_exists(input))
        return slice_of("pattern");
    return path_stem(input);
}

static bool add_items(struct task *task, struct items *items, const char *input, const char *shown) {
    struct holding *holding =
        arena_adopt(task, &items->arena, memory_alloc(task, 1, sizeof *holding), release);
    if (!holding)
        return false;
    if (!open_input(task, input, holding))
        return items_push_failure(task, items, shown, name_of(input));
    holding->config.object = holding->tree;
    holding->config.folder = holding->folder ? holding->folder : "";
    holding->config.arena = &items->arena;
    struct opened opened = {
        .shown = shown, .name = name_of(input), .config = &holding->config, .piped = &holding->piped};
    return expansion_add(task, items, &opened);
}

bool items_add(struct task *task, struct items *items, const char *input, const char *shown) {
    size_t first = items->count;
    bool ok = add_items(task, items, input, shown);
    bool on_disk = input && (is_standard_input(input) || file_exists(input));
    for (size_t i = first; i < items->count; i++)
        items->items[i].on_disk = on_disk;
    return ok;
}
