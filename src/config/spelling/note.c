/* The one line that tells the user what was translated. */
#include "config/spelling/translator.h"

#include <stdio.h>
#include <string.h>

/* What a word is read as may still change, once all of its neighbours are known. */
void note_add(struct translator *translator, const char *typed, const char *read_as) {
    if (strcmp(typed, read_as) == 0)
        return;
    struct noted_change change;
    snprintf(change.typed, sizeof change.typed, "%s", typed);
    snprintf(change.read_as, sizeof change.read_as, "%s", read_as);
    size_t index = 0;
    while (index < translator->change_count && strcmp(translator->changes[index].typed, change.typed) != 0)
        index++;
    if (index == MOST_NOTED) {
        translator->has_more_changes = true;
        return;
    }
    translator->changes[index] = change;
    if (index == translator->change_count)
        translator->change_count++;
}

/* What stands before an entry of a list, as in "a, b and c". */
static const char *separator(size_t index, size_t count) {
    if (index == 0)
        return "";
    return index + 1 == count ? " and " : ", ";
}

/* How many of the first `end` changes are read as this. */
static size_t count_read_as(const struct translator *translator, const char *read_as, size_t end) {
    size_t count = 0;
    for (size_t i = 0; i < end; i++)
        count += strcmp(translator->changes[i].read_as, read_as) == 0;
    return count;
}

static bool begins_group(const struct translator *translator, size_t index) {
    return count_read_as(translator, translator->changes[index].read_as, index) == 0;
}

static void write_group(const struct translator *translator, const char *read_as, struct buffer *note) {
    size_t count = count_read_as(translator, read_as, translator->change_count);
    size_t written = 0;
    for (size_t i = 0; i < translator->change_count; i++)
        if (strcmp(translator->changes[i].read_as, read_as) == 0)
            buffer_printf(translator->task, note, "%s%s", separator(written++, count),
                          translator->changes[i].typed);
    buffer_printf(translator->task, note, " as %s", read_as);
}

void note_write(const struct translator *translator, struct buffer *note) {
    struct task *task = translator->task;
    if (!translator->change_count)
        return;
    size_t groups = translator->has_more_changes;
    for (size_t i = 0; i < translator->change_count; i++)
        groups += begins_group(translator, i);
    const char *file = translator->layer->file;
    buffer_printf(task, note, "%s: read ", file ? file : "the command line");
    size_t written = 0;
    for (size_t i = 0; i < translator->change_count; i++) {
        if (!begins_group(translator, i))
            continue;
        buffer_add(task, note, separator(written++, groups));
        write_group(translator, translator->changes[i].read_as, note);
    }
    buffer_printf(task, note, "%s; --print-config shows the result",
                  translator->has_more_changes ? " and more" : "");
}
