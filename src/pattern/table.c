/* Makes cells of a table of numbers, without the header row and the index column that it may have.
 *
 * Words are never cells, so they mark those. A row or column that just counts up from 0 or 1 could also be
 * cells of many states. It is a header or an index if their common corner is empty, or if all else is 0
 * and 1. */
#include "pattern/table.h"

#include <inttypes.h>
#include <string.h>

/* Counting to less than this cannot be told from cells. */
enum { LEAST_TELLING_COUNT = 2, LARGEST_STATE = 255 };

/* What is left out: 1 for the first row or column, and else 0. */
struct margins {
    size_t top, left;
};

static int32_t entry_at(const struct table *table, size_t row, size_t column) {
    const struct table_row *own = &table->rows.items[row];
    return column < own->count ? table->entries.items[own->first + column] : ENTRY_EMPTY;
}

/* Along the first row, or down the first column. */
static int32_t edge_entry(const struct table *table, bool down, size_t index) {
    return down ? entry_at(table, index, 0) : entry_at(table, 0, index);
}

static size_t edge_length(const struct table *table, bool down) {
    size_t length = down ? table->rows.count : table->rows.items[0].count;
    while (length && edge_entry(table, down, length - 1) == ENTRY_EMPTY)
        length--;
    return length;
}

static bool is_all_words(const struct table *table, bool down) {
    size_t length = edge_length(table, down);
    for (size_t i = 1; i < length; i++)
        if (edge_entry(table, down, i) != ENTRY_WORD)
            return false;
    return length > 1;
}

/* The last number of an edge that counts up from 0 or 1, beginning at `first`; else -1. */
static int32_t counts_up_to(const struct table *table, bool down, size_t first) {
    size_t length = down ? table->rows.count : edge_length(table, false);
    int32_t start = first < length ? edge_entry(table, down, first) : ENTRY_EMPTY;
    if (start != 0 && start != 1)
        return -1;
    for (size_t i = first; i < length; i++)
        if (edge_entry(table, down, i) != start + (int32_t)(i - first))
            return -1;
    return edge_entry(table, down, length - 1);
}

static bool is_binary(const struct table *table, struct margins margins) {
    for (size_t row = margins.top; row < table->rows.count; row++)
        for (size_t column = margins.left; column < table->rows.items[row].count; column++)
            if (entry_at(table, row, column) > 1)
                return false;
    return true;
}

static bool is_blank_from(const struct table *table, size_t row, size_t first) {
    for (size_t column = first; column < table->rows.items[row].count; column++)
        if (entry_at(table, row, column) != ENTRY_EMPTY)
            return false;
    return true;
}

/* A sheet may begin with lines of text in its first column alone, and a gap under them. */
static size_t count_title_rows(const struct table *table) {
    bool rows_have_names = entry_at(table, table->rows.count - 1, 0) == ENTRY_WORD;
    if (rows_have_names || entry_at(table, 0, 0) != ENTRY_WORD)
        return 0;
    size_t count = 0;
    while (count + 1 < table->rows.count && entry_at(table, count, 0) < 0 && is_blank_from(table, count, 1))
        count++;
    return count;
}

/* Under a header of words, a column is an index even with gaps between its rows or a number left out. */
static bool is_named_index(const struct table *table, size_t column) {
    int32_t start = -1;
    int32_t place = 0;
    int32_t numbers = 0;
    for (size_t row = 1; row < table->rows.count; row++) {
        if (is_blank_from(table, row, 0))
            continue;
        int32_t entry = entry_at(table, row, column);
        if (entry != ENTRY_EMPTY) {
            start = start < 0 ? entry - place : start;
            if ((start != 0 && start != 1) || entry != start + place)
                return false;
            numbers++;
        }
        place++;
    }
    return numbers > LEAST_TELLING_COUNT && numbers + 1 >= place;
}

/* The one column with more than 0 and 1 below the header, or SIZE_MAX if there are none or several. */
static size_t only_column_of_states(const struct table *table) {
    size_t found = SIZE_MAX;
    for (size_t row = 1; row < table->rows.count; row++)
        for (size_t column = 0; column < table->rows.items[row].count; column++) {
            if (entry_at(table, row, column) <= 1 || column == found)
                continue;
            if (found != SIZE_MAX)
                return SIZE_MAX;
            found = column;
        }
    return found;
}

/* For a table with a header of words. */
static bool find_named_index(struct task *task, const struct table *table, struct margins *margins) {
    size_t column = only_column_of_states(table);
    if (column == SIZE_MAX || !is_named_index(table, column))
        return true;
    if (column > 0)
        return task_reject(task,
                           "column %zu counts up like an index, but is not the first; move it "
                           "there or remove it, or remove the header if it is cells",
                           column + 1);
    margins->left = 1;
    return true;
}

