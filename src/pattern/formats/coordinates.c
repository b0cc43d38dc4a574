/* A list of live cells: Life 1.06's lines of "x y", a table with the columns x and y, or tuples such as (1,
 * 0).
 *
 * Without a heading, lines of two numbers could also be a board that is two cells wide, or begin with a size.
 * A list never repeats a cell, so one that does is a board. What stays open is refused. */
#include <string.h>

#include "pattern/reader.h"

static void take_separator(struct slice *line) {
    if (!slice_take(line, ","))
        slice_take(line, ";");
}

static bool take_pair(struct slice *line, int64_t *x, int64_t *y) {
    if (!slice_take_integer(line, x) || slice_empty(*line) || !strchr(",; \t", *line->at))
        return false;
    take_separator(line);
    return slice_take_integer(line, y);
}

static bool is_pair(struct slice line, int64_t *x, int64_t *y) {
    return take_pair(&line, x, y) && slice_empty(line);
}

static bool take_any(struct slice *line, const char *marks) {
    for (; *marks; marks++)
        if (slice_take(line, (char[]){*marks, '\0'}))
            return true;
    return false;
}

/* Tuples may stand in a list or a set, as Python prints them, with several on a line. */
static bool take_tuple(struct slice *line, int64_t *x, int64_t *y) {
    if (slice_take(line, "frozenset") || slice_take(line, "set"))
        slice_take(line, "(");
    take_any(line, "[{");
    if (!slice_take(line, "(") || !take_pair(line, x, y) || !slice_take(line, ")"))
        return false;
    take_separator(line);
    take_any(line, "]}");
    return true;
}

static bool is_heading(struct slice line, bool *has_rows_first) {
    static const char *const ACROSS[] = {"x", "\"x\"", "col", "\"col\"", "column", "\"column\""};
    static const char *const DOWN[] = {"y", "\"y\"", "row", "\"row\""};
    struct slice first = {line.at, line.at};
    while (first.end < line.end && !strchr(",; \t", *first.end))
        first.end++;
    line.at = first.end;
    take_separator(&line);
    *has_rows_first =
        slice_is_among(first, DOWN, COUNT_OF(DOWN)) && slice_is_among(line, ACROSS, COUNT_OF(ACROSS));
    return *has_rows_first ||
           (slice_is_among(first, ACROSS, COUNT_OF(ACROSS)) && slice_is_among(line, DOWN, COUNT_OF(DOWN)));
}

static bool has_life_106_line(struct slice text) {
    return slice_take(&text, "#Life") && slice_take(&text, "1.06");
}

static bool recognizes(struct slice text, struct slice first) {
    int64_t x;
    int64_t y;
    bool has_rows_first;
    struct slice tuples = first;
    if (has_life_106_line(text) || take_tuple(&tuples, &x, &y))
        return true;
    struct slice second = reader_first_content((struct lines){.rest = {first.end, text.end}});
    if (slice_is(first, "[") || slice_is(first, "{"))
        return take_tuple(&second, &x, &y);
    if (is_heading(first, &has_rows_first))
        return is_pair(second, &x, &y);
    /* After a board's size, rows that begin with a live "#" would pass for remarks. */
    if (slice_empty(second))
        return is_pair(first, &x, &y) && slice_empty(slice_trim((struct slice){first.end, text.end}));
    return is_pair(first, &x, &y) && is_pair(second, &x, &y) && !board_has_marked_rows(text);
}

/* What lines of two numbers show after their first. */
struct pair_survey {
    int64_t first_x, first_y, first_line;
    int64_t count;
    int64_t lowest, most_x, most_y;
    int64_t values[2]; /* the first two different numbers */
    int value_count;   /* 3 stands for any more, and for a number of several digits */
    bool seen[2][2], repeats;
};

static int note_value(struct pair_survey *survey, int64_t value) {
    for (int i = 0; i < survey->value_count && i < 2; i++)
        if (survey->values[i] == value)
            return i;
    if (survey->value_count >= 2 || value < 0 || value > 9) {
        survey->value_count = 3;
        return 0;
    }
    survey->values[survey->value_count] = value;
    return survey->value_count++;
}

