/* The order is forced: files may name the rule, the rule may give the grid, and soups and places need the
 * grid. */
#include "scene/scene.h"

#include "base/problems.h"
#include "scene/font_file.h"
#include "scene/heading.h"
#include "scene/meeting/meeting.h"
#include "scene/part_colors.h"
#include "scene/placement.h"
#include "scene/recorded.h"
#include "scene/rewinding.h"
#include "scene/rule_and_grid.h"
#include "source/playback.h"
#include "source/simulation.h"

#include <stdio.h>
#include <string.h>

struct loader {
    struct task *task;
    const struct job *job;
    struct scene *scene;
    struct loaded_part *parts;
    size_t count;
    struct meetings *meetings;
};

/* An error lists every part that is at fault, and the rule if that is too. */
static bool load_parts(struct loader *loader, const struct part_list *list, const struct piped_input *piped) {
    struct task *task = loader->task;
    loader->parts = memory_alloc(task, list->count, sizeof *loader->parts);
    if (!loader->parts)
        return false;
    loader->count = list->count;
    loader->scene->part_count = list->count;
    struct problems problems = {.task = task};
    for (size_t i = 0; i < list->count && problems_keep(&problems); i++) {
        struct loaded_part *loaded = &loader->parts[i];
        if (!part_open(task, loader->job, &list->items[i], piped, &loader->scene->inputs, loaded))
            part_blame(task, loaded);
        loader->scene->used_live_chars |= loaded->pattern.used_live_chars;
    }
    if (problems_keep(&problems) && problems.lines.size && loader->job->rule)
        rule_destroy(scene_choose_rule(task, loader->job, loader->parts, loader->count, NULL));
    return problems_report(&problems);
}

static void free_parts(const struct loader *loader) {
    for (size_t i = 0; i < loader->count; i++)
        part_free(&loader->parts[i]);
    memory_free(loader->parts);
}

static bool choose_rule_and_grid(const struct loader *loader) {
    struct scene *scene = loader->scene;
    scene->rule = scene_choose_rule(loader->task, loader->job, loader->parts, loader->count, &scene->inputs);
    scene->world.rule = scene->rule;
    const struct loaded_part *first = &loader->parts[0];
    scene->random = loader->count == 1 && first->source == PART_RANDOM && !first->part->soup.width;
    return scene->rule && scene_choose_grid(loader->task, loader->job, scene->rule, first, scene->random,
                                            &scene->world.grid);
}

/* A soup without a size fills the grid. */
static bool make_soup(const struct loader *loader, struct loaded_part *loaded, uint32_t seed) {
    const struct grid *grid = &loader->scene->world.grid;
    int64_t width = loaded->part->soup.width;
    int64_t height = loaded->part->soup.height;
    loader->scene->has_soup = true;
    if (!width) {
        width = grid->width ? grid->width : SOUP_SIDE;
        height = grid->height ? grid->height : SOUP_SIDE;
        if (loader->scene->rule->by_rows)
            height = 1;
    }
    if (loader->scene->rule->by_rows && !loader->job->pattern)
        task_warn(loader->task,
                  "without a pattern this starts from a soup; to start from one cell, add --pattern 'o!'");
    return pattern_from_soup(loader->task, width, height, seed, loader->job->density, &loaded->pattern);
}

/* Of an array's two values, the lower is dead. */
static void keep_higher_state(struct cells *cells, int higher) {
    size_t kept = 0;
    for (size_t i = 0; i < cells->count; i++) {
        if (cells->items[i].state != higher)
            continue;
        cells->items[kept] = cells->items[i];
        cells->items[kept++].state = 1;
    }
    cells->count = kept;
}

static bool fit_states(const struct loader *loader, struct pattern *pattern) {
    const struct rule *rule = loader->scene->rule;
    if (pattern->higher_of_two >= rule->states)
        keep_higher_state(&pattern->cells, pattern->higher_of_two);
    for (size_t i = 0; pattern->colored && !loader->job->rule && i < pattern->cells.count; i++)
        if (pattern->cells.items[i].state >= rule->states)
            pattern->cells.items[i].state = 1;
    int highest = pattern_highest_state(pattern);
    return highest < rule->states ||
           task_reject(loader->task,
                       "the pattern has cells in state %d, and the rule %s has only the states 0 to %d; name "
                       "the pattern's own rule with --rule",
                       highest, rule->name, rule->states - 1);
}

