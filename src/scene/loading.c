#include "scene/loading.h"

#include "os/file.h"
#include "pattern/library.h"
#include "scene/font_file.h"
#include "scene/part_files.h"
#include "scene/text_cells.h"

#include <string.h>

static bool is_piped(const struct part *part, const struct piped_input *piped) {
    return piped && piped->path && !part->setting.layer->file && strcmp(part->text, piped->path) == 0;
}

static enum part_source identify_word(const char *text, bool may_be_rle) {
    if (text_same_name(text, "random") || text_same_name(text, "soup"))
        return PART_RANDOM;
    if (library_find(text) || pattern_is_apgcode(text))
        return PART_NAME;
    return may_be_rle && pattern_is_inline_rle(text) ? PART_RLE : PART_ANY;
}

/* Makes the part that file of patterns_dir which has its name, if there is one. */
static bool look_in_folder(struct task *task, const struct job *job, struct loaded_part *loaded) {
    static const char *const ENDINGS[] = {"",     ".rle", ".cells", ".lif",    ".life", ".mc",
                                          ".mcl", ".txt", ".csv",   ".rle.gz", ".mc.gz"};
    if (!job->patterns_dir)
        return true;
    char *folder = path_join(task, job->settings[KEY_PATTERNS_DIR]->layer->folder, job->patterns_dir);
    if (folder && !folder_exists(folder))
        setting_refuse(job_setting(task, job, KEY_PATTERNS_DIR), "there is no folder %s; check the path",
                       folder);
    for (size_t i = 0; i < COUNT_OF(ENDINGS) && task_ok(task) && !loaded->path; i++) {
        char *path = string_printf(task, "%s/%s%s", folder, loaded->part->text, ENDINGS[i]);
        if (path && file_exists(path)) {
            loaded->path = path;
            loaded->source = PART_FILE;
        } else {
            memory_free(path);
        }
    }
    memory_free(folder);
    return task_ok(task);
}

static bool identify_name(struct task *task, const struct job *job, bool may_be_rle,
                          struct loaded_part *loaded) {
    loaded->source = identify_word(loaded->part->text, may_be_rle);
    return look_in_folder(task, job, loaded);
}

static bool identify(struct task *task, const struct job *job, const struct part *part,
                     const struct piped_input *piped, struct loaded_part *loaded) {
    *loaded = (struct loaded_part){
        .part = part, .source = part->source, .pattern = {.live_chars = job->live_chars}};
    if (part->source == PART_NAME)
        return identify_name(task, job, false, loaded);
    if (part->source != PART_ANY && part->source != PART_FILE && part->source != PART_IMAGE)
        return true;
    loaded->path = path_join(task, part->setting.layer->folder, part->text);
    loaded->piped = is_piped(part, piped);
    if (!loaded->path || part->source != PART_ANY)
        return task_ok(task);
    if (loaded->piped || file_exists(loaded->path)) {
        loaded->source = PART_FILE;
        return true;
    }
    memory_free(loaded->path);
    loaded->path = NULL;
    return identify_name(task, job, true, loaded);
}

static bool reject_unknown_word(struct task *task, const struct part *part) {
    static const char *const COMMANDS[] = {"info", "gallery", "list", "schema", "help"};
    bool typed = !part->setting.layer->file;
    const struct library_entry *meant = library_find_by_word(part->text);
    const char *key = part->setting.value->string;
    if (meant && key && !typed)
        return task_reject(task,
                           "\"%.80s\" is no whole name; write \"%s\": \"%s\" in its place, or another from "
                           "`lifegif list patterns`",
                           part->text, key, meant->name);
    if (meant)
        return task_reject(
            task,
            "\"%.80s\" is no whole name; write \"%s\" in its place, or another from `lifegif list patterns`",
            part->text, meant->name);
    struct speller speller = {.typed = part->text};
    for (size_t i = 0; library_entry(i); i++)
        speller_offer(&speller, library_entry(i)->name);
    speller_offer(&speller, "random");
    speller_offer(&speller, "builtin");
    for (size_t i = 0; typed && i < COUNT_OF(COMMANDS); i++)
        speller_offer(&speller, COMMANDS[i]);
    if (speller.distance == 0)
        speller.best = NULL;
    return task_reject(
        task,
        "\"%.80s\" is no file and no built-in pattern%s; see `lifegif list patterns` or `lifegif --help`",
        part->text, speller_hint(&speller, ""));
}

