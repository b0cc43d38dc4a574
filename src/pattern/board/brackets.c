/* A board as NumPy prints it, or as a JSON array. Each inner pair of brackets is a row, however it is
 * wrapped. */
#include <string.h>

#include "pattern/board/board.h"

struct array_reader {
    struct task *task;
    struct lines *lines;
    struct table *table;
    int depth;
    bool ended;
};

/* As in ["010", "001"]. */
static void add_quoted_rows(const struct array_reader *reader, struct slice text) {
    slice_split(&text, '"');
    while (!slice_empty(text) && table_begin_row(reader->task, reader->table, reader->lines)) {
        struct slice row = slice_split(&text, '"');
        bool is_separated = strcspn(row.at, " ,;") < slice_size(row);
        while (is_separated && !slice_empty(row))
            table_add_words(reader->task, reader->table, reader->lines, slice_split(&row, ';'));
        table_add_characters(reader->task, reader->table, reader->lines, row);
        slice_split(&text, '"');
    }
}

static void add_text(const struct array_reader *reader, struct slice text) {
    if (reader->depth == 2)
        table_add_words(reader->task, reader->table, reader->lines, text);
    else if (reader->depth == 1 && memchr(text.at, '"', slice_size(text)))
        add_quoted_rows(reader, text);
    else if (reader->depth == 1 && !slice_only(text, ", \t"))
        task_record(reader->task, FAILURE_INPUT,
                    "expected rows in brackets of their own, as in [[0, 1], [1, 0]], with none left out");
}

/* Takes the line's text up to its next bracket, and that bracket. */
static void take_to_bracket(struct array_reader *reader) {
    struct slice *line = &reader->lines->line;
    struct slice text = {line->at, line->at};
    while (text.end < line->end && *text.end != '[' && *text.end != ']')
        text.end++;
    add_text(reader, text);
    line->at = text.end;
    if (slice_take(line, "]")) {
        reader->depth--;
        reader->ended = reader->depth <= 0;
    } else if (slice_take(line, "[")) {
        reader->depth++;
        if (reader->depth == 2)
            table_begin_row(reader->task, reader->table, reader->lines);
        if (reader->depth > 2)
            task_record(reader->task, FAILURE_INPUT,
                        "this array has more than two dimensions; save one board of it");
    }
}

/* Only the end of a call, such as ", dtype=uint8)", may follow. */
static void refuse_further_text(const struct array_reader *reader) {
    struct lines *lines = reader->lines;
    do {
        struct slice rest = lines->line;
        slice_take(&rest, ",");
        bool ends_call = slice_only(rest, ");") || slice_take(&rest, "dtype=") || slice_take(&rest, "shape=");
        if (!ends_call && board_line_is_row(&reader->table->format, lines))
            task_record(
                reader->task, FAILURE_INPUT,
                "there is more after the array's closing bracket; remove it, or put a # in front of it");
    } while (task_ok(reader->task) && lines_next(lines));
}

void board_read_array(struct task *task, struct lines *lines, struct table *table) {
    struct array_reader reader = {.task = task, .lines = lines, .table = table};
    while (!reader.ended && task_continue(task) && lines_next(lines))
        while (!reader.ended && task_ok(task) && board_line_is_row(&table->format, lines))
            take_to_bracket(&reader);
    if (!reader.ended)
        task_record(task, FAILURE_INPUT, "the array ends before its closing \"]\"; is the file cut short?");
    else if (task_ok(task))
        refuse_further_text(&reader);
}
