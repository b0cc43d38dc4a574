#include "cli/report.h"

#include "base/text.h"
#include "cli/census.h"
#include "cli/object_table.h"

#include <inttypes.h>
#include <string.h>

static const char *error_of(const struct item *item) {
    return item->error ? item->error : "out of memory";
}

static const char *plural(bool one) {
    return one ? "" : "s";
}

static void print_json(struct report *report, const struct item *item) {
    static const char *const STATUSES[] = {[STATUS_DONE] = "ok",
                                           [STATUS_UNCHANGED] = "unchanged",
                                           [STATUS_STALE] = "stale",
                                           [STATUS_UNCHECKED] = "unchecked",
                                           [STATUS_FAILED] = "failed"};
    struct buffer line = {0};
    const struct summary *summary = &item->outcome.summary;
    bool failed = item->status == STATUS_FAILED;
    const char *texts[][2] = {{"input", item->input},
                              {"output", item->output},
                              {"media_type", item->format ? item->format->medium : NULL},
                              {"status", STATUSES[item->status]},
                              {"error", failed ? error_of(item) : NULL}};
    json_open_object(report->task, &line, texts, COUNT_OF(texts));
    buffer_printf(report->task, &line, ",\"each\":{%s}", item->swept ? item->swept : "");
    if (task_ok(report->task) && (failed || !summary->frames))
        printf("%s,\"frames\":null,\"size\":null,\"width\":null,\"height\":null,\"bytes\":null}\n",
               line.data);
    else if (task_ok(report->task))
        printf("%s,\"frames\":%" PRId64 ",\"size\":\"%" PRId64 "x%" PRId64 "\",\"width\":%" PRId64
               ",\"height\":%" PRId64 ",\"bytes\":%" PRId64 "}\n",
               line.data, summary->frames, summary->width, summary->height, summary->width, summary->height,
               item->outcome.bytes);
    buffer_free(&line);
}

static void print_settling(const struct classification *classification) {
    char number[DECIMAL_SIZE];
    printf("  %s generation %s", classification->ended_earlier ? "has settled by" : "settles at",
           number_format((uint128)classification->settles_at, false, number));
    printf(" with %s cells", number_format((uint128)classification->final_population, true, number));
    if (classification->final_population && motion_moves(classification->motion))
        printf(", as a spaceship");
    if (classification->motion.period > 1)
        printf(", period %" PRId64, classification->motion.period);
    putchar('\n');
}

static void print_classification(const struct classification *classification) {
    char generation[DECIMAL_SIZE];
    char speed[SPEED_TEXT_SIZE];
    struct motion motion = classification->motion;
    if (classification->kind == KIND_UNKNOWN && classification->searched)
        printf("  unknown after %s generations; --search N looks further\n",
               number_format((uint128)classification->searched, true, generation));
    else if (classification->kind == KIND_UNKNOWN)
        printf("  unknown: not studied\n");
    else if (classification->kind == KIND_DIES)
        printf("  %s generation %s\n", classification->ended_earlier ? "has died by" : "dies at",
               number_format((uint128)classification->settles_at, true, generation));
    else if (classification->kind == KIND_SETTLES)
        print_settling(classification);
    else if (classification->kind == KIND_STILL_LIFE)
        printf("  still life\n");
    else if (!motion_moves(motion))
        printf("  %s, period %" PRId64 "\n", kind_name(classification->kind), motion.period);
    else
        printf("  %s, period %" PRId64 ", moves (%" PRId64 ", %" PRId64 "): %s\n",
               kind_name(classification->kind), motion.period, motion.dx, motion.dy,
               motion_speed(motion, speed));
}

/* Prints nothing if the record has no such text. */
static void print_member(const char *lead, const cJSON *record, const char *name) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(record, name));
    if (!text)
        return;
    fputs(lead, stdout);
    print_safely(stdout, text);
}

static void print_description(struct report *report, const struct item *item) {
    const struct outcome *outcome = &item->outcome;
    cJSON *record = json_checked(report->task, cJSON_Parse(item->record.data));
    print_member("", record, "name");
    print_member(", by ", record, "author");
    print_member("\n  rule ", record, "rule");
    char population[DECIMAL_SIZE];
    printf(", %s cell%s in %" PRId64 "x%" PRId64 "\n", number_format(outcome->population, true, population),
           plural(outcome->population == 1), outcome->summary.width, outcome->summary.height);
    print_classification(&outcome->classification);
    if (classification_growth_name(&outcome->classification))
        printf("  so far its growth looks %s\n", classification_growth_name(&outcome->classification));
    if (outcome->classification.kind == KIND_SETTLES)
        census_print(cJSON_GetObjectItem(record, "census"));
    object_table_print(record);
    cJSON_Delete(record);
}

