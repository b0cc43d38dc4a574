/* Looks a board over before it is read.
 *
 * A line that begins with #, ! or // may be a remark, or a row in which that mark is a sign. The other lines
 * settle it: the line is a row if it is written in their signs.
 *
 * The rows' characters then show what separates the cells. Once a separator and any marks at the rows' ends
 * are set aside, what remains are the signs. */
#include <string.h>

#include "pattern/board/board.h"

/* In the order in which they are looked for. A semicolon comes first, since beside it a comma is a decimal
 * one. */
static const char SEPARATORS[] = ";\t,|";

bool alphabet_has(const struct alphabet *alphabet, uint32_t character) {
    for (size_t i = 0; i < alphabet->count && i < ALPHABET_SIZE; i++)
        if (alphabet->characters[i] == character)
            return true;
    return false;
}

struct slice board_take_character(struct slice *text) {
    /* These two choose between a symbol's plain and emoji forms. */
    static const char AS_TEXT[] = "\xef\xb8\x8e";
    static const char AS_EMOJI[] = "\xef\xb8\x8f";
    const size_t selector_size = sizeof AS_TEXT - 1;
    struct slice character = {text->at, text->at};
    text_next_character(&character.end);
    text->at = character.end;
    if (slice_size(*text) >= selector_size &&
        (memcmp(text->at, AS_TEXT, selector_size) == 0 || memcmp(text->at, AS_EMOJI, selector_size) == 0))
        text->at += selector_size;
    return character;
}

void alphabet_add(struct alphabet *alphabet, struct slice text) {
    while (!slice_empty(text) && alphabet->count <= ALPHABET_SIZE) {
        struct slice character = board_take_character(&text);
        if (is_space(*character.at))
            continue;
        uint32_t code = text_next_character(&character.at);
        if (alphabet_has(alphabet, code))
            continue;
        if (alphabet->count < ALPHABET_SIZE)
            alphabet->characters[alphabet->count] = code;
        alphabet->count++;
    }
}

static struct alphabet alphabet_without(const struct alphabet *alphabet, const char *characters) {
    if (alphabet->count > ALPHABET_SIZE)
        return *alphabet;
    struct alphabet rest = {.count = 0};
    for (size_t i = 0; i < alphabet->count; i++) {
        uint32_t code = alphabet->characters[i];
        if (code > INT8_MAX || !strchr(characters, (int)code))
            rest.characters[rest.count++] = code;
    }
    return rest;
}

static bool is_marked(struct slice line) {
    return slice_take(&line, "#") || slice_take(&line, "!") || slice_take(&line, "//") ||
           slice_take(&line, "sep=");
}

/* Whether a marked line has other characters than its mark and the signs of the unmarked lines. */
static bool has_other_characters(const struct board_format *format, struct slice line) {
    struct alphabet known = format->unmarked;
    alphabet_add(&known, (struct slice){line.at, line.at + 1});
    struct alphabet all = known;
    alphabet_add(&all, line);
    return all.count > ALPHABET_SIZE ||
           (all.count > known.count && alphabet_without(&all, SEPARATORS).count > 2);
}

static bool is_spreadsheet_error(struct slice line) {
    static const char *const ERRORS[] = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
    for (size_t i = 0; i < COUNT_OF(ERRORS); i++)
        if (slice_take(&line, ERRORS[i]))
            return true;
    return false;
}

static bool is_marked_row(const struct board_format *format, struct slice line) {
    char mark = *line.at;
    if (is_spreadsheet_error(line))
        return true;
    if (has_other_characters(format, line) || (mark == '!' && format->has_bang_remarks))
        return false;
    if (alphabet_has(&format->unmarked, (uint8_t)mark))
        return true;
    /* The mark would be a third sign. As long as the rows, the line is more likely a damaged row than a
     * remark. */
    if (alphabet_without(&format->unmarked, SEPARATORS).count >= 2)
        return slice_size(line) == format->unmarked_length && !slice_only(line, (char[]){mark, '\0'});
    bool is_empty_remark =
        slice_size(line) == 1 && (mark == '!' ? format->unmarked.count > 0 : format->has_hash_remarks);
    return !is_empty_remark;
}

bool board_line_is_row(const struct board_format *format, const struct lines *lines) {
    if (slice_empty(lines->line))
        return format->separator == '\t' && slice_count((struct slice){lines->start, lines->line.end}, '\t');
    return !is_marked(lines->line) || is_marked_row(format, lines->line);
}

static bool next_row(const struct board_format *format, struct lines *lines) {
    while (lines_next(lines))
        if (board_line_is_row(format, lines))
            return true;
    return false;
}

