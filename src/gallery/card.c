#include "gallery/card.h"

#include "base/version.h"
#include "config/options.h"
#include "gallery/live.h"
#include "gallery/wording.h"
#include "manifest/fingerprint.h"
#include "output/delivery.h"
#include "source/simulation.h"

#include <string.h>

/* The usual timeout, so that no one pattern holds up a collection. */
enum { CARD_SECONDS = 60 };

/* The still that the close view shows of a pattern whose cells it cannot draw. */
enum { LARGE_WIDTH = 1600, LARGE_HEIGHT = 1200 };

enum role { ROLE_ANIMATION, ROLE_POSTER, ROLE_PATTERN, ROLE_CELLS, ROLE_LARGE, ROLES };
static const char *const ROLE_NAMES[ROLES] = {"animation", "poster", "pattern", "cells", "large"};

struct card {
    const struct item_work *work;
    const struct gallery *gallery;
    struct scene scene;
    char *id;
    char fingerprint[DIGEST_TEXT_SIZE];
    char *paths[ROLES]; /* NULL for a file that it lacks */
};

char *card_id(struct task *task, const struct item *item) {
    struct slice stem = path_stem(item->output);
    return string_printf(task, "%.*s", (int)slice_size(stem), stem.at);
}

static char *path_ending_in(struct task *task, const struct item *item, const char *ending) {
    int stem = (int)(strrchr(item->output, '.') - item->output);
    return string_printf(task, "%.*s%s", stem, item->output, ending);
}

bool card_has_room(struct task *task, const struct gallery *gallery, const struct item *item) {
    char *poster = path_ending_in(task, item, ".png");
    bool ok = poster && claims_allow(task, &gallery->claims, item->output) &&
              claims_allow(task, &gallery->claims, poster);
    memory_free(poster);
    return ok;
}

/* A card also shows where its item came from. */
static bool take_fingerprint(struct card *card) {
    const struct item *item = card->work->item;
    struct digest digest = {0};
    digest_add_text(&digest, wording_public_input(item->input));
    digest_add_text(&digest, item->variant ? item->variant : "");
    digest_add_text(&digest, item->folder ? item->folder : "");
    return fingerprint_take(card->work, digest, card->fingerprint);
}

/* A pattern's own file keeps its ending, if that is one that no browser would run. */
static const char *safe_ending(const char *path) {
    static const char *const ENDINGS[] = {".rle", ".cells", ".lif", ".life", ".mcl", ".mc"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        struct slice rest = slice_of(path_stem(path).end);
        if (slice_take(&rest, ENDINGS[i]) && (slice_empty(rest) || slice_is(rest, ".gz")))
            return ENDINGS[i];
    }
    return ".txt";
}

/* Whether it shows anything but one pattern under its rule: several panels, a film or a recording. */
static bool is_figure(const struct card *card) {
    const struct panel_jobs *panels = card->work->item->panels;
    return (panels && (panels->count > 1 || panels->job->shots.count)) || card->scene.recording;
}

/* The download must give the picture: it is the pattern's own file where that does, and else the cells as
 * RLE. */
static bool make_download(struct card *card, struct buffer *bytes) {
    const struct item_work *work = card->work;
    const struct scene *scene = &card->scene;
    struct task *task = work->task;
    if (is_figure(card))
        return true;
    bool plain_file =
        scene->path && !work->item->piped->path && cJSON_IsString(work->job->settings[KEY_PATTERN]->value);
    bool own_file = plain_file && scene_matches_its_file(task, work->job, scene);
    card->paths[ROLE_PATTERN] =
        path_ending_in(task, work->item, own_file ? safe_ending(scene->path) : ".rle");
    if (!task_ok(task))
        return false;
    if (own_file)
        return file_read(task, scene->path, bytes);
    struct source *source = simulation_create(scene_create_universe(task, scene));
    bool ok = source && write_rle_text(&scene->pattern, source, bytes);
    source_destroy(source);
    return ok;
}

