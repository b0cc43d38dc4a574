/* The path of a job, which runs one way:
 *
 *   scenes -> sources -> setup (analysis, frames, views) -> plan (places, inks) -> drawing -> file */
#include "batch/render.h"

#include "batch/max_bytes.h"
#include "config/units.h"
#include "output/delivery.h"
#include "plan/planning.h"
#include "scene/font_file.h"
#include "scene/recorded.h"

struct render {
    struct task *task;
    const struct output_request *request;
    struct scene *first;
    size_t count;
    struct scene *other_scenes; /* by panel; the first is unused */
    struct source **sources;
    struct panel_input *inputs;
    struct buffer *fonts; /* by shot, for those that are not one panel */
    struct film_setup setup;
    struct arena plans;
};

/* The first scene lists the files of all, so that no output replaces one. */
static struct scene *load_other_scene(struct render *render, size_t index) {
    const struct panel_job *panel = &render->request->panels->items[index];
    struct scene *scene = &render->other_scenes[index];
    if (!scene_load(render->task, panel->job, panel->piped, render->first->world.engine, scene))
        return NULL;
    for (size_t i = 0; i < scene->inputs.paths.count; i++)
        names_add(render->task, &render->first->inputs.paths, scene->inputs.paths.items[i]);
    return scene;
}

static bool open_panel(struct render *render, size_t index) {
    const struct panel_jobs *panels = render->request->panels;
    struct scene *scene = index ? load_other_scene(render, index) : render->first;
    if (!scene)
        return false;
    render->sources[index] = scene_create_source(render->task, scene);
    scene_drop_cells(scene);
    render->inputs[index] =
        (struct panel_input){.scene = scene,
                             .job = panels ? panels->items[index].job : &scene->job,
                             .name = panels ? panels->items[index].name : render->request->name,
                             .source = render->sources[index]};
    return task_ok(render->task);
}

/* Puts the place of one of all panels in front of the task's error, and is false. */
static bool blame_panel(struct task *task, const struct panel_jobs *panels, size_t index) {
    if (!panels || !panels->shots)
        return panels && task_blame(task, "panel %zu", index + 1);
    size_t shot = 0;
    while (shot + 1 < panels->job->shots.count &&
           index >= panels->shots[shot].first + panels->shots[shot].count)
        shot++;
    if (panels->shots[shot].count > 1)
        task_prefix(task, "panel %zu", index - panels->shots[shot].first + 1);
    return task_blame(task, "shot %zu", shot + 1);
}

static bool open_panels(struct render *render) {
    struct task *task = render->task;
    const struct panel_jobs *panels = render->request->panels;
    size_t count = panels ? panels->count : 1;
    render->other_scenes = memory_alloc(task, count, sizeof *render->other_scenes);
    render->sources = memory_alloc(task, count, sizeof(struct source *));
    render->inputs = memory_alloc(task, count, sizeof *render->inputs);
    if (!render->other_scenes || !render->sources || !render->inputs)
        return false;
    render->count = count;
    for (size_t i = 0; i < count; i++)
        if (!open_panel(render, i))
            return blame_panel(task, panels, i);
    return true;
}

/* A shot of one pattern goes by its scene's job, which a script may have added to. */
static bool set_up_shot(struct render *render, struct shot_job shot, struct size canvas, size_t index) {
    const struct output_request *request = render->request;
    struct figure_input input = {.job = shot.job,
                                 .font = &render->fonts[index],
                                 .panels = render->inputs + shot.first,
                                 .count = shot.count,
                                 .format = request->format,
                                 .is_numbered = request->numbered,
                                 .canvas = canvas,
                                 .is_card = request->poster != NULL};
    if (shot.count == 1 && input.panels->job == shot.job) {
        input.job = &input.panels->scene->job;
        input.font = &input.panels->scene->font;
    } else if (!font_file_read(font_of_job(render->task, shot.job), &render->first->inputs,
                               &render->fonts[index])) {
        return false;
    }
    const struct scene *scenes[PANEL_LIMIT];
    for (size_t i = 0; i < shot.count; i++)
        scenes[i] = input.panels[i].scene;
    recorded_scenes_share_ranges(scenes, shot.count);
    return figure_setup_init(render->task, &input, &render->setup.shots[index]);
}

static bool set_up(struct render *render, const struct job *job) {
    struct task *task = render->task;
    const struct shot_job *shots = render->request->panels ? render->request->panels->shots : NULL;
    size_t count = shots ? job->shots.count : 1;
    render->fonts = memory_alloc(task, count, sizeof *render->fonts);
    render->setup = (struct film_setup){
        .task = task, .job = job, .shots = memory_alloc(task, count, sizeof(struct figure_setup))};
    if (!render->fonts || !render->setup.shots)
        return false;
    render->setup.count = count;
    if (!shots)
        return set_up_shot(render, (struct shot_job){.job = job, .count = render->count}, (struct size){0},
                           0);
    struct size canvas = film_canvas(job, shots[0].job, render->request->poster != NULL);
    for (size_t i = 0; i < count; i++)
        if (!set_up_shot(render, shots[i], canvas, i))
            return task_blame(task, "shot %zu", i + 1);
    return true;
}

