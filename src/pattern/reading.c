/* Finds the pattern in a file, and reads it. */
#include "pattern/reader.h"

#include "base/fence.h"
#include "pattern/board/board.h"
#include "pattern/sections.h"

#include <inttypes.h>
#include <string.h>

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

static bool is_word_at(struct slice text, const char *at, const char *word) {
    bool begins = at == text.at || is_space(at[-1]);
    return begins && text.end - at >= 2 && memcmp(at, word, 2) == 0 &&
           (at + 2 == text.end || is_space(at[2]));
}

/* Gathers what stands between the brackets, without the marks of the comments that it is in. */
static bool take_script(struct task *task, struct lines lines, struct pattern *pattern) {
    bool inside = false;
    if (!memchr(lines.rest.at, '[', slice_size(lines.rest)))
        return true;
    while (lines_next(&lines)) {
        struct slice line = lines.line;
        if (slice_take(&line, "#") && !slice_empty(line) && is_letter(*line.at))
            line.at++;
        for (const char *at = line.at; at < line.end; at++) {
            if (is_word_at(line, at, inside ? "]]" : "[[")) {
                inside = !inside;
                at++;
            } else if (inside) {
                buffer_append(task, &pattern->script, at, 1);
            }
        }
        if (inside)
            buffer_add(task, &pattern->script, "\n");
    }
    return task_ok(task);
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
    while (lines_next(&lines))
        if (lines.line.at == first.at)
            break;
    return task_reject(
        task,
        "line %" PRId64 ": this is not a pattern in any known format (RLE, plaintext, Life 1.05 or 1.06, "
        "MCell, macrocell, a board of two signs); comments need a # in front, and a config begins with {",
        lines.number);
}

static bool read_with(struct task *task, const struct reader *reader, struct lines lines,
                      struct pattern *pattern) {
    if (!take_rule_file(task, &lines, pattern))
        return false;
    return reader->read(task, &lines, pattern) || task_blame(task, "line %" PRId64, lines.number);
}

/* Where no pattern is found, the first fence or else the whole text is tried, so that the error can be about
 * it. */
static bool find_first(struct task *task, struct lines text, struct section *first, size_t *others) {
    struct sections sections = {0};
    struct lines rest = text;
    struct fence fence;
    bool ok = sections_find(task, text, &sections);
    if (sections.count) {
        *first = sections.items[0];
        *others = sections.count - 1;
    } else {
        first->lines = fence_next(&rest, &fence) ? fence.inside : text;
        first->block_end = first->lines.rest.end;
    }
    memory_free(sections.items);
    return ok;
}

/* `reader` is NULL where the content is to decide. */
static bool read_first(struct task *task, const struct reader *reader, struct lines text,
                       struct pattern *pattern) {
    struct section first;
    if (!find_first(task, text, &first, &pattern->others))
        return false;
    struct lines lines = first.lines;
    if (!reader)
        reader = reader_for(lines.rest);
    if (!reader && pattern->live_chars)
        reader = &board_reader;
    if (!reader)
        return reject_foreign(task, lines, reader_first_content(lines));
    /* Several RLEs may share a @RULE at the end. */
    if (reader == &rle_reader)
        lines.rest.end = first.block_end;
    if (!read_with(task, reader, lines, pattern))
        return false;
    return board_is_array(reader_first_content(lines)) || take_script(task, first.lines, pattern);
}

/* As C and Java write an array of rows. */
static bool is_array_in_braces(struct slice text) {
    bool has_only_numbers = slice_only(text, "{}0123456789-,; \t\n") && slice_count(text, ',');
    return has_only_numbers && slice_take(&text, "{") && slice_take(&text, "{");
}

static void turn_braces_into_brackets(struct buffer *text) {
    for (char *at = text->data; *at; at++)
        if (*at == '{')
            *at = '[';
        else if (*at == '}')
            *at = ']';
        else if (*at == ';')
            *at = ' ';
}

bool pattern_read(struct task *task, struct buffer *bytes, int64_t lines_before, struct pattern *pattern) {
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
    if (is_array_in_braces(slice_of(bytes->data)))
        turn_braces_into_brackets(bytes);
    return read_first(task, NULL, (struct lines){.rest = slice_of(bytes->data), .number = lines_before},
                      pattern);
}

bool pattern_from_rle(struct task *task, const char *text, struct pattern *pattern) {
    struct buffer copy = {0};
    bool ok = buffer_add(task, &copy, text) && text_decode(task, &copy);
    text_plain_spaces(&copy);
    ok = ok && read_first(task, &rle_reader, (struct lines){.rest = slice_of(copy.data)}, pattern);
    buffer_free(&copy);
    return ok;
}

bool pattern_from_table(struct task *task, const char *text, struct pattern *pattern) {
    struct lines lines = {.rest = slice_of(text)};
    const struct reader *reader =
        pairs_reader.recognizes(lines.rest, lines.rest) ? &pairs_reader : &board_reader;
    return reader->read(task, &lines, pattern);
}

bool pattern_is_array(const char *bytes, size_t size) {
    struct buffer text = {0};
    struct budget budget = {.limit = SIZE_MAX};
    struct task trial = {.budget = &budget};
    bool is_array = false;
    if (buffer_append(&trial, &text, bytes, size) && text_decode(&trial, &text)) {
        struct slice all = slice_trim(slice_of(text.data));
        bool is_quoted_table = *all.at == '"' && !memchr(all.at, ':', slice_size(all));
        struct slice opening = all;
        bool is_set_of_tuples = slice_take(&opening, "{") && slice_take(&opening, "(");
        if (is_set_of_tuples || is_array_in_braces(all))
            is_array = true;
        else if (is_quoted_table)
            is_array = board_recognizes(all, all);
        else
            is_array = board_is_array(all) ||
                       (slice_count(all, '\n') && board_has_two_signs(all) && !slice_only(all, "{} \n"));
    }
    buffer_free(&text);
    return is_array;
}