/* Ends a record with its list of files. Without `digests` they are only named. */
static bool add_files(struct task *task, const struct card *card, bool digests, struct buffer *record) {
    buffer_add(task, record, ",\"files\":[");
    for (int role = 0; role < ROLES; role++) {
        if (!card->paths[role])
            continue;
        char *listed = string_printf(task, GALLERY_ITEMS "%s", path_name(card->paths[role]));
        if (listed && buffer_add(task, record, role ? "," : ""))
            record_add_file(task, ROLE_NAMES[role], listed, digests ? card->paths[role] : NULL, record);
        memory_free(listed);
    }
    buffer_add(task, record, "]}");
    return task_ok(task);
}

/* A run may be killed between writing the files and noting them, so they are claimed first. */
static bool claim_files(const struct card *card) {
    struct task *task = card->work->task;
    for (int role = ROLE_PATTERN; role < ROLES; role++)
        if (card->paths[role] && !claims_allow(task, &card->gallery->claims, card->paths[role]))
            return false;
    struct buffer record = {0};
    bool ok = buffer_printf(task, &record, "{\"id\":\"%s\"", card->id) &&
              add_files(task, card, false, &record) && manifest_note(task, card->gallery->journal, &record);
    buffer_free(&record);
    return ok;
}

/* A figure has none of a single pattern's facts. */
static void open_figure_record(const struct card *card, const char *variant) {
    struct task *run_task = card->work->run_task;
    struct item *item = card->work->item;
    const char *title = (item->panels ? item->panels->job : item->job)->title;
    const char *texts[][2] = {{"id", card->id},
                              {"input", wording_public_input(item->input)},
                              {"name", title ? title : item->name},
                              {"author", NULL},
                              {"rule", NULL},
                              {"grid", NULL},
                              {"variant", variant},
                              {"folder", item->folder},
                              {"comments", NULL},
                              {"kind", "figure"}};
    json_open_object(run_task, &item->record, texts, COUNT_OF(texts));
    batch_add_classification_numbers(run_task, &item->record, &(struct classification){0});
}

static void open_pattern_record(const struct card *card, const char *variant) {
    struct task *run_task = card->work->run_task;
    struct item *item = card->work->item;
    const struct scene *scene = &card->scene;
    char grid[GRID_SUFFIX_SIZE];
    const char *texts[][2] = {{"id", card->id},
                              {"input", wording_public_input(item->input)},
                              {"name", scene_name(scene, item->name)},
                              {"author", scene->pattern.author.data},
                              {"rule", scene->rule->name},
                              {"grid", grid_suffix(&scene->world.grid, grid)},
                              {"variant", variant},
                              {"folder", item->folder},
                              {"comments", scene->pattern.comments.data},
                              {"kind", kind_name(item->outcome.classification.kind)}};
    json_open_object(run_task, &item->record, texts, COUNT_OF(texts));
    batch_add_classification_numbers(run_task, &item->record, &item->outcome.classification);
}

static bool write_record(const struct card *card) {
    struct task *run_task = card->work->run_task;
    struct item *item = card->work->item;
    /* A variant begins with the mark that joins it to a file's name. */
    const char *variant = item->variant && *item->variant ? item->variant + 1 : NULL;
    if (is_figure(card))
        open_figure_record(card, variant);
    else
        open_pattern_record(card, variant);
    record_add_outcome(run_task, &item->outcome, card->fingerprint, &item->record);
    return add_files(run_task, card, true, &item->record);
}

static bool make_script(struct card *card, struct buffer *script) {
    const struct item_work *work = card->work;
    card->paths[ROLE_CELLS] = path_ending_in(work->task, work->item, ".js");
    if (is_figure(card))
        return live_script_of_figure(work->task, card->id, script);
    bool shows_cells = false;
    if (live_script(work->task, &card->scene, card->id, &shows_cells, script) && !shows_cells)
        card->paths[ROLE_LARGE] = path_ending_in(work->task, work->item, ".large.png");
    return task_ok(work->task);
}

static void keep_stale(const struct item_work *work, const struct buffer *stale) {
    if (stale->size)
        buffer_add(work->run_task, &work->item->outcome.stale, stale->data);
}

