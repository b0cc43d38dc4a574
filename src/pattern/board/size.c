/* A line above a board that gives its size: "40 30", "40x30", a lone "40" for a square, or a number on each
 * of two lines. Above a board of digits it could also be the first row. It is the size if it has a digit that
 * the rows lack and is not as wide as they are, or if it is right. */
#include <string.h>

#include "pattern/board/board.h"

enum { LARGEST_STATED_SIDE = 1000000 };

static bool take_side(struct slice *line, int64_t *side) {
    *line = slice_trim(*line);
    bool has_first_digit = !slice_empty(*line) && is_digit(*line->at) && *line->at != '0';
    return has_first_digit && slice_take_integer(line, side) && *side <= LARGEST_STATED_SIDE;
}

static bool take_two_sides(struct slice line, struct stated_size *size) {
    if (!take_side(&line, &size->first))
        return false;
    size->second = size->first;
    if (slice_empty(line))
        return true;
    line = slice_trim(line);
    if (!is_digit(*line.at) && *line.at != '.')
        board_take_character(&line);
    return take_side(&line, &size->second) && slice_only(line, ",;\t");
}

bool board_take_size(struct lines *lines, int line_count, struct stated_size *size) {
    struct lines ahead = *lines;
    struct slice first = reader_first_content(ahead);
    while (lines_next(&ahead) && ahead.line.at != first.at)
        continue;
    struct stated_size found = {.line = ahead.number};
    if (slice_empty(first) || !take_two_sides(first, &found))
        return false;
    if (line_count == 2) {
        bool is_lone = slice_only(first, "0123456789");
        if (!is_lone || !lines_next(&ahead) || !take_side(&ahead.line, &found.second) ||
            !slice_empty(ahead.line))
            return false;
    }
    *size = found;
    *lines = ahead;
    return true;
}

static bool fits(const struct board_format *format, struct size found, int64_t width, int64_t height) {
    bool omits_dead_cells = format->signs.count == 1 && (format->spaces_are_cells || format->separator);
    bool has_width =
        found.width == width || (found.width < width && (omits_dead_cells || format->empty_lines_count));
    return has_width && (found.height == height || (found.height < height && omits_dead_cells));
}

bool board_has_size(const struct board_format *format, struct size found, struct stated_size size) {
    return fits(format, found, size.first, size.second) || fits(format, found, size.second, size.first);
}

static struct size size_of(const struct table *table) {
    struct size size = {.height = (int64_t)table->rows.count};
    for (size_t row = 0; row < table->rows.count; row++)
        size.width = max64(size.width, (int64_t)table->rows.items[row].count);
    return size;
}

static bool has_new_digit(struct slice text, const struct table *table) {
    for (; !slice_empty(text); text.at++)
        if (is_digit(*text.at) && !alphabet_has(&table->format.signs, (uint8_t)*text.at))
            return true;
    return false;
}

/* Whether the text, cut as the table's rows are, has as many entries as the first of them. */
static bool is_as_wide(struct slice text, const struct table *table) {
    size_t spaces = slice_count(text, ' ');
    size_t entries = slice_size(text) - spaces;
    if (table->format.separator)
        entries = slice_count(text, table->format.separator) + 1;
    else if (table->format.cutting != CUT_CHARACTERS)
        entries = spaces ? 2 : 1;
    return entries == table->rows.items[0].count;
}

enum size_verdict { IS_ROW, IS_WRONG_SIZE, IS_RIGHT_SIZE };

static enum size_verdict judge(struct slice text, struct stated_size size, const struct table *table) {
    struct size found = size_of(table);
    bool is_new = has_new_digit(text, table);
    bool is_exact = (found.width == size.first && found.height == size.second) ||
                    (found.width == size.second && found.height == size.first);
    bool has_one_sign = table->format.signs.count < 2;
    bool has_numbers = !table_holds_signs(table, NULL);
    bool is_right = is_new && board_has_size(&table->format, found, size);
    if (is_right && !has_numbers)
        return IS_RIGHT_SIZE;
    bool is_one_digit_repeated = slice_count(text, *text.at) == slice_size(text);
    /* A board of one sign has room for a second, and one of numbers for any. */
    bool could_be_row =
        is_as_wide(text, table) && (has_numbers || !is_new || (has_one_sign && is_one_digit_repeated));
    if (could_be_row)
        return is_exact && is_new && !has_one_sign && max64(size.first, size.second) > 1 ? IS_RIGHT_SIZE
                                                                                         : IS_ROW;
    if (is_exact || is_right)
        return IS_RIGHT_SIZE;
    return is_new ? IS_WRONG_SIZE : IS_ROW;
}

static enum size_verdict try_size(struct task *task, struct lines *lines, int line_count,
                                  struct stated_size *size) {
    struct slice text = reader_first_content(*lines);
    struct lines above = {.rest = {lines->rest.at, text.at}};
    if (!board_take_size(lines, line_count, size))
        return IS_ROW;
    struct task trial = task_fork(task);
    struct lines rows = *lines;
    struct table table;
    enum size_verdict verdict = IS_ROW;
    if (table_read(&trial, &rows, &table) && table.rows.count)
        verdict = judge(text, *size, &table);
    /* A wrong size on two lines is more likely one on a single line, above a row of digits. */
    if (verdict == IS_WRONG_SIZE && line_count == 2 && !table_holds_signs(&table, NULL))
        verdict = IS_ROW;
    /* What looked like a remark above it may be a row that begins with a live "#". */
    while (verdict != IS_ROW && lines_next(&above))
        if (slice_size(above.line) > 1 && board_line_is_row(&table.format, &above))
            verdict = IS_ROW;
    table_free(&table);
    if (trial.failure != FAILURE_INPUT)
        task_join(task, &trial);
    return verdict;
}

bool board_find_size(struct task *task, struct lines *lines, struct stated_size *size) {
    const struct lines whole = *lines;
    bool has_right_size = false;
    *size = (struct stated_size){0};
    for (int line_count = 1; line_count <= 2; line_count++) {
        struct lines rest = whole;
        struct stated_size stated;
        enum size_verdict verdict = try_size(task, &rest, line_count, &stated);
        if (verdict == IS_RIGHT_SIZE || (verdict == IS_WRONG_SIZE && !has_right_size)) {
            has_right_size = verdict == IS_RIGHT_SIZE;
            *lines = rest;
            *size = stated;
        }
    }
    return task_ok(task);
}
