#include "targets.h"

#include "cells/byte_cells.h"
#include "config/job.h"
#include "config/script/script.h"
#include "config/spelling/spelling.h"
#include "gallery/page.h"
#include "manifest/manifest.h"
#include "output/encode/encoder.h"
#include "output/encode/lzw.h"
#include "output/encode/lzw_runs.h"
#include "pattern/reader.h"
#include "pattern/recording/meaning.h"
#include "pattern/recording/text_frames.h"
#include "pattern/sections.h"
#include "rule/rule_file.h"

#include <gif_lib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char *promise) {
    if (holds)
        return;
    fprintf(stderr, "broken promise: %s\n", promise);
    abort();
}

/* What --print-config shows of a sound config needs no translation. */
static void check_printed(struct task *task, const struct layer *config) {
    struct layer layer = *config;
    layer.object = &(cJSON){.type = cJSON_Object};
    struct buffer text = {0};
    struct buffer note = {0};
    cJSON *root = spelling_print(task, config, &layer, &text) ? json_parse(task, &text) : NULL;
    layer.object = root;
    if (root && spelling_translate(task, &layer, (struct spelling_wishes){.note = &note})) {
        require(!note.size, buffer_text(&note));
        require(job_read(task, &layer, &(struct job){0}) || task->failure != FAILURE_INPUT, task->message);
    }
    buffer_free(&text);
    buffer_free(&note);
    cJSON_Delete(root);
}

static void config(struct task *task, struct buffer *bytes) {
    cJSON *root = json_parse(task, bytes);
    struct arena arena = {0};
    struct job job;
    require(task->failure != FAILURE_MEMORY || bytes->size > 1 << 16,
            "cJSON takes all that the scan lets through");
    struct layer layer = {.object = root, .file = "fuzz.json", .folder = "", .arena = &arena};
    if (root && spelling_translate(task, &layer, (struct spelling_wishes){0}))
        require(job_read(task, &layer, &job) == task_ok(task), "a failure is in the task");
    if (root && task_ok(task))
        check_printed(task, &layer);
    arena_free(&arena);
    cJSON_Delete(root);
}

/* What was read can be written as RLE and read again. */
static void check_pattern(struct task *task, struct pattern *pattern) {
    struct pattern again = {0};
    struct buffer text = {0};
    if (pattern_flatten(task, pattern) && cells_normalize(task, &pattern->cells) &&
        rect_legal(rect_grow(cells_bounds(&pattern->cells), NUMBER_LIMIT / 2)) &&
        pattern_write_rle(task, &pattern->cells,
                          &(struct rle_header){.about = &again, .rule = "/2/256", .states = 256}, &text)) {
        bool read = pattern_read(task, &text, 0, &again) && cells_normalize(task, &again.cells);
        require(read ? cells_equal(&pattern->cells, &again.cells) : task->failure == FAILURE_MEMORY,
                "RLE reads back");
    }
    pattern_free(&again);
    buffer_free(&text);
}

static void run_tree(struct task *task, const struct pattern *pattern) {
    struct rule *rule = rule_create(task, "/2/256", &(struct rule_search){0});
    struct universe *universe =
        rule ? universe_create_from_tree(task, &(struct world){rule, {0}, "hashlife"}, pattern) : NULL;
    if (universe && universe_advance(universe, 1))
        require(rect_empty(universe_bounds(universe)) == !universe_population(universe) || !task_ok(task),
                "bounds hold the population");
    universe_destroy(universe);
    rule_destroy(rule);
}

/* Without a reader, the format is told from the content. */
static void read_as(struct task *task, struct buffer *bytes, const struct reader *reader) {
    struct pattern pattern = {0};
    if (reader ? text_decode(task, bytes) &&
                     reader->read(task, &(struct lines){.rest = slice_of(bytes->data)}, &pattern)
               : file_gunzip(task, bytes) && pattern_read(task, bytes, 0, &pattern)) {
        if (pattern.tree.count)
            run_tree(task, &pattern);
        if (task_ok(task))
            check_pattern(task, &pattern);
    }
    pattern_free(&pattern);
}

