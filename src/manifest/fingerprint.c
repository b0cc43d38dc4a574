#include "manifest/fingerprint.h"

#include "base/version.h"
#include "config/json.h"
#include "config/options.h"
#include "scene/font_file.h"

struct fingerprint {
    struct task *task;
    const struct job *whole; /* the figure's job, which its panels inherit from */
    struct digest digest;
};

static void add_text(struct fingerprint *fingerprint, const char *text) {
    digest_add_text(&fingerprint->digest, text ? text : "");
}

static void add_value(struct fingerprint *fingerprint, const cJSON *value) {
    struct buffer text = {0};
    json_print(fingerprint->task, &text, value);
    add_text(fingerprint, text.data);
    buffer_free(&text);
}

/* A job's colours may come from several layers, of which its setting shows only the last. */
static void add_colors(struct digest *digest, const struct colors *colors) {
    for (int use = 0; use < COLOR_USES; use++)
        digest_add_number(digest, colors->of[use]);
    digest_add_number(digest, colors->state_count);
    for (int state = 0; state < colors->state_count; state++)
        digest_add_number(digest, colors->states[state]);
}

/* A value means more when the user gives it than when a style does, and more in a panel than above it. So
 * each counts with where it comes from. */
static void add_settings(struct fingerprint *fingerprint, const struct job *job, bool pattern_is_file) {
    for (enum key key = 0; key < KEY_COUNT; key++) {
        if (!job_has(job, key) || OPTIONS[key].affects == AFFECTS_RUN ||
            OPTIONS[key].affects == AFFECTS_BATCH)
            continue;
        /* A file counts by its content, not by the path that led to it. */
        if (key == KEY_PATTERN && pattern_is_file && cJSON_IsString(job->settings[key]->value))
            continue;
        add_text(fingerprint, OPTIONS[key].key);
        add_value(fingerprint, job->settings[key]->value);
        digest_add_number(&fingerprint->digest, job_asks(job, key));
        digest_add_number(&fingerprint->digest, job->settings[key] == fingerprint->whole->settings[key]);
    }
    add_colors(&fingerprint->digest, &job->look.colors);
}

static void add_job(struct fingerprint *fingerprint, const struct job *job, bool pattern_is_file) {
    add_settings(fingerprint, job, pattern_is_file);
    if (job->style)
        add_settings(fingerprint, job->style, false);
}

static void add_panel(struct fingerprint *fingerprint, const struct panel_job *panel) {
    struct scene_inputs inputs;
    if (!scene_read_inputs(fingerprint->task, panel->job, panel->piped, &inputs))
        return;
    digest_add(&fingerprint->digest, &inputs.digest, sizeof inputs.digest);
    add_text(fingerprint, panel->name);
    add_job(fingerprint, panel->job, inputs.is_one_file);
    const struct object_group *group = panel->job->group;
    for (size_t i = 0; group && i < group->cells.count; i++) {
        digest_add_number(&fingerprint->digest, group->cells.items[i].x);
        digest_add_number(&fingerprint->digest, group->cells.items[i].y);
    }
    add_text(fingerprint, group ? group->name : NULL);
}

/* A whole figure or a shot has a font of its own. */
static void add_whole(struct fingerprint *fingerprint, const struct job *job) {
    struct buffer font = {0};
    if (task_ok(fingerprint->task) && font_file_read(font_of_job(fingerprint->task, job), NULL, &font))
        digest_add(&fingerprint->digest, font.data, font.size);
    buffer_free(&font);
    add_job(fingerprint, job, false);
}

static void add_figure(struct fingerprint *fingerprint, const struct panel_jobs *panels) {
    for (size_t i = 0; i < panels->count && task_ok(fingerprint->task); i++)
        add_panel(fingerprint, &panels->items[i]);
    add_whole(fingerprint, panels->job);
    for (size_t i = 0; i < panels->job->shots.count; i++)
        add_whole(fingerprint, panels->shots[i].job);
}

bool fingerprint_take(const struct item_work *work, struct digest begun, char text[DIGEST_TEXT_SIZE]) {
    const struct item *item = work->item;
    struct fingerprint fingerprint = {
        .task = work->task, .whole = item->panels ? item->panels->job : work->job, .digest = begun};
    add_text(&fingerprint, LIFEGIF_VERSION);
    add_text(&fingerprint, item->name);
    add_text(&fingerprint, item->format->name);
    digest_add_number(&fingerprint.digest, work->job->frames.search);
    digest_add_number(&fingerprint.digest, work->job->max_memory >= FAR_SEARCH_LEAST_MEMORY);
    if (item->panels)
        add_figure(&fingerprint, item->panels);
    else
        add_panel(&fingerprint, &(struct panel_job){.job = work->job, .piped = item->piped});
    digest_format(fingerprint.digest, text);
    return task_ok(work->task);
}
