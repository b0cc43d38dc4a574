/* Whether a text is a board, and where one board ends and the next begins. What nearly is one counts too, so
 * that the reader can name the fault. Prose does not. */
#include <string.h>

#include "pattern/board/board.h"

static bool has_only_known_signs(const struct alphabet *signs) {
    for (size_t i = 0; i < signs->count && i < ALPHABET_SIZE; i++)
        if (!sign_is_known(signs->characters[i]))
            return false;
    return signs->count <= ALPHABET_SIZE;
}

static bool is_drawing(struct lines lines) {
    struct board_format format = board_find_format(lines);
    if (format.rows == 0 || format.signs.count > 2)
        return false;
    return format.rows > 1 || has_only_known_signs(&format.signs);
}

bool board_has_two_signs(struct slice text) {
    /* This spares a large file of another format a pass over all its lines. */
    struct lines lines = {.rest = text};
    if (rle_is_header(reader_first_content(lines)))
        return false;
    if (is_drawing(lines))
        return true;
    for (int line_count = 1; line_count <= 2; line_count++) {
        struct lines rest = lines;
        struct stated_size size;
        if (board_take_size(&rest, line_count, &size) && is_drawing(rest))
            return true;
    }
    return false;
}

/* Whether all its entries are numbers, but perhaps for a row's name. */
static bool looks_like_numbers(struct slice line) {
    static const char SEPARATORS[] = ";\t, ";
    bool has_number = false;
    bool has_separator = false;
    for (bool first = true; !slice_empty(line); first = false) {
        struct slice word = {line.at, line.at};
        while (word.end < line.end && !strchr(SEPARATORS, *word.end))
            word.end++;
        line.at = word.end;
        if (!slice_empty(line)) {
            has_separator = true;
            line.at++;
        }
        int32_t entry = table_entry_of(word);
        if (entry == ENTRY_WORD && !first)
            return false;
        has_number |= entry != ENTRY_WORD && entry != ENTRY_EMPTY;
    }
    return has_number || has_separator;
}

static bool looks_like_signs(struct slice line) {
    struct board_format format = board_find_format((struct lines){.rest = line});
    return format.rows && has_only_known_signs(&format.signs);
}

/* Prose has a space after its commas. */
static bool have_same_columns(struct slice first, struct slice second) {
    enum { FEWEST_SEPARATORS = 2 };
    for (const char *separator = ";\t,"; *separator; separator++) {
        size_t count = slice_count(first, *separator);
        if (count >= FEWEST_SEPARATORS && count == slice_count(second, *separator) &&
            count > slice_count(second, ' '))
            return true;
    }
    return false;
}

static bool next_row(const struct board_format *format, struct lines *lines) {
    while (lines_next(lines))
        if (!slice_empty(lines->line) && board_line_is_row(format, lines))
            return true;
    return false;
}

bool board_recognizes(struct slice text, struct slice first) {
    (void)first;
    struct lines lines = {.rest = text};
    struct board_format format = board_find_format(lines);
    if (format.cutting == CUT_BRACKETS || board_has_two_signs(text) || slice_take(&text, "!"))
        return true;
    if (!next_row(&format, &lines))
        return false;
    struct slice row = lines.line;
    bool has_second = next_row(&format, &lines);
    /* One number by itself is more likely anything else. */
    if (slice_only(row, "0123456789"))
        return has_second;
    if (has_only_known_signs(&format.signs) || looks_like_signs(row) || looks_like_numbers(row))
        return true;
    /* The first may be a header. */
    bool has_columns = strcspn(row.at, ";\t, ") < slice_size(row);
    if (!has_columns || !has_second)
        return false;
    return have_same_columns(row, lines.line) ||
           (looks_like_numbers(lines.line) && !slice_only(lines.line, "0123456789"));
}

/* Moves past empty lines, and returns the lines up to the next one. */
static struct slice take_paragraph(struct lines *lines) {
    struct slice paragraph = {lines->rest.at, lines->rest.at};
    for (struct lines ahead = *lines; lines_next(&ahead);) {
        bool is_empty =
            slice_empty(ahead.line) && !slice_count((struct slice){ahead.start, ahead.line.end}, '\t');
        if (is_empty && !slice_empty(paragraph))
            break;
        *lines = ahead;
        paragraph.end = ahead.rest.at;
        if (is_empty)
            paragraph.at = paragraph.end;
    }
    return paragraph;
}

/* A single row may be a title, a size, or part of a board that is spaced out. */
static bool is_whole_board(struct slice text) {
    return board_find_format((struct lines){.rest = text}).rows > 1 && board_recognizes(text, text);
}

static bool skip_array(struct lines *lines) {
    int64_t depth = 0;
    bool has_begun = false;
    while ((!has_begun || depth > 0) && lines_next(lines)) {
        depth += (int64_t)slice_count(lines->line, '[') - (int64_t)slice_count(lines->line, ']');
        has_begun |= slice_count(lines->line, '[') > 0;
    }
    return board_is_array((struct slice){reader_first_content(*lines).at, lines->rest.end});
}

bool board_has_marked_rows(struct slice text) {
    struct lines lines = {.rest = text};
    struct stated_size size;
    board_take_size(&lines, 1, &size);
    struct board_format format = board_find_format(lines);
    if (format.signs.count > 2)
        return false;
    for (lines = (struct lines){.rest = text}; next_row(&format, &lines);)
        if (*lines.line.at == '#' || *lines.line.at == '!')
            return true;
    return false;
}

bool board_may_be_several(struct slice text) {
    struct lines lines = {.rest = text};
    if (board_find_format(lines).empty_lines_count)
        return false;
    /* The digits of a size are no signs. */
    for (int line_count = 1; line_count <= 2; line_count++) {
        struct lines rest = lines;
        struct stated_size size;
        if (board_take_size(&rest, line_count, &size) && board_find_format(rest).empty_lines_count)
            return false;
    }
    return true;
}

bool board_find_next(struct lines *lines) {
    if (board_is_array((struct slice){reader_first_content(*lines).at, lines->rest.end}))
        return skip_array(lines);
    while (!slice_empty(lines->rest) && !is_whole_board(take_paragraph(lines)))
        continue;
    for (struct lines ahead = *lines; !slice_empty(ahead.rest);)
        if (is_whole_board(take_paragraph(&ahead)))
            return true;
    return false;
}