static void run_rule(struct task *task, const struct rule *rule) {
    struct grid grid = rule->has_grid ? rule->grid : (struct grid){.width = 5, .height = 4};
    struct cells cells = {0};
    if (grid.width > 64 || grid.height > 64 || rule->range > 8 ||
        (!grid_is_bounded(&grid) && !rule_is_quiet(rule)))
        return;
    struct universe *universe = cells_add_run(task, &cells, 0, 0, 1, rule->states - 1)
                                    ? universe_create(task, &(struct world){rule, grid, NULL}, &cells, 0)
                                    : NULL;
    if (universe)
        require(universe_advance(universe, 3) == task_ok(task), "a failure is in the task");
    universe_destroy(universe);
    cells_free(&cells);
}

static void rule_string(struct task *task, struct buffer *bytes) {
    struct rule *rule = rule_create(task, bytes->data, &(struct rule_search){0});
    struct rule *again = rule && (!rule->next || rule->light_colors)
                             ? rule_create(task, rule->name, &(struct rule_search){0})
                             : NULL;
    if (again)
        require(memcmp(rule->table, again->table, sizeof rule->table) == 0 && rule->states == again->states,
                "a rule's name spells the same rule");
    if (rule && task_ok(task))
        run_rule(task, rule);
    rule_destroy(rule);
    rule_destroy(again);
}

static void rule_file(struct task *task, struct buffer *bytes) {
    struct rule *rule = memory_alloc(task, 1, sizeof *rule);
    rule->range = 1;
    if (text_decode(task, bytes) &&
        rule_file_parse(task, (struct lines){.rest = slice_of(bytes->data)}, rule))
        run_rule(task, rule);
    rule_destroy(rule);
}

static void sections(struct task *task, struct buffer *bytes) {
    struct sections found = {0};
    if (text_decode(task, bytes) &&
        sections_find(task, (struct lines){.rest = slice_of(bytes->data)}, &found)) {
        const char *end = bytes->data;
        for (size_t i = 0; i < found.count; i++) {
            require(found.items[i].lines.rest.at >= end, "sections follow each other");
            end = found.items[i].lines.rest.end;
        }
    }
    memory_free(found.items);
}

static void read_scripts_config(struct task *task, struct buffer *json) {
    struct arena arena = {0};
    struct job job;
    cJSON *root = json_parse(task, json);
    if (root &&
        job_read(task, &(struct layer){.object = root, .file = "script", .folder = "", .arena = &arena},
                 &job))
        require(!job_has(&job, KEY_OUTPUT) && !job_has(&job, KEY_PATTERN) && !job_has(&job, KEY_STYLE),
                "a script names no file");
    arena_free(&arena);
    cJSON_Delete(root);
}

static void script(struct task *task, struct buffer *bytes) {
    struct script read = {0};
    struct cells cells = {0};
    struct buffer json = {0};
    struct script_scene scene = {.extent = {0, 0, 9, 9}, .row_height = 1, .max_frames = 1200, .states = 2};
    if (!text_decode(task, bytes))
        return;
    if (script_read(task, slice_of(bytes->data), &cells, scene.extent, &read) &&
        script_write_config(task, &read, &scene, &json))
        read_scripts_config(task, &json);
    require(task->failure != FAILURE_INPUT, task->message);
    buffer_free(&json);
    cells_free(&cells);
    script_free(&read);
}

static void manifest(struct task *task, struct buffer *bytes) {
    struct manifest loaded = {0};
    struct buffer text = {0};
    cJSON *records = cJSON_CreateArray();
    if (manifest_parse(task, bytes, &loaded)) {
        for (size_t i = 0; i < loaded.records.count; i++)
            cJSON_AddItemReferenceToArray(records, loaded.records.items[i]);
        if (page_markdown(task, "<script>", records, &text))
            require(!strchr(text.data, '<'), "Markdown holds no tag");
        if (page_html(task, "<script>", records, &text))
            require(!strstr(strstr(text.data, "<script") + 1, "<script"), "the page has one script");
        manifest_print(task, false, records, &text);
    }
    cJSON_Delete(records);
    buffer_free(&text);
    manifest_free(&loaded);
}

static void playback(struct task *task, struct buffer *bytes) {
    movie_fingerprint(task, bytes, &(struct digest){0});
}

