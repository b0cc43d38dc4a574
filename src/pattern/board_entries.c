/* Cuts a board's rows into entries, and notes each different one. */
#include <string.h>

#include "pattern/board.h"

/* Past any state and any index. */
enum { LARGEST_ENTRY = 1 << 30, LARGEST_EXPONENT = 99 };

static struct slice unquote(struct slice text) {
    text = slice_trim(text);
    bool quoted = slice_size(text) >= 2 && strchr("\"'", *text.at) && text.end[-1] == *text.at;
    return quoted ? slice_trim((struct slice){text.at + 1, text.end - 1}) : text;
}

/* The whole number of which the first `whole_digits` digits stand before the point. */
static int32_t value_of_digits(struct slice digits, int64_t whole_digits) {
    int64_t value = 0;
    for (const char *at = digits.at; at < digits.end; at++) {
        if (!is_digit(*at))
            continue;
        if (whole_digits <= 0 && *at != '0')
            return ENTRY_BAD_NUMBER;
        if (whole_digits > 0)
            value = min64(10 * value + (*at - '0'), LARGEST_ENTRY);
        whole_digits--;
    }
    for (; whole_digits > 0; whole_digits--)
        value = min64(10 * value, LARGEST_ENTRY);
    return (int32_t)value;
}

/* Such as 1, 1.0, 1,0 or 1.000000000000000000e+00. It is worked out from the digits, to need no locale. */
static int32_t number_of(struct slice text) {
    bool negative = slice_take(&text, "-");
    struct slice digits = {text.at, text.at};
    while (digits.end < text.end && (is_digit(*digits.end) || strchr(".,", *digits.end)))
        digits.end++;
    text.at = digits.end;
    int64_t exponent = 0;
    if (slice_take(&text, "e") && !slice_take_integer(&text, &exponent))
        return ENTRY_WORD;
    if (slice_only(digits, ".,") || !slice_empty(text))
        return ENTRY_WORD;
    if (slice_count(digits, '.') + slice_count(digits, ',') > 1)
        return ENTRY_BAD_NUMBER;
    const char *point = digits.at;
    while (point < digits.end && is_digit(*point))
        point++;
    int32_t value =
        value_of_digits(digits, point - digits.at + clamp64(exponent, -LARGEST_EXPONENT, LARGEST_EXPONENT));
    return negative && value ? ENTRY_BAD_NUMBER : value;
}

int32_t table_entry_of(struct slice text) {
    text = unquote(text);
    if (slice_empty(text))
        return ENTRY_EMPTY;
    if (slice_is(text, "true") || slice_is(text, "false"))
        return slice_is(text, "true");
    return number_of(text);
}

static int32_t note_sign(struct table *table, const struct lines *lines, struct slice text) {
    for (size_t i = 0; i < table->sign_count; i++) {
        struct slice known = table->signs[i].text;
        if (slice_size(known) == slice_size(text) && memcmp(known.at, text.at, slice_size(text)) == 0)
            return table->signs[i].entry;
    }
    int32_t entry = table_entry_of(text);
    if (entry == ENTRY_WORD)
        entry -= (int32_t)table->sign_count;
    if (table->sign_count < MOST_SIGNS)
        table->signs[table->sign_count++] = (struct board_sign){text, entry, lines->start, lines->number};
    return entry;
}

static void add_entry(struct task *task, struct table *table, const struct lines *lines, struct slice text) {
    text = unquote(text);
    struct slice rest = text;
    struct slice character = slice_empty(text) ? text : board_take_character(&rest);
    if (slice_empty(rest))
        text = character;
    int32_t entry = slice_empty(text) ? ENTRY_EMPTY : note_sign(table, lines, text);
    if (ARRAY_PUSH(task, &table->entries, entry))
        table->rows.items[table->rows.count - 1].count++;
}

bool table_begin_row(struct task *task, struct table *table, const struct lines *lines) {
    return ARRAY_PUSH(task, &table->rows,
                      (struct table_row){.first = table->entries.count, .line = lines->number});
}

/* Returns nothing once only blanks and commas are left. A word in quotes may hold either. */
static struct slice take_word(struct slice *text) {
    while (text->at < text->end && (is_space(*text->at) || *text->at == ','))
        text->at++;
    struct slice word = {text->at, text->at};
    if (slice_size(*text) > 2 && strchr("\"'", *word.at) && word.at[2] == *word.at)
        word.end += 2;
    while (word.end < text->end && !is_space(*word.end) && *word.end != ',')
        word.end++;
    text->at = word.end;
    return word;
}

void table_add_words(struct task *task, struct table *table, const struct lines *lines, struct slice text) {
    for (struct slice word = take_word(&text); !slice_empty(word) && task_ok(task); word = take_word(&text)) {
        if (table->format.cutting == CUT_BRACKETS && slice_is(word, "..."))
            task_record(task, FAILURE_INPUT,
                        "NumPy has left cells out at the \"...\"; save the array with np.savetxt");
        add_entry(task, table, lines, word);
    }
}

void table_add_characters(struct task *task, struct table *table, const struct lines *lines,
                          struct slice text) {
    while (!slice_empty(text) && task_ok(task)) {
        struct slice character = board_take_character(&text);
        if (!is_space(*character.at) || table->format.spaces_are_cells)
            add_entry(task, table, lines, character);
    }
}

static void add_fields(struct task *task, struct table *table, const struct lines *lines, struct slice text) {
    size_t count = slice_count(text, table->format.separator) + 1;
    for (size_t i = 0; i < count && task_ok(task); i++)
        add_entry(task, table, lines, slice_split(&text, table->format.separator));
}

/* Whether two lines have their spaces in the same columns, as far as both go. */
static bool are_spaced_alike(struct slice a, struct slice b) {
    while (!slice_empty(a) && !slice_empty(b))
        if (is_space(*board_take_character(&a).at) != is_space(*board_take_character(&b).at))
            return false;
    return true;
}

static void add_row(struct task *task, struct table *table, const struct lines *lines) {
    if (!table_begin_row(task, table, lines))
        return;
    struct slice text = board_row_text(&table->format, lines);
    if (table->format.cutting == CUT_AT_SEPARATOR)
        add_fields(task, table, lines, text);
    else if (table->format.cutting == CUT_WORDS)
        table_add_words(task, table, lines, text);
    else
        table_add_characters(task, table, lines, text);
}

static void read_rows(struct task *task, struct lines *lines, struct table *table) {
    struct slice longest = slice_of("");
    int64_t empty_lines = 0;
    while (task_continue(task) && lines_next(lines)) {
        if (!board_line_is_row(&table->format, lines)) {
            if (slice_empty(lines->line) && table->rows.count)
                empty_lines++;
            continue;
        }
        for (; empty_lines && table->format.empty_lines_count; empty_lines--)
            table_begin_row(task, table, lines);
        add_row(task, table, lines);
        if (task_ok(task))
            table->rows.items[table->rows.count - 1].follows_empty_line = empty_lines > 0;
        empty_lines = 0;
        struct slice whole = {lines->start, lines->line.end};
        if (!table->uneven_line && !are_spaced_alike(whole, longest))
            table->uneven_line = lines->number;
        if (slice_size(whole) > slice_size(longest))
            longest = whole;
    }
}

bool table_read(struct task *task, struct lines *lines, struct table *table) {
    *table = (struct table){.format = board_find_format(*lines)};
    if (table->format.cutting == CUT_BRACKETS)
        board_read_array(task, lines, table);
    else
        read_rows(task, lines, table);
    return task_ok(task);
}

void table_free(struct table *table) {
    memory_free(table->entries.items);
    memory_free(table->rows.items);
}