/* The whole pattern at its start, in the item's look. */
static bool draw_large(const struct card *card) {
    const struct item_work *work = card->work;
    struct task task = task_fork(work->task);
    struct scene scene;
    struct outcome outcome = {0};
    if (scene_load(&task, work->job, work->item->piped, work->batch->engine, &scene)) {
        struct job *job = &scene.job;
        job->frames = job_defaults().frames;
        job->frames.start = work->job->frames.start;
        job->frames.search = 0;
        job->frames.length = (struct length){.kind = LENGTH_COUNT, .count = 1};
        job->size = (struct size){LARGE_WIDTH, LARGE_HEIGHT};
        job->cell_size = 0;
        job->layout = LAYOUT_TIGHT;
        job->max_bytes = 0;
        struct output_request request = {.name = work->item->name,
                                         .output = card->paths[ROLE_LARGE],
                                         .format = format_of_file(".png"),
                                         .threads = 1,
                                         .check = work->batch->check};
        render_scene(&task, &scene, &request, &outcome);
    }
    keep_stale(work, &outcome.stale);
    buffer_free(&outcome.stale);
    scene_free(&scene);
    return task_join(work->task, &task);
}

/* Readies a file that is all in memory, to be committed once the pictures are there. */
static bool prepare_file(const struct card *card, enum role role, const struct buffer *bytes,
                         struct delivery *delivery) {
    const struct item_work *work = card->work;
    *delivery = (struct delivery){.mode = work->batch->check ? DELIVERY_CHECK : DELIVERY_WRITE,
                                  .path = card->paths[role]};
    delivery_open(work->task, delivery);
    bool ok = !delivery->path || destination_put(&delivery->destination, bytes);
    keep_stale(work, &delivery->stale);
    return ok;
}

static bool prepare_files(struct card *card, struct delivery *download, struct delivery *cells) {
    struct buffer bytes = {0};
    struct buffer script = {0};
    bool ok = make_download(card, &bytes) && make_script(card, &script) &&
              (card->work->batch->check || claim_files(card)) &&
              prepare_file(card, ROLE_PATTERN, &bytes, download) &&
              prepare_file(card, ROLE_CELLS, &script, cells);
    buffer_free(&bytes);
    buffer_free(&script);
    return ok;
}

/* The download and the script are committed last, so that they never show without their pictures. */
static bool write_files(struct card *card, struct delivery *download, struct delivery *cells) {
    if (!prepare_files(card, download, cells))
        return false;
    if (!batch_deliver(card->work, &card->scene, card->paths[ROLE_POSTER]))
        return false;
    if (card->paths[ROLE_LARGE] && !draw_large(card))
        return false;
    return delivery_commit(download) && delivery_commit(cells);
}

static bool render(struct card *card) {
    const struct item_work *work = card->work;
    struct task *task = work->task;
    card->paths[ROLE_ANIMATION] = string_printf(task, "%s", work->item->output);
    card->paths[ROLE_POSTER] = path_ending_in(task, work->item, ".png");
    struct delivery download = {.task = task};
    struct delivery cells = {.task = task};
    bool ok = write_files(card, &download, &cells) && write_record(card);
    if (ok && !work->batch->check)
        ok = manifest_note(task, card->gallery->journal, &work->item->record);
    delivery_free(&download);
    delivery_free(&cells);
    return ok;
}

bool card_make(const struct item_work *work) {
    struct job *job = work->job;
    if (!job_has(job, KEY_TIMEOUT))
        task_set_timeout(work->task, CARD_SECONDS);
    buffer_truncate(&work->item->record, 0);
    struct card card = {.work = work, .gallery = work->batch->context, .id = card_id(work->task, work->item)};
    if (card.id && take_fingerprint(&card)) {
        const cJSON *record = work->batch->force ? NULL
                                                 : manifest_find_intact(work->task, &card.gallery->manifest,
                                                                        card.id, card.fingerprint);
        if (record)
            record_reuse(work, record);
        else if (batch_load(work, &card.scene))
            render(&card);
    }
    for (int role = 0; role < ROLES; role++)
        memory_free(card.paths[role]);
    memory_free(card.id);
    scene_free(&card.scene);
    return task_ok(work->task);
}
