/* Opens an input as a config: its own, or one that holds just the pattern. */
#include "batch/expansion.h"

#include "batch/each_object.h"
#include "config/spelling/spelling.h"
#include "os/file.h"
#include "pattern/sections.h"

#include <string.h>

/* Enough to get past the prose above a config in a Markdown page. */
enum { PEEK_SIZE = 1 << 16 };

/* What an input's items point into. */
struct input_memory {
    struct layer config;
    cJSON *tree;
    char *path, *folder;
    struct piped_input piped;
};

static void release(void *block) {
    struct input_memory *memory = block;
    cJSON_Delete(memory->tree);
    memory_free(memory->path);
    memory_free(memory->folder);
    buffer_free(&memory->piped.bytes);
    recording_release(memory->piped.recording);
    memory_free(memory);
}

static bool is_standard_input(const char *input) {
    return strcmp(input, "-") == 0;
}

static bool holds_config(struct task *task, const char *bytes, size_t size) {
    return json_is_held(task, bytes, size) && !pattern_is_array(bytes, size);
}

static bool parse_config(struct task *task, struct input_memory *memory, struct buffer *bytes) {
    memory->config.file = byte_stream_name(memory->path);
    memory->tree = json_parse(task, bytes);
    buffer_free(bytes);
    return memory->tree || task_blame(task, "%s", memory->config.file);
}

/* `pattern` may be NULL. */
static bool make_config(struct task *task, struct input_memory *memory, const char *pattern) {
    memory->tree = json_checked(task, cJSON_CreateObject());
    if (memory->tree && pattern)
        json_checked(task, cJSON_AddStringToObject(memory->tree, "pattern", pattern));
    return task_ok(task);
}

static bool read_pipe(struct task *task, const char *path, struct piped_input *piped) {
    struct byte_stream stream;
    bool ok = byte_stream_open(task, path, &stream);
    if (ok && npy_begins(stream.ahead)) {
        piped->recording = recording_create(task);
        ok = piped->recording && recording_add_npy(&stream, piped->recording);
    } else if (ok) {
        ok = file_read_stream(&stream, &piped->bytes);
    }
    byte_stream_close(&stream);
    return ok || task_blame(task, "%s", byte_stream_name(path));
}

/* A pipe can be read only once, so a pattern's bytes or a recording's frames are kept. */
static bool open_pipe(struct task *task, struct input_memory *memory) {
    struct buffer *bytes = &memory->piped.bytes;
    if (!read_pipe(task, memory->path, &memory->piped))
        return false;
    if (holds_config(task, bytes->data, (size_t)min64((int64_t)bytes->size, PEEK_SIZE)))
        return parse_config(task, memory, bytes);
    memory->piped.path = memory->path;
    return make_config(task, memory, memory->path);
}

static bool open_file_or_word(struct task *task, struct input_memory *memory) {
    char start[PEEK_SIZE];
    size_t size = file_peek(memory->path, start, sizeof start);
    if (npy_begins((struct slice){start, start + size}) || !holds_config(task, start, size))
        return make_config(task, memory, memory->path);
    memory->folder = path_folder(task, memory->path);
    struct buffer bytes = {0};
    bool ok = memory->folder && file_read(task, memory->path, &bytes) && parse_config(task, memory, &bytes);
    buffer_free(&bytes);
    return ok;
}

