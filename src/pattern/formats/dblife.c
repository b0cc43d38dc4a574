/* David Bell's dbLife files: remarks that begin with "!", perhaps a line that moves the cursor, and then a
 * line for each row, in which a count may stand before "." or "O". */
#include <string.h>

#include "pattern/reader.h"

static bool is_cursor_move(struct slice line) {
    return slice_only(line, "0123456789hjkl@!") && memchr(line.at, '@', slice_size(line)) &&
           !slice_only(line, "@!");
}

static bool has_count(struct slice line) {
    for (const char *at = line.at + 1; at < line.end; at++)
        if (is_digit(at[-1]) && at[-1] != '0' && !is_digit(*at))
            return true;
    return false;
}

static bool recognizes(struct slice text, struct slice first) {
    struct lines lines = {.rest = text};
    if (is_cursor_move(first))
        return !board_has_two_signs(text);
    if (!slice_take(&text, "!") || !memchr(text.at, 'O', slice_size(text)))
        return false;
    while (lines_next(&lines))
        if (slice_only(lines.line, "0123456789.O") && has_count(lines.line))
            return !board_has_two_signs(text);
    return false;
}

static bool add_row(struct task *task, const struct lines *lines, struct run_decoder *decoder,
                    struct cells *cells) {
    const char *at = lines->line.at;
    while (at < lines->line.end && (is_digit(*at) || *at == '.' || *at == 'O'))
        at++;
    if (at < lines->line.end)
        return reader_reject_character(task, lines->start, at, "a count, \".\" or \"O\"");
    if (!run_decoder_feed(task, decoder, lines, cells))
        return false;
    if (decoder->count)
        return task_reject(task, "the row ends in a count; is the file cut short?");
    decoder->x = 0;
    decoder->y++;
    return true;
}

static bool read_dblife(struct task *task, struct lines *lines, struct pattern *pattern) {
    struct run_decoder decoder = {.first_prefix = 'p', .upper_case = true};
    while (task_ok(task) && lines_next(lines)) {
        struct slice line = lines->line;
        bool precedes_rows = decoder.y == 0 && (slice_empty(line) || is_cursor_move(line));
        if (slice_take(&line, "!"))
            reader_bang_line(task, pattern, line);
        else if (!precedes_rows)
            add_row(task, lines, &decoder, &pattern->cells);
    }
    return task_ok(task);
}

const struct reader dblife_reader = {.recognizes = recognizes, .read = read_dblife};
