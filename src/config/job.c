#include "config/job.h"

#include "base/problems.h"
#include "config/options.h"

#include <string.h>

struct job job_defaults(void) {
    return (struct job){.density = 0.5,
                        .format = format_at(0),
                        .dpi = USUAL_DPI,
                        .gap = SPACING_AUTO,
                        .padding = SPACING_AUTO,
                        .look = {.cell_shape = CELL_POLYGON},
                        .playback = {.effort = EFFORT_NORMAL},
                        .frames = {.max_frames = USUAL_MAX_FRAMES,
                                   .view = {.framing = FRAMING_DEFAULT},
                                   .margin = USUAL_MARGIN,
                                   .search = SEARCH_BY_WORK}};
}

static const char *layer_name(const struct layer *layer) {
    return layer->file ? layer->file : "the command line";
}

static bool read_option(const struct option *option, struct setting setting, void *field) {
    switch (option->type) {
    case OPTION_INTEGER:
        return value_integer(setting, (int64_t)option->least, (int64_t)option->most, field);
    case OPTION_REAL:
        return value_real(setting, option->least, option->most, field);
    case OPTION_BOOLEAN:
        return value_is_boolean(setting.value, field) || setting_reject(setting, "true or false", "");
    case OPTION_TEXT:
        return value_text(setting, field);
    case OPTION_BYTES:
        return value_bytes(setting, (int64_t)option->least, field);
    case OPTION_CHOICE:
        if (option->read)
            break;
        assert(option->size == sizeof(int));
        return value_choice(setting, option->choices, "", field);
    case OPTION_SPECIAL:
        break;
    }
    return option->read(setting, field);
}

bool job_read_own_key(enum key key, struct setting setting, struct job *partial) {
    if (cJSON_IsNull(setting.value)) {
        partial->is_null[key] = true;
        return true;
    }
    if (!read_option(&OPTIONS[key], setting, (char *)partial + OPTIONS[key].offset))
        return false;
    partial->settings[key] = arena_copy(setting.task, setting.layer->arena, &setting, sizeof setting);
    return job_has(partial, key);
}

static bool read_member(struct task *task, const struct layer *layer, const cJSON *member,
                        struct job *partial) {
    if (json_is_mistake(member))
        return layer_report_mistake(task, layer, member);
    enum key key = option_named(member->string);
    assert(key != KEY_COUNT);
    return job_read_own_key(key, (struct setting){task, layer, OPTIONS[key].key, member}, partial);
}

bool job_read_own_keys(struct task *task, const struct layer *layer, struct job *partial) {
    *partial = (struct job){0};
    if (!cJSON_IsObject(layer->object))
        return task_reject(task,
                           "%s: line %d: a config is an object, like {\"pattern\": \"glider\"}; several go "
                           "in its \"renders\"",
                           layer_name(layer), json_line(layer->object));
    struct problems problems = {.task = task};
    for (const cJSON *member = layer->object->child; member; member = member->next)
        if (!read_member(task, layer, member, partial) && !problems_keep(&problems))
            break;
    if (task_ok(task) && job_has(partial, KEY_PATTERN) && job_has(partial, KEY_RECORDING))
        setting_refuse(job_setting(task, partial, KEY_RECORDING),
                       "a recording takes the place of \"pattern\"; keep one of the two");
    return problems_report(&problems);
}

void job_overlay(struct job *job, const struct job *partial) {
    job->layer_count++;
    for (enum key key = 0; key < KEY_COUNT; key++) {
        job->is_null[key] |= partial->is_null[key];
        if (!job_has(partial, key))
            continue;
        const struct option *option = &OPTIONS[key];
        void *field = (char *)job + option->offset;
        const void *value = (const char *)partial + option->offset;
        if (option->merge)
            option->merge(field, value);
        else
            memcpy(field, value, option->size);
        job->settings[key] = partial->settings[key];
        job->ranks[key] = job->layer_count;
    }
}

void job_reset(struct job *job, enum key key) {
    struct job defaults = job_defaults();
    memcpy((char *)job + OPTIONS[key].offset, (char *)&defaults + OPTIONS[key].offset, OPTIONS[key].size);
    job->settings[key] = NULL;
}

void job_underlay(struct job *job, const struct job *partial) {
    struct job higher = *job;
    for (enum key key = 0; key < KEY_COUNT; key++) {
        const struct option *option = &OPTIONS[key];
        if (!job_has(partial, key) || (job_has(job, key) && !option->merge))
            continue;
        void *field = (char *)job + option->offset;
        memcpy(field, (const char *)partial + option->offset, option->size);
        if (job_has(job, key))
            option->merge(field, (const char *)&higher + option->offset);
        else
            job->settings[key] = partial->settings[key];
    }
}

static bool is_null_in_any(const struct job *const *partials, size_t count, enum key key) {
    for (size_t i = 0; i < count; i++)
        if (partials[i]->is_null[key])
            return true;
    return false;
}

struct job job_compose(struct job job, const struct job *const *partials, size_t count) {
    const struct job *style = NULL;
    for (size_t i = 0; i < count; i++)
        if (job_has(partials[i], KEY_STYLE) && !is_null_in_any(partials + i + 1, count - i - 1, KEY_STYLE))
            style = partials[i]->style;
    if (style)
        job_overlay(&job, style);
    for (size_t i = 0; i < count; i++) {
        struct job partial = *partials[i];
        for (enum key key = 0; key < KEY_COUNT; key++)
            if (job_has(&partial, key) && is_null_in_any(partials + i + 1, count - i - 1, key))
                partial.settings[key] = NULL;
        job_overlay(&job, &partial);
    }
    return job;
}
