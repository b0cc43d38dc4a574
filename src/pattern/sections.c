#include "pattern/sections.h"

#include "base/fence.h"
#include "pattern/reader.h"

#include <string.h>

/* After a finished pattern, a fence is part of the remarks. */
static bool is_fenced(struct slice text) {
    struct lines inside;
    const char *opening = fence_find(text, &inside);
    for (struct lines before = {.rest = {text.at, opening}}; opening && lines_next(&before);)
        if (slice_take(&before.line, "x") && slice_take(&before.line, "="))
            return false;
    return opening != NULL;
}

/* A page's other blocks are programs and their output, in which almost anything could pass for cells. */
static bool holds_pattern(struct lines inside, struct slice info) {
    static const char *const PROGRAMS[] = {"sh",  "bash", "console", "shell", "python", "py",   "c",
                                           "cpp", "js",   "lua",     "make",  "yaml",   "toml", "diff"};
    info = slice_trim(info);
    struct slice language = slice_split(&info, ' ');
    for (size_t i = 0; i < COUNT_OF(PROGRAMS); i++)
        if (slice_is(language, PROGRAMS[i]))
            return false;
    return !slice_empty(slice_trim(inside.rest)) && reader_for(inside.rest);
}

struct lines sections_unwrap(struct slice text) {
    struct lines whole = {.rest = text};
    struct lines first;
    if (!is_fenced(text) || !fence_find(text, &first))
        return whole;
    const struct reader *reader = reader_for(first.rest);
    if (reader && reader != &table_reader)
        return first;
    struct lines inside;
    struct slice info;
    while (fence_next(&whole, &inside, &info))
        if (holds_pattern(inside, info))
            return inside;
    return first;
}

static struct slice name_in(struct lines lines, struct slice fallback) {
    while (lines_next(&lines) && !rle_is_header(lines.line)) {
        bool is_named =
            slice_size(lines.line) > 2 && is_space(lines.line.at[2]) && slice_take(&lines.line, "#N");
        if (is_named || slice_take(&lines.line, "!Name:"))
            return slice_trim(lines.line);
    }
    return fallback;
}

static bool add_section(struct task *task, struct lines lines, struct slice fallback,
                        struct sections *sections) {
    return ARRAY_PUSH(task, sections, (struct section){.lines = lines, .name = name_in(lines, fallback)});
}

static bool ends_pattern(struct slice line) {
    return !slice_take(&line, "#") && memchr(line.at, '!', slice_size(line));
}

/* Moves `lines` from a pattern's end to where the next begins. The remarks between them go with the next,
 * from the last blank line on or from its name, but a script stays with the one that it follows. */
static bool find_next_rle(struct lines *lines) {
    struct lines begin = *lines;
    bool named = false;
    for (struct lines ahead = *lines, before = ahead; lines_next(&ahead); before = ahead) {
        struct slice line = ahead.line;
        if (rle_is_header(line) || (rle_is_bare(line) && line.end[-1] == '!')) {
            *lines = begin;
            return true;
        }
        bool ends_script = slice_size(line) >= 2 && memcmp(line.end - 2, "]]", 2) == 0;
        if (slice_take(&line, "@RULE") || (!named && (slice_empty(line) || ends_script)))
            begin = ahead;
        if (!named && slice_take(&line, "#N ")) {
            begin = before;
            named = true;
        }
    }
    return false;
}

static bool add_block(struct task *task, struct lines block, struct slice fallback,
                      struct sections *sections) {
    struct lines ahead = block;
    bool is_rle = reader_for(block.rest) == &rle_reader;
    while (is_rle && lines_next(&ahead)) {
        if (!ends_pattern(ahead.line))
            continue;
        if (!find_next_rle(&ahead))
            break;
        struct lines own = {.rest = {block.rest.at, ahead.rest.at}, .number = block.number};
        if (!add_section(task, own, fallback, sections))
            return false;
        block = ahead;
        fallback.at = fallback.end;
    }
    return add_section(task, block, fallback, sections);
}

bool sections_find(struct task *task, struct slice text, struct sections *sections) {
    struct lines whole = {.rest = text};
    if (!is_fenced(text))
        return !reader_for(text) || add_block(task, whole, slice_of(""), sections);
    struct lines inside;
    struct slice info;
    while (fence_next(&whole, &inside, &info)) {
        if (!holds_pattern(inside, info))
            continue;
        info = slice_trim(info);
        slice_split(&info, ' ');
        info = slice_trim(info);
        if (!add_block(task, inside, slice_split(&info, ' '), sections))
            return false;
    }
    return true;
}
