/* The entry of a shot or of a panel lies right above the partial job that lists it. */
#include "batch/composition.h"

#include "os/file.h"
#include "pattern/library.h"

struct composer {
    struct task *task;
    struct items *items;
    const struct piped_input *piped;
    ARRAY_OF(struct panel_job) panels;
};

struct slice pattern_name(const cJSON *pattern) {
    const char *text = cJSON_GetStringValue(pattern);
    if (!text)
        text = cJSON_GetStringValue(cJSON_GetObjectItem(pattern, "name"));
    if (!text)
        text = cJSON_GetStringValue(cJSON_GetObjectItem(pattern, "file"));
    if (!text)
        return slice_of("");
    if (file_exists(text))
        return path_stem(text);
    if (pattern_is_inline_rle(text))
        return slice_of("");
    return library_find(text) ? slice_of(library_find(text)->name) : path_stem(text);
}

const struct job *composition_job(struct task *task, struct items *items, struct job_stack stack) {
    struct job job = job_compose(items->defaults, stack.partials, stack.count);
    return arena_copy(task, &items->arena, &job, sizeof job);
}

/* Takes the stack's job, and an entry of one of its keys. */
static struct job_stack with_entry(struct job_stack stack, const struct job *whole, enum key key,
                                   const struct job *entry) {
    struct job_stack grown = {0};
    for (size_t i = 0; i < stack.count; i++) {
        grown.partials[grown.count++] = stack.partials[i];
        if (stack.partials[i]->settings[key] == whole->settings[key])
            grown.partials[grown.count++] = entry;
    }
    return grown;
}

static bool add_panel(struct composer *composer, const struct job *job) {
    if (!job)
        return false;
    if (composer->panels.count == PANEL_LIMIT)
        return task_reject(composer->task,
                           "the film is past the limit of %d panels in all its shots; split it into several",
                           PANEL_LIMIT);
    struct slice name =
        job->pattern ? pattern_name(job->settings[job_pattern_key(job)]->value) : slice_of("");
    char *text = string_printf(composer->task, "%.*s", (int)slice_size(name), name.at);
    struct panel_job panel = {.job = job,
                              .name = arena_adopt(composer->task, &composer->items->arena, text, memory_free),
                              .piped = composer->piped};
    return panel.name && ARRAY_PUSH(composer->task, &composer->panels, panel);
}

static bool add_figure(struct composer *composer, struct job_stack stack, const struct job *whole) {
    for (size_t i = 0; i < whole->panels.count; i++)
        if (!add_panel(composer,
                       composition_job(composer->task, composer->items,
                                       with_entry(stack, whole, KEY_PANELS, &whole->panels.items[i]))))
            return false;
    return true;
}

static bool add_shot(struct composer *composer, struct job_stack stack, const struct job *film,
                     struct shot_job *shot) {
    const struct job *job = composition_job(composer->task, composer->items, stack);
    if (!job)
        return false;
    *shot = (struct shot_job){.job = job, .first = composer->panels.count};
    bool is_title_card = job->title && job_gives_own(job, film, KEY_TITLE) && !job->pattern;
    bool ok =
        job->panels.count ? add_figure(composer, stack, job) : is_title_card || add_panel(composer, job);
    shot->count = composer->panels.count - shot->first;
    return ok;
}

static const struct shot_job *add_shots(struct composer *composer, struct job_stack stack,
                                        const struct job *film) {
    struct shot_job *shots =
        arena_alloc(composer->task, &composer->items->arena, film->shots.count, sizeof *shots);
    for (size_t i = 0; shots && i < film->shots.count; i++)
        if (!add_shot(composer, with_entry(stack, film, KEY_SHOTS, &film->shots.items[i]), film, &shots[i]))
            return NULL;
    return composer->panels.count || add_panel(composer, film) ? shots : NULL;
}

const struct panel_jobs *composition_panels(struct task *task, struct items *items, struct job_stack stack,
                                            const struct job *whole, const struct piped_input *piped) {
    struct composer composer = {.task = task, .items = items, .piped = piped};
    struct panel_jobs panels = {.job = whole};
    if (whole->shots.count)
        panels.shots = add_shots(&composer, stack, whole);
    else
        add_figure(&composer, stack, whole);
    panels.items = arena_adopt(task, &items->arena, composer.panels.items, memory_free);
    panels.count = composer.panels.count;
    return task_ok(task) ? arena_copy(task, &items->arena, &panels, sizeof panels) : NULL;
}
