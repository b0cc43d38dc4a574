#include "base/problems.h"

#include "base/text.h"

#include <string.h>

static const char MORE[] = "\nthere are more problems; mend these, and run it again";

static bool has_line(const struct buffer *text, struct slice line) {
    for (struct lines each = {.rest = slice_of(buffer_text(text))}; lines_next(&each);)
        if (slice_same(each.line, line))
            return true;
    return false;
}

bool problems_keep(struct problems *problems) {
    struct task *task = problems->task;
    struct buffer *text = &problems->lines;
    if (task->failure != FAILURE_INPUT)
        return task_ok(task);
    struct task cause = *task;
    task_recover(task);
    for (struct lines each = {.rest = slice_of(cause.message)}; lines_next(&each);) {
        if (has_line(text, each.line))
            continue;
        if (text->size && text->size + slice_size(each.line) + sizeof MORE >= MESSAGE_SIZE) {
            if (!has_line(text, slice_of(MORE + 1)))
                buffer_add(task, text, MORE);
            return false;
        }
        buffer_printf(task, text, "%s%.*s", text->size ? "\n" : "", (int)slice_size(each.line), each.line.at);
    }
    return task_ok(task);
}

bool problems_report(struct problems *problems) {
    problems_keep(problems);
    if (problems->lines.size)
        task_record_again(problems->task, FAILURE_INPUT, problems->lines.data);
    buffer_free(&problems->lines);
    return task_ok(problems->task);
}
