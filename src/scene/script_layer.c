#include "scene/script_layer.h"
#include "base/color.h"
#include "source/lattice.h"

#include <string.h>

/* Nothing is added to a place beyond this, so that no sum can overflow or lose its cell. */
#define FARTHEST_CORNER ((int64_t)1 << 40)

/* A script counts from the middle of a bounded grid, and else from the pattern's top left cell. Where the
 * file gives a position, the script has the same coordinates as that. */
static void find_origin(const struct pattern *pattern, struct rect given, struct script_layer *script_layer) {
    script_layer->size = (struct size){rect_width(given), rect_height(given)};
    script_layer->is_bounded = strchr(buffer_text(&pattern->rule), ':') != NULL;
    if (pattern->placement == PLACEMENT_ABSOLUTE)
        return;
    script_layer->left = given.left + (script_layer->is_bounded ? script_layer->size.width / 2 : 0);
    script_layer->top = given.top + (script_layer->is_bounded ? script_layer->size.height / 2 : 0);
}

bool script_layer_read(struct task *task, struct loaded_part *loaded, struct script_layer *script_layer) {
    struct pattern *pattern = &loaded->pattern;
    struct rect given = rect_union(pattern->frame, cells_bounds(&pattern->cells));
    if (!pattern->script.size || pattern->tree.count ||
        !rect_holds(rect_grow((struct rect){0}, FARTHEST_CORNER), given))
        return true;
    script_layer->present = true;
    find_origin(pattern, given, script_layer);
    struct rect origin = {.left = script_layer->left, .top = script_layer->top};
    /* On a bounded grid, PASTE counts from where a centred pattern begins. */
    if (script_layer->is_bounded)
        origin = rect_move(origin, -(script_layer->size.width / 2), -(script_layer->size.height / 2));
    if (!script_read(task, slice_of(pattern->script.data), &pattern->cells, origin, &script_layer->script))
        return false;
    script_layer->live = cells_bounds(&pattern->cells);
    script_layer->extent = rect_union(given, script_layer->live);
    return true;
}

static void release_tree(void *tree) {
    cJSON_Delete(tree);
}

static const struct job *read_part(struct task *task, struct script_layer *script_layer,
                                   const struct script_scene *scene) {
    struct buffer json = {0};
    struct layer own = {.file = "the script", .folder = "", .arena = &script_layer->arena};
    if (script_write_config(task, &script_layer->script, scene, &json))
        own.object = arena_adopt(task, own.arena, json_parse(task, &json), release_tree);
    buffer_free(&json);
    const struct layer *layer = own.object ? arena_copy(task, own.arena, &own, sizeof own) : NULL;
    struct job *part = layer ? arena_alloc(task, own.arena, 1, sizeof *part) : NULL;
    return part && job_read(task, layer, part) ? part : NULL;
}

/* Some keys only make sense together, so a higher layer that has one of them takes the others' place too. */
static void give_way(const struct job *job, struct job *part) {
    static const enum key CLASHES[][2] = {{KEY_CELL_SIZE, KEY_SIZE},        {KEY_CELL_SIZE, KEY_KEYFRAMES},
                                          {KEY_VIEW, KEY_KEYFRAMES},        {KEY_START, KEY_KEYFRAMES},
                                          {KEY_GENERATIONS, KEY_KEYFRAMES}, {KEY_STRIP, KEY_KEYFRAMES},
                                          {KEY_GENERATIONS, KEY_STEP},      {KEY_STRIP, KEY_SIZE},
                                          {KEY_THEME, KEY_COLORS},          {KEY_THEME, KEY_ENVELOPE}};
    /* A camera that glides has no use for a cell size or a strip, so those leave the size alone. */
    bool glides = job->frames.keyframes.count || job->frames.view.framing == FRAMING_TOUR;
    for (size_t i = 0; i < COUNT_OF(CLASHES); i++)
        if (job_has(job, CLASHES[i][0]) && !(glides && CLASHES[i][1] == KEY_SIZE))
            part->settings[CLASHES[i][1]] = NULL;
}

/* What no key can say. */
static void add_extras(const struct script *script, struct rule *rule, struct job *job) {
    struct motion *track = &job->frames.track;
    job->frames.view_is_window = job_takes_from(job, job->script, KEY_VIEW);
    if (job->frames.view_is_window)
        script_round_speed(script->track_x, script->track_y, &track->dx, &track->dy, &track->period);
    struct length *length = &job->frames.length;
    length->is_thinned = job_takes_from(job, job->script, KEY_GENERATIONS);
    length->ends_on_last =
        length->is_thinned && script->stop && length->count == script->stop + 1 - script->start;
    job->frames.step_may_grow = job_takes_from(job, job->script, KEY_STEP);
    job->look.major_lines = script->major_lines;
    if (job_has(job, KEY_THEME))
        return;
    if (script->colors[SCRIPT_MAJOR] != NO_COLOR)
        job->look.major_color = COLOR_OPAQUE | (uint32_t)script->colors[SCRIPT_MAJOR];
    for (int state = 2; state < rule->states; state++) {
        if (script->state_colors[state] == NO_COLOR)
            continue;
        rule->colors[state] = COLOR_OPAQUE | (uint32_t)script->state_colors[state];
        rule->light_colors = NULL;
    }
}

bool script_layer_apply(struct task *task, struct script_layer *script_layer,
                        const struct loaded_part *loaded, struct rule *rule, struct job *job) {
    if (!script_layer->present)
        return true;
    struct rect placed = cells_bounds(&loaded->pattern.cells);
    int64_t dx = placed.left - script_layer->live.left;
    int64_t dy = placed.top - script_layer->live.top;
    const struct lattice *lattice = lattice_of(rule);
    struct script_scene scene = {
        .extent = rect_move(script_layer->extent, dx, dy),
        .left = script_layer->left + dx,
        .top = script_layer->top + dy,
        .camera_x = script_layer->is_bounded ? 0 : (double)script_layer->size.width / 2,
        .camera_y = script_layer->is_bounded ? 0 : (double)script_layer->size.height / 2,
        .is_bounded = script_layer->is_bounded,
        .row_height = lattice_row_height(lattice),
        .slanted = lattice_slant(lattice) > 0,
        .max_frames = job->frames.max_frames,
        .states = rule->states};
    job->script = read_part(task, script_layer, &scene);
    if (!job->script)
        return false;
    struct job part = *job->script;
    give_way(job, &part);
    job_underlay(job, &part);
    add_extras(&script_layer->script, rule, job);
    if (script_layer->script.left_out.size)
        task_warn(task, "of the script, these are left out: %s", script_layer->script.left_out.data);
    return true;
}

void script_layer_free(struct script_layer *script_layer) {
    script_free(&script_layer->script);
    arena_free(&script_layer->arena);
}

bool script_layer_would_show(const struct task *task, const struct pattern *pattern) {
    struct task trial = task_fork(task);
    struct script script;
    bool shows =
        script_read(&trial, slice_of(buffer_text(&pattern->script)), NULL, (struct rect){0}, &script) &&
        script.honored;
    script_free(&script);
    return shows;
}
