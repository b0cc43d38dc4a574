#include "base/fence.h"

#include <string.h>

/* Finds a fence or the given tag. Returns where it begins, and moves `lines` past it. */
static const char *find_mark(struct lines *lines, const char *tag) {
    while (lines_next(lines)) {
        struct slice line = lines->line;
        if (slice_take(&line, "```") || slice_take(&line, "~~~"))
            return lines->start;
        bool comment = slice_take(&line, "#") || slice_take(&line, "!");
        while (!comment && !slice_empty(line)) {
            const char *bracket = slice_split(&line, '[').end;
            if (!slice_take(&line, tag))
                continue;
            /* The block begins on this very line, which is therefore counted again. */
            slice_split(&line, ']');
            lines->rest.at = line.at;
            lines->number--;
            return bracket;
        }
    }
    return NULL;
}

const char *fence_find(struct slice text, struct lines *inside) {
    *inside = (struct lines){.rest = text};
    const char *opening = find_mark(inside, "code");
    struct lines after = *inside;
    const char *closing = find_mark(&after, "/code");
    if (closing)
        inside->rest.end = closing;
    return opening;
}