static bool open_input(struct task *task, const char *input, struct input_memory *memory) {
    if (!input)
        return make_config(task, memory, NULL);
    memory->path = string_printf(task, "%s", input);
    if (!memory->path)
        return false;
    if (is_standard_input(input) || file_is_special(input))
        return open_pipe(task, memory);
    return open_file_or_word(task, memory);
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

static struct input_memory *make_input_memory(struct task *task, struct items *items) {
    return arena_adopt(task, &items->arena, memory_alloc(task, 1, sizeof(struct input_memory)), release);
}

static bool expand(struct task *task, struct items *items, struct input_memory *memory, const char *shown,
                   struct slice name) {
    memory->config.object = memory->tree;
    memory->config.folder = memory->folder ? memory->folder : "";
    memory->config.arena = &items->arena;
    memory->config.styles_read = items->flags->layer.styles_read;
    /* A pattern that is an input by itself has no words to translate. */
    if (memory->config.file && !spelling_translate(task, &memory->config, (struct spelling_wishes){0}))
        return false;
    bool has_grid =
        cJSON_IsObject(memory->config.object) && cJSON_GetObjectItem(memory->config.object, "grid");
    struct flag_settings *flags = has_grid ? items->flags_beside_grid : items->flags;
    if (flags->note.size)
        task_note(task, flags->note.data);
    buffer_truncate(&flags->note, 0);
    struct opened opened = {
        .shown = shown, .name = name, .config = &memory->config, .flags = flags, .piped = &memory->piped};
    if (!expansion_add(task, items, &opened))
        return false;
    return !items->printed_config ||
           spelling_print(task, &memory->config, &flags->layer, items->printed_config);
}

struct section_name {
    char *text;
    size_t position;
    bool is_taken; /* by an earlier section */
};

static int compare_by_text(const void *first, const void *second) {
    const struct section_name *a = first;
    const struct section_name *b = second;
    int order = text_compare_names(a->text, b->text);
    return order ? order : compare64((int64_t)a->position, (int64_t)b->position);
}

static int compare_by_position(const void *first, const void *second) {
    const struct section_name *a = first;
    const struct section_name *b = second;
    return compare64((int64_t)a->position, (int64_t)b->position);
}

/* A section without a name of its own goes by the file's name and its number. */
static bool name_sections(struct task *task, const char *input, const struct sections *sections,
                          struct section_name *names) {
    for (size_t i = 0; i < sections->count; i++) {
        struct buffer name = {0};
        if (slice_empty(sections->items[i].name))
            buffer_printf(task, &name, "%.*s-%zu", (int)slice_size(name_of(input)), name_of(input).at, i + 1);
        else
            path_add_name(task, &name, sections->items[i].name);
        names[i] = (struct section_name){.text = name.data, .position = i};
    }
    if (!task_ok(task))
        return false;
    memory_sort(names, sections->count, sizeof *names, compare_by_text);
    for (size_t i = 1; i < sections->count; i++)
        names[i].is_taken = text_same_name(names[i].text, names[i - 1].text);
    memory_sort(names, sections->count, sizeof *names, compare_by_position);
    return true;
}

/* A section is read as if it came through a pipe. */
static bool add_section(struct task *task, struct items *items, const char *input, const char *shown,
                        struct section section, const struct section_name *own) {
    struct input_memory *memory = make_input_memory(task, items);
    if (!memory)
        return false;
    memory->path = string_printf(task, "%s", input);
    memory->piped.path = memory->path;
    memory->piped.lines_before = section.lines.number;
    buffer_append(task, &memory->piped.bytes, section.lines.rest.at, slice_size(section.lines.rest));
    struct buffer name = {0};
    buffer_add(task, &name, own->text);
    if (own->is_taken)
        buffer_printf(task, &name, "-%zu", own->position + 1);
    bool ok = task_ok(task) && make_config(task, memory, input) &&
              expand(task, items, memory, shown, slice_of(name.data));
    buffer_free(&name);
    return ok;
}

static bool add_each_section(struct task *task, struct items *items, const char *input, const char *shown,
                             const struct sections *sections) {
    struct section_name *names = memory_alloc(task, sections->count, sizeof *names);
    if (!names)
        return false;
    bool ok = name_sections(task, input, sections, names);
    for (size_t i = 0; i < sections->count; i++) {
        ok = ok && add_section(task, items, input, shown, sections->items[i], &names[i]);
        memory_free(names[i].text);
    }
    memory_free(names);
    return ok;
}

static bool add_sections(struct task *task, struct items *items, const char *input, const char *shown) {
    struct buffer text = {0};
    struct sections sections = {0};
    if (file_read(task, input, &text) && text_decode(task, &text)) {
        text_plain_spaces(&text);
        if (sections_find(task, (struct lines){.rest = slice_of(text.data)}, &sections) && !sections.count)
            task_warn(task, "%s holds no pattern", shown);
    }
    bool ok = task_ok(task) ? add_each_section(task, items, input, shown, &sections)
                            : items_push_failure(task, items, shown, name_of(input));
    memory_free(sections.items);
    buffer_free(&text);
    return ok;
}

static bool can_split(const char *input) {
    if (!input || is_standard_input(input) || file_is_special(input))
        return input != NULL;
    char start[PEEK_SIZE];
    size_t size = file_peek(input, start, sizeof start);
    return file_exists(input) && (!json_begins(start, size) || pattern_is_array(start, size));
}

static bool add_items(struct task *task, struct items *items, const char *input, const char *shown) {
    if (items->split && can_split(input))
        return add_sections(task, items, input, shown);
    struct input_memory *memory = make_input_memory(task, items);
    if (!memory)
        return false;
    if (!open_input(task, input, memory))
        return items_push_failure(task, items, shown, name_of(input));
    return expand(task, items, memory, shown, name_of(input));
}

bool items_add(struct task *task, struct items *items, const char *input, const char *shown) {
    size_t first = items->count;
    bool ok = add_items(task, items, input, shown) && items_divide(task, items, first);
    bool on_disk = input && (is_standard_input(input) || file_exists(input));
    for (size_t i = first; i < items->count; i++)
        items->items[i].on_disk = on_disk;
    return ok;
}
