/* Frames that are any numbers in text: a nested array, or rows. */
#include "pattern/recording/text_frames.h"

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

bool text_frames_is_array(const struct buffer *bytes) {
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
    bool ok =
        recording_check_shape(grid->task, recording, 1, grid->size) &&
        recording_add(grid->task, recording, grid->size, NUMBER_DOUBLE, grid->values.items, NOT_IN_FILE);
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

bool number_frames_add_rows(struct task *task, struct lines lines, struct recording *recording) {
    struct grid_of_numbers grid = {.task = task};
    while (task_continue(task) && lines_next(&lines))
        if (!slice_empty(lines.line) && *lines.line.at != '#')
            add_row(&grid, lines.line);
    bool ok = task_ok(task) && end_grid(&grid, recording);
    memory_free(grid.values.items);
    return ok;
}

bool number_frames_add_array(struct task *task, struct slice text, struct recording *recording) {
    struct grid_of_numbers grid = {.task = task};
    struct slice rest = skip_call(text);
    bool ok = add_array(&grid, &rest, recording);
    memory_free(grid.values.items);
    return ok || task_blame(task, "line %zu", slice_count((struct slice){text.at, rest.at}, '\n') + 1);
}