/* Advice to end the line with, or nothing. */
static const char *size_advice(const struct item *item, char *text, size_t size) {
    enum { LARGE_BYTES = 1000000 };
    if (item->outcome.bytes <= LARGE_BYTES || !item->format->smaller)
        return "";
    snprintf(text, size, "; %s is usually smaller", item->format->smaller);
    return text;
}

static void note_written(struct console *console, const struct item *item) {
    const struct summary *summary = &item->outcome.summary;
    const char *place = strcmp(item->output, "-") == 0 ? "standard output" : item->output;
    char advice[64];
    char bytes[DECIMAL_SIZE];
    number_format((uint128)item->outcome.bytes, true, bytes);
    if (!item->format->is_picture && !item->format->last_frame_only)
        console_note(console, "%s: %" PRId64 " row%s, %s bytes", place, summary->frames,
                     plural(summary->frames == 1), bytes);
    else if (!item->format->is_picture)
        console_note(console, "%s: %" PRId64 "x%" PRId64 " cells, %s bytes", place, summary->width,
                     summary->height, bytes);
    else
        console_note(console, "%s: %" PRId64 " frame%s of %" PRId64 "x%" PRId64 ", %s bytes%s", place,
                     summary->frames, plural(summary->frames == 1), summary->width, summary->height, bytes,
                     size_advice(item, advice, sizeof advice));
}

void report_stale(struct report *report, const struct buffer *lines) {
    report->has_stale_files |= lines->size > 0;
    for (struct lines each = {.rest = slice_of(buffer_text(lines))}; lines_next(&each);)
        console_error(report->console, "%.*s; run the same command without --check",
                      (int)slice_size(each.line), each.line.at);
}

static bool has_variant(const struct item *item) {
    return item->variant && *item->variant;
}

typedef void speaker(struct console *console, const char *format, ...) PRINTF_LIKE(2);

static void say_of_item(speaker *say, struct console *console, const struct item *item,
                        struct slice message) {
    int size = (int)slice_size(message);
    /* A variant begins with the mark that joins it to a file's name. */
    if (has_variant(item))
        say(console, "%s (%s): %.*s", item->input, item->variant + 1, size, message.at);
    else
        say(console, "%s: %.*s", item->input, size, message.at);
}

/* The item is named, unless the error does that itself. */
static void print_error(struct console *console, const struct item *item) {
    const char *error = error_of(item);
    const char *name = strcmp(item->input, "-") == 0 ? "standard input" : item->input;
    if (!*name || (!has_variant(item) && strstr(error, name))) {
        console_errors(console, error);
        return;
    }
    for (struct lines each = {.rest = slice_of(error)}; lines_next(&each);)
        say_of_item(console_error, console, item, each.line);
}

static void print_result(struct report *report, const struct item *item) {
    bool described = report->describing && item->status == STATUS_DONE;
    /* Standard output may be the terminal that shows the progress. */
    if (report->json || report->describing || report->planning)
        console_clear(report->console);
    /* The record is an object, and gains a member before its closing brace. */
    if ((described && report->json) || (report->planning && item->status == STATUS_DONE))
        printf("%.*s,\"each\":{%s}}\n", (int)item->record.size - 1, item->record.data,
               item->swept ? item->swept : "");
    else if (described)
        print_description(report, item);
    else if (report->json && (!report->describing || report->batch))
        print_json(report, item);
    fflush(stdout);
}

void report_item(void *context, const struct item *item) {
    struct report *report = context;
    report->counts[item->status]++;
    for (struct lines each = {.rest = slice_of(buffer_text(&item->warnings))}; lines_next(&each);)
        say_of_item(console_warn, report->console, item, each.line);
    if (item->status == STATUS_FAILED) {
        report->failure = item->failure;
        print_error(report->console, item);
    }
    if (item->status == STATUS_UNCHECKED)
        console_note(report->console, "%s is not checked: a video needs --manifest for that", item->output);
    report_stale(report, &item->outcome.stale);
    if (item->status == STATUS_DONE && !report->describing && !report->planning)
        note_written(report->console, item);
    print_result(report, item);
}

enum exit_status report_close(const struct report *report) {
    const size_t *counts = report->counts;
    if (report->checking)
        console_note(report->console, "%zu up to date, %zu stale, %zu failed", counts[STATUS_UNCHANGED],
                     counts[STATUS_STALE], counts[STATUS_FAILED]);
    else if ((report->batch || counts[STATUS_UNCHANGED]) && !report->describing && !report->planning)
        console_note(report->console, "%zu rendered, %zu unchanged, %zu failed", counts[STATUS_DONE],
                     counts[STATUS_UNCHANGED], counts[STATUS_FAILED]);
    if (counts[STATUS_FAILED])
        return !report->batch && report->failure == FAILURE_INPUT ? EXIT_USAGE : EXIT_FAILED;
    return report->has_stale_files ? EXIT_STALE : EXIT_DONE;
}