/* Neither the file nor its poster shows before both are whole. */
static bool deliver(const struct render *render, struct write_context context, struct outcome *outcome) {
    struct task *task = render->task;
    const struct output_request *request = render->request;
    enum delivery_mode mode = request->check ? DELIVERY_CHECK : DELIVERY_WRITE;
    struct file_set own_inputs = {0};
    file_set_add_all(task, &own_inputs, &render->first->inputs.paths);
    file_set_sort(&own_inputs);
    struct delivery main = {.mode = mode,
                            .path = request->output,
                            .numbered = request->numbered,
                            .checked_by_pixels = request->format->checked_by_pixels,
                            .spared = {&own_inputs, request->inputs},
                            .earlier_frames = request->earlier_frames};
    struct delivery poster = {.mode = mode, .path = request->poster, .checked_by_pixels = true};
    delivery_open(task, &main);
    delivery_open(task, &poster);

    context.destination = &poster.destination;
    bool ok = delivery_expect_frames(&main, context.plan->frames);
    ok = ok && (!request->poster || write_poster(&context));
    context.destination = &main.destination;
    ok = ok && write_plan(&context, &outcome->summary);
    ok = ok && delivery_commit(&poster) && delivery_commit(&main);
    if (ok && (main.stale.size || poster.stale.size))
        ok = buffer_printf(task, &outcome->stale, "%s%s", buffer_text(&main.stale),
                           buffer_text(&poster.stale));
    outcome->bytes = main.bytes;
    delivery_free(&main);
    delivery_free(&poster);
    file_set_free(&own_inputs);
    return ok;
}

static bool check_format(struct task *task, const struct job *job, const struct output_request *request) {
    const struct format *format = request->format;
    if (format->made_elsewhere && request->check)
        return task_reject(
            task,
            "--check cannot compare %s, whose bytes are ffmpeg's; write and check it with --manifest FILE",
            format->name);
    if (job->shots.count && !format->is_picture)
        return task_reject(task, "%s, so it cannot hold shots; write a picture, or leave out shots",
                           format->instead_of_picture);
    if (request->panels && request->panels->count > 1 && !format->is_picture)
        return task_reject(task, "%s, so it cannot hold panels; write a picture, or leave out panels",
                           format->instead_of_picture);
    return true;
}

/* Whether a panel's file or its own keys say how many cells it shows. */
static bool shows_given_cells(const struct render *render) {
    for (size_t i = 0; i < render->count; i++) {
        const struct scene *scene = render->inputs[i].scene;
        bool has_own_grid = !scene->random && !grid_is_infinite(&scene->world.grid);
        if (scene->recording || has_own_grid || units_has_cells_given(&scene->job))
            return true;
    }
    return false;
}

static bool run_stages(struct render *render, struct outcome *outcome) {
    struct task *task = render->task;
    const struct output_request *request = render->request;
    const struct scene *first = render->first;
    const struct job *job = request->panels ? request->panels->job : &first->job;
    if (!check_format(task, job, request))
        return false;
    if (!open_panels(render))
        return false;
    if (!shows_given_cells(render) && !units_check_size(task, job))
        return false;
    if (!first->recording)
        units_warn_of_duration(task, job, request->format);
    if (!set_up(render, job))
        return false;

    struct write_context context = {
        .task = task, .sources = render->sources, .about = &first->pattern, .threads = request->threads};
    const struct plan *unreduced = plan_create(&render->setup, &(struct reductions){0}, &render->plans);
    context.plan = unreduced;
    if (context.plan && job->max_bytes)
        context.plan = max_bytes_fit(&render->setup, context, request->output, &render->plans);
    if (!context.plan)
        return false;
    if (request->plan ? !plan_print(task, context.plan, request->plan) : !deliver(render, context, outcome))
        return false;

    plan_warn_of_idle_keys(&render->setup, context.plan, unreduced);
    if (!job_has(&first->job, KEY_SCRIPT) && request->format->is_picture &&
        script_layer_would_show(task, &first->pattern))
        task_warn(task, "the file has a LifeViewer script; add --script to apply it");
    if (render->setup.shots[0].count)
        outcome->classification = render->setup.shots[0].panels[0].findings.reported;
    return true;
}

bool render_scene(struct task *task, struct scene *scene, const struct output_request *request,
                  struct outcome *outcome) {
    struct render render = {.task = task, .request = request, .first = scene};
    run_stages(&render, outcome);
    arena_free(&render.plans);
    for (size_t i = 0; i < render.setup.count; i++) {
        figure_setup_free(&render.setup.shots[i]);
        buffer_free(&render.fonts[i]);
    }
    memory_free(render.setup.shots);
    memory_free(render.fonts);
    for (size_t i = 0; i < render.count; i++) {
        source_destroy(render.sources[i]);
        scene_free(&render.other_scenes[i]);
    }
    memory_free(render.other_scenes);
    memory_free((void *)render.sources);
    memory_free(render.inputs);
    return task_ok(task);
}