/* Pairs of small numbers are also the rows of a board that is two cells wide. */
static bool check_pairs(const struct loader *loader, struct loaded_part *loaded) {
    if (loaded->pattern.may_be_pairs &&
        pattern_highest_state(&loaded->pattern) >= loader->scene->rule->states)
        return pattern_reread_as_pairs(loader->task, &loaded->pattern);
    int states = loaded->pattern.states_as_board;
    if (!states || states > loader->scene->rule->states)
        return true;
    struct buffer array = {0};
    if (loaded->source == PART_FILE)
        buffer_add(loader->task, &array, "[...]");
    else
        json_print(loader->task, &array, loaded->part->setting.value);
    task_record(loader->task, FAILURE_INPUT,
                "these could be the places of cells, or the rows of a board; write {\"cells\": %.200s} "
                "or {\"rows\": %.200s}",
                buffer_text(&array), buffer_text(&array));
    buffer_free(&array);
    return false;
}

static bool is_alone_and_untouched(const struct loader *loader, const struct part *part) {
    bool touched = part->placed || part->headed || part->color || part->label || part->advance ||
                   part->quarter_turns || part->flip_x || part->flip_y;
    return loader->count == 1 && !touched;
}

/* A macrocell file may hold more cells than could be listed, so it stays a tree where nothing needs them. */
static bool stays_a_tree(const struct loader *loader, const struct loaded_part *loaded) {
    return loaded->pattern.tree.count && is_alone_and_untouched(loader, loaded->part) &&
           universe_takes_trees(&loader->scene->world);
}

/* Under B0 the background is alive in every other generation, and a scene has only one background. */
static bool match_parity(const struct loader *loader, struct loaded_part *loaded) {
    const struct rule *rule = loader->scene->rule;
    if (!rule->alternates || loaded->pattern.odd == loader->parts[0].pattern.odd)
        return true;
    task_warn(loader->task,
              "part %zu advances one more generation, since in the rule %s all parts must be at even "
              "generations, or all at odd ones",
              (size_t)(loaded - loader->parts) + 1, rule->name);
    return placement_advance(loader->task, loaded, rule, 1);
}

static void warn_if_empty(const struct loader *loader, const struct loaded_part *loaded) {
    if (loaded->pattern.cells.count || loaded->pattern.tree.count)
        return;
    if (loader->count == 1)
        task_warn(loader->task, "the pattern has no live cells");
    else
        task_warn(loader->task, "part %zu of the pattern has no live cells",
                  (size_t)(loaded - loader->parts) + 1);
}

static bool arrange(const struct loader *loader, struct loaded_part *loaded, uint32_t seed) {
    const struct world *world = &loader->scene->world;
    if (loaded->source == PART_RANDOM && !make_soup(loader, loaded, seed))
        return false;
    warn_if_empty(loader, loaded);
    if (!check_pairs(loader, loaded) || !fit_states(loader, &loaded->pattern))
        return false;
    if (stays_a_tree(loader, loaded))
        return true;
    if (!placement_scale(loader->task, loaded))
        return false;
    if (loaded->part->meeting)
        return meeting_place(loader->task, loader->job, loader->parts, (size_t)(loaded - loader->parts) + 1,
                             world, &loader->scene->inputs, loader->meetings);
    int64_t advance = loaded->part->advance;
    if (!(advance < 0 ? rewinding_apply(loader->task, loaded, world->rule, -advance)
                      : placement_advance(loader->task, loaded, world->rule, advance)))
        return false;
    if (!match_parity(loader, loaded))
        return false;
    if (!heading_turn(loader->task, loaded, world->rule))
        return false;
    return placement_put(loader->task, loaded, world);
}

