#include "scene/rule_and_grid.h"

#include <string.h>

struct chooser {
    struct task *task;
    const struct job *job;
    const struct loaded_part *parts;
    size_t count;
    const struct loaded_part *ruled_part; /* the first that names a rule */
    struct rule_search search;
};

static struct lines rule_file_of(const struct loaded_part *loaded) {
    return (struct lines){.rest = slice_of(buffer_text(&loaded->pattern.rule_file)),
                          .number = loaded->pattern.rule_file_line};
}

const struct loaded_part *scene_find_rule_definer(const struct loaded_part *parts, size_t count,
                                                  const char *rule) {
    for (size_t i = 0; i < count; i++)
        if (rule_file_defines(rule_file_of(&parts[i]), rule))
            return &parts[i];
    return NULL;
}

/* The file beside which rule files are looked for: the one that names the rule, or else the first. */
static const char *leading_path(const struct chooser *chooser) {
    if (chooser->ruled_part && chooser->ruled_part->path)
        return chooser->ruled_part->path;
    for (size_t i = 0; i < chooser->count; i++)
        if (chooser->parts[i].path)
            return chooser->parts[i].path;
    return NULL;
}

static const char *folder_of_key(const struct job *job, enum key key) {
    return job_has(job, key) ? job->settings[key]->layer->folder : NULL;
}

static struct rule *load(const struct chooser *chooser, const char *text) {
    struct rule_search search = chooser->search;
    const struct loaded_part *definer = scene_find_rule_definer(chooser->parts, chooser->count, text);
    if (definer)
        search.own = rule_file_of(definer);
    return rule_create(chooser->task, text, &search);
}

/* Parts in different rules cannot share a universe, unless the user chooses one for them all. */
static bool check_agreement(const struct chooser *chooser, const struct rule *rule) {
    struct task *task = chooser->task;
    for (size_t i = 0; i < chooser->count; i++) {
        const struct loaded_part *loaded = &chooser->parts[i];
        if (loaded == chooser->ruled_part || !loaded->pattern.rule.size)
            continue;
        struct rule *own = load(chooser, loaded->pattern.rule.data);
        if (own && strcmp(own->name, rule->name) != 0)
            task_record(task, FAILURE_INPUT,
                        "this part is in the rule %s, and an earlier one in %s; choose one with \"rule\"",
                        own->name, rule->name);
        rule_destroy(own);
        if (!task_ok(task))
            return part_blame(task, loaded);
    }
    return true;
}

static struct rule *load_chosen(const struct chooser *chooser) {
    struct task *task = chooser->task;
    const struct loaded_part *ruled_part = chooser->ruled_part;
    if (chooser->job->rule) {
        struct rule *given = load(chooser, chooser->job->rule);
        if (!given)
            setting_blame(job_setting(task, chooser->job, KEY_RULE));
        return given;
    }
    for (size_t i = 0; i < chooser->count; i++) {
        const struct loaded_part *loaded = &chooser->parts[i];
        if (!loaded->pattern.foreign_family.size)
            continue;
        task_record(task, FAILURE_INPUT,
                    "%s: its #GAME is \"%.60s\", a family of rules that lifegif does not run; give "
                    "--rule a .rule file for it, or another rule",
                    loaded->path, loaded->pattern.foreign_family.data);
        return NULL;
    }
    if (!ruled_part)
        return load(chooser, "B3/S23");
    struct rule *rule = load(chooser, ruled_part->pattern.rule.data);
    if (rule && check_agreement(chooser, rule))
        return rule;
    if (!rule && ruled_part->source == PART_FILE)
        task_prefix(task, "%s", ruled_part->path);
    else if (!rule)
        part_blame(task, ruled_part);
    rule_destroy(rule);
    return NULL;
}

/* NULL if none is given, or on an error. */
static char *find_rules_dir(struct task *task, const struct job *job) {
    char *folder = job->rules_dir ? path_join(task, folder_of_key(job, KEY_RULES_DIR), job->rules_dir) : NULL;
    if (folder && !folder_exists(folder)) {
        task_record(task, FAILURE_INPUT, "there is no folder %s; check the path", folder);
        setting_blame(job_setting(task, job, KEY_RULES_DIR));
    }
    return folder;
}

