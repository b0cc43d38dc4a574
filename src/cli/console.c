#include "cli/console.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void console_init(struct console *console) {
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    *console = (struct console){.terminal = isatty(STDERR_FILENO), .began = task_clock()};
    console->color =
        console->terminal && !(no_color && *no_color) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void print_safely(FILE *stream, const char *text) {
    while (*text) {
        const char *first = text;
        uint32_t code = text_next_character(&text);
        if (text_is_control(code))
            fprintf(stream, code < 0x100 ? "\\x%02x" : "\\u%04x", code);
        else if (code >= 0x80 && text - first == 1)
            fprintf(stream, "\\x%02x", (unsigned char)*first);
        else
            fwrite(first, 1, (size_t)(text - first), stream);
    }
}

void console_clear(struct console *console) {
    if (console->bar_shown)
        fprintf(stderr, "\r%60s\r", "");
    console->bar_shown = false;
    fflush(stderr);
}

__attribute__((format(printf, 4, 0))) static void say(struct console *console, const char *heading, int color,
                                                      const char *format, va_list arguments) {
    char line[2 * MESSAGE_SIZE];
    vsnprintf(line, sizeof line, format, arguments);
    console_clear(console);
    if (heading && console->color)
        fprintf(stderr, "lifegif: \033[1;%dm%s:\033[0m ", color, heading);
    else if (heading)
        fprintf(stderr, "lifegif: %s: ", heading);
    print_safely(stderr, line);
    fputc('\n', stderr);
    fflush(stderr);
}

#define SAY(heading, color)                                                                                  \
    do {                                                                                                     \
        va_list arguments;                                                                                   \
        va_start(arguments, format);                                                                         \
        say(console, heading, color, format, arguments);                                                     \
        va_end(arguments);                                                                                   \
    } while (0)

void console_note(struct console *console, const char *format, ...) {
    if (!console->quiet)
        SAY(NULL, 0);
}

void console_warn(struct console *console, const char *format, ...) {
    if (!console->quiet)
        SAY("warning", 33);
}

void console_error(struct console *console, const char *format, ...) {
    SAY("error", 31);
}

void console_errors(struct console *console, const char *message) {
    for (struct lines each = {.rest = slice_of(message)}; lines_next(&each);)
        console_error(console, "%.*s", (int)slice_size(each.line), each.line.at);
}

PRINTF_LIKE(2) static void say_note(struct console *console, const char *format, ...) {
    if (!console->quiet)
        SAY("note", 36);
}

static void on_note(void *context, const char *message) {
    say_note(context, "%s", message);
}

static void on_warning(void *context, const char *message) {
    console_warn(context, "%s", message);
}

static void on_progress(void *context, const char *activity, double fraction) {
    static const char FULL[] = "########################";
    const int width = (int)strlen(FULL);
    struct console *console = context;
    if (!console->terminal || console->quiet)
        return;
    double now = task_clock();
    if (activity != console->activity)
        console->activity_began = now;
    console->activity = activity;
    if (now - console->began < 0.5 || now - console->last_drawn < 0.1 || fraction <= 0 || fraction > 1)
        return;
    double left = (now - console->activity_began) * (1 - fraction) / fraction;
    int seconds = left < 359999 ? (int)(left + 0.5) : 359999;
    fprintf(stderr, "\r%-9s [%s%-*.*s%s] %3d%%  ETA %d:%02d  ", activity, console->color ? "\033[32m" : "",
            width, (int)(fraction * width), FULL, console->color ? "\033[0m" : "", (int)(fraction * 100),
            seconds / 60, seconds % 60);
    fflush(stderr);
    console->last_drawn = now;
    console->bar_shown = true;
}

struct listener console_listener(struct console *console) {
    return (struct listener){on_note, on_warning, on_progress, console};
}