static bool arrange_all(const struct loader *loader) {
    uint32_t seed = (uint32_t)loader->job->seed;
    for (size_t i = 0; i < loader->count; i++) {
        struct loaded_part *loaded = &loader->parts[i];
        if (!arrange(loader, loaded, seed)) {
            if (loaded->source == PART_FILE)
                task_prefix(loader->task, "%s", loaded->part->text);
            return part_blame(loader->task, loaded);
        }
        /* Each further soup of a scene takes the next seed, so that they differ. */
        if (loaded->source == PART_RANDOM)
            seed++;
    }
    return true;
}

/* A lone part gives the scene its name, author and comments too. */
static bool adopt(const struct loader *loader, struct loaded_part *loaded) {
    struct scene *scene = loader->scene;
    scene->pattern = loaded->pattern;
    loaded->pattern = (struct pattern){0};
    if (loaded->source == PART_FILE) {
        scene->path = loaded->path;
        loaded->path = NULL;
    }
    return cells_normalize(loader->task, &scene->pattern.cells);
}

/* Returns by how many cells the whole would grow if no parts overlapped by mistake. */
static int64_t add_part(struct task *task, struct cells *whole, struct loaded_part *loaded) {
    struct cells *cells = &loaded->pattern.cells;
    if (!cells_normalize(task, cells))
        return 0;
    if (!loaded->part->toggles)
        return cells_add_all(task, whole, cells) ? cells_population(cells) : 0;
    if (!cells_normalize(task, whole))
        return 0;
    int64_t before = cells_population(whole);
    return cells_toggle(task, whole, cells) ? cells_population(whole) - before : 0;
}

static bool merge(const struct loader *loader) {
    struct pattern *whole = &loader->scene->pattern;
    int64_t population = 0;
    for (size_t i = 0; i < loader->count && task_ok(loader->task); i++) {
        population += add_part(loader->task, &whole->cells, &loader->parts[i]);
        whole->odd = loader->parts[i].pattern.odd;
    }
    if (!task_ok(loader->task) || !cells_normalize(loader->task, &whole->cells))
        return false;
    placement_warn_of_overlap(loader->task, loader->parts, loader->count,
                              population - cells_population(&whole->cells));
    return true;
}

static bool assemble(const struct loader *loader) {
    struct scene *scene = loader->scene;
    /* RLE that is written from the scene carries the @RULE that it runs under, and no other. */
    const struct loaded_part *definer =
        scene_find_rule_definer(loader->parts, loader->count, scene->rule->name);
    struct buffer rule_file = {0};
    if (definer)
        buffer_add(loader->task, &rule_file, definer->pattern.rule_file.data);
    bool ok = loader->count == 1 ? adopt(loader, &loader->parts[0]) : merge(loader);
    buffer_free(&scene->pattern.rule_file);
    scene->pattern.rule_file = rule_file;
    if (scene->rule->alternates && scene->pattern.odd)
        rule_begin_odd(scene->rule);
    return ok && task_ok(loader->task);
}

static bool read_script(const struct loader *loader) {
    if (!loader->job->honors_script || loader->count > 1)
        return true;
    return script_layer_read(loader->task, &loader->parts[0], &loader->scene->script_layer);
}

static bool adopt_recording(const struct loader *loader, struct loaded_part *loaded) {
    struct scene *scene = loader->scene;
    if (!is_alone_and_untouched(loader, loaded->part)) {
        task_record(loader->task, FAILURE_INPUT,
                    "a recording is played as it is, and cannot be placed or be a part of a scene; give its "
                    "file alone, or put it in a panel");
        return part_blame(loader->task, loaded);
    }
    scene->recording = recording_share(loaded->recording);
    scene->used_live_chars = true;
    return recorded_scene_complete(loader->task, scene) &&
           part_labels_gather(loader->task, &scene->job, NULL, 0, scene->rule, &scene->labels);
}

