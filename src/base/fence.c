#include "base/fence.h"

#include <string.h>

/* CommonMark's: a fence has at least so many marks, and one that is indented further than this is text. */
enum { SHORTEST_FENCE = 3, LARGEST_INDENT = 3, TAB_WIDTH = 4 };

/* A run of backticks or tildes at the start of a line. */
struct fence_mark {
    char character;
    size_t length, indent;
    struct slice info;
};

static size_t indent_of(const struct lines *lines) {
    struct slice blanks = {lines->start, lines->line.at};
    return slice_size(blanks) + (TAB_WIDTH - 1) * slice_count(blanks, '\t');
}

/* A fence may open on the first line of a list's item. */
static void skip_list_marker(struct slice *line) {
    struct slice rest = *line;
    int64_t number;
    bool is_bullet = slice_take(&rest, "-") || slice_take(&rest, "*") || slice_take(&rest, "+");
    bool is_number = !is_bullet && slice_take_integer(&rest, &number) &&
                     (slice_take(&rest, ".") || slice_take(&rest, ")"));
    if ((is_bullet || is_number) && !slice_empty(rest) && is_space(*rest.at))
        *line = slice_trim(rest);
}

static bool read_mark(const struct lines *lines, struct slice line, struct fence_mark *mark) {
    if (slice_empty(line) || (*line.at != '`' && *line.at != '~'))
        return false;
    *mark = (struct fence_mark){.character = *line.at,
                                .indent = indent_of(lines) + (size_t)(line.at - lines->line.at)};
    for (; !slice_empty(line) && *line.at == mark->character; line.at++)
        mark->length++;
    mark->info = slice_trim(line);
    bool is_inline_code = mark->character == '`' && slice_count(line, '`');
    return mark->length >= SHORTEST_FENCE && !is_inline_code;
}

static bool closes(const struct lines *lines, const struct fence_mark *opening) {
    struct fence_mark mark;
    return read_mark(lines, lines->line, &mark) && mark.character == opening->character &&
           mark.length >= opening->length && slice_empty(mark.info) &&
           mark.indent <= opening->indent + LARGEST_INDENT;
}

/* A fence that is never closed runs to the end. One that is indented lies in a list or the like, and ends
 * with that. */
static bool take_fence(struct lines *rest, struct fence *fence) {
    struct slice line = rest->line;
    struct fence_mark mark;
    skip_list_marker(&line);
    if (!read_mark(rest, line, &mark))
        return false;
    bool is_nested = mark.indent > LARGEST_INDENT || line.at != rest->line.at;
    *fence = (struct fence){.opening = rest->start, .inside = *rest, .info = mark.info};
    for (struct lines ahead = *rest; lines_next(&ahead); *rest = ahead) {
        bool is_closed = closes(&ahead, &mark);
        bool has_left = is_nested && !slice_empty(ahead.line) && indent_of(&ahead) == 0;
        if (!is_closed && !has_left)
            continue;
        fence->inside.rest.end = ahead.start;
        if (is_closed)
            *rest = ahead;
        break;
    }
    return true;
}

/* Moves past the next [code] or [code=...] of a line, and returns where it begins. A link, and a tag that is
 * quoted as inline code, are none. */
static const char *take_opening_tag(struct slice *line) {
    const char *start = line->at;
    while (!slice_empty(*line)) {
        const char *bracket = slice_split(line, '[').end;
        struct slice rest = *line;
        bool is_quoted = bracket > start && bracket[-1] == '`';
        if (is_quoted || !slice_take(&rest, "code") || slice_empty(rest) ||
            (*rest.at != ']' && *rest.at != '='))
            continue;
        slice_split(&rest, ']');
        *line = rest;
        if (slice_empty(rest) || (*rest.at != '(' && *rest.at != ':'))
            return bracket;
    }
    return NULL;
}

/* Makes the line's rest the next line, under the same number. */
static void go_on_within_line(struct lines *lines, const char *at) {
    lines->rest.at = at;
    lines->number--;
}

/* A block that lacks its [/code] ends at the next fence, so that it hides none. */
static bool take_tagged_block(struct lines *rest, struct fence *fence) {
    struct slice line = rest->line;
    if (slice_take(&line, "#") || slice_take(&line, "!"))
        return false;
    const char *opening = take_opening_tag(&line);
    if (!opening)
        return false;
    go_on_within_line(rest, line.at);
    *fence = (struct fence){.opening = opening, .inside = *rest, .info = {line.at, line.at}};
    for (struct lines ahead = *rest; lines_next(&ahead); *rest = ahead) {
        struct fence_mark mark;
        if (read_mark(&ahead, ahead.line, &mark)) {
            fence->inside.rest.end = ahead.start;
            return true;
        }
        for (line = ahead.line; !slice_empty(line);) {
            const char *bracket = slice_split(&line, '[').end;
            if (!slice_take(&line, "/code]"))
                continue;
            fence->inside.rest.end = bracket;
            *rest = ahead;
            go_on_within_line(rest, line.at);
            return true;
        }
    }
    return true;
}

bool fence_next(struct lines *rest, struct fence *fence) {
    while (lines_next(rest))
        if (take_fence(rest, fence) || take_tagged_block(rest, fence))
            return true;
    return false;
}
