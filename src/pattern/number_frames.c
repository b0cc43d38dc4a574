/* Frames in text. A frame of states is read as any pattern is, so it may be in any format. What is no
 * pattern, and each frame of a nested array, is read as rows of numbers. */
#include "pattern/pattern.h"
#include "pattern/recording.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char SEPARATORS[] = " \t\n,;";

/* A frame of numbers, while it is read. */
struct grid_of_numbers {
    struct task *task;
    ARRAY_OF(double) values;
    struct size size;
};

/* Moves past what NumPy prints in front of an array. */
static struct slice skip_call(struct slice text) {
    slice_take(&text, "np.");
    if (slice_take(&text, "array"))
        slice_take(&text, "(");
    return slice_trim(text);
}

bool recording_is_array(const struct buffer *bytes) {
    struct slice text = slice_of(buffer_text(bytes));
    slice_take(&text, "\xef\xbb\xbf");
    text = skip_call(text);
    int depth = 0;
    while (slice_take(&text, "["))
        depth++;
    return depth >= 3;
}

static bool take_number(struct slice *text, double *value) {
    static const struct {
        const char *word;
        double value;
    } WORDS[] = {{"true", 1}, {"false", 0}, {"null", NAN}};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        *value = WORDS[i].value;
        if (slice_take(text, WORDS[i].word))
            return true;
    }
    char *end;
    *value = strtod(text->at, &end);
    if (end == text->at || end > text->end)
        return false;
    text->at = end;
    return slice_empty(*text) || strchr(SEPARATORS, *end);
}

static void skip_separators(struct slice *text) {
    while (!slice_empty(*text) && strchr(SEPARATORS, *text->at))
        text->at++;
}

static bool add_row(struct grid_of_numbers *grid, struct slice row) {
    int64_t count = 0;
    for (skip_separators(&row); !slice_empty(row); skip_separators(&row)) {
        double value;
        count++;
        if (!take_number(&row, &value))
            return task_reject(
                grid->task,
                "entry %" PRId64
                " of this row is no number; write the frames out in full, or save them with np.save",
                count);
        if (!ARRAY_PUSH(grid->task, &grid->values, value))
            return false;
    }
    if (grid->size.height && count != grid->size.width)
        return task_reject(
            grid->task, "this row has %" PRId64 " cells, and the one before has %" PRId64 "; make them alike",
            count, grid->size.width);
    grid->size = (struct size){count, grid->size.height + 1};
    return true;
}

static bool end_grid(struct grid_of_numbers *grid, struct recording *recording) {
    bool ok = recording_check_shape(grid->task, recording, 1, grid->size) &&
              recording_add_values(grid->task, recording, grid->size, grid->values.items);
    grid->values.count = 0;
    grid->size = (struct size){0};
    return ok;
}

/* On a failure, `rest` begins at the fault. */
static bool add_array(struct grid_of_numbers *grid, struct slice *rest, struct recording *recording) {
    enum { IN_ARRAY = 1, IN_FRAME, IN_ROW };
    int depth = 0;
    do {
        skip_separators(rest);
        struct slice row = {rest->at, rest->at + strcspn(rest->at, "[]")};
        if (*row.end == '\0')
            return task_reject(grid->task, "the array ends before its closing \"]\"; is the file cut short?");
        bool opens = *row.end == '[';
        if (depth == IN_ROW ? opens : !slice_empty(row))
            return task_reject(grid->task, "expected an array of frames, each an array of rows of numbers");
        if (!opens && depth == IN_ROW && !add_row(grid, row))
            return false;
        if (!opens && depth == IN_FRAME && !end_grid(grid, recording))
            return false;
        depth += opens ? 1 : -1;
        rest->at = row.end + 1;
    } while (depth >= IN_ARRAY && task_continue(grid->task));
    skip_separators(rest);
    bool ends_call = slice_take(rest, ")") || slice_take(rest, "dtype=");
    return slice_empty(*rest) || ends_call ||
           task_reject(grid->task, "there is more after the array's closing bracket; remove it");
}

static bool add_rows_of_numbers(struct task *task, struct lines lines, struct recording *recording) {
    struct grid_of_numbers grid = {.task = task};
    while (task_continue(task) && lines_next(&lines))
        if (!slice_empty(lines.line) && *lines.line.at != '#')
            add_row(&grid, lines.line);
    bool ok = task_ok(task) && end_grid(&grid, recording);
    memory_free(grid.values.items);
    return ok;
}

