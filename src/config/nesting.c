/* A style and the entries of `panels` are configs within a config. They are read once its own keys have been.
 */
#include "config/options.h"
#include "config/style.h"

static bool read_inner_style(struct setting setting, struct job *partial) {
    struct task *task = setting.task;
    const struct layer *layer = style_open(setting);
    struct job own;
    if (!layer || !job_read(task, layer, &own))
        return false;
    for (enum key key = 0; key < KEY_COUNT; key++)
        if (job_has(&own, key) && (!option_is_per_item(key) || key == KEY_PANELS))
            return setting_refuse(job_setting(task, &own, key),
                                  "this key cannot be in a style; move it to the config");
    const struct job *partials[] = {&own};
    struct job whole = job_compose((struct job){0}, partials, COUNT_OF(partials));
    partial->style = arena_copy(task, layer->arena, &whole, sizeof whole);
    return partial->style != NULL;
}

/* Whether a key is about the whole file or run. */
static bool is_beyond_a_panel(enum key key) {
    static const enum key WHOLE[] = {KEY_PANELS, KEY_COLUMNS, KEY_GAP,      KEY_PADDING, KEY_FPS,
                                     KEY_PLAYS,  KEY_HOLD,    KEY_DURATION, KEY_EFFORT};
    for (size_t i = 0; i < COUNT_OF(WHOLE); i++)
        if (key == WHOLE[i])
            return true;
    return key != KEY_RULES_DIR && key != KEY_PATTERNS_DIR && OPTIONS[key].affects != AFFECTS_CELLS &&
           OPTIONS[key].affects != AFFECTS_PICTURE;
}

static bool read_panel(struct setting entry, struct job *partial) {
    if (!cJSON_IsObject(entry.value))
        return setting_reject(entry, "a config like {\"pattern\": \"glider\"} for each panel", "");
    struct layer own = *entry.layer;
    own.object = entry.value;
    const struct layer *layer = arena_copy(entry.task, own.arena, &own, sizeof own);
    if (!layer || !job_read(entry.task, layer, partial))
        return false;
    for (enum key key = 0; key < KEY_COUNT; key++)
        if (job_has(partial, key) && is_beyond_a_panel(key))
            return setting_refuse(job_setting(entry.task, partial, key),
                                  "this key is for the whole figure; move it out of the panel");
    return true;
}

static bool read_inner_panels(struct setting setting, struct job *partial) {
    if (!partial->panels.count)
        return true;
    struct job *entries =
        arena_alloc(setting.task, setting.layer->arena, partial->panels.count, sizeof *entries);
    if (!entries)
        return false;
    partial->panels.items = entries;
    for (const cJSON *entry = setting.value->child; entry; entry = entry->next)
        if (!read_panel(setting_with(setting, entry), entries++))
            return false;
    return true;
}

static bool read_inner(struct task *task, struct job *partial) {
    if (job_has(partial, KEY_STYLE) && !read_inner_style(job_setting(task, partial, KEY_STYLE), partial))
        return false;
    return !job_has(partial, KEY_PANELS) ||
           read_inner_panels(job_setting(task, partial, KEY_PANELS), partial);
}

bool job_read(struct task *task, const struct layer *layer, struct job *partial) {
    return job_read_own_keys(task, layer, partial) && read_inner(task, partial);
}

bool job_read_key(enum key key, struct setting setting, struct job *partial) {
    *partial = (struct job){0};
    return job_read_own_key(key, setting, partial) && read_inner(setting.task, partial);
}
