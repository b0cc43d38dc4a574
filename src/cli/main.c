#include "base/version.h"
#include "cli/arguments.h"
#include "cli/completions.h"
#include "cli/help.h"
#include "cli/list.h"
#include "cli/report.h"
#include "config/options.h"
#include "gallery/gallery.h"
#include "gallery/gathering.h"
#include "manifest/incremental_batch.h"
#include "os/file.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

/* The program's one mutable global: a signal handler can reach nothing else. */
static atomic_int stop_signal;

static void on_stop(int number) {
    atomic_store(&stop_signal, number);
}

static void catch_signals(void) {
    /* Without SA_RESTART a blocked read or write returns. A second signal ends the program at once. */
    struct sigaction action = {.sa_handler = on_stop, .sa_flags = (int)SA_RESETHAND};
    struct sigaction old;
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++)
        if (sigaction(STOP_SIGNALS[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(STOP_SIGNALS[i], &action, NULL);
    /* If the caller ignores this one, ffmpeg's exit status is lost. */
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static bool check_standard_output(struct task *task, const struct arguments *arguments,
                                  const struct items *items) {
    for (size_t i = 0; i < items->count; i++) {
        if (!items->items[i].output || strcmp(items->items[i].output, "-") != 0)
            continue;
        if (arguments->given[FLAG_JSON] || arguments->given[FLAG_CHECK] || arguments->manifest)
            return task_reject(task,
                               "--manifest, --json and --check need the output to be a file; give -o a path");
        if (isatty(STDOUT_FILENO))
            return task_reject(task,
                               "standard output is a terminal; pipe it into a program, or give -o a path");
    }
    return true;
}

static bool keeps_manifest(const struct arguments *arguments) {
    return arguments->manifest && arguments->command == COMMAND_RENDER && !arguments->given[FLAG_PLAN];
}

static bool gather(struct task *task, const struct arguments *arguments, const char *gallery,
                   struct items *items) {
    if (!arguments->input_count)
        return items_add(task, items, NULL, "") && items_join_panels(task, items);
    if (gallery)
        items_add_collections(task, items, arguments->inputs, arguments->input_count, gallery);
    for (size_t i = 0; !gallery && i < arguments->input_count && task_continue(task); i++)
        items_add(task, items, arguments->inputs[i], arguments->inputs[i]);
    return task_ok(task) && items_join_panels(task, items) &&
           (items->count ||
            task_reject(task, "there is no pattern or config in %s; check the folder", arguments->inputs[0]));
}

static enum exit_status run_with_manifest(struct task *task, const char *path, struct items *items,
                                          const struct batch *batch, struct report *report) {
    struct buffer notes = {0};
    bool ok = incremental_batch_run(task, items, *batch, path, &notes);
    if (batch->check)
        report_stale(report, &notes);
    for (struct lines each = {.rest = slice_of(buffer_text(&notes))}; !batch->check && lines_next(&each);)
        console_note(report->console, "%.*s", (int)slice_size(each.line), each.line.at);
    buffer_free(&notes);
    return ok ? report_close(report) : EXIT_FAILED;
}

static enum exit_status run_batch(struct task *task, const struct arguments *arguments, struct items *items,
                                  const struct batch *batch, struct report *report) {
    if (arguments->page_title)
        task_warn(task, "--page-title has no effect: it is for `lifegif gallery`; a picture takes --title");
    if (!gather(task, arguments, NULL, items))
        return EXIT_FAILED;
    report->batch = items->count > 1;
    if (arguments->command == COMMAND_RENDER &&
        !(items_choose_outputs(task, items) && check_standard_output(task, arguments, items)))
        return EXIT_FAILED;
    if (arguments->shard_count)
        items_shard(items, arguments->shard, arguments->shard_count);
    if (keeps_manifest(arguments))
        return run_with_manifest(task, arguments->manifest, items, batch, report);
    return batch_run(task, items, batch) ? report_close(report) : EXIT_FAILED;
}

static enum exit_status run_gallery(struct task *task, const struct arguments *arguments, struct items *items,
                                    const struct batch *batch, struct report *report) {
    const char *folder = arguments->flags.job.output;
    if (!folder || !arguments->input_count || strcmp(folder, "-") == 0 || file_exists(folder)) {
        task_record(task, FAILURE_INPUT,
                    "gallery needs inputs and a folder to write, as in `lifegif gallery patterns/ -o site/`");
        return EXIT_USAGE;
    }
    if (batch->prints_plans) {
        task_record(task, FAILURE_INPUT, "--plan is not for a gallery; leave out one of the two");
        return EXIT_USAGE;
    }
    report->batch = true;
    struct buffer stale = {0};
    struct gallery_request request = {folder, arguments->page_title, arguments->shard,
                                      arguments->shard_count};
    bool ok = gather(task, arguments, folder, items) && gallery_run(task, items, *batch, request, &stale);
    report_stale(report, &stale);
    enum exit_status status = ok ? report_close(report) : EXIT_FAILED;
    buffer_free(&stale);
    const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
    if (ok && !arguments->shard_count && !batch->check)
        console_note(report->console, "open %s%sindex.html", folder, separator);
    return status;
}

static enum exit_status print_config(struct task *task, const struct arguments *arguments,
                                     struct items *items, struct report *report) {
    if (arguments->input_count > 1 || arguments->command == COMMAND_GALLERY || items->split) {
        task_record(task, FAILURE_INPUT,
                    "--print-config shows one config; give it one input, without --split or `gallery`");
        return EXIT_USAGE;
    }
    struct buffer text = {0};
    items->printed_config = &text;
    bool is_sound = gather(task, arguments, NULL, items);
    for (size_t i = 0; i < items->count && is_sound; i++) {
        is_sound = items->items[i].status != STATUS_FAILED;
        if (!is_sound)
            report_item(report, &items->items[i]);
    }
    if (is_sound)
        fputs(buffer_text(&text), stdout);
    items->printed_config = NULL;
    buffer_free(&text);
    return is_sound ? EXIT_DONE : report_close(report);
}

static enum exit_status run_items(struct task *task, struct console *console, struct arguments *arguments) {
    const bool *given = arguments->given;
    bool describing = arguments->command == COMMAND_INFO;
    if (given[FLAG_OBJECTS] && !describing)
        task_warn(task,
                  "--objects has no effect: it is for `lifegif info`; a picture takes --ids or --names");
    if (arguments->manifest && !keeps_manifest(arguments))
        task_warn(
            task,
            "--manifest has no effect: it is for a batch that writes files, and a gallery keeps its own");
    if (given[FLAG_PRUNE] && !keeps_manifest(arguments))
        task_warn(task, "--prune has no effect: it is for a batch with --manifest");
    struct items items = {.defaults = job_defaults(),
                          .flags = &arguments->flags,
                          .flags_beside_grid = &arguments->flags_beside_grid,
                          .apart = describing,
                          .split = given[FLAG_SPLIT]};
    items.defaults.max_memory = arguments->usual_memory;
    items.defaults.frames.search = arguments->search;
    struct report report = {.task = task,
                            .console = console,
                            .json = given[FLAG_JSON],
                            .describing = describing,
                            .planning = given[FLAG_PLAN] && !describing,
                            .checking = given[FLAG_CHECK] && !describing && !given[FLAG_PLAN]};
    struct batch batch = {.jobs = (size_t)arguments->jobs,
                          .check = report.checking,
                          .force = given[FLAG_FORCE],
                          .prune = given[FLAG_PRUNE],
                          .prints_plans = report.planning,
                          .lists_objects = given[FLAG_OBJECTS],
                          .engine = arguments->engine,
                          .work = describing ? batch_describe : batch_render,
                          .report = report_item,
                          .listener = &report};
    enum exit_status status;
    if (given[FLAG_PRINT_CONFIG])
        status = print_config(task, arguments, &items, &report);
    else if (arguments->command == COMMAND_GALLERY)
        status = run_gallery(task, arguments, &items, &batch, &report);
    else
        status = run_batch(task, arguments, &items, &batch, &report);
    items_free(&items);
    return status;
}

static void print_schema(struct task *task, const struct arguments *arguments) {
    struct buffer text = {0};
    if (arguments->input_count)
        task_record(task, FAILURE_INPUT,
                    "schema takes no input; to check a config, render it or run `lifegif info` on it");
    else if (options_schema(task, &text))
        fputs(text.data, stdout);
    buffer_free(&text);
}

/* Flags alone can describe a render, but an output alone is a slip. */
static bool asks_for_work(const struct arguments *arguments) {
    if (arguments->input_count || arguments->command == COMMAND_GALLERY)
        return true;
    for (enum key key = 0; key < KEY_COUNT; key++)
        if (key != KEY_OUTPUT && job_has(&arguments->flags.job, key))
            return true;
    return false;
}

static enum exit_status run(struct task *task, struct console *console, struct arguments *arguments) {
    const bool *given = arguments->given;
    if (given[FLAG_HELP])
        help_print(arguments->command, arguments->wants_whole_help);
    else if (given[FLAG_VERSION])
        puts("lifegif " LIFEGIF_VERSION);
    else if (given[FLAG_MANUAL])
        help_print_manual();
    else if (given[FLAG_COMPLETIONS])
        completions_print(arguments->shell);
    else if (arguments->command == COMMAND_SCHEMA)
        print_schema(task, arguments);
    else if (arguments->command == COMMAND_LIST)
        list_print(task, arguments->input_count == 1 ? arguments->inputs[0] : NULL, given[FLAG_JSON]);
    else if (asks_for_work(arguments))
        return run_items(task, console, arguments);
    else {
        help_print_usage();
        return EXIT_USAGE;
    }
    return EXIT_DONE;
}

static bool simd_allowed(void) {
    const char *wish = getenv("LIFEGIF_SIMD");
    return !wish || (!text_same_name(wish, "off") && strcmp(wish, "0") != 0);
}

/* A reader such as `head` may stop as soon as it has enough. */
static void finish_standard_output(struct task *task) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return;
    int cause = errno;
    struct pollfd reader = {.fd = STDOUT_FILENO};
    bool has_stopped = poll(&reader, 1, 0) == 1 && (reader.revents & (POLLERR | POLLHUP));
    if (!has_stopped)
        task_record(task, FAILURE_RUN, "cannot write standard output: %s", strerror(cause));
}

int main(int count, char **words) {
    static char error_buffer[BUFSIZ];
    setvbuf(stderr, error_buffer, _IOLBF, sizeof error_buffer);
    catch_signals();
    struct console console;
    console_init(&console);
    struct budget budget = {.limit = MEMORY_DEFAULT_LIMIT};
    struct task task = {.budget = &budget,
                        .interrupt = &stop_signal,
                        .simd = simd_allowed(),
                        .listener = console_listener(&console)};
    struct arguments arguments;
    enum exit_status status = EXIT_USAGE;
    if (arguments_parse(&task, count, words, &arguments)) {
        console.quiet = arguments.given[FLAG_QUIET];
        status = run(&task, &console, &arguments);
    }
    arguments_free(&arguments);
    console_clear(&console);
    finish_standard_output(&task);
    if (task_ok(&task))
        return (int)status;
    console_errors(&console, task.message);
    /* Ending by the signal lets a calling shell or make stop too. */
    if (task.failure == FAILURE_INTERRUPT)
        raise(atomic_load(&stop_signal));
    return task.failure == FAILURE_INPUT ? EXIT_USAGE : EXIT_FAILED;
}
