/* The text of a grid of numbers, as NumPy, spreadsheets and JSON write it.
 *
 * Where there are brackets, each innermost pair is a row, however it is wrapped. Otherwise each line is one.
 * Its entries are parted by the first of semicolons, tabs and commas that the text has, and else by spaces.
 * Without any of these, each character is an entry. */
#include "pattern/table.h"

#include <string.h>

/* Past any state and any index. */
enum { LARGEST_ENTRY = 1 << 30, LARGEST_EXPONENT = 99 };

static struct slice unquote(struct slice text) {
    text = slice_trim(text);
    bool quoted = slice_size(text) >= 2 && strchr("\"'", *text.at) && text.end[-1] == *text.at;
    return quoted ? slice_trim((struct slice){text.at + 1, text.end - 1}) : text;
}

/* Such as 1, 1.0, 1,0 or 1.000000000000000000e+00. It is worked out from the digits, to need no locale. */
static int32_t number_of(struct slice text) {
    bool negative = slice_take(&text, "-");
    struct slice digits = {text.at, text.at};
    while (digits.end < text.end && (is_digit(*digits.end) || strchr(".,", *digits.end)))
        digits.end++;
    text.at = digits.end;
    int64_t exponent = 0;
    if (slice_only(digits, ".,") || (slice_take(&text, "e") && !slice_take_integer(&text, &exponent)) ||
        !slice_empty(text))
        return ENTRY_WORD;
    const char *point = digits.at;
    while (point < digits.end && is_digit(*point))
        point++;
    int64_t whole_digits = point - digits.at + clamp64(exponent, -LARGEST_EXPONENT, LARGEST_EXPONENT);
    int64_t value = 0;
    for (const char *at = digits.at; at < digits.end || whole_digits > 0; at += at < digits.end) {
        if (at == point && at < digits.end)
            continue;
        int digit = at < digits.end ? *at - '0' : 0;
        if (digit < 0 || (whole_digits <= 0 && digit))
            return ENTRY_BAD_NUMBER;
        if (whole_digits > 0)
            value = min64(10 * value + digit, LARGEST_ENTRY);
        whole_digits--;
    }
    return negative && value ? ENTRY_BAD_NUMBER : (int32_t)value;
}

static int32_t entry_of(struct slice text) {
    text = unquote(text);
    if (slice_empty(text))
        return ENTRY_EMPTY;
    if (slice_is(text, "true") || slice_is(text, "false"))
        return slice_is(text, "true");
    return number_of(text);
}

/* Returns nothing once only blanks are left. Within brackets, commas part words too. */
static struct slice take_word(struct slice *text) {
    while (text->at < text->end && (is_space(*text->at) || *text->at == ','))
        text->at++;
    struct slice word = {text->at, text->at};
    while (word.end < text->end && !is_space(*word.end) && *word.end != ',')
        word.end++;
    text->at = word.end;
    return word;
}

struct scanner {
    struct task *task;
    struct table *table;
    char delimiter; /* a space for words; 0 for single characters */
};

static bool begin_row(const struct scanner *scanner, int64_t line) {
    struct table *table = scanner->table;
    return ARRAY_PUSH(scanner->task, &table->rows,
                      (struct table_row){.first = table->entries.count, .line = line});
}

static void add_entry(const struct scanner *scanner, int32_t entry) {
    struct table *table = scanner->table;
    if (ARRAY_PUSH(scanner->task, &table->entries, entry))
        table->rows.items[table->rows.count - 1].count++;
}

static void add_words(const struct scanner *scanner, struct slice text) {
    for (struct slice word = take_word(&text); !slice_empty(word) && task_ok(scanner->task);
         word = take_word(&text)) {
        if (slice_is(word, "..."))
            task_record(scanner->task, FAILURE_INPUT,
                        "NumPy has left cells out at the \"...\"; save the array with np.savetxt");
        add_entry(scanner, entry_of(word));
    }
}

