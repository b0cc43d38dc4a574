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

const char *fence_next(struct lines *rest, struct lines *inside, struct slice *info) {
    const char *opening = find_mark(rest, "code");
    *inside = *rest;
    *info = (struct slice){rest->line.end, rest->line.end};
    if (opening && *opening != '[')
        *info = rest->line;
    while (!slice_empty(*info) && (*info->at == '`' || *info->at == '~'))
        info->at++;
    const char *closing = find_mark(rest, "/code");
    if (closing)
        inside->rest.end = closing;
    return opening;
}

const char *fence_find(struct slice text, struct lines *inside) {
    struct slice info;
    return fence_next(&(struct lines){.rest = text}, inside, &info);
}
