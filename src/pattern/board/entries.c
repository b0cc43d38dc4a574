/* Cuts a board's rows into entries, and notes each different one. */
#include <string.h>

#include "pattern/board/board.h"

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
    text = board_unquote(text);
    struct slice rest = text;
    struct slice character = slice_empty(text) ? text : board_take_character(&rest);
    if (slice_empty(rest))
        text = character;
    int32_t entry = slice_empty(text) ? ENTRY_EMPTY : note_sign(table, lines, text);
    table->has_empty_entries |= entry == ENTRY_EMPTY;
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

void table_read_rows(struct task *task, struct lines *lines, struct table *table) {
    struct slice longest = slice_of("");
    int64_t empty_lines = 0;
    while (task_continue(task) && lines_next(lines)) {
        if (!board_line_is_row(&table->format, lines)) {
            bool may_begin_empty = table->is_frame && table->format.spaces_are_cells;
            if (slice_empty(lines->line) && (table->rows.count || may_begin_empty))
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