static void find_remarks(struct lines text, struct board_format *format) {
    for (struct lines lines = text; format->unmarked.count <= ALPHABET_SIZE && lines_next(&lines);) {
        if (is_marked(lines.line))
            continue;
        alphabet_add(&format->unmarked, lines.line);
        if (!format->unmarked_length)
            format->unmarked_length = slice_size(lines.line);
    }
    for (struct lines lines = text; lines_next(&lines);) {
        if (!is_marked(lines.line) || !has_other_characters(format, lines.line))
            continue;
        format->has_hash_remarks |= *lines.line.at == '#';
        format->has_bang_remarks |= *lines.line.at == '!';
    }
}

/* What holds for the rows as they are written. */
struct row_facts {
    struct slice first;
    bool has_byte[UINT8_MAX + 1];
    bool has_tab_in_front;
    bool all_alike, all_one_character;
    bool all_begin_alike;
    bool all_end_alike; /* but perhaps for the last */
    bool has_uneven_neighbors;
    bool has_dot_at_end;
};

static void compare_with_first(struct slice row, struct slice before, struct row_facts *facts) {
    struct slice rest = row;
    board_take_character(&rest);
    facts->all_one_character &= slice_empty(rest);
    facts->all_alike &= slice_same(row, facts->first);
    facts->all_begin_alike &= *row.at == *facts->first.at;
    facts->all_end_alike &= before.end[-1] == facts->first.end[-1];
    facts->has_dot_at_end |= slice_size(row) > 1 && row.end[-1] == '.';
}

static struct row_facts gather_facts(struct lines lines, struct board_format *format) {
    struct row_facts facts = {
        .all_alike = true, .all_one_character = true, .all_begin_alike = true, .all_end_alike = true};
    struct lines before = {0};
    while (next_row(format, &lines)) {
        size_t indent = (size_t)(lines.line.at - lines.start);
        if (format->rows == 0) {
            facts.first = lines.line;
            format->indent = indent;
            before = lines;
        }
        format->rows++;
        alphabet_add(&format->signs, lines.line);
        for (const char *at = lines.line.at; at < lines.line.end; at++)
            facts.has_byte[(uint8_t)*at] = true;
        compare_with_first(lines.line, before.line, &facts);
        facts.all_alike &= indent == format->indent;
        facts.has_tab_in_front |= slice_count((struct slice){lines.start, lines.line.at}, '\t') > 0;
        if (lines.number == before.number + 1 && slice_size(lines.line) != slice_size(before.line))
            facts.has_uneven_neighbors = true;
        if (indent < format->indent)
            format->indent = indent;
        before = lines;
    }
    return facts;
}

static bool next_character_in(struct slice *row, struct slice *character) {
    *row = slice_trim(*row);
    if (slice_empty(*row))
        return false;
    *character = board_take_character(row);
    return true;
}

/* Whether no two other characters stand side by side in any row. */
static bool separates_all(const struct board_format *format, struct lines lines, char separator) {
    while (next_row(format, &lines)) {
        bool follows_cell = false;
        for (struct slice character; next_character_in(&lines.line, &character);) {
            bool is_cell = *character.at != separator;
            if (is_cell && follows_cell)
                return false;
            follows_cell = is_cell;
        }
    }
    return true;
}

static char find_separator(const struct board_format *format, struct lines lines,
                           const struct row_facts *facts) {
    for (const char *usual = SEPARATORS; *usual; usual++) {
        if (!facts->has_byte[(uint8_t)*usual])
            continue;
        /* As one of only two characters, it may be a sign. */
        if (*usual == '\t' || format->signs.count > 2 || separates_all(format, lines, *usual))
            return *usual;
    }
    if (facts->has_tab_in_front && facts->all_one_character)
        return '\t';
    /* Any other mark separates two signs if it stands between all of them. */
    uint32_t second = format->signs.characters[1];
    bool is_mark = second <= INT8_MAX && !is_digit((char)second) && !is_letter((char)second) && second != '.';
    if (format->signs.count == 3 && is_mark && separates_all(format, lines, (char)second))
        return (char)second;
    return '\0';
}

/* Takes a mark out of the signs, if it is one of `marks` and the board has two signs without it. In a pair of
 * brackets it is no sign, and one is enough. */
static char take_edge_mark(struct board_format *format, char mark, const char *marks, bool is_no_sign) {
    struct alphabet rest = alphabet_without(&format->signs, (char[]){mark, '\0'});
    if (!strchr(marks, mark) || rest.count < (is_no_sign ? 1 : 2))
        return '\0';
    format->signs = rest;
    return mark;
}

static bool is_only_at_ends(const struct board_format *format, struct lines lines, char mark) {
    while (next_row(format, &lines))
        if (slice_size(lines.line) > 2 && memchr(lines.line.at + 1, mark, slice_size(lines.line) - 2))
            return false;
    return true;
}

