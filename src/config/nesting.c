/* A style, and the entries of `panels` and of `shots`, are configs within a config. They are read once its
 * own keys have been.
 */
#include "base/problems.h"
#include "config/options.h"
#include "config/spelling/spelling.h"
#include "config/style.h"

static bool read_inner_style(struct setting setting, struct job *partial) {
    struct task *task = setting.task;
    struct layer *layer = style_open(setting);
    struct job own;
    if (!layer || !spelling_translate(task, layer, (struct spelling_wishes){0}) ||
        !job_read(task, layer, &own))
        return false;
    for (enum key key = 0; key < KEY_COUNT; key++)
        if (job_has(&own, key) && (!option_is_per_item(key) || key == KEY_PANELS || key == KEY_SHOTS))
            return setting_refuse(job_setting(task, &own, key),
                                  "this key cannot be in a style; move it to the config");
    const struct job *partials[] = {&own};
    struct job whole = job_compose((struct job){0}, partials, COUNT_OF(partials));
    partial->style = arena_copy(task, layer->arena, &whole, sizeof whole);
    return partial->style != NULL;
}

static bool is_among(enum key key, const enum key *keys, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (key == keys[i])
            return true;
    return false;
}

static bool is_about_the_file(enum key key) {
    if (key == KEY_RULES_DIR || key == KEY_PATTERNS_DIR)
        return false;
    return !option_shapes_what_is_seen(key) || key == KEY_SHOTS || key == KEY_PLAYS || key == KEY_EFFORT;
}

bool key_is_beyond_a_panel(enum key key) {
    static const enum key OF_FIGURE[] = {KEY_PANELS, KEY_COLUMNS,  KEY_GAP,        KEY_PADDING,   KEY_FPS,
                                         KEY_HOLD,   KEY_DURATION, KEY_TRANSITION, KEY_DIRECTION, KEY_BLEND};
    return is_about_the_file(key) || is_among(key, OF_FIGURE, COUNT_OF(OF_FIGURE));
}

bool key_is_beyond_a_shot(enum key key) {
    static const enum key OF_FILM[] = {KEY_SIZE, KEY_PRINT_WIDTH, KEY_DPI, KEY_EACH_OBJECT};
    return is_about_the_file(key) || is_among(key, OF_FILM, COUNT_OF(OF_FILM));
}

struct entry_kind {
    const char *name, *whole;
    bool (*is_beyond)(enum key key);
};

static bool read_entry(struct setting entry, struct entry_kind kind, struct job *partial) {
    if (!cJSON_IsObject(entry.value))
        return setting_reject(entry, "a config like {\"pattern\": \"glider\"} for each entry", "");
    struct layer own = *entry.layer;
    own.object = entry.value;
    const struct layer *layer = arena_copy(entry.task, own.arena, &own, sizeof own);
    if (!layer || !job_read(entry.task, layer, partial))
        return false;
    for (enum key key = 0; key < KEY_COUNT; key++)
        if (job_has(partial, key) && kind.is_beyond(key))
            return setting_refuse(job_setting(entry.task, partial, key),
                                  "this key is for the whole %s; move it out of the %s", kind.whole,
                                  kind.name);
    return true;
}

/* NULL on a failure. */
static const struct job *read_entries(struct setting setting, struct entry_kind kind) {
    struct job *entries = arena_alloc(setting.task, setting.layer->arena,
                                      (size_t)cJSON_GetArraySize(setting.value), sizeof *entries);
    size_t count = 0;
    struct problems problems = {.task = setting.task};
    for (const cJSON *entry = setting.value->child; entries && entry; entry = entry->next)
        if (!read_entry(setting_with(setting, entry), kind, &entries[count++]) && !problems_keep(&problems))
            break;
    return problems_report(&problems) ? entries : NULL;
}

/* The task may hold the mistakes of the partial job's own keys. */
static bool read_inner(struct task *task, struct job *partial) {
    struct problems problems = {.task = task};
    if (problems_keep(&problems) && job_has(partial, KEY_STYLE))
        read_inner_style(job_setting(task, partial, KEY_STYLE), partial);
    if (problems_keep(&problems) && job_has(partial, KEY_PANELS) && partial->panels.count)
        partial->panels.items = read_entries(job_setting(task, partial, KEY_PANELS),
                                             (struct entry_kind){"panel", "figure", key_is_beyond_a_panel});
    if (problems_keep(&problems) && job_has(partial, KEY_SHOTS))
        partial->shots.items = read_entries(job_setting(task, partial, KEY_SHOTS),
                                            (struct entry_kind){"shot", "film", key_is_beyond_a_shot});
    return problems_report(&problems);
}

bool job_read(struct task *task, const struct layer *layer, struct job *partial) {
    job_read_own_keys(task, layer, partial);
    return read_inner(task, partial);
}

bool job_read_key(enum key key, struct setting setting, struct job *partial) {
    *partial = (struct job){0};
    return job_read_own_key(key, setting, partial) && read_inner(setting.task, partial);
}
