/* The reader of boards. board.h gives its steps. */
#include "pattern/board/board.h"

#include <inttypes.h>
#include <string.h>

enum { LARGEST_STATE = 255 };

static void read_remarks(struct task *task, struct lines lines, const struct board_format *format,
                         struct pattern *pattern) {
    while (task_ok(task) && lines_next(&lines)) {
        struct slice line = lines.line;
        if (board_line_is_row(format, &lines))
            continue;
        if (slice_take(&line, "#"))
            reader_hash_line(task, pattern, line);
        else if (slice_take(&line, "!"))
            reader_bang_line(task, pattern, line);
    }
}

/* Where spaces are dead cells and no two live ones touch, the spaces may just as well set the cells apart. */
static bool check_spaces_are_cells(struct task *task, const struct table *table) {
    int64_t spacing = 0;
    for (size_t row = 0; row < table->rows.count; row++)
        for (size_t column = 0; column < table->rows.items[row].count; column++)
            if (table_entry_at(table, row, column))
                spacing = greatest_common_divisor(spacing, (int64_t)column);
    if (spacing <= 1)
        return true;
    return task_reject(
        task, "the spaces could be dead cells, or could only set the cells apart; write each dead cell "
              "as \".\"");
}

static bool has_sign(const struct table *table, const char *text) {
    for (size_t i = 0; i < table->sign_count; i++)
        if (slice_is(table->signs[i].text, text))
            return true;
    return false;
}

/* Spreadsheets and the plaintext format leave out the dead cells at a row's end. */
static bool may_be_ragged(const struct table *table, const struct pattern *pattern) {
    if (table->format.cutting == CUT_AT_SEPARATOR || table->format.spaces_are_cells)
        return true;
    if (pattern->used_live_chars && strchr(pattern->live_chars, '.'))
        return false;
    return !table->uneven_line && (has_sign(table, ".") || table->format.empty_lines_count);
}

static bool check_row_lengths(struct task *task, const struct table *table, size_t first_row, int64_t *line) {
    for (size_t row = first_row + 1; row < table->rows.count; row++) {
        const struct table_row *own = &table->rows.items[row];
        *line = own->line;
        if (own->count != own[-1].count)
            return task_reject(task, "this row has %zu cells, and the one before has %zu; make them alike",
                               own->count, own[-1].count);
    }
    return true;
}

/* Between all rows of numbers, empty lines are only spacing. */
static bool check_empty_lines(struct task *task, const struct table *table, size_t first_row,
                              bool has_numbers, int64_t *line) {
    size_t gaps = 0;
    for (size_t row = table->rows.count - 1; row > first_row; row--) {
        if (!table->rows.items[row].follows_empty_line)
            continue;
        *line = table->rows.items[row].line - 1;
        gaps++;
    }
    if (gaps == 0 || (has_numbers && gaps == table->rows.count - 1 - first_row))
        return true;
    return task_reject(
        task, "this empty line could be a row of dead cells, or could end the board; write the row out, "
              "or remove the line");
}

static bool add_row(struct task *task, const struct table *table, size_t row, size_t left,
                    struct pattern *pattern) {
    /* Where rows have an index, one without is only a gap. */
    if (left && table_row_is_blank(table, row, 0))
        return true;
    int64_t y = pattern->frame.bottom;
    size_t count = table->rows.items[row].count;
    for (size_t column = left; column < count; column++) {
        int32_t entry = table_entry_at(table, row, column);
        if (entry < ENTRY_EMPTY || entry > LARGEST_STATE)
            return task_reject(task, "entry %zu is not a cell; write 0 or 1, or a whole state up to 255",
                               column + 1);
        if (entry > 0 && !cells_add_run(task, &pattern->cells, (int64_t)(column - left), y, 1, entry))
            return false;
    }
    pattern->frame.right = max64(pattern->frame.right, (int64_t)count - (int64_t)left);
    pattern->frame.bottom++;
    return true;
}

static bool read_signs(struct task *task, struct table *table, struct pattern *pattern, int64_t *line) {
    if (!table_decide_signs(task, table, pattern, line))
        return false;
    *line = table->rows.items[0].line;
    return !table->format.spaces_are_cells || table->is_frame || check_spaces_are_cells(task, table);
}

