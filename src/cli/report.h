/* Tells the user what became of each item, and keeps the count. */
#ifndef LIFEGIF_CLI_REPORT_H
#define LIFEGIF_CLI_REPORT_H

#include "batch/items.h"
#include "cli/console.h"

enum exit_status { EXIT_DONE, EXIT_FAILED, EXIT_USAGE, EXIT_STALE };

struct report {
    struct task *task;
    struct console *console;
    bool json, planning, describing, checking, batch;
    size_t counts[STATUS_SKIPPED];
    enum failure failure; /* the last item's that failed */
    bool has_stale_files;
};

/* Fits struct batch's `report`. */
void report_item(void *context, const struct item *item);
/* Prints each line as a reason for exit status 3. */
void report_stale(struct report *report, const struct buffer *lines);
/* Prints a batch's summary. */
enum exit_status report_close(const struct report *report);

#endif