static bool build_pattern(struct loader *loader) {
    struct task *task = loader->task;
    struct scene *scene = loader->scene;
    if (!read_script(loader))
        return false;
    if (!choose_rule_and_grid(loader))
        return false;
    struct meetings meetings = {0};
    loader->meetings = &meetings;
    bool is_arranged = arrange_all(loader);
    loader->meetings = NULL;
    arena_free(&meetings.arena);
    if (!is_arranged)
        return false;
    if (!script_layer_apply(task, &scene->script_layer, loader->parts, scene->rule, &scene->job))
        return false;
    if (!part_colors_trace(task, &scene->job, loader->parts, loader->count, scene->rule, &scene->part_colors))
        return false;
    if (!part_labels_gather(task, &scene->job, loader->parts, loader->count, scene->rule, &scene->labels))
        return false;
    return assemble(loader);
}

static bool read_selections_and_font(const struct loader *loader) {
    struct scene *scene = loader->scene;
    if (!selected_patterns_load(loader->task, loader->job, &scene->inputs, &scene->selected))
        return false;
    return font_file_read(font_of_job(loader->task, loader->job), &scene->inputs, &scene->font);
}

static bool run_stages(struct loader *loader, const struct part_list *list, const struct piped_input *piped) {
    if (!load_parts(loader, list, piped))
        return false;
    size_t recorded = 0;
    while (recorded < loader->count && !loader->parts[recorded].recording)
        recorded++;
    if (!(recorded < loader->count ? adopt_recording(loader, &loader->parts[recorded])
                                   : build_pattern(loader)))
        return false;
    return read_selections_and_font(loader);
}

static struct part_list list_parts(const struct job *job) {
    static const struct layer DEFAULTS = {.folder = ""};
    static const struct part SOUP = {.setting = {.layer = &DEFAULTS}, .source = PART_RANDOM};
    return job->pattern ? *job->pattern : (struct part_list){.items = (struct part *)&SOUP, .count = 1};
}

static bool read_leftover_patterns(const struct loader *loader) {
    for (size_t i = 0; i < loader->count && task_ok(loader->task); i++) {
        const struct meeting_request *meeting = loader->parts[i].part->meeting;
        if (!meeting || !meeting->leaves.value)
            continue;
        struct part part = part_named_by(meeting->leaves);
        struct loaded_part loaded;
        if (!part_open(loader->task, loader->job, &part, NULL, &loader->scene->inputs, &loaded))
            part_blame(loader->task, &loaded);
        part_free(&loaded);
    }
    return task_ok(loader->task);
}

bool scene_read_inputs(struct task *task, const struct job *job, const struct piped_input *piped,
                       struct scene_inputs *inputs) {
    if (job->group) {
        *inputs = (struct scene_inputs){.digest = job->group->whole->inputs.digest,
                                        .is_one_file = job->group->whole->path != NULL};
        return true;
    }
    struct task quiet = task_fork(task);
    struct scene scene = {0};
    struct loader loader = {.task = &quiet, .job = job, .scene = &scene};
    struct part_list list = list_parts(job);
    if (load_parts(&loader, &list, piped))
        scene.rule = scene_choose_rule(&quiet, job, loader.parts, loader.count, &scene.inputs);
    bool ok = scene.rule && read_leftover_patterns(&loader) && read_selections_and_font(&loader);
    for (size_t i = 0; ok && i < loader.count; i++)
        ok = !loader.parts[i].recording ||
             recording_digest(&quiet, loader.parts[i].recording, &scene.inputs.digest);
    *inputs = (struct scene_inputs){.digest = scene.inputs.digest,
                                    .is_one_file = loader.count == 1 && loader.parts[0].source == PART_FILE};
    task_join(task, &quiet);
    free_parts(&loader);
    scene_free(&scene);
    return ok;
}

static bool load(struct task *task, const struct job *job, const struct piped_input *piped,
                 const char *engine, struct scene *scene) {
    struct part_list list = list_parts(job);
    *scene = (struct scene){.job = *job, .world = {.engine = engine}};
    struct loader loader = {.task = task, .job = &scene->job, .scene = scene};
    bool ok = run_stages(&loader, &list, piped);
    free_parts(&loader);
    return ok;
}