static bool read_numbers(struct task *task, const struct table *table, struct margins *margins,
                         int64_t *line) {
    *line = table->rows.items[0].line;
    if (table->is_frame)
        return true;
    if (has_sign(table, "x") && has_sign(table, "y") && !has_sign(table, "w"))
        return task_reject(task,
                           "the columns x and y look like coordinates, and there are others; keep just those "
                           "two, or remove the header if the table is a board");
    return table_find_margins(task, table, margins, line);
}

static bool make_cells(struct task *task, struct table *table, struct pattern *pattern, int64_t *line) {
    if (!table->rows.count)
        return table->format.cutting != CUT_BRACKETS ||
               task_reject(task, "the array has no rows; write it as in [[0, 1], [1, 0]]");
    struct margins margins = {0};
    bool has_numbers = !table_holds_signs(table, pattern->live_chars);
    if (has_numbers && !read_numbers(task, table, &margins, line))
        return false;
    if (!has_numbers && !read_signs(task, table, pattern, line))
        return false;
    if (!may_be_ragged(table, pattern) && !check_row_lengths(task, table, margins.top, line))
        return false;
    if (!margins.left && !check_empty_lines(task, table, margins.top, has_numbers, line))
        return false;
    for (size_t row = margins.top; row < table->rows.count; row++) {
        *line = table->rows.items[row].line;
        if (!add_row(task, table, row, margins.left, pattern))
            return false;
    }
    return true;
}

static bool check_size(struct task *task, const struct board_format *format, struct rect frame,
                       struct stated_size size, int64_t *line) {
    struct size found = {rect_width(frame), rect_height(frame)};
    if (!size.line || board_has_size(format, found, size))
        return true;
    *line = size.line;
    return task_reject(task,
                       "this line gives the size %" PRId64 " by %" PRId64 ", and the board has %" PRId64
                       " rows of %" PRId64 " cells; correct the line or the board, or remove the line",
                       size.first, size.second, found.height, found.width);
}

static bool read_board(struct task *task, struct lines *lines, struct pattern *pattern) {
    struct lines whole = *lines;
    struct stated_size size;
    if (!board_find_size(task, lines, &size))
        return false;
    struct table table;
    bool ok = table_read(task, lines, &table) && make_cells(task, &table, pattern, &lines->number) &&
              check_size(task, &table.format, pattern->frame, size, &lines->number);
    if (ok)
        read_remarks(task, whole, &table.format, pattern);
    /* The plaintext format has no edges, so its cells alone are centred on a grid. */
    if (table.format.empty_lines_count && !pattern->is_frame)
        pattern->frame = (struct rect){0};
    table_free(&table);
    return task_ok(task);
}

bool board_read_sample(struct task *task, struct slice text, const char *live_chars, struct table *sample) {
    struct pattern pattern = {.live_chars = live_chars};
    struct lines lines = {.rest = text};
    if (!table_read(task, &lines, sample) || sample->format.cutting == CUT_BRACKETS)
        return false;
    sample->is_frame = true;
    sample->format.indent = 0;
    bool is_sound = make_cells(task, sample, &pattern, &lines.number);
    pattern_free(&pattern);
    return is_sound;
}

bool board_read_like(struct task *task, struct lines *lines, const struct table *sample,
                     struct pattern *pattern) {
    struct stated_size size;
    if (!board_find_size(task, lines, &size))
        return false;
    struct table table = {.format = sample->format,
                          .sign_count = sample->sign_count,
                          .has_empty_entries = sample->has_empty_entries,
                          .is_frame = true};
    memcpy(table.signs, sample->signs, sizeof table.signs);
    /* Whether a line is a remark is a matter of its own frame. */
    struct board_format own = board_find_format(*lines);
    table.format.has_hash_remarks = own.has_hash_remarks;
    table.format.has_bang_remarks = own.has_bang_remarks;
    bool ok = table_read_in_format(task, lines, &table) &&
              make_cells(task, &table, pattern, &lines->number) &&
              check_size(task, &table.format, pattern->frame, size, &lines->number);
    table_free(&table);
    return ok;
}

const struct reader board_reader = {.recognizes = board_recognizes, .read = read_board};
