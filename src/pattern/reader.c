/* What the readers of all formats share. */
#include "pattern/reader.h"

#include <inttypes.h>
#include <string.h>

/* In bytes. What lies beyond is dropped, so that a damaged file cannot swell a page. */
enum { LONGEST_FIELD = 1000, LONGEST_COMMENTS = 1 << 16 };

static bool set_field(struct task *task, struct buffer *field, struct slice text, int64_t longest) {
    text = slice_trim(text);
    buffer_truncate(field, 0);
    return buffer_append(task, field, text.at, (size_t)min64((int64_t)slice_size(text), longest));
}

bool reader_set(struct task *task, struct buffer *field, struct slice text) {
    return set_field(task, field, text, LONGEST_FIELD);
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
    return set_field(task, &pattern->rule, whole && !suffix ? word : line, LONGEST_COMMENTS);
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
    /* One blank belongs to the marker. Any more may be a drawing's. */
    if (!slice_empty(text) && *text.at == ' ')
        text.at++;
    bool leading_blank_line = !pattern->comments.size && slice_empty(text);
    if (leading_blank_line || pattern->comments.size + slice_size(text) > LONGEST_COMMENTS)
        return true;
    return buffer_append(task, &pattern->comments, text.at, slice_size(text)) &&
           buffer_add(task, &pattern->comments, "\n");
}

/* The letter that stands alone at the start of a line, in lower case; else 0. */
static char tag_of(struct slice line) {
    if (slice_empty(line) || (slice_size(line) > 1 && !is_space(line.at[1])))
        return 0;
    return to_lower(*line.at);
}

bool reader_hash_line(struct task *task, struct pattern *pattern, struct slice line) {
    char tag = tag_of(line);
    if (tag && strchr("nocd", tag))
        line.at++;
    if (tag == 'n' && !pattern->name.size)
        return reader_set(task, &pattern->name, line);
    if (tag == 'o' && !pattern->author.size)
        return reader_set(task, &pattern->author, line);
    return reader_comment(task, pattern, line);
}

bool reader_bang_line(struct task *task, struct pattern *pattern, struct slice line) {
    if (slice_take(&line, "Rule:"))
        return reader_set(task, &pattern->rule, line);
    return reader_comment(task, pattern, line);
}

bool reader_reject_character(struct task *task, const char *line_start, const char *at,
                             const char *expected) {
    int64_t column = 1;
    for (const char *before = line_start; before < at; text_next_character(&before))
        column++;
    const char *end = at;
    text_next_character(&end);
    return task_reject(task, "column %" PRId64 ": unexpected \"%.*s\"; expected %s", column, (int)(end - at),
                       at, expected);
}

struct slice reader_first_content(struct lines lines) {
    while (lines_next(&lines))
        if (!slice_empty(lines.line) && *lines.line.at != '#' && *lines.line.at != '!')
            return lines.line;
    return (struct slice){lines.rest.end, lines.rest.end};
}

bool rle_is_header(struct slice line) {
    return (slice_take(&line, "x") || slice_take(&line, "rule")) && slice_take(&line, "=");
}
