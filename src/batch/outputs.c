/* Where each item is written, and in what format. */
#include "batch/items.h"

#include "base/file.h"
#include "config/options.h"
#include "pipeline/delivery.h"

#include <inttypes.h>
#include <string.h>

static const char *const EXTENSIONS[] = {
    [FORMAT_GIF] = ".gif",   [FORMAT_APNG] = ".apng", [FORMAT_PNG] = ".png",
    [FORMAT_SHEET] = ".png", [FORMAT_Y4M] = ".y4m",   [FORMAT_RLE] = ".rle"};

static bool add_placeholder(struct task *task, const struct item *item, size_t index, const struct job *job,
                            const char *word, struct buffer *path) {
    if (text_same_name(word, "name"))
        return buffer_add(task, path, item->name);
    if (text_same_name(word, "index"))
        return buffer_printf(task, path, "%zu", index);
    struct speller speller;
    enum key key = option_find(word, &speller);
    if (key == KEY_SEED)
        return buffer_printf(task, path, "%" PRId64, job->seed);
    if (option_is_per_item(key) && job_has(job, key))
        return items_add_value(task, path, job->settings[key]->value);
    speller_offer(&speller, "name");
    speller_offer(&speller, "index");
    return task_reject(task,
                       "{%s} is not known%s; use {name}, {index}, {seed}, or a key that is set or swept",
                       word, key == KEY_COUNT ? speller_hint(&speller, "") : "");
}

static bool fill_in(struct task *task, const struct item *item, size_t index, const struct job *job,
                    struct buffer *path) {
    for (const char *at = job->output; *at && task_ok(task); at++) {
        char word[32] = "";
        size_t size =
            *at == '{' ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-") : 0;
        if (size && size < sizeof word && at[size + 1] == '}') {
            add_placeholder(task, item, index, job, memcpy(word, at + 1, size), path);
            at += size + 1;
        } else
            buffer_append(task, path, at, 1);
    }
    return task_ok(task);
}

static bool choose_format(struct task *task, const struct job *job, const char *path, enum format *format) {
    const char *extension = strrchr(path_name(path), '.');
    int implied = -1;
    for (int i = (int)COUNT_OF(EXTENSIONS); extension && i--;)
        implied = slice_is(slice_of(extension), EXTENSIONS[i]) ? i : implied;
    bool given = job_has(job, KEY_FORMAT), is_png = job->format >= FORMAT_APNG && job->format <= FORMAT_SHEET;
    bool agrees =
        implied == (int)job->format || (is_png && (implied == FORMAT_APNG || implied == FORMAT_PNG));
    /* An output named on the command line wins over a config's format. */
    if (given && implied >= 0 && !agrees && job_outranks(job, KEY_OUTPUT, KEY_FORMAT))
        given = false;
    *format = (enum format)(given ? (int)job->format : implied >= 0 ? implied : FORMAT_GIF);
    if (given && implied >= 0 && !agrees)
        task_warn(task, "%s will hold the format %s, whatever its name says", path,
                  OPTIONS[KEY_FORMAT].choices[job->format]);
    if (!given && implied < 0 && strcmp(path, "-") != 0 && !file_is_special(path))
        return task_reject(task,
                           "cannot tell the format of %s; end it in .gif, .png, .apng, .y4m or .rle, or in / "
                           "for a folder, or give --format (ffmpeg makes MP4 and WebP from .y4m)",
                           path);
    return !delivery_is_sequence(path) || *format == FORMAT_PNG ||
           task_reject(task, "only PNG frames can be numbered; write it like frames/%%04d.png");
}

static bool choose_output(struct task *task, struct item *item, size_t index, const struct job *job) {
    struct buffer own = {0};
    const char *folder = job->output ? job->settings[KEY_OUTPUT]->layer->folder : "";
    char *path = (!job->output || fill_in(task, item, index, job, &own))
                     ? path_join(task, strcmp(buffer_text(&own), "-") == 0 ? "" : folder, buffer_text(&own))
                     : NULL;
    if (path &&
        (!*path || path[strlen(path) - 1] == '/' || (strcmp(path, "-") != 0 && folder_exists(path)))) {
        buffer_truncate(&own, 0);
        item->format = (enum format)job->format;
        if (buffer_printf(task, &own, "%s%s%s", item->name, item->variant,
                          EXTENSIONS[job->format == FORMAT_APNG ? FORMAT_PNG : job->format]))
            item->output = path_join(task, path, own.data);
    } else if (path && choose_format(task, job, path, &item->format)) {
        item->output = string_printf(task, "%s", path);
    }
    memory_free(path);
    buffer_free(&own);
    return task_ok(task) || (job->output && setting_blame(job_setting(task, job, KEY_OUTPUT)));
}

static bool add_input(struct task *task, struct names *inputs, const char *path) {
    if (strcmp(path, "-") == 0 || !file_exists(path))
        return true;
    char *real = path_resolve(task, path);
    bool ok = real && names_add(task, inputs, real);
    memory_free(real);
    return ok;
}

static void add_inputs_of(struct task *task, struct names *inputs, const struct item *item) {
    const struct job *job = item->job;
    if (item->config)
        add_input(task, inputs, item->config);
    if (job->rule) {
        char *path = path_join(task, job->settings[KEY_RULE]->layer->folder, job->rule);
        if (path)
            add_input(task, inputs, path);
        memory_free(path);
    }
    for (size_t i = 0; job->scene && i < job->scene->count && task_ok(task); i++) {
        struct piece piece;
        if (piece_identify(task, &job->scene->items[i], item->piped, &piece) && piece.path)
            add_input(task, inputs, piece.path);
        piece_free(&piece);
    }
}

bool items_find_inputs(struct task *task, struct items *items) {
    struct names *inputs = &items->inputs.paths;
    for (size_t i = 0; i < items->count && task_continue(task); i++) {
        const struct item *item = &items->items[i];
        if (item->status == STATUS_FAILED)
            add_input(task, inputs, item->input);
        else
            add_inputs_of(task, inputs, item);
    }
    names_sort(inputs);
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
    char *real = strcmp(path, "-") == 0 ? string_printf(task, "-") : path_resolve(task, path);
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
        if (names_contain(&items->inputs.paths, target->real))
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
        if (choose_output(task, item, i, item->job))
            add_target(task, &targets, item->output, i);
        else if (item->job->output && item->job->settings[KEY_OUTPUT]->layer->file)
            item_fail(task, item, task);
    }
    bool ok = task_ok(task) && refuse_clashes(task, items, &targets);
    for (size_t i = 0; i < targets.count; i++)
        memory_free(targets.items[i].real);
    memory_free(targets.items);
    return ok;
}