static void note_pair(struct pair_survey *survey, int64_t x, int64_t y) {
    int across = note_value(survey, x);
    int down = note_value(survey, y);
    survey->repeats |= survey->seen[across][down];
    survey->seen[across][down] = true;
}

static struct pair_survey survey_pairs(struct lines lines) {
    struct pair_survey survey = {0};
    while (lines_next(&lines)) {
        int64_t x;
        int64_t y;
        if (!is_pair(lines.line, &x, &y))
            continue;
        if (!survey.first_line) {
            survey = (struct pair_survey){.first_x = x, .first_y = y, .first_line = lines.number};
            continue;
        }
        survey.count++;
        survey.lowest = min64(survey.lowest, min64(x, y));
        survey.most_x = max64(survey.most_x, x);
        survey.most_y = max64(survey.most_y, y);
        note_pair(&survey, x, y);
    }
    return survey;
}

static bool could_be_board(struct pair_survey *survey) {
    bool gives_size = survey->count > 0 &&
                      min64(survey->first_x, survey->first_y) == min64(survey->count, 2) &&
                      max64(survey->first_x, survey->first_y) == max64(survey->count, 2);
    if (!gives_size && !survey->repeats)
        note_pair(survey, survey->first_x, survey->first_y);
    return survey->value_count <= 2;
}

/* A list begins at its top or its left, and hardly ever past both of its far edges. */
static bool could_begin_with_size(const struct pair_survey *survey) {
    return survey->count > 0 && survey->lowest >= 0 && survey->first_x > survey->most_x &&
           survey->first_y > survey->most_y;
}

static bool add_cells(struct task *task, struct slice line, bool has_rows_first, struct cells *cells) {
    int64_t x;
    int64_t y;
    if (is_pair(line, &x, &y))
        return cells_add_run(task, cells, has_rows_first ? y : x, has_rows_first ? x : y, 1, 1);
    while (task_ok(task) && !slice_only(line, "[]{}) ")) {
        if (!take_tuple(&line, &x, &y))
            return task_reject(
                task,
                "column 1: expected a cell as two whole numbers within the limit of 2^62, as in \"3 -1\"");
        cells_add_run(task, cells, x, y, 1, 1);
    }
    return task_ok(task);
}

static bool read_list(struct task *task, struct lines *lines, struct pattern *pattern) {
    bool has_rows_first = false;
    const char *first = reader_first_content(*lines).at;
    pattern->placement = PLACEMENT_ABSOLUTE;
    while (task_ok(task) && lines_next(lines)) {
        struct slice line = lines->line;
        if (slice_take(&line, "#Life") || (line.at == first && is_heading(line, &has_rows_first)))
            continue;
        /* "#N" stands for the normal rule. */
        if (slice_is(line, "#N"))
            buffer_free(&pattern->rule);
        else if (slice_take(&line, "#R ") || slice_take(&line, "#R\t"))
            reader_set_rule(task, pattern, line);
        else if (slice_take(&line, "#"))
            reader_hash_line(task, pattern, line);
        else if (slice_take(&line, "!"))
            reader_bang_line(task, pattern, line);
        else
            add_cells(task, line, has_rows_first, &pattern->cells);
    }
    return task_ok(task);
}

static bool read_coordinates(struct task *task, struct lines *lines, struct pattern *pattern) {
    int64_t x;
    int64_t y;
    if (has_life_106_line(lines->rest) || !is_pair(reader_first_content(*lines), &x, &y))
        return read_list(task, lines, pattern);
    struct pair_survey survey = survey_pairs(*lines);
    bool is_narrow_board = could_be_board(&survey);
    if (is_narrow_board && (survey.repeats || pattern->live_chars))
        return board_reader.read(task, lines, pattern);
    if (!is_narrow_board && !could_begin_with_size(&survey))
        return read_list(task, lines, pattern);
    lines->number = survey.first_line;
    if (is_narrow_board)
        return task_reject(
            task, "these lines could be coordinates, or a board that is two cells wide; put the line "
                  "\"#Life 1.06\" above coordinates, or name a board's live sign with live_chars");
    return task_reject(task,
                       "this line could be a cell, or the size of the board; remove it if it is the size, or "
                       "else put the line \"#Life 1.06\" above it");
}

const struct reader coordinates_reader = {.recognizes = recognizes, .read = read_coordinates};
