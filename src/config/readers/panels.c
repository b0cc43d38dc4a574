#include "config/readers/panels.h"

#include "config/job.h"

#include <string.h>

/* The entries are read later, by nesting.c. */
bool read_panels(struct setting setting, void *field) {
    struct panel_parts *panels = field;
    *panels = (struct panel_parts){0};
    if (value_is_boolean(setting.value, &panels->joins))
        return true;
    int count = cJSON_GetArraySize(setting.value);
    if (!cJSON_IsArray(setting.value) || count < 1 || count > PANEL_LIMIT)
        return setting_reject(setting, "true, or an array of 1 to 256 configs", "");
    panels->count = (size_t)count;
    return true;
}

/* So are these. */
bool read_shots(struct setting setting, void *field) {
    int count = cJSON_GetArraySize(setting.value);
    if (!cJSON_IsArray(setting.value) || count < 1 || count > PANEL_LIMIT)
        return setting_reject(setting, "an array of 1 to 256 configs", "");
    *(struct shot_parts *)field = (struct shot_parts){.count = (size_t)count};
    return true;
}

static bool may_follow(int64_t before, int64_t moment) {
    if (before == MOMENT_END)
        return false;
    return moment == MOMENT_END || moment > before;
}

static bool add_moment(struct setting setting, const cJSON *value, int64_t *moments, size_t *count) {
    if (*count == PANEL_LIMIT)
        return setting_refuse(setting, "this is past the limit of 256 panels; list fewer generations");
    int64_t moment = MOMENT_END;
    bool is_end = cJSON_IsString(value) && slice_is(slice_trim(slice_of(value->valuestring)), "end");
    if (!is_end && (!value_is_integer(value, &moment) || moment < 0 || moment > NUMBER_LIMIT))
        return setting_reject(setting, "true, or generations like [0, 1, \"end\"] or 0,1,end", "");
    if (*count > 0 && !may_follow(moments[*count - 1], moment))
        return setting_reject(setting, "generations that rise, with \"end\" last", "");
    moments[*count] = moment;
    *count += 1;
    return true;
}

static bool add_listed_moments(struct setting setting, int64_t *moments, size_t *count) {
    for (struct slice rest = slice_of(setting.value->valuestring); !slice_empty(rest);) {
        struct slice word = slice_split(&rest, ',');
        cJSON value = {.type = cJSON_String,
                       .valuestring = string_printf(setting.task, "%.*s", (int)slice_size(word), word.at)};
        bool ok = value.valuestring && add_moment(setting, &value, moments, count);
        memory_free(value.valuestring);
        if (!ok)
            return false;
    }
    return true;
}

/* To most keys a 0 or a 1 is a no or a yes, but here it is a generation. */
static bool is_switch(const cJSON *value, bool *flag) {
    int64_t number;
    return !value_is_integer(value, &number) && value_is_boolean(value, flag);
}

bool read_strip(struct setting setting, void *field) {
    struct strip *strip = field;
    *strip = (struct strip){0};
    if (is_switch(setting.value, &strip->chosen))
        return true;
    int64_t moments[PANEL_LIMIT];
    if (cJSON_IsString(setting.value))
        add_listed_moments(setting, moments, &strip->count);
    else if (!cJSON_IsArray(setting.value))
        add_moment(setting, setting.value, moments, &strip->count);
    for (const cJSON *entry = setting.value->child; entry && task_ok(setting.task); entry = entry->next)
        add_moment(setting, entry, moments, &strip->count);
    if (!task_ok(setting.task))
        return false;
    if (!strip->count)
        return setting_reject(setting, "true, or one or more generations", "");
    strip->moments = arena_copy(setting.task, setting.layer->arena, moments, strip->count * sizeof *moments);
    return strip->moments != NULL;
}

bool read_plot(struct setting setting, void *field) {
    enum { LOG, HEIGHT, FIELDS };
    enum { LEAST_HEIGHT = 20, MOST_HEIGHT = 2000 };
    struct plot_request *plot = field;
    *plot = (struct plot_request){0};
    if (value_is_boolean(setting.value, &plot->wanted))
        return true;
    if (!cJSON_IsObject(setting.value))
        return setting_reject(setting, "true, false, or JSON like {\"log\": true, \"height\": 80}", "");
    const cJSON *fields[FIELDS];
    if (!value_fields(setting, (const char *const[]){"log", "height", NULL}, fields))
        return false;
    plot->wanted = true;
    if (fields[LOG] && !value_is_boolean(fields[LOG], &plot->logarithmic))
        return setting_reject(setting_with(setting, fields[LOG]), "true or false", "");
    return !fields[HEIGHT] ||
           value_integer(setting_with(setting, fields[HEIGHT]), LEAST_HEIGHT, MOST_HEIGHT, &plot->height);
}

bool read_arrow(struct setting setting, void *field) {
    const char **text = field;
    return value_caption(setting, "", text);
}

bool read_title(struct setting setting, void *field) {
    const char **text = field;
    return value_caption(setting, NULL, text);
}