/* An item that each_object made has only its own cells, and goes by their name. It borrows all else. */
static bool load_group(struct task *task, const struct job *job, const char *engine, struct scene *scene) {
    const struct scene *whole = job->group->whole;
    *scene = *whole;
    scene->job.group = job->group;
    scene->world.engine = engine;
    scene->path = NULL;
    scene->inputs = (struct inputs){.digest = whole->inputs.digest};
    scene->pattern.name = (struct buffer){0};
    scene->pattern.cells = (struct cells){0};
    memset(&scene->pattern.tree, 0, sizeof scene->pattern.tree);
    for (size_t i = 0; i < whole->inputs.paths.count; i++)
        names_add(task, &scene->inputs.paths, whole->inputs.paths.items[i]);
    return buffer_add(task, &scene->pattern.name, job->group->name) &&
           cells_add_all(task, &scene->pattern.cells, &job->group->cells) && task_ok(task);
}

static void free_group(struct scene *scene) {
    inputs_free(&scene->inputs);
    buffer_free(&scene->pattern.name);
    cells_free(&scene->pattern.cells);
    *scene = (struct scene){0};
}

/* A script never keeps its pattern from being shown, as by pasting cells that do not fit the rule or the
 * grid. */
bool scene_load(struct task *task, const struct job *job, const struct piped_input *piped, const char *engine,
                struct scene *scene) {
    if (job->group)
        return load_group(task, job, engine, scene);
    if (load(task, job, piped, engine, scene))
        return true;
    if (task->failure != FAILURE_INPUT || !scene->script_layer.present)
        return false;
    struct task first = *task;
    struct job plain = *job;
    plain.honors_script = false;
    task_recover(task);
    scene_free(scene);
    if (!load(task, &plain, piped, engine, scene))
        return false;
    task_warn(task, "the script is left out: %s", first.message);
    return true;
}

void scene_free(struct scene *scene) {
    if (scene->job.group) {
        free_group(scene);
        return;
    }
    pattern_free(&scene->pattern);
    part_colors_free(&scene->part_colors);
    part_labels_free(&scene->labels);
    selected_patterns_free(&scene->selected);
    script_layer_free(&scene->script_layer);
    buffer_free(&scene->font);
    recording_release(scene->recording);
    memory_free(scene->meaning);
    rule_destroy(scene->rule);
    memory_free(scene->path);
    inputs_free(&scene->inputs);
    *scene = (struct scene){0};
}

struct source *scene_create_source(struct task *task, const struct scene *scene) {
    if (scene->recording)
        return playback_create(task, scene->recording, scene->meaning, &scene->world);
    return simulation_create(scene_create_universe(task, scene));
}

struct universe *scene_create_universe(struct task *task, const struct scene *scene) {
    if (scene->recording) {
        task_record(
            task, FAILURE_INPUT,
            "this needs a rule, and a recording has none; render it, or save one of its frames as a pattern");
        return NULL;
    }
    if (scene->pattern.tree.count)
        return universe_create_from_tree(task, &scene->world, &scene->pattern);
    return universe_create(task, &scene->world, &scene->pattern.cells, 0);
}

void scene_drop_cells(struct scene *scene) {
    struct pattern *pattern = &scene->pattern;
    cells_free(&pattern->cells);
    memory_free(pattern->tree.items);
    memset(&pattern->tree, 0, sizeof pattern->tree);
}

bool scene_matches_its_file(struct task *task, const struct job *job, const struct scene *scene) {
    if (!job->rule && !job_has(job, KEY_GRID) && !job_has(job, KEY_TOPOLOGY))
        return true;
    /* The file's own rule may well be one that cannot be found. */
    struct task trial = task_fork(task);
    struct job plain = *job;
    plain.rule = NULL;
    struct loaded_part loaded = {.part = &(struct part){.source = PART_FILE},
                                 .source = PART_FILE,
                                 .path = scene->path,
                                 .pattern = scene->pattern};
    struct rule *own = scene_choose_rule(&trial, &plain, &loaded, 1, NULL);
    char filed[RULE_SPELLING_SIZE];
    char used[RULE_SPELLING_SIZE];
    bool same = own && strcmp(rule_spell(own, &own->grid, filed),
                              rule_spell(scene->rule, &scene->world.grid, used)) == 0;
    rule_destroy(own);
    if (trial.failure != FAILURE_INPUT)
        task_join(task, &trial);
    return same;
}
