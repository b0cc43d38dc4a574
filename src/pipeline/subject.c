/* The order is forced: files may name the rule, the rule may give the grid, and soups and places need the
 * grid. */
#include "pipeline/subject.h"

#include "pipeline/ancestry.h"
#include "pipeline/heading.h"
#include "pipeline/laws.h"
#include "pipeline/page.h"
#include "pipeline/placement.h"

#include <stdio.h>
#include <string.h>

struct loader {
    struct task *task;
    const struct job *job;
    struct subject *subject;
    struct piece *pieces;
    size_t count;
};

static bool load_pieces(struct loader *loader, const struct scene *scene, const struct piped *piped) {
    struct task *task = loader->task;
    loader->pieces = memory_alloc(task, scene->count, sizeof *loader->pieces);
    if (!loader->pieces)
        return false;
    loader->count = scene->count;
    task_use(task, KEY_PATTERN);
    for (size_t i = 0; i < scene->count; i++) {
        struct piece *piece = &loader->pieces[i];
        if (!piece_identify(task, loader->job, &scene->items[i], piped, piece) ||
            !piece_load(task, piece, piped, &loader->subject->inputs))
            return piece_blame(task, piece);
    }
    return true;
}

static bool choose_laws(const struct loader *loader) {
    struct subject *subject = loader->subject;
    subject->rule =
        laws_choose_rule(loader->task, loader->job, loader->pieces, loader->count, &subject->inputs);
    subject->world.rule = subject->rule;
    const struct piece *first = &loader->pieces[0];
    subject->random = loader->count == 1 && first->source == SOURCE_RANDOM && !first->part->soup.width;
    return subject->rule && laws_choose_grid(loader->task, loader->job, subject->rule, first, subject->random,
                                             &subject->world.grid);
}

/* A soup without a size fills the grid. */
static bool sow(const struct loader *loader, struct piece *piece, uint32_t seed) {
    const struct grid *grid = &loader->subject->world.grid;
    int64_t width = piece->part->soup.width;
    int64_t height = piece->part->soup.height;
    task_use(loader->task, KEY_SEED);
    task_use(loader->task, KEY_DENSITY);
    if (!width) {
        width = grid->width ? grid->width : SOUP_SIDE;
        height = grid->height ? grid->height : SOUP_SIDE;
        if (loader->subject->rule->by_rows)
            height = 1;
    }
    if (loader->subject->rule->by_rows && !loader->job->scene)
        task_warn(loader->task,
                  "without a pattern this starts from a soup; to start from one cell, add --pattern 'o!'");
    return pattern_from_soup(loader->task, width, height, seed, loader->job->density, &piece->pattern);
}