static bool reject_unknown(struct task *task, const struct part *part) {
    char *path = path_join(task, part->setting.layer->folder, part->text);
    if (!path)
        return false;
    bool typed = !part->setting.layer->file;
    struct slice ending = slice_of(path_stem(part->text).end);
    if (folder_exists(path))
        task_record(task, FAILURE_INPUT,
                    "%s is a folder; name the files in it, play them as frames with --recording, or use "
                    "`lifegif gallery %s -o site/`",
                    path, path);
    else if (typed && (slice_is(ending, ".gif") || slice_is(ending, ".png")))
        task_record(task, FAILURE_INPUT, "%.400s: no such file; if it is to be the output, put -o before it",
                    part->text);
    else if (strpbrk(part->text, "./"))
        task_record(task, FAILURE_INPUT, "%.400s: no such file; check the path%s", path,
                    typed ? "" : ", which counts from the config's folder");
    else
        reject_unknown_word(task, part);
    memory_free(path);
    return false;
}

static bool load_name(struct task *task, const char *name, struct pattern *pattern) {
    const struct library_entry *entry = library_find(name);
    if (entry)
        return library_load(task, entry, pattern);
    return pattern_from_apgcode(task, name, pattern) || task_blame(task, "%.60s", name);
}

static bool load(struct task *task, const struct job *job, struct loaded_part *loaded,
                 const struct piped_input *piped, struct inputs *inputs) {
    const struct part *part = loaded->part;
    switch (loaded->source) {
    case PART_NAME:
        return load_name(task, part->text, &loaded->pattern);
    case PART_FILE:
    case PART_IMAGE:
        return part_files_load_one(task, job, loaded, piped, inputs);
    case PART_RECORDING:
        return part_files_load_recording(task, loaded, inputs);
    case PART_RLE:
        return pattern_from_rle(task, part->text, &loaded->pattern) || task_blame(task, "in the RLE");
    case PART_ROWS:
    case PART_CELLS:
        loaded->pattern.frame = part->frame;
        loaded->pattern.states_as_board = part->states_as_board;
        loaded->pattern.keeps_places = part->keeps_places;
        loaded->pattern.may_be_pairs = part->may_be_pairs;
        return cells_add_all(task, &loaded->pattern.cells, &part->cells);
    case PART_TEXT:
        return text_cells_make(task, part, inputs, &loaded->pattern);
    case PART_RANDOM:
        return true;
    case PART_ANY:
        break;
    }
    return reject_unknown(task, part);
}

bool part_open(struct task *task, const struct job *job, const struct part *part,
               const struct piped_input *piped, struct inputs *inputs, struct loaded_part *loaded) {
    return identify(task, job, part, piped, loaded) && load(task, job, loaded, piped, inputs);
}

static void add_path(struct task *task, struct names *paths, char *path) {
    if (path)
        names_add(task, paths, path);
    memory_free(path);
}

void part_list_files(struct task *task, const struct job *job, const struct part *part,
                     const struct piped_input *piped, struct names *paths) {
    struct task trial = task_fork(task);
    struct loaded_part loaded;
    if (identify(&trial, job, part, piped, &loaded) && loaded.path)
        names_add(task, paths, loaded.path);
    part_free(&loaded);
    struct setting font = part->font;
    font.task = task;
    add_path(task, paths, font_file_path(font));
    trial = task_fork(task);
    if (!part_files_list_recording(&trial, part, paths) && trial.failure != FAILURE_INPUT)
        task_join(task, &trial);
}

bool part_blame(struct task *task, const struct loaded_part *loaded) {
    struct setting setting = loaded->part->setting;
    setting.task = task;
    /* An input on the command line needs no place in front of its error. */
    return setting.layer->file && setting_blame(setting);
}

void part_free(struct loaded_part *loaded) {
    memory_free(loaded->path);
    pattern_free(&loaded->pattern);
    recording_release(loaded->recording);
}
