#include "pattern/reader.h"

#include "base/fence.h"
#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

/* In the order in which they are asked. RLE, which needs no header, comes last. */
static const struct reader *const READERS[] = {&macrocell_reader, &mcell_reader,   &life_106_reader,
                                               &life_105_reader,  &apgcode_reader, &plaintext_reader,
                                               &rle_reader};

enum { LONGEST_FIELD = 1000, LONGEST_COMMENTS = 1 << 16 };

void pattern_free(struct pattern *pattern) {
    cells_free(&pattern->cells);
    memory_free(pattern->tree.items);
    buffer_free(&pattern->name);
    buffer_free(&pattern->author);
    buffer_free(&pattern->comments);
    buffer_free(&pattern->rule);
    buffer_free(&pattern->rule_file);
    *pattern = (struct pattern){0};
}

int pattern_highest_state(const struct pattern *pattern) {
    int64_t highest = 0;
    for (size_t i = 0; i < pattern->cells.count; i++)
        highest = max64(highest, pattern->cells.items[i].state);
    for (size_t i = 0; i < pattern->tree.count; i++) {
        const struct macro_node *node = &pattern->tree.items[i];
        for (int quarter = 0; node->level == 1 && quarter < 4; quarter++)
            highest = max64(highest, node->states[quarter]);
    }
    return (int)highest;
}

bool reader_set(struct task *task, struct buffer *field, struct slice text) {
    text = slice_trim(text);
    buffer_truncate(field, 0);
    return buffer_append(task, field, text.at,
                         slice_size(text) < LONGEST_FIELD ? slice_size(text) : LONGEST_FIELD);
}

bool reader_set_rule(struct task *task, struct pattern *pattern, struct slice line) {
    /* A name such as "Day & Night" and a spelling such as "B3 / S23" have spaces of their own. So only a
     * first word that is a whole rule string ends the rule. */
    line = slice_trim(line);
    struct slice word = {line.at, line.at};
    while (word.end < line.end && !is_space(*word.end))
        word.end++;
    struct slice rest = slice_trim((struct slice){word.end, line.end});
    bool whole = memchr(word.at, '/', slice_size(word)) && word.end[-1] != '/' && !slice_empty(rest) &&
                 is_letter(*rest.at);
    bool suffix = slice_is(rest, "H") || slice_is(rest, "V");
    return reader_set(task, &pattern->rule, whole && !suffix ? word : line);
}

void reader_note_generation(struct pattern *pattern, struct slice digits) {
    digits = slice_trim(digits);
    for (; !slice_empty(digits) && is_digit(*digits.at); digits.at++)
        pattern->odd = (*digits.at - '0') % 2;
}

bool reader_comment(struct task *task, struct pattern *pattern, struct slice text) {
    if (!pattern->name.size && slice_take(&text, "Name:"))
        return reader_set(task, &pattern->name, text);
    if (!pattern->author.size && slice_take(&text, "Author:"))
        return reader_set(task, &pattern->author, text);
    text.at += !slice_empty(text) && *text.at == ' ';
    if (pattern->comments.size + slice_size(text) > LONGEST_COMMENTS ||
        (!pattern->comments.size && slice_empty(text)))
        return true;
    return buffer_append(task, &pattern->comments, text.at, slice_size(text)) &&
           buffer_add(task, &pattern->comments, "\n");
}

bool reader_hash_line(struct task *task, struct pattern *pattern, struct slice line) {
    char tag =
        (char)(slice_size(line) == 1 || (slice_size(line) > 1 && is_space(line.at[1])) ? to_lower(*line.at)
                                                                                       : 0);
    if (tag && strchr("nocd", tag))
        line.at++;
    if (tag == 'n' && !pattern->name.size)
        return reader_set(task, &pattern->name, line);
    if (tag == 'o' && !pattern->author.size)
        return reader_set(task, &pattern->author, line);
    return reader_comment(task, pattern, line);
}

bool reader_reject_character(struct task *task, const char *line_start, const char *at,
                             const char *expected) {
    int64_t column = 1;
    for (; line_start < at; line_start++)
        column += (*line_start & 0xc0) != 0x80;
    const char *end = at;
    text_next_character(&end);
    return task_reject(task, "column %" PRId64 ": unexpected \"%.*s\"; expected %s", column, (int)(end - at),
                       at, expected);
}