struct rule *scene_choose_rule(struct task *task, const struct job *job, const struct loaded_part *parts,
                               size_t count, struct inputs *inputs) {
    struct chooser chooser = {.task = task, .job = job, .parts = parts, .count = count};
    for (size_t i = 0; i < count && !chooser.ruled_part; i++)
        if (parts[i].pattern.rule.size)
            chooser.ruled_part = &parts[i];
    const char *path = leading_path(&chooser);
    char *beside = path ? path_folder(task, path) : NULL;
    char *rules_dir = find_rules_dir(task, job);
    const char *config_folder = folder_of_key(job, job->rule ? KEY_RULE : KEY_PATTERN);
    chooser.search = (struct rule_search){.rules_dir = rules_dir,
                                          .pattern_folder = beside ? beside : config_folder,
                                          .path_folder = folder_of_key(job, KEY_RULE),
                                          .inputs = inputs};
    struct rule *rule = task_ok(task) ? load_chosen(&chooser) : NULL;
    memory_free(rules_dir);
    memory_free(beside);
    return rule;
}

/* A new size keeps the topology, and a new topology the size; either drops the shifts. */
static void apply_keys(struct task *task, const struct job *job, const struct rule *rule, struct grid *grid) {
    bool resized =
        job_has(job, KEY_GRID) && (job->grid.width != grid->width || job->grid.height != grid->height);
    if (resized && rule->has_grid && job->rule)
        task_warn(task, "grid takes the place of the size in the rule's suffix");
    if (resized)
        *grid = (struct grid){.width = job->grid.width,
                              .height = job->grid.height,
                              .topology = grid->topology,
                              .twisted_sides = grid->twisted_sides};
    if (job_has(job, KEY_TOPOLOGY) && job->topology != grid->topology)
        *grid = (struct grid){.width = grid->width, .height = grid->height, .topology = job->topology};
}

/* The last generation that may be shown, as far as a grid could hold its rows. */
static int64_t last_row_of(const struct frame_request *request) {
    enum { USUAL_ROWS = 64 };
    if (request->keyframes.count)
        return min64(request->keyframes.items[request->keyframes.count - 1].generation, GRID_SIDE_LIMIT);
    int64_t rows = request->length.kind == LENGTH_COUNT ? request->length.count - 1 : USUAL_ROWS - 1;
    rows = min64(rows, GRID_SIDE_LIMIT) + min64(request->start, GRID_SIDE_LIMIT);
    for (size_t i = 0; i < request->strip.count; i++)
        rows = max64(rows, min64(request->strip.moments[i], GRID_SIDE_LIMIT));
    return rows;
}

/* A torus on which what grows from cells with these bounds never meets itself. */
static struct grid grid_for_rows(const struct job *job, struct rect bounds) {
    int64_t rows = last_row_of(&job->frames);
    return (struct grid){.width = clamp64(rect_width(bounds), 1, GRID_SIDE_LIMIT) + 2 * rows,
                         .height = clamp64(rect_height(bounds), 1, GRID_SIDE_LIMIT) + rows};
}

bool scene_choose_grid(struct task *task, const struct job *job, struct rule *rule,
                       const struct loaded_part *first, bool soup, struct grid *grid) {
    *grid = (struct grid){0};
    if (rule->has_grid)
        *grid = rule->grid;
    else if (soup)
        *grid = (struct grid){.width = SOUP_SIDE, .height = SOUP_SIDE};
    else if (rule_fills_rows(rule))
        *grid = grid_for_rows(job, cells_bounds(&first->pattern.cells));
    apply_keys(task, job, rule, grid);
    if (grid_is_infinite(grid))
        *grid = (struct grid){0};
    if (grid_validate(task, grid))
        return rule_take_grid(task, rule, grid);
    enum key cause = job_has(job, KEY_TOPOLOGY) ? KEY_TOPOLOGY : KEY_GRID;
    return job_has(job, cause) && setting_blame(job_setting(task, job, cause));
}
