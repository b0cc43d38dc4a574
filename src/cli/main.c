#include "base/file.h"
#include "base/version.h"
#include "batch/gallery/gallery.h"
#include "cli/arguments.h"
#include "cli/completions.h"
#include "cli/help.h"
#include "cli/list.h"
#include "cli/report.h"
#include "config/options.h"

#include <errno.h>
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
    struct sigaction action = {.sa_handler = on_stop, .sa_flags = (int)SA_RESETHAND}, old;
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++)
        if (sigaction(STOP_SIGNALS[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(STOP_SIGNALS[i], &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static bool check_standard_output(struct task *task, const struct arguments *arguments,
                                  const struct items *items) {
    for (size_t i = 0; i < items->count; i++) {
        if (!items->items[i].output || strcmp(items->items[i].output, "-") != 0)
            continue;
        if (arguments->given[FLAG_JSON] || arguments->given[FLAG_CHECK])
            return task_reject(task, "--json and --check need the output to be a file; give -o a path");
        if (isatty(STDOUT_FILENO))
            return task_reject(task,
                               "standard output is a terminal; pipe it into a program, or give -o a path");
    }
    return true;
}

static bool gather(struct task *task, const struct arguments *arguments, const char *gallery,
                   struct items *items) {
    if (!arguments->input_count)
        return items_add(task, items, NULL, "");
    for (size_t i = 0; i < arguments->input_count && task_continue(task); i++) {
        const char *input = arguments->inputs[i];
        if (gallery)
            items_add_collection(task, items, input, gallery);
        else
            items_add(task, items, input, input);
    }
    return task_ok(task) &&
           (items->count ||
            task_reject(task, "there is no pattern or config in %s; check the folder", arguments->inputs[0]));
}

static enum exit_status run_items(struct task *task, struct console *console,
                                  const struct arguments *arguments) {
    const bool *given = arguments->given;
    bool describing = arguments->command == COMMAND_INFO, is_gallery = arguments->command == COMMAND_GALLERY;
    const char *folder =
        is_gallery ? cJSON_GetStringValue(cJSON_GetObjectItem(arguments->settings, "output")) : NULL;
    if (is_gallery && (!folder || !arguments->input_count || strcmp(folder, "-") == 0 || file_exists(folder)))
        task_record(task, FAILURE_INPUT,
                    "gallery needs inputs and a folder to write, as in `lifegif gallery patterns/ -o site/`");
    struct items items = {.flags = arguments->settings, .usual_memory = arguments->usual_memory};
    struct buffer stale = {0};
    struct report report = {.task = task,
                            .console = console,
                            .json = given[FLAG_JSON],
                            .describing = describing,
                            .checking = given[FLAG_CHECK] && !describing};
    struct batch batch = {(size_t)arguments->jobs,
                          report.checking,
                          given[FLAG_FORCE],
                          arguments->search,
                          arguments->engine,
                          describing ? batch_describe : batch_render,
                          NULL,
                          report_item,
                          &report};
    bool ok = task_ok(task) && gather(task, arguments, folder, &items);
    report.batch = is_gallery || items.count > 1;
    if (ok && is_gallery)
        ok = gallery_run(task, &items, batch, folder, arguments->shard, arguments->shard_count, &stale);
    else if (ok && (ok = describing || (items_choose_outputs(task, &items) &&
                                        check_standard_output(task, arguments, &items)))) {
        if (arguments->shard_count)
            items_shard(&items, arguments->shard, arguments->shard_count);
        ok = batch_run(task, &items, &batch);
    }
    report_stale(&report, &stale);
    enum exit_status status = ok ? report_close(&report) : EXIT_FAILED;
    if (ok && folder && !arguments->shard_count && !report.checking)
        console_note(console, "open %s%sindex.html", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    if (stale.size && status == EXIT_DONE)
        status = EXIT_STALE;
    buffer_free(&stale);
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

static enum exit_status run(struct task *task, struct console *console, const struct arguments *arguments) {
    const bool *given = arguments->given;
    const cJSON *settings = arguments->settings;
    if (given[FLAG_HELP])
        help_print();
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
    else if (arguments->input_count || arguments->command == COMMAND_GALLERY ||
             cJSON_GetArraySize(settings) > cJSON_HasObjectItem(settings, "output"))
        return run_items(task, console, arguments);
    else {
        help_print_usage();
        return EXIT_USAGE;
    }
    return EXIT_DONE;
}

int main(int count, char **words) {
    static char error_buffer[BUFSIZ];
    setvbuf(stderr, error_buffer, _IOLBF, sizeof error_buffer);
    catch_signals();
    const char *simd = getenv("LIFEGIF_SIMD");
    struct console console;
    console_init(&console);
    struct budget budget = {.limit = MEMORY_DEFAULT_LIMIT};
    struct task task = {.budget = &budget,
                        .interrupt = &stop_signal,
                        .simd = !simd || (!text_same_name(simd, "off") && strcmp(simd, "0") != 0),
                        .listener = console_listener(&console)};
    struct arguments arguments;
    enum exit_status status = EXIT_USAGE;
    if (arguments_parse(&task, count, words, &arguments)) {
        console.quiet = arguments.given[FLAG_QUIET];
        status = run(&task, &console, &arguments);
    }
    arguments_free(&arguments);
    console_clear(&console);
    if (fflush(stdout) != 0 || ferror(stdout))
        task_record(&task, FAILURE_RUN, "cannot write standard output: %s", strerror(errno));
    if (task_ok(&task))
        return (int)status;
    console_error(&console, "%s", task.message);
    /* Ending by the signal lets a calling shell or make stop too. */
    if (task.failure == FAILURE_INTERRUPT)
        raise(atomic_load(&stop_signal));
    return task.failure == FAILURE_INPUT ? EXIT_USAGE : EXIT_FAILED;
}
