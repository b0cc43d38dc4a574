/* Patterns drawn a character a cell: LifeWiki's .cells files, and Life 1.05's blocks. */
#include "pattern/reader.h"

#include <string.h>

static const char DEAD[] = "._-0";
static const char LIVE[] = "Oo*Xx#@1";

/* The state that a character draws, or -1. */
static int state_of(char mark) {
    if (strchr(LIVE, mark))
        return 1;
    if (mark >= 'A' && mark <= 'W')
        return mark - 'A' + 1;
    if (mark >= '2' && mark <= '9')
        return mark - '0';
    return is_space(mark) || strchr(DEAD, mark) ? 0 : -1;
}

bool pattern_add_row(struct task *task, struct slice row, int64_t x, int64_t y, struct cells *cells) {
    /* Spaces are dead cells, unless dots are: then they only set the cells apart. */
    bool spaced = memchr(row.at, '.', slice_size(row));
    for (const char *at = row.at; at < row.end; at++) {
        if (is_space(*at) && spaced)
            continue;
        int state = state_of(*at);
        if (state < 0)
            return reader_reject_character(task, row.at, at, "\".\" for a dead cell or \"O\" for a live one");
        if (!cells_add_run(task, cells, x, y, 1, state))
            return false;
        x++;
    }
    return true;
}

/* In a file, only the two-state characters: any other is more likely damage than a state. */
static bool add_file_row(struct task *task, const struct lines *lines, size_t indent, int64_t x, int64_t y,
                         struct pattern *pattern) {
    for (const char *at = lines->line.at; at < lines->line.end; at++)
        if (!is_space(*at) && !strchr(DEAD, *at) && !strchr(LIVE, *at))
            return reader_reject_character(task, lines->start, at,
                                           "\".\" for a dead cell, or \"O\" or \"*\" for a live one");
    return slice_empty(lines->line) ||
           pattern_add_row(task, (struct slice){lines->start + indent, lines->line.end}, x, y,
                           &pattern->cells);
}

static bool is_comment(struct slice line) {
    return slice_take(&line, "!") || (slice_take(&line, "#") && !slice_only(line, ".#"));
}

static bool recognizes_plaintext(struct slice text, struct slice first) {
    /* With no line of content, it is comments alone, or a drawing whose every row begins with a "#" cell. */
    if (slice_empty(first))
        return slice_take(&text, "!") || (slice_take(&text, "#") && slice_only(text, ".#\n"));
    if (slice_only(first, ".Oo*X# \t"))
        return true;
    bool looks_like_rle =
        memchr(first.at, '=', slice_size(first)) || memchr(first.at, '$', slice_size(first));
    return slice_take(&text, "!") && !looks_like_rle;
}

/* The blanks that all rows begin with. */
static size_t common_indent(struct lines lines) {
    size_t indent = SIZE_MAX;
    while (lines_next(&lines)) {
        size_t own = (size_t)(lines.line.at - lines.start);
        if (!slice_empty(lines.line) && !is_comment(lines.line) && own < indent)
            indent = own;
    }
    return indent;
}

static bool read_comment(struct task *task, struct slice line, struct pattern *pattern) {
    if (slice_take(&line, "#"))
        return reader_hash_line(task, pattern, line);
    slice_take(&line, "!");
    if (slice_take(&line, "Rule:"))
        return reader_set(task, &pattern->rule, line);
    return reader_comment(task, pattern, line);
}

static bool read_plaintext(struct task *task, struct lines *lines, struct pattern *pattern) {
    size_t indent = common_indent(*lines);
    int64_t y = 0;
    while (task_ok(task) && lines_next(lines)) {
        /* A blank line is an empty row, once the rows have begun. */
        if (is_comment(lines->line))
            read_comment(task, lines->line, pattern);
        else if (y > 0 || !slice_empty(lines->line))
            add_file_row(task, lines, indent, 0, y++, pattern);
    }
    return task_ok(task);
}

const struct reader plaintext_reader = {.recognizes = recognizes_plaintext, .read = read_plaintext};

static bool recognizes_life_105(struct slice text, struct slice first) {
    if (slice_take(&text, "#Life"))
        return slice_take(&text, "1.05");
    /* Without its first line, it is known by a block's position above a drawing. */
    if (slice_empty(first) || !slice_only(first, ".*"))
        return false;
    for (struct lines lines = {.rest = {text.at, first.at}}; lines_next(&lines);)
        if (slice_take(&lines.line, "#P "))
            return true;
    return false;
}

static bool read_block_position(struct task *task, struct slice line, int64_t *x, int64_t *y) {
    *x = 0;
    *y = 0;
    if (slice_empty(line))
        return true;
    if (slice_take_integer(&line, x)) {
        slice_take(&line, ",");
        if (slice_take_integer(&line, y))
            return true;
    }
    return task_reject(task, "#P needs the block's position, as in #P -1 -1");
}

/* `line` is without its "#". */
static bool read_life_105_remark(struct task *task, struct slice line, struct pattern *pattern) {
    if (slice_take(&line, "Life"))
        return true;
    /* "#N" stands for the normal rule. With text after it, it is also a name, as in RLE. */
    if (slice_is(line, "N") || (slice_size(line) > 1 && *line.at == 'N' && is_space(line.at[1])))
        buffer_free(&pattern->rule);
    return slice_is(line, "N") || reader_hash_line(task, pattern, line);
}

static bool read_life_105(struct task *task, struct lines *lines, struct pattern *pattern) {
    int64_t x = 0;
    int64_t y = 0;
    pattern->placement = PLACEMENT_ABSOLUTE;
    while (task_ok(task) && lines_next(lines)) {
        struct slice line = lines->line;
        if (slice_take(&line, "#P"))
            read_block_position(task, line, &x, &y);
        else if (slice_take(&line, "#R"))
            reader_set_rule(task, pattern, line);
        else if (slice_take(&line, "#"))
            read_life_105_remark(task, line, pattern);
        else if (!slice_empty(line))
            add_file_row(task, lines, (size_t)(line.at - lines->start), x, y++, pattern);
    }
    return task_ok(task);
}

const struct reader life_105_reader = {.recognizes = recognizes_life_105, .read = read_life_105};