static bool fit_states(const struct loader *loader, struct pattern *pattern) {
    const struct rule *rule = loader->subject->rule;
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

/* A macrocell file may hold more cells than could be listed, so it stays a tree where nothing needs them. */
static bool stays_a_tree(const struct loader *loader, const struct piece *piece) {
    const struct part *part = piece->part;
    bool touched = part->placed || part->headed || part->color || part->label || part->advance ||
                   part->quarter_turns || part->flip_x || part->flip_y;
    return piece->pattern.tree.count && loader->count == 1 && !touched &&
           universe_takes_trees(&loader->subject->world);
}

/* Under B0 the background is alive in every other generation, and a scene has only one background. */
static bool match_parity(const struct loader *loader, struct piece *piece) {
    const struct rule *rule = loader->subject->rule;
    if (!rule->alternates || piece->pattern.odd == loader->pieces[0].pattern.odd)
        return true;
    task_warn(loader->task,
              "part %zu advances one more generation, since in the rule %s all parts must be at even "
              "generations, or all at odd ones",
              (size_t)(piece - loader->pieces) + 1, rule->name);
    return placement_advance(loader->task, piece, rule, 1);
}

static void warn_if_empty(const struct loader *loader, const struct piece *piece) {
    if (piece->pattern.cells.count || piece->pattern.tree.count)
        return;
    if (loader->count == 1)
        task_warn(loader->task, "the pattern has no live cells");
    else
        task_warn(loader->task, "part %zu of the pattern has no live cells",
                  (size_t)(piece - loader->pieces) + 1);
}

static bool arrange(const struct loader *loader, struct piece *piece, uint32_t seed) {
    const struct world *world = &loader->subject->world;
    if (piece->source == SOURCE_RANDOM && !sow(loader, piece, seed))
        return false;
    warn_if_empty(loader, piece);
    if (!fit_states(loader, &piece->pattern))
        return false;
    if (stays_a_tree(loader, piece))
        return true;
    return placement_scale(loader->task, piece) &&
           placement_advance(loader->task, piece, world->rule, piece->part->advance) &&
           match_parity(loader, piece) && heading_turn(loader->task, piece, world->rule) &&
           placement_put(loader->task, piece, world);
}

static bool arrange_all(const struct loader *loader) {
    uint32_t seed = (uint32_t)loader->job->seed;
    for (size_t i = 0; i < loader->count; i++) {
        struct piece *piece = &loader->pieces[i];
        if (!arrange(loader, piece, seed)) {
            if (piece->source == SOURCE_FILE)
                task_prefix(loader->task, "%s", piece->part->text);
            return piece_blame(loader->task, piece);
        }
        /* Each further soup of a scene takes the next seed, so that they differ. */
        if (piece->source == SOURCE_RANDOM)
            seed++;
    }
    return true;
}

/* A lone piece gives the subject its name, author and comments too. */
static bool adopt(const struct loader *loader, struct piece *piece) {
    struct subject *subject = loader->subject;
    subject->pattern = piece->pattern;
    piece->pattern = (struct pattern){0};
    if (piece->source == SOURCE_FILE) {
        subject->path = piece->path;
        piece->path = NULL;
    }
    return cells_normalize(loader->task, &subject->pattern.cells);
}

/* Returns by how many cells the whole would grow if no parts overlapped by mistake. */
static int64_t add_piece(struct task *task, struct cells *whole, struct piece *piece) {
    struct cells *cells = &piece->pattern.cells;
    if (!cells_normalize(task, cells))
        return 0;
    if (!piece->part->toggles)
        return cells_add_all(task, whole, cells) ? cells_population(cells) : 0;
    if (!cells_normalize(task, whole))
        return 0;
    int64_t before = cells_population(whole);
    return cells_toggle(task, whole, cells) ? cells_population(whole) - before : 0;
}

static bool merge(const struct loader *loader) {
    struct pattern *whole = &loader->subject->pattern;
    int64_t population = 0;
    for (size_t i = 0; i < loader->count && task_ok(loader->task); i++) {
        population += add_piece(loader->task, &whole->cells, &loader->pieces[i]);
        whole->odd = loader->pieces[i].pattern.odd;
    }
    if (!task_ok(loader->task) || !cells_normalize(loader->task, &whole->cells))
        return false;
    placement_warn_of_overlap(loader->task, loader->pieces, loader->count,
                              population - cells_population(&whole->cells));
    return true;
}

static bool assemble(const struct loader *loader) {
    struct subject *subject = loader->subject;
    /* RLE that is written from the subject carries the @RULE that it runs under, and no other. */
    const struct piece *definer = laws_find_definer(loader->pieces, loader->count, subject->rule->name);
    struct buffer rule_file = {0};
    if (definer)
        buffer_add(loader->task, &rule_file, definer->pattern.rule_file.data);
    bool ok = loader->count == 1 ? adopt(loader, &loader->pieces[0]) : merge(loader);
    buffer_free(&subject->pattern.rule_file);
    subject->pattern.rule_file = rule_file;
    if (subject->rule->alternates && subject->pattern.odd)
        rule_begin_odd(subject->rule);
    return ok && task_ok(loader->task);
}

static bool read_script(const struct loader *loader) {
    if (!loader->job->honors_script)
        task_use(loader->task, KEY_SCRIPT);
    if (loader->count > 1)
        task_pass_over(loader->task, KEY_SCRIPT, "only a lone pattern's is honoured");
    if (!loader->job->honors_script || loader->count > 1)
        return true;
    return scripting_read(loader->task, &loader->pieces[0], &loader->subject->scripting);
}

static bool load(struct task *task, const struct job *given, const struct piped *piped, const char *engine,
                 struct subject *subject) {
    static const struct layer DEFAULTS = {.folder = ""};
    struct part soup = {.setting = {.layer = &DEFAULTS}, .source = SOURCE_RANDOM};
    struct scene scene = given->scene ? *given->scene : (struct scene){.items = &soup, .count = 1};
    *subject = (struct subject){.job = *given, .world = {.engine = engine}};
    struct job *job = &subject->job;
    struct loader loader = {.task = task, .job = job, .subject = subject};
    bool ok = load_pieces(&loader, &scene, piped) && read_script(&loader) && choose_laws(&loader) &&
              arrange_all(&loader) &&
              scripting_apply(task, &subject->scripting, loader.pieces, subject->rule, job) &&
              ancestry_trace(task, job, loader.pieces, loader.count, subject->rule, &subject->ancestry) &&
              tags_gather(task, job, loader.pieces, loader.count, subject->rule, &subject->tags) &&
              assemble(&loader) && page_read_font(task, job, &subject->inputs, &subject->font);
    for (size_t i = 0; i < loader.count; i++)
        piece_free(&loader.pieces[i]);
    memory_free(loader.pieces);
    return ok;
}

/* A script never keeps its pattern from being shown, as by pasting cells that do not fit the rule or the
 * grid. */
bool subject_load(struct task *task, const struct job *job, const struct piped *piped, const char *engine,
                  struct subject *subject) {
    if (load(task, job, piped, engine, subject))
        return true;
    if (task->failure != FAILURE_INPUT || !subject->scripting.present)
        return false;
    struct task first = *task;
    struct job plain = *job;
    plain.honors_script = false;
    task_recover(task);
    subject_free(subject);
    if (!load(task, &plain, piped, engine, subject))
        return false;
    task_warn(task, "the script is left out: %s", first.message);
    return true;
}

void subject_free(struct subject *subject) {
    pattern_free(&subject->pattern);
    ancestry_free(&subject->ancestry);
    tags_free(&subject->tags);
    scripting_free(&subject->scripting);
    buffer_free(&subject->font);
    rule_destroy(subject->rule);
    memory_free(subject->path);
    inputs_free(&subject->inputs);
    *subject = (struct subject){0};
}

struct universe *subject_start(struct task *task, const struct subject *subject) {
    if (subject->pattern.tree.count)
        return universe_create_from_tree(task, &subject->world, &subject->pattern);
    return universe_create(task, &subject->world, &subject->pattern.cells, 0);
}

void subject_drop_cells(struct subject *subject) {
    struct pattern *pattern = &subject->pattern;
    cells_free(&pattern->cells);
    memory_free(pattern->tree.items);
    memset(&pattern->tree, 0, sizeof pattern->tree);
}

bool subject_is_as_filed(struct task *task, const struct job *job, const struct subject *subject) {
    if (!job->rule && !job_has(job, KEY_GRID) && !job_has(job, KEY_TOPOLOGY))
        return true;
    /* The file's own rule may well be one that cannot be found. */
    struct task trial = task_fork(task);
    struct job plain = *job;
    plain.rule = NULL;
    struct piece piece = {.part = &(struct part){.source = SOURCE_FILE},
                          .source = SOURCE_FILE,
                          .path = subject->path,
                          .pattern = subject->pattern};
    struct rule *own = laws_choose_rule(&trial, &plain, &piece, 1, NULL);
    char filed[RULE_SPELLING_SIZE];
    char used[RULE_SPELLING_SIZE];
    bool same = own && strcmp(rule_spell(own, &own->grid, filed),
                              rule_spell(subject->rule, &subject->world.grid, used)) == 0;
    rule_destroy(own);
    if (trial.failure != FAILURE_INPUT)
        task_join(task, &trial);
    return same;
}