static void play_recording(struct task *task, const struct recording *recording,
                           struct meaning_wishes wishes) {
    struct meaning meaning;
    if (!meaning_decide(task, recording, wishes, &meaning))
        return;
    size_t count = (size_t)(meaning.size.width * meaning.size.height);
    uint8_t *states = memory_alloc(task, count + BYTE_CELLS_SLACK, 1);
    struct buffer room = {0};
    struct cells cells = {0};
    struct numbers numbers;
    for (int64_t frame = 0;
         states && frame < meaning.frames && meaning_read(task, recording, &meaning, frame, &room, &numbers);
         frame++) {
        if (recording->has_places) {
            require(!meaning_find_cells(task, numbers, &cells) || cells_are_normal(&cells),
                    "listed cells are normalized");
            continue;
        }
        meaning_find_states(recording, &meaning, numbers, states);
        for (size_t i = 0; i < count; i++)
            require(states[i] < meaning.states && meaning.has_state[states[i]],
                    "each cell has one of the states");
        if (byte_cells_list(task, (struct byte_cells){states, meaning.size}, RECT_EVERYTHING, &cells))
            require(cells_are_normal(&cells), "a frame's cells are normalized");
    }
    memory_free(states);
    buffer_free(&room);
    cells_free(&cells);
}

static void recording(struct task *task, struct buffer *bytes) {
    struct recording *recording = recording_create(task);
    struct byte_stream stream = {.task = task,
                                 .ahead = {buffer_text(bytes), buffer_text(bytes) + bytes->size}};
    struct text_frames frames = {.share_a_text = true};
    bool ok = npy_begins(stream.ahead) ? recording_add_npy(&stream, recording)
                                       : text_frames_survey(task, bytes, &frames) &&
                                             text_frames_add(task, bytes, &frames, recording);
    text_frames_free(&frames);
    require(ok == task_ok(task), "a failure is in the task");
    require(!ok || recording->frames > 0, "a recording has a frame");
    const struct meaning_wishes wishes[] = {{0}, {.listed_colors = 3}, {.wants_shades = true}};
    for (size_t i = 0; task_ok(task) && i < COUNT_OF(wishes); i++)
        play_recording(task, recording, wishes[i]);
    recording_release(recording);
}

static int give_bytes(GifFileType *gif, GifByteType *bytes, int size) {
    struct slice *rest = gif->UserData;
    size = (int)min64(size, (int64_t)slice_size(*rest));
    memcpy(bytes, rest->at, (size_t)size);
    rest->at += size;
    return size;
}

static void decode_with_giflib(struct task *task, const struct lzw_input *input, const struct buffer *codes,
                               int width) {
    int height = (int)input->count / width;
    int error;
    static const char SCREEN_AND_PLACE[] = "GIF89a\1\0\1\0\0\0\0,\0\0\0\0";
    uint8_t head[] = {(uint8_t)width,         0, (uint8_t)height,
                      (uint8_t)(height >> 8), 0, (uint8_t)input->code_size};
    struct buffer file = {0};
    buffer_append(task, &file, SCREEN_AND_PLACE, sizeof SCREEN_AND_PLACE - 1);
    buffer_append(task, &file, head, sizeof head);
    for (size_t at = 0; at < codes->size; at += 255) {
        uint8_t size = (uint8_t)min64(255, (int64_t)(codes->size - at));
        buffer_append(task, &file, &size, 1);
        buffer_append(task, &file, codes->data + at, size);
    }
    buffer_append(task, &file, "\0;", 2);
    GifFileType *gif = DGifOpen(&(struct slice){file.data, file.data + file.size}, give_bytes, &error);
    require(gif && DGifSlurp(gif) == GIF_OK, "giflib decodes the codes");
    for (size_t i = 0, bit = 0; i < input->count; i++, bit += (size_t)input->bits)
        require(
            gif->SavedImages[0].RasterBits[i] ==
                ((input->symbols[bit / 8] >> (8 - (size_t)input->bits - bit % 8) & low_bits(input->bits)) ^
                 input->commonest),
            "the pixels come back");
    DGifCloseFile(gif, &error);
    buffer_free(&file);
}