/* Narrows a forum post or a Markdown page to its first block of code, keeping the line numbers. */
static struct lines unwrap(struct slice text) {
    struct lines whole = {.rest = text};
    struct lines inside;
    const char *opening = fence_find(text, &inside);
    if (!opening)
        return whole;
    /* After a finished pattern, a fence is part of the remarks. */
    for (struct lines before = {.rest = {text.at, opening}}; lines_next(&before);)
        if (slice_take(&before.line, "x") && slice_take(&before.line, "="))
            return whole;
    return inside;
}

/* Moves a @RULE that follows the cells out of `lines`, into the pattern. */
static bool take_rule_file(struct task *task, struct lines *lines, struct pattern *pattern) {
    if (!memchr(lines->rest.at, '@', slice_size(lines->rest)))
        return true;
    for (struct lines ahead = *lines; lines_next(&ahead);) {
        if (!slice_take(&ahead.line, "@RULE"))
            continue;
        struct slice rule_file = {ahead.start, lines->rest.end};
        lines->rest.end = ahead.start;
        pattern->rule_file_line = ahead.number - 1;
        return buffer_append(task, &pattern->rule_file, rule_file.at, slice_size(rule_file));
    }
    return true;
}

static struct slice first_content(struct lines lines) {
    while (lines_next(&lines))
        if (!slice_empty(lines.line) && *lines.line.at != '#' && *lines.line.at != '!')
            return lines.line;
    return (struct slice){lines.rest.end, lines.rest.end};
}

static bool reject_foreign(struct task *task, struct lines lines, struct slice first) {
    if (slice_empty(first))
        return task_reject(task,
                           "there is no pattern in it; an empty one is written \"x = 0, y = 0\" and \"!\"");
    if (*first.at == '<')
        return task_reject(task, "this is a web page, not a pattern; save the raw .rle file, or paste the "
                                 "pattern's text into a file");
    if (slice_take(&first, "@RULE"))
        return task_reject(task, "this is a rule file, not a pattern; give it as --rule");
    while (lines_next(&lines) && lines.line.at != first.at) {
    }
    return task_reject(task,
                       "line %" PRId64
                       ": this is not a pattern in any known format (RLE, plaintext, Life 1.05 or 1.06, "
                       "MCell, macrocell); comments need a # in front, and a config begins with {",
                       lines.number);
}

static bool read_with(struct task *task, const struct reader *reader, struct lines lines,
                      struct pattern *pattern) {
    if (!take_rule_file(task, &lines, pattern))
        return false;
    return reader->read(task, &lines, pattern) || task_blame(task, "line %" PRId64, lines.number);
}

bool pattern_read(struct task *task, struct buffer *bytes, struct pattern *pattern) {
    static const char *const PICTURES[] = {"\x89PNG", "GIF8", "\xff\xd8\xff", "%PDF"};
    for (size_t i = 0; i < COUNT_OF(PICTURES); i++)
        if (strncmp(buffer_text(bytes), PICTURES[i], strlen(PICTURES[i])) == 0)
            return task_reject(task, "this is a picture, not a pattern; to read a PNG's dark pixels as "
                                     "cells, use --pattern '{\"image\": \"FILE\"}'");
    if (!text_decode(task, bytes))
        return false;
    text_plain_spaces(bytes);
    if (slice_empty(slice_trim(slice_of(bytes->data))))
        return task_reject(task,
                           "the file is empty; put a config or a pattern in it, or check that it was saved");
    struct lines lines = unwrap(slice_of(bytes->data));
    struct slice first = first_content(lines);
    for (size_t i = 0; i < COUNT_OF(READERS); i++)
        if (READERS[i]->recognizes(lines.rest, first))
            return read_with(task, READERS[i], lines, pattern);
    return reject_foreign(task, lines, first);
}

bool pattern_from_rle(struct task *task, const char *text, struct pattern *pattern) {
    struct buffer copy = {0};
    bool ok = buffer_add(task, &copy, text) && text_decode(task, &copy);
    text_plain_spaces(&copy);
    ok = ok && read_with(task, &rle_reader, unwrap(slice_of(copy.data)), pattern);
    buffer_free(&copy);
    return ok;
}
