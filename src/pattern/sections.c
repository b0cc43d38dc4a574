#include "pattern/sections.h"

#include "base/fence.h"
#include "pattern/reader.h"

#include <string.h>

/* A page's other blocks are programs and their output, in which almost anything could pass for cells. One
 * that is labelled as a pattern counts whatever it holds, so that a fault in it is reported. */
static bool holds_pattern(const struct fence *fence) {
    static const char *const PATTERNS[] = {"rle",     "cells",  "life",       "lif",  "life105",
                                           "life106", "mc",     "macrocell",  "mcl",  "mcell",
                                           "apgcode", "dblife", "lifeviewer", "golly"};
    static const char *const ANY_TEXT[] = {"", "text", "txt", "plain", "plaintext", "csv", "tsv"};
    struct slice info = fence->info;
    struct slice language = slice_split(&info, ' ');
    if (slice_is_among(language, PATTERNS, COUNT_OF(PATTERNS)))
        return true;
    return slice_is_among(language, ANY_TEXT, COUNT_OF(ANY_TEXT)) && reader_for(fence->inside.rest);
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

static bool add_section(struct task *task, struct lines lines, const char *end, struct slice fallback,
                        struct sections *sections) {
    struct section section = {.lines = {.rest = {lines.rest.at, end}, .number = lines.number},
                              .block_end = lines.rest.end};
    section.name = name_in(section.lines, fallback);
    return ARRAY_PUSH(task, sections, section);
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

/* Moves from the beginning of one RLE to that of the next. False if there is none. */
static bool skip_rle(struct lines *lines) {
    while (lines_next(lines))
        if (ends_pattern(lines->line))
            return find_next_rle(lines);
    return false;
}

/* Moves from one apgcode to the line after it, if another follows. */
static bool skip_apgcode(struct lines *lines) {
    bool has_passed_one = false;
    for (struct lines ahead = *lines; lines_next(&ahead);) {
        if (!apgcode_reader.recognizes(ahead.line, ahead.line))
            continue;
        if (has_passed_one)
            return true;
        has_passed_one = true;
        *lines = ahead;
    }
    return false;
}

static bool add_block(struct task *task, struct lines block, struct slice name, struct sections *sections) {
    const struct reader *reader = reader_for(block.rest);
    bool (*find_next)(struct lines * lines) = reader == &rle_reader ? skip_rle : NULL;
    if (reader == &apgcode_reader)
        find_next = skip_apgcode;
    if (reader == &board_reader && board_may_be_several(block.rest))
        find_next = board_find_next;
    for (struct lines next = block; find_next && find_next(&next); block = next) {
        if (!add_section(task, block, next.rest.at, name, sections) || !task_continue(task))
            return false;
        name = slice_of("");
    }
    return add_section(task, block, block.rest.end, name, sections);
}

/* A board may be drawn in tildes or backticks. It is a fence only if that is all there is to it. */
static bool is_board_of_fence_marks(struct slice text, const struct fence *first) {
    char mark = *slice_trim((struct slice){first->opening, text.end}).at;
    struct slice inside = first->inside.rest;
    struct slice after = slice_trim((struct slice){inside.end, text.end});
    bool is_only_fence = first->opening == text.at && slice_empty(first->info) &&
                         !slice_count(inside, mark) && !slice_empty(after) &&
                         slice_count(after, mark) == slice_size(after);
    return !is_only_fence && board_has_two_signs(text);
}

static bool add_fences(struct task *task, struct lines text, struct sections *sections) {
    for (struct fence fence; task_continue(task) && fence_next(&text, &fence);) {
        struct slice words = fence.info;
        slice_split(&words, ' ');
        words = slice_trim(words);
        if (holds_pattern(&fence))
            add_block(task, fence.inside, slice_split(&words, ' '), sections);
    }
    return task_ok(task);
}

bool sections_find(struct task *task, struct lines text, struct sections *sections) {
    struct lines rest = text;
    struct fence first;
    if (!fence_next(&rest, &first) || is_board_of_fence_marks(text.rest, &first))
        return !reader_for(text.rest) || add_block(task, text, slice_of(""), sections);
    /* An RLE may stand before the first fence, which is then part of its remarks or holds a further pattern.
     */
    struct lines lead = text;
    lead.rest.end = first.opening;
    if (rle_has_size_line(lead.rest) && slice_count(lead.rest, '!') &&
        !add_block(task, lead, slice_of(""), sections))
        return false;
    return add_fences(task, text, sections);
}
