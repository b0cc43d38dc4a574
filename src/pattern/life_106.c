/* Life 1.06: a line "x y" for each live cell. */
#include "pattern/reader.h"

static bool take_cell(struct slice line, int64_t *x, int64_t *y) {
    if (!slice_take_integer(&line, x))
        return false;
    if (!slice_take(&line, ","))
        slice_take(&line, ";");
    return slice_take_integer(&line, y) && slice_empty(line);
}

static bool recognizes(struct slice text, struct slice first) {
    int64_t x;
    int64_t y;
    if (slice_take(&text, "#Life") && slice_take(&text, "1.06"))
        return true;
    return take_cell(first, &x, &y);
}

static bool read_life_106(struct task *task, struct lines *lines, struct pattern *pattern) {
    pattern->placement = PLACEMENT_ABSOLUTE;
    while (task_ok(task) && lines_next(lines)) {
        struct slice line = lines->line;
        int64_t x;
        int64_t y;
        if (slice_empty(line) || slice_take(&line, "#Life"))
            continue;
        /* "#N" stands for the normal rule. */
        if (slice_is(line, "#N"))
            buffer_free(&pattern->rule);
        else if (slice_take(&line, "#R ") || slice_take(&line, "#R\t"))
            reader_set_rule(task, pattern, line);
        else if (slice_take(&line, "#"))
            reader_hash_line(task, pattern, line);
        else if (take_cell(line, &x, &y))
            cells_add_run(task, &pattern->cells, x, y, 1, 1);
        else
            return task_reject(
                task,
                "column 1: expected a cell as two whole numbers within the limit of 2^62, as in \"3 -1\"");
    }
    return task_ok(task);
}

const struct reader life_106_reader = {.recognizes = recognizes, .read = read_life_106};
