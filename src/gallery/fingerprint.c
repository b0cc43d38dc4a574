#include "gallery/fingerprint.h"

#include "base/version.h"
#include "config/json.h"
#include "config/options.h"
#include "gallery/wording.h"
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

static void add_panel(struct fingerprint *fingerprint, const struct job *job, const struct scene *scene) {
    digest_add(&fingerprint->digest, &scene->inputs.digest, sizeof scene->inputs.digest);
    add_job(fingerprint, job, scene->path != NULL);
}

static void add_whole(struct fingerprint *fingerprint, struct task *quiet, const struct job *job) {
    struct buffer font = {0};
    if (task_ok(quiet) && font_file_read(font_of_job(quiet, job), NULL, &font))
        digest_add(&fingerprint->digest, font.data, font.size);
    buffer_free(&font);
    add_job(fingerprint, job, false);
}

/* The files of the other panels, and the fonts of the whole figure and of each shot, are read for this. */
static void add_figure(struct fingerprint *fingerprint, const struct panel_jobs *panels) {
    struct task quiet = task_fork(fingerprint->task);
    for (size_t i = 0; i < panels->count && task_ok(&quiet); i++) {
        const struct panel_job *member = &panels->items[i];
        struct scene scene = {0};
        add_text(fingerprint, member->name);
        if (i > 0 && scene_load(&quiet, member->job, member->piped, NULL, &scene))
            add_panel(fingerprint, member->job, &scene);
        scene_free(&scene);
    }
    add_whole(fingerprint, &quiet, panels->job);
    for (size_t i = 0; i < panels->job->shots.count; i++)
        add_whole(fingerprint, &quiet, panels->shots[i].job);
    task_join(fingerprint->task, &quiet);
}

bool fingerprint_take(const struct item_work *work, const struct scene *scene, char text[DIGEST_TEXT_SIZE]) {
    const struct item *item = work->item;
    struct fingerprint fingerprint = {.task = work->task,
                                      .whole = item->panels ? item->panels->job : work->job};
    add_text(&fingerprint, LIFEGIF_VERSION);
    add_text(&fingerprint, wording_public_input(item->input));
    add_text(&fingerprint, item->name);
    add_text(&fingerprint, item->variant);
    add_text(&fingerprint, item->folder);
    add_text(&fingerprint, item->format->name);
    digest_add_number(&fingerprint.digest, work->job->frames.search);
    digest_add_number(&fingerprint.digest, work->job->max_memory >= FAR_SEARCH_LEAST_MEMORY);
    add_panel(&fingerprint, work->job, scene);
    if (item->panels)
        add_figure(&fingerprint, item->panels);
    digest_format(fingerprint.digest, text);
    return task_ok(work->task);
}