static void find_separator_and_edges(struct lines lines, const struct row_facts *facts,
                                     struct board_format *format) {
    assert(facts->first.at);
    char first = *facts->first.at;
    char last = facts->first.end[-1];
    char separator = find_separator(format, lines, facts);
    /* In "|.O.|" and ".O.;" the mark separates nothing. */
    if (separator == last && facts->all_end_alike && is_only_at_ends(format, lines, last) &&
        format->signs.count > 2)
        separator = '\0';
    format->signs = alphabet_without(&format->signs, (char[]){separator, '\0'});
    bool has_both_ends = facts->all_begin_alike && facts->all_end_alike && first != last;
    bool is_in_brackets = has_both_ends && strchr("[({", first) && strchr("])}", last);
    if (facts->all_end_alike)
        format->closing = take_edge_mark(format, last, "$|])},;", is_in_brackets);
    if (facts->all_begin_alike)
        format->opening = take_edge_mark(format, first, "|[({", is_in_brackets);
    format->separator = separator;
}

struct slice board_row_text(const struct board_format *format, const struct lines *lines) {
    struct slice row = lines->line;
    if (format->closing && !slice_empty(row) && row.end[-1] == format->closing)
        row.end--;
    if (format->opening && !slice_empty(row))
        row.at++;
    else if (format->separator == '\t')
        row.at = lines->start;
    else if (format->spaces_are_cells)
        row.at = lines->start + format->indent;
    return row;
}

/* Whether a row is numbers as a program prints them. "0010" is four cells, and no number. */
static bool is_printed_numbers(struct slice row) {
    while (!slice_empty(row)) {
        struct slice word = slice_split(&row, ' ');
        bool has_leading_zero = slice_size(word) > 1 && word.at[0] == '0' && is_digit(word.at[1]);
        if (!slice_empty(word) &&
            (has_leading_zero || !is_digit(*word.at) || table_entry_of(word) <= ENTRY_WORD))
            return false;
    }
    return true;
}

/* For rows that have no separator but spaces. */
static bool has_words(const struct board_format *format, struct lines lines, const struct row_facts *facts) {
    if (format->signs.count < 2)
        return false;
    if (!facts->has_byte[' ']) {
        /* One column of floats, or of True and False. */
        bool is_digits = slice_only(facts->first, "0123456789");
        return format->signs.count > 2 && !is_digits && table_entry_of(facts->first) >= 0;
    }
    if (format->signs.count > 2)
        return true;
    if (!facts->has_byte['0'] && facts->has_byte['.'])
        return false;
    while (next_row(format, &lines))
        if (!is_printed_numbers(board_row_text(format, &lines)))
            return false;
    return true;
}

static void choose_cutting(struct lines lines, const struct row_facts *facts, struct board_format *format) {
    if (format->separator)
        format->cutting = CUT_AT_SEPARATOR;
    else if (has_words(format, lines, facts))
        format->cutting = CUT_WORDS;
    if (format->cutting != CUT_CHARACTERS)
        return;
    /* In rows that all read "1 1 1" or ". . .", the spaces only set the cells apart. */
    uint32_t sign = format->signs.characters[0];
    struct slice first = facts->first;
    first.at += format->opening != '\0';
    first.end -= format->closing != '\0';
    bool is_uniform = facts->all_alike && (sign == '1' || sign_is_blank(sign)) &&
                      !memmem(first.at, slice_size(first), "  ", 2) &&
                      (!facts->has_byte[' '] || 2 * slice_count(first, ' ') + 1 == slice_size(first));
    format->spaces_are_cells = format->signs.count == 1 && !is_uniform;
    /* A writer who pads rows with dots would have written an empty row as dots too. */
    bool omits_dots =
        alphabet_has(&format->signs, '.') && (facts->has_uneven_neighbors || !facts->has_dot_at_end);
    format->empty_lines_count = format->signs.count == 1 || format->has_bang_remarks || omits_dots;
}

struct board_format board_find_format(struct lines lines) {
    struct board_format format = {.cutting = CUT_CHARACTERS};
    find_remarks(lines, &format);
    struct lines first = lines;
    if (!next_row(&format, &first))
        return format;
    struct row_facts facts = gather_facts(lines, &format);
    if (board_is_array((struct slice){first.line.at, lines.rest.end})) {
        format.cutting = CUT_BRACKETS;
        return format;
    }
    find_separator_and_edges(lines, &facts, &format);
    choose_cutting(lines, &facts, &format);
    return format;
}

bool board_is_array(struct slice text) {
    slice_take(&text, "np.");
    if (slice_take(&text, "array") || slice_take(&text, "tensor"))
        slice_take(&text, "(");
    if (!slice_take(&text, "["))
        return false;
    if (slice_take(&text, "\""))
        return slice_only(slice_split(&text, '"'), "0123456789 ,;");
    return slice_take(&text, "[");
}
