/* Life 1.05 and the versions before it: drawings of "." and "*", each placed by a "#P x y" line. */
#include <string.h>

#include "pattern/reader.h"

static const char DEAD[] = "._-0";
static const char LIVE[] = "Oo*Xx@1";

static bool recognizes(struct slice text, struct slice first) {
    if (slice_take(&text, "#Life") && slice_take(&text, "1."))
        return true;
    /* Without its first line, it is known by a block's position or a rule above a drawing. */
    if (slice_empty(first) || !slice_only(first, ".*Oo"))
        return false;
    for (struct lines lines = {.rest = {text.at, first.at}}; lines_next(&lines);) {
        bool may_be_either = slice_take(&lines.line, "#P ") || slice_take(&lines.line, "#R ");
        if (may_be_either && strcspn(lines.line.at, "0123456789") < slice_size(lines.line))
            return true;
    }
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
static bool read_remark(struct task *task, struct slice line, struct pattern *pattern) {
    if (slice_take(&line, "Life"))
        return true;
    if (slice_size(line) > 1 && *line.at == 'I' && is_space(line.at[1]))
        return task_reject(task,
                           "#I includes another pattern, which lifegif does not do; save the whole as RLE");
    /* "#N" stands for the normal rule. With text after it, it is also a name, as in RLE. */
    if (slice_is(line, "N") || (slice_size(line) > 1 && *line.at == 'N' && is_space(line.at[1])))
        buffer_free(&pattern->rule);
    return slice_is(line, "N") || reader_hash_line(task, pattern, line);
}

static bool add_row(struct task *task, const struct lines *lines, int64_t x, int64_t y,
                    struct pattern *pattern) {
    for (const char *at = lines->line.at; at < lines->line.end; at++)
        if (!is_space(*at) && !strchr(DEAD, *at) && !strchr(LIVE, *at))
            return reader_reject_character(task, lines->start, at,
                                           "\".\" for a dead cell, or \"*\" for a live one");
    return pattern_add_row(task, lines->line, true, x, y, &pattern->cells);
}

static bool read_life_105(struct task *task, struct lines *lines, struct pattern *pattern) {
    int64_t x = 0;
    int64_t y = 0;
    pattern->placement = PLACEMENT_ABSOLUTE;
    while (task_ok(task) && lines_next(lines)) {
        struct slice line = lines->line;
        if (slice_take(&line, "#P")) {
            read_block_position(task, line, &x, &y);
        } else if (slice_take(&line, "#R")) {
            reader_set_rule(task, pattern, line);
        } else if (slice_take(&line, "#")) {
            read_remark(task, line, pattern);
        } else if (!slice_empty(line)) {
            add_row(task, lines, x, y, pattern);
            y++;
        }
    }
    return task_ok(task);
}

const struct reader life_105_reader = {.recognizes = recognizes, .read = read_life_105};