static void add_row_text(const struct scanner *scanner, struct slice text) {
    if (scanner->delimiter == ' ') {
        add_words(scanner, text);
        return;
    }
    for (; !scanner->delimiter && !slice_empty(text); text.at++)
        add_entry(scanner, entry_of((struct slice){text.at, text.at + 1}));
    for (bool more = scanner->delimiter; more && task_ok(scanner->task);) {
        more = memchr(text.at, scanner->delimiter, slice_size(text));
        add_entry(scanner, entry_of(slice_split(&text, scanner->delimiter)));
    }
}

static bool is_spreadsheet_error(struct slice line) {
    static const char *const ERRORS[] = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
    for (size_t i = 0; i < COUNT_OF(ERRORS); i++)
        if (slice_take(&line, ERRORS[i]))
            return true;
    return false;
}

static bool is_remark(struct slice line) {
    if (slice_empty(line) || slice_take(&line, "sep=") || slice_take(&line, "//"))
        return true;
    return *line.at == '#' && !is_spreadsheet_error(line);
}

static char find_delimiter(struct lines lines) {
    bool seen[UINT8_MAX + 1] = {false};
    while (lines_next(&lines))
        for (const char *at = lines.line.at; !is_remark(lines.line) && at < lines.line.end; at++)
            seen[(uint8_t)*at] = true;
    for (const char *delimiter = ";\t, "; *delimiter; delimiter++)
        if (seen[(uint8_t)*delimiter])
            return *delimiter;
    /* A column of floats has no delimiter either. */
    return seen['.'] ? ' ' : '\0';
}

/* Where the first and the last entries of a row with tabs are empty, trimming would take them away. */
static struct slice untrimmed(const struct lines *lines, char delimiter) {
    struct slice line = lines->line;
    if (delimiter == '\t')
        line.at = lines->start;
    return line;
}

static bool is_row_of_tabs(const struct lines *lines, char delimiter) {
    return delimiter == '\t' && slice_empty(lines->line) && *lines->start == '\t';
}

static void read_lines(struct scanner scanner, struct lines *lines, struct pattern *pattern) {
    scanner.delimiter = find_delimiter(*lines);
    scanner.table->delimited = scanner.delimiter && scanner.delimiter != ' ';
    while (task_continue(scanner.task) && lines_next(lines)) {
        struct slice line = lines->line;
        if (slice_take(&line, "#"))
            reader_hash_line(scanner.task, pattern, line);
        bool is_row = !is_remark(lines->line) || is_row_of_tabs(lines, scanner.delimiter);
        if (is_row && begin_row(&scanner, lines->number))
            add_row_text(&scanner, untrimmed(lines, scanner.delimiter));
    }
}

/* A row in quotes is read as a line would be. */
static void add_quoted_rows(struct scanner scanner, struct slice text, int64_t line) {
    slice_split(&text, '"');
    for (; !slice_empty(text) && begin_row(&scanner, line); slice_split(&text, '"')) {
        struct slice row = slice_split(&text, '"');
        scanner.delimiter = find_delimiter((struct lines){.rest = row});
        add_row_text(&scanner, row);
    }
}

struct nesting {
    int depth;
    bool ended;
};

/* Takes a line's text up to its next bracket, and that bracket. */
static void take_to_bracket(const struct scanner *scanner, struct lines *lines, struct nesting *nesting) {
    struct slice text = {lines->line.at, lines->line.at};
    while (text.end < lines->line.end && *text.end != '[' && *text.end != ']')
        text.end++;
    char bracket = (char)(text.end < lines->line.end ? *text.end : '\0');
    lines->line.at = text.end + (bracket != '\0');
    if (nesting->depth == 2)
        add_words(scanner, text);
    else if (nesting->depth == 1 && memchr(text.at, '"', slice_size(text)))
        add_quoted_rows(*scanner, text, lines->number);
    else if (nesting->depth == 1 && !slice_only(text, ", \t"))
        task_record(scanner->task, FAILURE_INPUT,
                    "expected rows in brackets of their own, as in [[0, 1], [1, 0]], with none left out");
    if (bracket == '[' && nesting->depth == 2)
        task_record(scanner->task, FAILURE_INPUT,
                    "this array has more than two dimensions; save one board of it");
    nesting->depth += (bracket == '[') - (bracket == ']');
    nesting->ended = bracket == ']' && nesting->depth <= 0;
    if (bracket == '[' && nesting->depth == 2)
        begin_row(scanner, lines->number);
}

