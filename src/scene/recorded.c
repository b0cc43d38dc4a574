#include "scene/recorded.h"

#include "config/options.h"

#include <inttypes.h>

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
            task_warn(task, "%s has no effect: shades are neither dead nor alive", OPTIONS[key].key);
        if (needs_rule(job, key) || is_lost_on_shades)
            job_reset(job, key);
    }
    return true;
}

static void color_shades(struct task *task, struct scene *scene) {
    const struct recording *recording = scene->recording;
    struct shade_range range = scene->job.range;
    scene->shade_scale = (struct shade_scale){range.low, range.high};
    scene->rule->has_shades = true;
    for (int shade = 0; shade < RECORDED_SHADES; shade++)
        scene->rule->colors[1 + shade] = colormap_color(scene->job.colormap, shade, RECORDED_SHADES - 1);
    if (recording->least < range.low || recording->most > range.high)
        task_warn(task,
                  "the values go from %g to %g, and those outside %g to %g take the colours of the ends; to "
                  "see them all, set range",
                  recording->least, recording->most, range.low, range.high);
}

bool recorded_scene_complete(struct task *task, struct scene *scene) {
    const struct recording *recording = scene->recording;
    struct job *job = &scene->job;
    bool has_shades = recording->has_shades || job_asks(job, KEY_COLORMAP) || job_asks(job, KEY_RANGE);
    if (!drop_unusable_keys(task, job, has_shades))
        return false;
    scene->rule = rule_create_stand_in(task, has_shades ? 1 + RECORDED_SHADES
                                                        : (int)max64((int64_t)recording->most + 1, 2));
    if (!scene->rule)
        return false;
    scene->world.rule = scene->rule;
    scene->world.grid = (struct grid){
        .width = recording->size.width, .height = recording->size.height, .topology = TOPOLOGY_PLANE};
    if (has_shades)
        color_shades(task, scene);
    return true;
}