/* The runs are gathered from pieces, as a frame's are from its rows. */
static void compress_as_runs(struct task *task, const struct lzw_input *input, const struct buffer *twin,
                             int width) {
    enum { PIECE = 104, BYTES_BEFORE_FULL = 4500 };
    struct runs runs = {0};
    struct runs piece = {0};
    struct buffer codes = {0};
    for (size_t at = 0; at < input->count; at += PIECE, piece.count = 0)
        require(runs_add_symbols(task, &piece, input->symbols + at / 8 * (size_t)input->bits,
                                 (size_t)min64(PIECE, (int64_t)(input->count - at)), input->bits,
                                 input->commonest) &&
                    runs_add_all(task, &runs, &piece),
                "the runs fit in memory");
    struct lzw_runs *lzw = lzw_runs_create(task);
    require(lzw_runs_compress(task, lzw, &runs, input->code_size, &codes), "the runs compress");
    decode_with_giflib(task, input, &codes, width);
    require(input->look_ahead || twin->size > BYTES_BEFORE_FULL ||
                (codes.size == twin->size && memcmp(codes.data, twin->data, codes.size) == 0),
            "runs and pixels give the same codes");
    buffer_free(&codes);
    memory_free(lzw);
    memory_free(piece.items);
    memory_free(runs.items);
}

/* The first byte picks the mode. Then each pair of bytes is a run, or a stretch of noise, so that tables
 * fill. */
static void lzw_round_trip(struct task *task, struct buffer *bytes) {
    enum { WIDTH = 7, MOST_BYTES = 50000 };
    const uint8_t *data = (uint8_t *)bytes->data;
    uint8_t *symbols = memory_alloc(task, MOST_BYTES + 256 + LZW_PADDING, 1);
    size_t size = 0;
    for (size_t i = 1; i + 1 < bytes->size && size < MOST_BYTES; i += 2)
        for (unsigned n = 0, noise = (unsigned)size; n <= data[i]; n++)
            symbols[size++] =
                data[i + 1] % 4 == 1 ? (uint8_t)((noise = noise * 1664525 + 1013904223) >> 24) : data[i + 1];
    int bits = 1 << (data[0] & 3);
    struct lzw_input input = {symbols,
                              size * 8 / (size_t)bits / WIDTH * WIDTH,
                              bits,
                              bits < 2 ? 2 : bits,
                              (uint8_t)(data[0] >> 3 & low_bits(bits)),
                              data[0] & 4 ? 20 : 0};
    struct lzw *lzw = lzw_create(task);
    struct buffer codes = {0};
    if (input.count && lzw_compress(task, lzw, &input, &codes)) {
        decode_with_giflib(task, &input, &codes, WIDTH);
        compress_as_runs(task, &input, &codes, WIDTH);
    }
    buffer_free(&codes);
    lzw_destroy(lzw);
    memory_free(symbols);
}

bool fuzz_run(const char *target, const uint8_t *data, size_t size) {
    static const struct {
        const char *name;
        void (*run)(struct task *task, struct buffer *bytes);
        const struct reader *reader;
    } TARGETS[] = {{"config", config, NULL},
                   {"rle", NULL, NULL},
                   {"board", NULL, &board_reader},
                   {"life105", NULL, &life_105_reader},
                   {"coordinates", NULL, &coordinates_reader},
                   {"mcell", NULL, &mcell_reader},
                   {"apgcode", NULL, &apgcode_reader},
                   {"macrocell", NULL, &macrocell_reader},
                   {"dblife", NULL, &dblife_reader},
                   {"sections", sections, NULL},
                   {"script", script, NULL},
                   {"rule", rule_string, NULL},
                   {"rulefile", rule_file, NULL},
                   {"manifest", manifest, NULL},
                   {"playback", playback, NULL},
                   {"recording", recording, NULL},
                   {"lzw", lzw_round_trip, NULL}};
    for (size_t i = 0; i < COUNT_OF(TARGETS); i++) {
        if (strcmp(target, TARGETS[i].name) != 0)
            continue;
        struct budget budget = {.limit = 16 << 20};
        struct task task = {.budget = &budget, .simd = true};
        struct buffer bytes = {0};
        buffer_append(&task, &bytes, data, size);
        if (TARGETS[i].run)
            TARGETS[i].run(&task, &bytes);
        else
            read_as(&task, &bytes, TARGETS[i].reader);
        buffer_free(&bytes);
        require(task_ok(&task) == !*task.message, "an error has a message");
        require(budget.used == 0, "all memory is given back");
        return true;
    }
    return false;
}