static void read_brackets(const struct scanner *scanner, struct lines *lines) {
    struct nesting nesting = {0};
    while (!nesting.ended && task_continue(scanner->task) && lines_next(lines))
        while (!is_remark(lines->line) && !nesting.ended && task_ok(scanner->task))
            take_to_bracket(scanner, lines, &nesting);
    if (!nesting.ended)
        task_record(scanner->task, FAILURE_INPUT,
                    "the array ends before its closing \"]\"; is the file cut short?");
}

static bool begins_with_bracket(struct slice line) {
    slice_take(&line, "np.");
    if (slice_take(&line, "array") || slice_take(&line, "tensor"))
        slice_take(&line, "(");
    return slice_take(&line, "[");
}

/* Moves to the next line that is no remark. */
static bool next_row(struct lines *lines) {
    while (lines_next(lines))
        if (!is_remark(lines->line))
            return true;
    return false;
}

bool table_read(struct task *task, struct lines *lines, struct table *table, struct pattern *pattern) {
    struct scanner scanner = {.task = task, .table = table};
    struct lines ahead = *lines;
    if (next_row(&ahead) && begins_with_bracket(ahead.line))
        read_brackets(&scanner, lines);
    else
        read_lines(scanner, lines, pattern);
    return task_ok(task);
}

/* Whether all its entries are numbers, but perhaps for a row's name. */
static bool looks_like_row(struct slice line) {
    static const char DELIMITERS[] = ";\t, ";
    int numbers = 0;
    bool has_delimiter = false;
    for (bool first = true; !slice_empty(line); first = false) {
        struct slice word = {line.at, line.at};
        while (word.end < line.end && !strchr(DELIMITERS, *word.end))
            word.end++;
        has_delimiter |= word.end < line.end;
        line.at = word.end + (word.end < line.end);
        int32_t entry = entry_of(word);
        if (entry == ENTRY_WORD && !first)
            return false;
        numbers += entry != ENTRY_WORD && entry != ENTRY_EMPTY;
    }
    return numbers > 0 || has_delimiter;
}

static bool looks_like_array(struct slice text) {
    if (!begins_with_bracket(text))
        return false;
    slice_split(&text, '[');
    if (slice_take(&text, "\""))
        return slice_only(slice_split(&text, '"'), "0123456789 ,;");
    return slice_take(&text, "[");
}

static size_t count_in(struct slice line, char character) {
    size_t count = 0;
    for (; line.at < line.end; line.at++)
        count += *line.at == character;
    return count;
}

/* Then the reader can say which entry is no cell. Prose has a space after its commas. */
static bool have_same_columns(struct slice first, struct slice second) {
    enum { FEWEST_DELIMITERS = 2 };
    for (const char *delimiter = ";\t,"; *delimiter; delimiter++) {
        size_t count = count_in(first, *delimiter);
        if (count >= FEWEST_DELIMITERS && count == count_in(second, *delimiter) &&
            count > count_in(second, ' '))
            return true;
    }
    return false;
}

bool table_recognizes(struct slice text, struct slice first) {
    (void)first;
    struct lines lines = {.rest = text};
    if (!next_row(&lines))
        return false;
    /* One number by itself is more likely anything else. */
    if (slice_only(lines.line, "0123456789"))
        return slice_only(lines.line, "01") || next_row(&lines);
    if (looks_like_array((struct slice){lines.line.at, text.end}) || looks_like_row(lines.line))
        return true;
    /* The first may be a header. */
    bool has_columns = strcspn(lines.line.at, ";\t, ") < slice_size(lines.line);
    struct slice header = lines.line;
    if (!has_columns || !next_row(&lines))
        return false;
    return have_same_columns(header, lines.line) ||
           (looks_like_row(lines.line) && !slice_only(lines.line, "0123456789"));
}
