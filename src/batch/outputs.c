/* Where each item is written, and in what format. */
#include "batch/items.h"

#include "config/options.h"
#include "config/spelling/spelling.h"
#include "os/file.h"
#include "output/delivery.h"
#include "scene/font_file.h"

#include <inttypes.h>
#include <string.h>

/* Longer than any key. */
enum { PLACEHOLDER_SIZE = 32 };

static bool add_placeholder(struct task *task, const struct item *item, size_t index, const struct job *job,
                            const char *word, struct buffer *path) {
    if (text_same_name(word, "name"))
        return buffer_add(task, path, item->name);
    if (text_same_name(word, "index"))
        return buffer_printf(task, path, "%zu", index);
    struct speller speller;
    enum key key = option_find(word, &speller);
    if (key == KEY_COUNT)
        key = spelling_look_up(task, word).key;
    if (key == KEY_SEED)
        return buffer_printf(task, path, "%" PRId64, job->seed);
    if (option_is_per_item(key) && job_has(job, key))
        return items_add_value(task, path, json_as_typed(job->settings[key]->value));
    speller_offer(&speller, "name");
    speller_offer(&speller, "index");
    return task_reject(task,
                       "{%s} is not known%s; use {name}, {index}, {seed}, or a key that is set or swept",
                       word, key == KEY_COUNT ? speller_hint(&speller, "") : "");
}

