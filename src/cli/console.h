/* Standard error: messages, and the progress bar. Only the main thread may use it. */
#ifndef LIFEGIF_CLI_CONSOLE_H
#define LIFEGIF_CLI_CONSOLE_H

#include "base/task.h"

#include <stdio.h>

struct console {
    bool quiet, terminal, color, bar_shown;
    double began, activity_began, last_drawn;
    const char *activity;
};

void console_init(struct console *console);
/* A listener that prints warnings and draws progress. */
struct listener console_listener(struct console *console);
/* Takes the progress bar away. */
void console_clear(struct console *console);

/* A line each. Only errors are printed when quiet. */
void console_note(struct console *console, const char *format, ...) PRINTF_LIKE(2);
void console_warn(struct console *console, const char *format, ...) PRINTF_LIKE(2);
void console_error(struct console *console, const char *format, ...) PRINTF_LIKE(2);
/* For a task's message, which may list several problems. */
void console_errors(struct console *console, const char *message);

/* Prints text with anything that could steer a terminal spelled out. */
void print_safely(FILE *stream, const char *text);

#endif