/* A format that states no size has that of the frames before, or else of its cells. */
static bool add_pattern(struct task *task, const struct pattern *pattern, struct recording *recording) {
    struct rect frame = pattern->frame;
    struct rect bounds = cells_bounds(&pattern->cells);
    if (rect_empty(frame) && recording->frames)
        frame = (struct rect){0, 0, recording->size.width, recording->size.height};
    frame = rect_union(frame, bounds);
    frame.left = rect_empty(pattern->frame) ? min64(frame.left, 0) : frame.left;
    frame.top = rect_empty(pattern->frame) ? min64(frame.top, 0) : frame.top;
    struct size size = {rect_width(frame), rect_height(frame)};
    if (!recording_check_shape(task, recording, 1, size))
        return false;
    uint8_t *states = memory_alloc(task, (size_t)size.width, (size_t)size.height);
    for (size_t i = 0; states && i < pattern->cells.count; i++) {
        struct span span = pattern->cells.items[i];
        for (; span.mask; span.mask &= span.mask - 1)
            states[(span.y - frame.top) * size.width + span.x + __builtin_ctzll(span.mask) - frame.left] =
                span.state;
    }
    bool ok = states && recording_add_states(task, recording, size, states);
    memory_free(states);
    return ok;
}

/* Where it is neither a pattern nor numbers, the error is that of the pattern. */
static bool add_grid(struct task *task, struct lines lines, const char *live_chars,
                     struct recording *recording) {
    struct task trial = task_fork(task);
    struct buffer copy = {0};
    struct pattern pattern = {.live_chars = live_chars};
    if (buffer_append(&trial, &copy, lines.rest.at, slice_size(lines.rest)) &&
        pattern_read(&trial, &copy, lines.number, &pattern) && pattern_flatten(&trial, &pattern)) {
        if (pattern.others)
            task_record(task, FAILURE_INPUT,
                        "it holds several patterns; give one file for each frame, or part the frames of a "
                        "single file by empty lines");
        if (!task_ok(task) || !add_pattern(task, &pattern, recording))
            task_prefix(task, "line %" PRId64, lines.number + 1);
    } else if (trial.failure != FAILURE_INPUT || !add_rows_of_numbers(task, lines, recording)) {
        if (task->failure == FAILURE_INPUT)
            task_recover(task);
        task_join(task, &trial);
    }
    pattern_free(&pattern);
    buffer_free(&copy);
    return task_ok(task);
}

static bool add_grids(struct task *task, struct slice text, const char *live_chars,
                      struct recording *recording) {
    struct lines lines = {.rest = text};
    struct lines grid = lines;
    bool has_cells = false;
    while (task_continue(task) && lines_next(&lines)) {
        if (!slice_empty(lines.line)) {
            has_cells |= !slice_take(&lines.line, "# ") && !slice_take(&lines.line, "!");
            continue;
        }
        grid.rest.end = lines.start;
        if (has_cells && !add_grid(task, grid, live_chars, recording))
            return false;
        grid = (struct lines){.rest = lines.rest, .number = lines.number};
        has_cells = false;
    }
    return task_ok(task) && (!has_cells || add_grid(task, grid, live_chars, recording));
}

bool recording_add_text(struct task *task, struct buffer *bytes, bool has_several, const char *live_chars,
                        struct recording *recording) {
    bool is_array = recording_is_array(bytes);
    if (!text_decode(task, bytes))
        return false;
    text_plain_spaces(bytes);
    struct slice text = slice_of(buffer_text(bytes));
    if (!is_array && !has_several)
        return add_grid(task, (struct lines){.rest = text}, live_chars, recording);
    if (!is_array)
        return add_grids(task, text, live_chars, recording) &&
               recording_check_shape(task, recording, min64(recording->frames, 1), recording->size);
    struct grid_of_numbers grid = {.task = task};
    struct slice rest = skip_call(text);
    bool ok = add_array(&grid, &rest, recording);
    memory_free(grid.values.items);
    return ok || task_blame(task, "line %zu", slice_count((struct slice){text.at, rest.at}, '\n') + 1);
}
