#include "batch/gallery/card.h"

#include "base/version.h"
#include "batch/gallery/fingerprint.h"
#include "batch/gallery/live.h"
#include "batch/gallery/wording.h"
#include "config/options.h"
#include "pipeline/delivery.h"

#include <inttypes.h>
#include <string.h>

/* The defaults of an item: it fits a card of the page, and no one pattern holds up a collection. */
enum { CARD_WIDTH = 320, CARD_HEIGHT = 240, CARD_FRAMES = 120, CARD_SECONDS = 60 };

/* The still that the close view shows of a pattern that cannot run there. */
enum { LARGE_WIDTH = 1600, LARGE_HEIGHT = 1200 };

enum role { ROLE_ANIMATION, ROLE_POSTER, ROLE_PATTERN, ROLE_CELLS, ROLE_LARGE, ROLES };
static const char *const ROLE_NAMES[ROLES] = {"animation", "poster", "pattern", "cells", "large"};

struct card {
    const struct workplace *place;
    const struct gallery *gallery;
    struct subject subject;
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

/* The record of an earlier run that had the same inputs, and whose files are as it left them. */
static const cJSON *find_intact(const struct card *card) {
    const struct manifest *manifest = &card->gallery->manifest;
    for (size_t i = manifest_find(manifest, card->id); i < manifest->records.count; i++) {
        const cJSON *record = manifest->records.items[i];
        if (strcmp(record_text(record, "id"), card->id) != 0)
            break;
        if (strcmp(record_text(record, "fingerprint"), card->fingerprint) == 0 &&
            record_is_intact(card->place->task, card->gallery->folder, record))
            return record;
    }
    return NULL;
}

static void reuse(const struct workplace *place, const cJSON *record) {
    struct item *item = place->item;
    json_print(place->run_task, &item->record, record);
    item->status = STATUS_UNCHANGED;
    struct summary summary = {.frames = record_number(record, "frames"),
                              .width = record_number(record, "width"),
                              .height = record_number(record, "height")};
    item->outcome = (struct outcome){.summary = summary, .bytes = record_number(record, "bytes")};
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

static bool is_figure(const struct item *item) {
    return item->company && item->company->count > 1;
}

/* The download must give the picture: it is the pattern's own file where that does, and else the cells as
 * RLE. */
static bool make_download(struct card *card, struct buffer *bytes) {
    const struct workplace *place = card->place;
    const struct subject *subject = &card->subject;
    struct task *task = place->task;
    if (is_figure(place->item))
        return true;
    bool plain_file = subject->path && !place->item->piped->path &&
                      cJSON_IsString(place->job->settings[KEY_PATTERN]->value);
    bool own_file = plain_file && subject_is_as_filed(task, place->job, subject);
    card->paths[ROLE_PATTERN] =
        path_ending_in(task, place->item, own_file ? safe_ending(subject->path) : ".rle");
    if (!task_ok(task))
        return false;
    if (own_file)
        return file_read(task, subject->path, bytes);
    struct universe *universe = subject_start(task, subject);
    bool ok = universe && format_append_rle(&subject->pattern, universe, bytes);
    universe_destroy(universe);
    return ok;
}

/* Ends a record with its list of files. Without `digests` they are only named. */
static bool add_files(struct task *task, const struct card *card, bool digests, struct buffer *record) {
    buffer_add(task, record, ",\"files\":[");
    for (int role = 0; role < ROLES; role++) {
        if (!card->paths[role])
            continue;
        struct digest digest = {0};
        char text[DIGEST_TEXT_SIZE] = "";
        if (digests && output_fingerprint(card->paths[role], &digest))
            digest_format(digest, text);
        buffer_printf(task, record, "%s{\"role\":\"%s\",\"path\":\"" GALLERY_ITEMS "%s\",\"digest\":\"%s\"}",
                      role ? "," : "", ROLE_NAMES[role], path_name(card->paths[role]), text);
    }
    buffer_add(task, record, "]}");
    return task_ok(task);
}

/* A run may be killed between writing the files and noting them, so they are claimed first. */
static bool claim_files(const struct card *card) {
    struct task *task = card->place->task;
    for (int role = ROLE_PATTERN; role < ROLES; role++)
        if (card->paths[role] && !claims_allow(task, &card->gallery->claims, card->paths[role]))
            return false;
    struct buffer record = {0};
    bool ok = buffer_printf(task, &record, "{\"id\":\"%s\"", card->id) &&
              add_files(task, card, false, &record) && manifest_note(task, card->gallery->journal, &record);
    buffer_free(&record);
    return ok;
}

/* A figure of several panels has none of a single pattern's facts. */
static void open_figure_record(const struct card *card, const char *variant) {
    struct task *run_task = card->place->run_task;
    struct item *item = card->place->item;
    const char *title = item->company->job->page.title;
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
    batch_add_fate_numbers(run_task, &item->record, &(struct fate){0});
}

static void open_pattern_record(const struct card *card, const char *variant) {
    struct task *run_task = card->place->run_task;
    struct item *item = card->place->item;
    const struct subject *subject = &card->subject;
    char grid[GRID_SUFFIX_SIZE];
    const char *texts[][2] = {{"id", card->id},
                              {"input", wording_public_input(item->input)},
                              {"name", subject_name(subject, item->name)},
                              {"author", subject->pattern.author.data},
                              {"rule", subject->rule->name},
                              {"grid", grid_suffix(&subject->world.grid, grid)},
                              {"variant", variant},
                              {"folder", item->folder},
                              {"comments", subject->pattern.comments.data},
                              {"kind", kind_name(item->outcome.fate.kind)}};
    json_open_object(run_task, &item->record, texts, COUNT_OF(texts));
    batch_add_fate_numbers(run_task, &item->record, &item->outcome.fate);
}

static bool write_record(const struct card *card) {
    struct task *run_task = card->place->run_task;
    struct item *item = card->place->item;
    const struct outcome *outcome = &item->outcome;
    const struct summary *summary = &outcome->summary;
    /* A variant begins with the mark that joins it to a file's name. */
    const char *variant = item->variant && *item->variant ? item->variant + 1 : NULL;
    if (is_figure(item))
        open_figure_record(card, variant);
    else
        open_pattern_record(card, variant);
    buffer_printf(run_task, &item->record,
                  ",\"frames\":%" PRId64 ",\"width\":%" PRId64 ",\"height\":%" PRId64 ",\"bytes\":%" PRId64
                  ",\"background\":\"#%06" PRIx32 "\",\"fingerprint\":\"%s\"",
                  summary->frames, summary->width, summary->height, outcome->bytes, summary->background,
                  card->fingerprint);
    return add_files(run_task, card, true, &item->record);
}

static bool make_script(struct card *card, struct buffer *script) {
    const struct workplace *place = card->place;
    card->paths[ROLE_CELLS] = path_ending_in(place->task, place->item, ".js");
    if (is_figure(place->item))
        return live_script_of_figure(place->task, card->id, script);
    bool runs = false;
    if (live_script(place->task, &card->subject, card->id, &runs, script) && !runs)
        card->paths[ROLE_LARGE] = path_ending_in(place->task, place->item, ".large.png");
    return task_ok(place->task);
}

static void keep_stale(const struct workplace *place, const struct buffer *stale) {
    if (stale->size)
        buffer_add(place->run_task, &place->item->outcome.stale, stale->data);
}

/* The whole pattern at its start, in the item's colours and with nothing else of its look. */
static bool draw_large(const struct card *card) {
    const struct workplace *place = card->place;
    struct task task = task_fork(place->task);
    struct subject subject;
    struct outcome outcome = {0};
    if (subject_load(&task, place->job, place->item->piped, place->batch->engine, &subject)) {
        struct job *job = &subject.job;
        job->direction = job_defaults().direction;
        job->direction.start = place->job->direction.start;
        job->direction.search = 0;
        job->direction.length = (struct length){.kind = LENGTH_COUNT, .count = 1};
        job->direction.stage.size = (struct size){LARGE_WIDTH, LARGE_HEIGHT};
        job->direction.revised = true;
        job->max_bytes = 0;
        struct order order = {.name = place->item->name,
                              .output = card->paths[ROLE_LARGE],
                              .format = format_of_file(".png"),
                              .threads = 1,
                              .check = place->batch->check};
        pipeline_render(&task, job, &subject, &order, &outcome);
    }
    keep_stale(place, &outcome.stale);
    buffer_free(&outcome.stale);
    subject_free(&subject);
    return task_join(place->task, &task);
}

/* Readies a file that is all in memory, to be committed once the pictures are there. */
static bool stage_file(const struct card *card, enum role role, const struct buffer *bytes,
                       struct delivery *delivery) {
    const struct workplace *place = card->place;
    *delivery = (struct delivery){.mode = place->batch->check ? DELIVERY_CHECK : DELIVERY_WRITE,
                                  .path = card->paths[role]};
    delivery_open(place->task, delivery);
    bool ok = !delivery->path || destination_put(&delivery->destination, bytes);
    keep_stale(place, &delivery->stale);
    return ok;
}

static bool stage_files(struct card *card, struct delivery *download, struct delivery *cells) {
    struct buffer bytes = {0};
    struct buffer script = {0};
    bool ok = make_download(card, &bytes) && make_script(card, &script) &&
              (card->place->batch->check || claim_files(card)) &&
              stage_file(card, ROLE_PATTERN, &bytes, download) &&
              stage_file(card, ROLE_CELLS, &script, cells);
    buffer_free(&bytes);
    buffer_free(&script);
    return ok;
}

static bool render(struct card *card) {
    const struct workplace *place = card->place;
    struct task *task = place->task;
    card->paths[ROLE_ANIMATION] = string_printf(task, "%s", place->item->output);
    card->paths[ROLE_POSTER] = path_ending_in(task, place->item, ".png");
    struct delivery download = {.task = task};
    struct delivery cells = {.task = task};
    bool ok = stage_files(card, &download, &cells) &&
              batch_deliver(place, &card->subject, card->paths[ROLE_POSTER]) &&
              (!card->paths[ROLE_LARGE] || draw_large(card)) && delivery_commit(&download) &&
              delivery_commit(&cells) && write_record(card);
    if (ok && !place->batch->check)
        ok = manifest_note(task, card->gallery->journal, &place->item->record);
    delivery_free(&download);
    delivery_free(&cells);
    return ok;
}

bool card_make(const struct workplace *place) {
    struct job *job = place->job;
    if (!job_has(job, KEY_TIMEOUT))
        task_set_timeout(place->task, CARD_SECONDS);
    if (!job_has(job, KEY_MAX_FRAMES))
        job->direction.max_frames = CARD_FRAMES;
    job->direction.stage.within = (struct size){CARD_WIDTH, CARD_HEIGHT};
    /* The card states the pattern's kind. */
    job->direction.always_study = true;
    /* It is given for a whole collection, and is no mistake where one item has no use for it. */
    task_use(place->task, KEY_MAX_FRAMES);
    buffer_truncate(&place->item->record, 0);
    struct card card = {
        .place = place, .gallery = place->batch->context, .id = card_id(place->task, place->item)};
    if (card.id && batch_load(place, &card.subject) &&
        fingerprint_take(place, &card.subject, card.fingerprint)) {
        const cJSON *record = place->batch->force ? NULL : find_intact(&card);
        if (record)
            reuse(place, record);
        else
            render(&card);
    }
    for (int role = 0; role < ROLES; role++)
        memory_free(card.paths[role]);
    memory_free(card.id);
    subject_free(&card.subject);
    return task_ok(place->task);
}