/* The letters of the {word} that begins here; 0 if none does. */
static size_t placeholder_at(const char *at) {
    if (*at != '{')
        return 0;
    size_t size = strspn(at + 1, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-");
    return size < PLACEHOLDER_SIZE && at[size + 1] == '}' ? size : 0;
}

static bool fill_in(struct task *task, const struct item *item, size_t index, struct buffer *path) {
    const char *at = item->job->output;
    while (*at && task_ok(task)) {
        size_t size = placeholder_at(at);
        if (!size) {
            buffer_append(task, path, at++, 1);
            continue;
        }
        char word[PLACEHOLDER_SIZE] = "";
        memcpy(word, at + 1, size);
        add_placeholder(task, item, index, item->job, word, path);
        at += size + 2;
    }
    return task_ok(task);
}

static bool is_standard_output(const char *path) {
    return strcmp(path, "-") == 0;
}

static bool refuse_ending(struct task *task, const char *path) {
    struct buffer endings = {0};
    if (format_list_endings(task, &endings))
        task_record(task, FAILURE_INPUT,
                    "cannot tell the format of %s; end it in %s, or in / for a folder, or give --format",
                    path, endings.data);
    buffer_free(&endings);
    return false;
}

/* NULL on an error. */
static const struct format *format_for_file(struct task *task, const struct job *job, const char *path) {
    const struct format *implied = format_of_file(path_name(path));
    if (!job_has(job, KEY_FORMAT)) {
        if (implied)
            return implied;
        if (is_standard_output(path) || file_is_special(path))
            return job->format;
        refuse_ending(task, path);
        return NULL;
    }
    if (!implied || strcmp(implied->medium, job->format->medium) == 0)
        return job->format;
    /* An output named on the command line wins over a config's format. */
    if (job_outranks(job, KEY_OUTPUT, KEY_FORMAT))
        return implied;
    task_warn(task, "%s will hold the format %s, whatever its name says", path, job->format->name);
    return job->format;
}

static void name_file(struct task *task, struct item *item, const char *path) {
    item->format = format_for_file(task, item->job, path);
    if (!item->format)
        return;
    item->numbered = delivery_is_numbered(path);
    if (item->numbered && !item->format->can_be_numbered)
        task_record(task, FAILURE_INPUT, "only PNG frames can be numbered; write it like frames/%%04d.png");
    else
        item->output = string_printf(task, "%s", path);
}

static void name_file_in(struct task *task, struct item *item, const char *folder) {
    item->format = item->job->format;
    char *name = string_printf(task, "%s%s%s", item->name, item->variant, item->format->folder_ending);
    if (name)
        item->output = path_join(task, folder, name);
    item->numbered = item->format->can_be_numbered && delivery_is_numbered(folder);
    memory_free(name);
}

static bool names_folder(const char *path) {
    if (!*path || path[strlen(path) - 1] == '/')
        return true;
    return !is_standard_output(path) && folder_exists(path);
}

/* The job's output with its placeholders filled in, from the folder of the layer that gave it. */
static char *given_path(struct task *task, const struct item *item, size_t index) {
    struct buffer own = {0};
    char *path = NULL;
    if (fill_in(task, item, index, &own)) {
        const char *text = buffer_text(&own);
        const char *folder = is_standard_output(text) ? "" : item->job->settings[KEY_OUTPUT]->layer->folder;
        path = path_join(task, folder, text);
    }
    buffer_free(&own);
    return path;
}

static bool choose_output(struct task *task, struct item *item, size_t index) {
    if (!item->job->output) {
        name_file_in(task, item, "");
        return task_ok(task);
    }
    char *path = given_path(task, item, index);
    if (path && names_folder(path))
        name_file_in(task, item, path);
    else if (path)
        name_file(task, item, path);
    memory_free(path);
    return task_ok(task) || setting_blame(job_setting(task, item->job, KEY_OUTPUT));
}

static bool add_input(struct task *task, struct names *inputs, const char *path) {
    if (strcmp(path, "-") == 0 || !file_exists(path))
        return true;
    char *real = path_resolve(task, path);
    bool ok = real && names_add(task, inputs, real);
    memory_free(real);
    return ok;
}

static void add_inputs_of(struct task *task, struct names *inputs, const struct job *job,
                          const struct piped_input *piped) {
    /* Panels that were joined may each come from a config of their own. */
    for (enum key key = 0; job->panels.joins && key < KEY_COUNT; key++)
        if (job_has(job, key) && job->settings[key]->layer->file)
            add_input(task, inputs, job->settings[key]->layer->file);
    char *font = font_file_path(font_of_job(task, job));
    if (font)
        add_input(task, inputs, font);
    memory_free(font);
    if (job->rule) {
        char *path = path_join(task, job->settings[KEY_RULE]->layer->folder, job->rule);
        if (path)
            add_input(task, inputs, path);
        memory_free(path);
    }
    const struct names *read = job->group ? &job->group->whole->inputs.paths : NULL;
    for (size_t i = 0; read && i < read->count; i++)
        add_input(task, inputs, read->items[i]);
    struct names paths = {0};
    for (size_t i = 0; !read && job->pattern && i < job->pattern->count && task_ok(task); i++)
        part_list_files(task, job, &job->pattern->items[i], piped, &paths);
    for (size_t i = 0; i < paths.count; i++)
        add_input(task, inputs, paths.items[i]);
    names_free(&paths);
}

bool items_find_inputs(struct task *task, struct items *items) {
    struct names *inputs = &items->input_paths;
    const struct names *styles = items->flags->layer.styles_read;
    for (size_t i = 0; styles && i < styles->count; i++)
        add_input(task, inputs, styles->items[i]);
    for (size_t i = 0; i < items->count && task_continue(task); i++) {
        const struct item *item = &items->items[i];
        if (item->status == STATUS_FAILED) {
            add_input(task, inputs, item->input);
            continue;
        }
        if (item->config)
            add_input(task, inputs, item->config);
        add_inputs_of(task, inputs, item->job, item->piped);
        if (item->panels)
            add_inputs_of(task, inputs, item->panels->job, item->piped);
        for (size_t j = 0; item->panels && j < item->panels->job->shots.count; j++)
            add_inputs_of(task, inputs, item->panels->shots[j].job, item->piped);
        for (size_t j = 1; item->panels && j < item->panels->count; j++)
            add_inputs_of(task, inputs, item->panels->items[j].job, item->panels->items[j].piped);
    }
    names_sort(inputs);
    file_set_add_all(task, &items->input_files, inputs);
    file_set_sort(&items->input_files);
    return task_ok(task);
}

/* An output by its real path. */
struct target {
    char *real;
    size_t item;
};

struct targets {
    struct target *items;
    size_t count, capacity;
};

static bool add_target(struct task *task, struct targets *targets, const char *path, size_t item) {
    if (strcmp(path, "/dev/null") == 0)
        return true;
    char *real = is_standard_output(path) ? string_printf(task, "-") : path_resolve(task, path);
    if (real && ARRAY_PUSH(task, targets, (struct target){real, item}))
        return true;
    memory_free(real);
    return false;
}

static int compare_targets(const void *first, const void *second) {
    const struct target *a = first;
    const struct target *b = second;
    int order = strcmp(a->real, b->real);
    return order ? order : compare64((int64_t)a->item, (int64_t)b->item);
}

static bool refuse_clashes(struct task *task, const struct items *items, struct targets *targets) {
    memory_sort(targets->items, targets->count, sizeof *targets->items, compare_targets);
    for (size_t i = 0; i < targets->count; i++) {
        const struct target *target = &targets->items[i];
        const struct item *item = &items->items[target->item];
        if (names_contain(&items->input_paths, target->real))
            return task_reject(task, "the output %s is also an input; choose another with -o", item->output);
        if (i == 0 || strcmp(target[-1].real, target->real) != 0)
            continue;
        const struct item *other = &items->items[target[-1].item];
        return task_reject(task,
                           "%s%s and %s%s would both be written to %s; give a folder (-o out/), or put "
                           "{name}, {index} or a swept key in the path",
                           other->input, other->variant, item->input, item->variant, item->output);
    }
    return true;
}

bool items_choose_outputs(struct task *task, struct items *items) {
    if (!items_find_inputs(task, items))
        return false;
    struct targets targets = {0};
    for (size_t i = 0; i < items->count && task_continue(task); i++) {
        struct item *item = &items->items[i];
        if (item->status == STATUS_FAILED)
            continue;
        /* A config's path fails its own item, and a flag's fails the run. */
        bool is_chosen = choose_output(task, item, i);
        if (is_chosen && item->status != STATUS_SKIPPED)
            add_target(task, &targets, item->output, i);
        if (!is_chosen && item->job->output && item->job->settings[KEY_OUTPUT]->layer->file)
            item_fail(task, item, task);
    }
    bool ok = task_ok(task) && refuse_clashes(task, items, &targets);
    for (size_t i = 0; i < targets.count; i++)
        memory_free(targets.items[i].real);
    memory_free(targets.items);
    return ok;
}