#include "config/options.h"

#include "base/memory.h"

static bool read_option(const struct option *option, struct setting setting, struct job *job) {
    void *field = (char *)job + option->offset;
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
        return value_choice(setting, option->choices, "", field);
    case OPTION_SPECIAL:
        break;
    }
    return option->read(setting, job);
}

static bool apply(struct task *task, const struct layer *layer, struct job *job) {
    const char *source = layer->file ? layer->file : "the command line";
    if (!cJSON_IsObject(layer->object))
        return task_reject(task,
                           "%s: line %d: a config is an object, like {\"pattern\": \"glider\"}; several go "
                           "in its \"renders\"",
                           source, json_line(layer->object));
    for (const cJSON *member = layer->object->child; member; member = member->next) {
        if (key_matches(member->string, "$schema") || key_matches(member->string, "description"))
            continue;
        struct speller speller;
        enum key key = option_find(member->string, &speller);
        if (key == KEY_COUNT)
            return task_reject(task, "%s: line %d: unknown key \"%.60s\"%s; `lifegif --help` lists the keys",
                               source, json_line(member), member->string, speller_hint(&speller, ""));
        struct setting setting = {task, layer, OPTIONS[key].key, member};
        if (job->settings[key].layer == layer)
            return task_reject(task, "%s: line %d: the key \"%s\" is repeated from line %d; keep one", source,
                               json_line(member), setting.key, json_line(job->settings[key].value));
        if (!read_option(&OPTIONS[key], setting, job))
            return false;
        job->settings[key] = setting;
    }
    return true;
}

bool job_build(struct task *task, const struct layer *layers, size_t count, struct job *job) {
    *job = (struct job){.density = 0.5,
                        .effort = EFFORT_NORMAL,

                        .direction = {.max_frames = 1200,
                                      .view = {.framing = FRAMING_DEFAULT},
                                      .margin = USUAL_MARGIN,
                                      .search = SEARCH_BY_WORK}};
    for (size_t i = 0; i < count; i++)
        if (!apply(task, &layers[i], job))
            return false;
    job->direction.max_frames_firm = job_has(job, KEY_MAX_FRAMES);
    job->direction.stage.matplotlib = job->layout;
    job->direction.lookback = job->look.trail;
    job->direction.label = job->look.label;
    return true;
}

void job_free(struct job *job) {
    memory_free(job->keyframes);
    job->keyframes = NULL;
}
