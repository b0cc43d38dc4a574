#include "scene/recorded.h"

#include "config/options.h"

#include <math.h>
#include <string.h>

static bool has_tour(const struct job *job) {
    return job->frames.view.framing == FRAMING_TOUR;
}

/* Whether the key's value needs a rule. */
static bool needs_rule(const struct job *job, enum key key) {
    switch (key) {
    case KEY_RULE:
    case KEY_GRID:
    case KEY_TOPOLOGY:
    case KEY_PERIOD:
        return true;
    case KEY_GENERATIONS:
        return job->frames.length.kind == LENGTH_LOOP || job->frames.length.kind == LENGTH_STABLE;
    case KEY_VIEW:
        return has_tour(job);
    case KEY_COLOR_BY:
        return job->look.color_by == COLOR_BY_ROLE || job->look.color_by == COLOR_BY_PART;
    case KEY_NEIGHBORS:
        return job->look.neighbors;
    case KEY_LABEL:
        return label_needs_rule(job->label);
    case KEY_NAMES:
        return job->names;
    case KEY_IDS:
        return job->ids;
    case KEY_SUMMARY:
        return job->summary;
    default:
        return false;
    }
}

/* Shades are neither dead nor alive. */
static bool needs_live_cells(const struct job *job, enum key key) {
    return (key == KEY_TRAIL && job->look.trail) || (key == KEY_ENVELOPE && job->look.envelope) ||
           (key == KEY_COLOR_BY && job->look.color_by != COLOR_BY_STATE);
}

static bool drop_unusable_keys(struct task *task, struct job *job, bool has_shades) {
    for (enum key key = 0; key < KEY_COUNT; key++) {
        bool is_meant_for_it = job_asks(job, key) && !job_outranks(job, job_pattern_key(job), key);
        if (!job_has(job, key))
            continue;
        if (needs_rule(job, key) && is_meant_for_it)
            return setting_refuse(job_setting(task, job, key),
                                  "this needs a rule, and a recording has none; leave it out");
        bool is_lost_on_shades = has_shades && needs_live_cells(job, key);
        if (is_lost_on_shades && is_meant_for_it)
            task_warn(task, "%s has no effect: shades and colours are neither dead nor alive",
                      OPTIONS[key].key);
        if (needs_rule(job, key) || is_lost_on_shades)
            job_reset(job, key);
    }
    /* Lines would cut a smooth field into squares. */
    if (has_shades && !job_asks(job, KEY_GRIDLINES))
        job->look.gridlines = false;
    if (has_shades && !job_asks(job, KEY_HAIRLINES))
        job->look.hairlines = false;
    if (has_shades && !job_asks(job, KEY_CELL_SHAPE))
        job->look.cell_shape = CELL_SQUARE;
    return true;
}

static void color_shades(struct task *task, struct scene *scene) {
    const struct tally *tally = &scene->recording->tally;
    struct shade_range range = scene->job.range;
    for (int shade = 0; shade < RECORDED_SHADES; shade++)
        scene->rule->colors[1 + shade] = colormap_color(scene->job.colormap, shade, RECORDED_SHADES - 1);
    if (!job_has(&scene->job, KEY_RANGE))
        return;
    meaning_set_range(scene->meaning, range.low, range.high);
    if (tally->least < range.low || tally->most > range.high)
        task_warn(task,
                  "the values go from %g to %g, and those outside %g to %g take the colours of the ends; to "
                  "see them all, leave out range",
                  tally->least, tally->most, range.low, range.high);
}

struct meaning_wishes recorded_wishes(const struct job *job) {
    return (struct meaning_wishes){.wants_shades = job_asks(job, KEY_COLORMAP) || job_asks(job, KEY_RANGE),
                                   .listed_colors = job->look.colors.state_count};
}

bool recorded_scene_complete(struct task *task, struct scene *scene) {
    struct job *job = &scene->job;
    struct meaning *meaning = memory_alloc(task, 1, sizeof *meaning);
    scene->meaning = meaning;
    if (!meaning || !meaning_decide(task, scene->recording, recorded_wishes(job), meaning))
        return false;
    bool has_exact_colors = meaning->kind != MEANING_STATES;
    if (!drop_unusable_keys(task, job, has_exact_colors))
        return false;
    struct rule *rule = rule_create_stand_in(task, meaning->states);
    if (!rule)
        return false;
    scene->rule = rule;
    scene->world.rule = rule;
    scene->world.grid = (struct grid){
        .width = meaning->size.width, .height = meaning->size.height, .topology = TOPOLOGY_PLANE};
    rule->has_exact_colors = has_exact_colors;
    for (int state = 0; state < meaning->states; state++) {
        rule->is_unused[state] = !meaning->has_state[state];
        rule->colors[state] = meaning->colors[state];
    }
    if (meaning->kind == MEANING_SHADES)
        color_shades(task, scene);
    return true;
}

static bool may_share_range(const struct scene *scene) {
    return scene->recording && scene->meaning->kind == MEANING_SHADES && scene->job.legend &&
           !job_has(&scene->job, KEY_RANGE);
}

bool recorded_scenes_have_one_map(const struct scene *a, const struct scene *b) {
    return memcmp(a->rule->colors, b->rule->colors, sizeof a->rule->colors) == 0;
}

void recorded_scenes_share_ranges(const struct scene *const *scenes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!may_share_range(scenes[i]))
            continue;
        double least = INFINITY;
        double most = -INFINITY;
        for (size_t other = 0; other < count; other++) {
            if (!may_share_range(scenes[other]) || !recorded_scenes_have_one_map(scenes[i], scenes[other]))
                continue;
            least = fmin(least, scenes[other]->recording->tally.least);
            most = fmax(most, scenes[other]->recording->tally.most);
        }
        if (least <= most)
            meaning_set_range(scenes[i]->meaning, least, most);
    }
}