static bool find_margins(struct task *task, const struct table *table, struct margins *margins,
                         int64_t *line) {
    int32_t corner = entry_at(table, 0, 0);
    int32_t across = counts_up_to(table, false, 1);
    int32_t down = counts_up_to(table, true, 1);
    bool both_count = across >= 1 && down >= 1 && table->rows.count > 2;
    /* No row of cells would have both a blank and a 0 for its dead ones. */
    bool mixes_zeros = corner == ENTRY_EMPTY && entry_at(table, 0, 1) == 0 && across >= LEAST_TELLING_COUNT;
    if (mixes_zeros || (corner < 0 && both_count && max64(across, down) >= LEAST_TELLING_COUNT)) {
        *margins = (struct margins){1, 1};
        return true;
    }
    struct margins sure = {.top = is_all_words(table, false), .left = is_all_words(table, true)};
    sure.left |= sure.top && corner == ENTRY_EMPTY;
    sure.top |= sure.left && across >= 1 && corner < 0;
    *line = table->rows.items[0].line;
    if (sure.top && !sure.left && !find_named_index(task, table, &sure))
        return false;
    *margins = sure;
    margins->top |= table->rows.count > 1 && counts_up_to(table, false, sure.left) >= LEAST_TELLING_COUNT;
    margins->left |=
        table->rows.items[0].count > 1 && counts_up_to(table, true, margins->top) >= LEAST_TELLING_COUNT;
    if ((margins->top == sure.top && margins->left == sure.left) || is_binary(table, *margins))
        return true;
    return task_reject(
        task,
        "the first %s counts up, so it could be %s or cells of many states; remove it if it is no "
        "cells, or else add a row and a column of zeros before it",
        margins->top != sure.top ? "row" : "column", margins->top != sure.top ? "a header" : "an index");
}

static bool add_row(struct task *task, const struct table *table, struct margins margins, size_t row,
                    struct pattern *pattern) {
    /* Where rows have an index, one without is only a gap. */
    if (margins.left && is_blank_from(table, row, 0))
        return true;
    int64_t y = pattern->frame.bottom++;
    for (size_t column = margins.left; column < table->rows.items[row].count; column++) {
        int32_t entry = entry_at(table, row, column);
        if (entry < ENTRY_EMPTY || entry > LARGEST_STATE)
            return task_reject(task, "entry %zu is not a cell; write 0 or 1, or a whole state up to 255",
                               column + 1);
        if (entry > 0 && !cells_add_run(task, &pattern->cells, (int64_t)(column - margins.left), y, 1, entry))
            return false;
    }
    return true;
}

static bool make_cells(struct task *task, const struct table *whole, struct pattern *pattern, int64_t *line) {
    struct margins margins;
    if (!whole->rows.count)
        return task_reject(task, "the array has no rows; write it as in [[0, 1], [1, 0]]");
    struct table untitled = *whole;
    size_t titles = count_title_rows(whole);
    untitled.rows.items += titles;
    untitled.rows.count -= titles;
    const struct table *table = &untitled;
    if (!find_margins(task, table, &margins, line))
        return false;
    size_t width = 0;
    for (size_t row = margins.top; row < table->rows.count; row++) {
        size_t count = table->rows.items[row].count;
        *line = table->rows.items[row].line;
        if (!table->delimited && row > margins.top && count != width)
            return task_reject(task, "this row has %zu cells, and the one before has %zu; make them alike",
                               count, width);
        width = count > width ? count : width;
        if (!add_row(task, table, margins, row, pattern))
            return false;
    }
    pattern->frame.right = (int64_t)width - (int64_t)margins.left;
    return true;
}

static bool read_table(struct task *task, struct lines *lines, struct pattern *pattern) {
    struct table table = {0};
    bool ok = table_read(task, lines, &table, pattern) && make_cells(task, &table, pattern, &lines->number);
    memory_free(table.entries.items);
    memory_free(table.rows.items);
    return ok;
}

const struct reader table_reader = {.recognizes = table_recognizes, .read = read_table};

bool pattern_is_array(const char *bytes, size_t size) {
    struct buffer text = {0};
    struct budget budget = {.limit = SIZE_MAX};
    struct task trial = {.budget = &budget};
    bool is_array = false;
    if (buffer_append(&trial, &text, bytes, size) && text_decode(&trial, &text)) {
        struct slice all = slice_trim(slice_of(text.data));
        bool is_quoted_table = *all.at == '"' && !memchr(all.at, ':', slice_size(all));
        is_array = (*all.at == '[' || is_quoted_table) && table_recognizes(all, all);
    }
    buffer_free(&text);
    return is_array;
}
