/* Finds the titles, the header row and the index column that a table of numbers may have.
 *
 * Words are never cells, so they mark those. A row or column that just counts up from 0 or 1 could also be
 * cells of many states. It is a header or an index if their common corner is empty, or if all else is 0
 * and 1. */
#include "pattern/board/board.h"

#include <inttypes.h>
#include <string.h>

/* Counting to less than this cannot be told from cells. */
enum { LEAST_TELLING_COUNT = 2 };

/* Along the first row, or down the first column. */
static int32_t edge_entry(const struct table *table, bool down, size_t index) {
    return down ? table_entry_at(table, index, 0) : table_entry_at(table, 0, index);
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
        if (edge_entry(table, down, i) > ENTRY_WORD)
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
            if (table_entry_at(table, row, column) > 1)
                return false;
    return true;
}

bool table_row_is_blank(const struct table *table, size_t row, size_t first_column) {
    for (size_t column = first_column; column < table->rows.items[row].count; column++)
        if (table_entry_at(table, row, column) != ENTRY_EMPTY)
            return false;
    return true;
}

/* A sheet may begin with lines of text in its first column alone, and a gap under them. */
static size_t count_title_rows(const struct table *table) {
    bool rows_have_names = table_entry_at(table, table->rows.count - 1, 0) <= ENTRY_WORD;
    if (rows_have_names || table_entry_at(table, 0, 0) > ENTRY_WORD)
        return 0;
    size_t count = 0;
    while (count + 1 < table->rows.count && table_entry_at(table, count, 0) < 0 &&
           table_row_is_blank(table, count, 1))
        count++;
    return count;
}

/* Under a header of words, a column is an index even with gaps between its rows or a number left out. */
static bool is_named_index(const struct table *table, size_t column) {
    int32_t start = -1;
    int32_t place = 0;
    int32_t numbers = 0;
    for (size_t row = 1; row < table->rows.count; row++) {
        if (table_row_is_blank(table, row, 0))
            continue;
        int32_t entry = table_entry_at(table, row, column);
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
            if (table_entry_at(table, row, column) <= 1 || column == found)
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
    int32_t corner = table_entry_at(table, 0, 0);
    int32_t across = counts_up_to(table, false, 1);
    int32_t down = counts_up_to(table, true, 1);
    bool both_count = across >= 1 && down >= 1 && table->rows.count > 2;
    /* No row of cells would have both a blank and a 0 for its dead ones. */
    bool mixes_zeros =
        corner == ENTRY_EMPTY && table_entry_at(table, 0, 1) == 0 && across >= LEAST_TELLING_COUNT;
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

bool table_find_margins(struct task *task, const struct table *table, struct margins *margins,
                        int64_t *line) {
    size_t titles = count_title_rows(table);
    struct table untitled = *table;
    untitled.rows.items += titles;
    untitled.rows.count -= titles;
    if (!find_margins(task, &untitled, margins, line))
        return false;
    margins->top += titles;
    return true;
}
