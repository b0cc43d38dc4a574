#include "manifest/origin.h"

#include "config/options.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistr.h>

static void add_listed_path(struct task *task, const struct manifest *manifest, const char *path,
                            struct digest *digest) {
    char *listed = manifest_listed_path(task, manifest, path);
    digest_add_text(digest, listed ? listed : "");
    memory_free(listed);
}

/* Any key among the flags may take the place of a sweep, or go into a path. Only the limits cannot. */
static struct digest digest_of_flags(struct task *task, const struct items *items) {
    struct digest digest = {0};
    digest_add_number(&digest, items->split);
    for (enum key key = 0; key < KEY_COUNT; key++) {
        const cJSON *value = cJSON_GetObjectItemCaseSensitive(items->flags->layer.object, OPTIONS[key].key);
        struct buffer text = {0};
        if (value && key != KEY_MAX_MEMORY && key != KEY_TIMEOUT && json_print(task, &text, value)) {
            digest_add_text(&digest, OPTIONS[key].key);
            digest_add_text(&digest, text.data);
        }
        buffer_free(&text);
    }
    return digest;
}

/* `first` is the place in the run of the input's first item, which {index} in a path depends on. */
static void describe_command(struct task *task, const struct manifest *manifest, const struct item *item,
                             size_t first, struct digest flags, struct origin *origin) {
    const struct job *job = item->job;
    struct digest command = flags;
    const char *folder = job->output ? job->settings[KEY_OUTPUT]->layer->folder : "";
    add_listed_path(task, manifest, folder, &command);
    digest_add_text(&command, path_name(item->input));
    if (job->output && strcasestr(job->output, "index"))
        digest_add_number(&command, (int64_t)first);
    digest_format(command, origin->command);

    /* A config is the same from whichever folder it is named. */
    const char *path = item->output;
    if (*folder && strncmp(path, folder, strlen(folder)) == 0)
        path += strlen(folder);
    struct digest output = {0};
    digest_add_text(&output, path + strspn(path, "/"));
    digest_format(output, origin->output);
}

/* Leaves the file NULL where the input is none, or has a name that JSON cannot hold. */
static void describe_file(struct task *task, const struct manifest *manifest, const char *input,
                          struct origin *origin) {
    struct digest content = {0};
    if (strcmp(input, "-") == 0 || !output_fingerprint(input, &content))
        return;
    digest_format(content, origin->content);
    char *listed = manifest_listed_path(task, manifest, input);
    if (listed && !u8_check((const uint8_t *)listed, strlen(listed)))
        origin->file = listed;
    else
        memory_free(listed);
}

static char *line_of(struct task *task, const char *file, const char *command, const char *last) {
    return string_printf(task, "%s %s %s", file, command, last);
}

static void add_line(struct task *task, struct names *lines, const struct origin *origin, const char *last) {
    char *line = line_of(task, origin->file, origin->command, last);
    if (line)
        names_add(task, lines, line);
    memory_free(line);
}

static bool has_line(struct task *task, const struct names *lines, const char *file, const char *command,
                     const char *last) {
    char *line = line_of(task, file, command, last);
    bool is_there = line && names_contain(lines, line);
    memory_free(line);
    return is_there;
}

bool origins_find(struct task *task, const struct manifest *manifest, const struct items *items,
                  struct origins *origins) {
    origins->manifest = manifest;
    origins->of_items = memory_alloc(task, items->count, sizeof *origins->of_items);
    if (!origins->of_items)
        return false;
    origins->count = items->count;
    struct digest working_folder = {0};
    add_listed_path(task, manifest, "", &working_folder);
    digest_format(working_folder, origins->working_folder);

    struct digest flags = digest_of_flags(task, items);
    struct origin of_input = {0};
    size_t first = 0;
    for (size_t i = 0; i < items->count && task_continue(task); i++) {
        const struct item *item = &items->items[i];
        if (i == 0 || strcmp(item->input, items->items[first].input) != 0) {
            first = i;
            memory_free(of_input.file);
            of_input = (struct origin){0};
            describe_file(task, manifest, item->input, &of_input);
        }
        if (!of_input.file || !item->output || item->has_several_inputs)
            continue;
        struct origin *origin = &origins->of_items[i];
        *origin = of_input;
        origin->file = string_printf(task, "%s", of_input.file);
        if (!origin->file)
            break;
        describe_command(task, manifest, item, first, flags, origin);
        add_line(task, &origins->commands, origin, "");
        add_line(task, &origins->contents, origin, origin->content);
        add_line(task, &origins->outputs, origin, origin->output);
    }
    memory_free(of_input.file);
    names_sort(&origins->commands);
    names_sort(&origins->contents);
    names_sort(&origins->outputs);
    return task_ok(task);
}

bool origins_note(struct task *task, const struct origins *origins, size_t item, cJSON *record) {
    const struct origin *origin = &origins->of_items[item];
    cJSON_DeleteItemFromObjectCaseSensitive(record, "origin");
    if (!origin->file)
        return true;
    const char *members[][2] = {{"file", origin->file},
                                {"content", origin->content},
                                {"command", origin->command},
                                {"output", origin->output},
                                {"working_folder", origins->working_folder}};
    cJSON *object = json_checked(task, cJSON_AddObjectToObject(record, "origin"));
    for (size_t i = 0; object && i < COUNT_OF(members); i++)
        json_checked(task, cJSON_AddStringToObject(object, members[i][0], members[i][1]));
    return task_ok(task);
}

/* A file outside the manifest's folder also seems gone when that folder has been moved. So it counts only if
 * the way to the working folder is still the same. */
static bool is_gone(const struct origins *origins, const cJSON *origin, const char *path) {
    bool lies_outside = strncmp(record_text(origin, "file"), "../", strlen("../")) == 0;
    if (lies_outside && strcmp(record_text(origin, "working_folder"), origins->working_folder) != 0)
        return false;
    struct stat status;
    return lstat(path, &status) != 0 && errno == ENOENT;
}

static bool was_edited_out(struct task *task, const struct origins *origins, const cJSON *origin,
                           const char *path) {
    char *file = manifest_listed_path(task, origins->manifest, path);
    if (!file)
        return false;
    const char *command = record_text(origin, "command");
    bool is_run_alike = has_line(task, &origins->commands, file, command, "");
    bool is_unedited = has_line(task, &origins->contents, file, command, record_text(origin, "content"));
    /* Then a link on the way to the output leads to another place by now. */
    bool is_still_named = has_line(task, &origins->outputs, file, command, record_text(origin, "output"));
    memory_free(file);
    return is_run_alike && !is_unedited && !is_still_named;
}

bool origins_show_unwanted(struct task *task, const struct origins *origins, const cJSON *record) {
    const cJSON *origin = cJSON_GetObjectItemCaseSensitive(record, "origin");
    const char *file = record_text(origin, "file");
    char *path = *file ? path_join(task, origins->manifest->real_folder, file) : NULL;
    bool is_unwanted =
        path && (is_gone(origins, origin, path) || was_edited_out(task, origins, origin, path));
    memory_free(path);
    return is_unwanted && task_ok(task);
}

void origins_free(struct origins *origins) {
    for (size_t i = 0; i < origins->count; i++)
        memory_free(origins->of_items[i].file);
    memory_free(origins->of_items);
    names_free(&origins->commands);
    names_free(&origins->contents);
    names_free(&origins->outputs);
}
