/* An array of [x, y] pairs, in a file or in a config. It is a list of cells unless a pair comes twice, which
 * makes it a board that is two cells wide. Whether the rule's states leave both readings open, or
 * allow only the other one, is for the scene to say. */
#include "pattern/reader.h"

/* A config keeps a number that is too long for a double in quotes. */
static bool take_coordinate(struct slice *text, int64_t *value) {
    slice_take(text, "\"");
    if (!slice_take_integer(text, value) || slice_empty(*text) || *text->at == '.')
        return false;
    slice_take(text, "\"");
    return true;
}

/* NumPy prints its arrays without commas. */
static bool take_bracketed_pair(struct slice *text, int64_t *x, int64_t *y) {
    if (!slice_take(text, "[") || !take_coordinate(text, x))
        return false;
    slice_take(text, ",");
    if (!take_coordinate(text, y) || !slice_take(text, "]"))
        return false;
    slice_take(text, ",");
    return true;
}

static bool take_opening(struct slice *text) {
    slice_take(text, "np.");
    if (slice_take(text, "array"))
        slice_take(text, "(");
    return slice_take(text, "[");
}

static struct slice without_remarks(struct slice text) {
    return (struct slice){reader_first_content((struct lines){.rest = text}).at, text.end};
}

static bool recognizes(struct slice text, struct slice first) {
    if (slice_empty(first))
        return false;
    text = without_remarks(text);
    int64_t x;
    int64_t y;
    if (!take_opening(&text) || !take_bracketed_pair(&text, &x, &y))
        return false;
    while (!slice_take(&text, "]"))
        if (!take_bracketed_pair(&text, &x, &y))
            return false;
    return slice_only(slice_trim(text), ");");
}

static bool read_pairs(struct task *task, struct lines *lines, struct pattern *pattern) {
    struct slice text = without_remarks(lines->rest);
    struct cells *cells = &pattern->cells;
    int64_t count = 0;
    int64_t lowest = 0;
    int64_t highest = 0;
    take_opening(&text);
    for (int64_t x, y; task_ok(task) && take_bracketed_pair(&text, &x, &y); count++) {
        cells_add_run(task, cells, x, y, 1, 1);
        lowest = min64(lowest, min64(x, y));
        highest = max64(highest, max64(x, y));
    }
    if (!task_ok(task) || !cells_normalize(task, cells))
        return false;
    bool could_be_states = lowest >= 0 && highest <= UINT8_MAX;
    bool is_board =
        cells_population(cells) < count || pattern->is_frame || (pattern->live_chars && highest <= 1);
    if (could_be_states && is_board) {
        cells_free(cells);
        pattern->may_be_pairs = !pattern->is_frame;
        return board_reader.read(task, lines, pattern);
    }
    pattern->states_as_board = could_be_states ? (int)highest + 1 : 0;
    /* Places that could be a grid's are kept, and others are centred on it. */
    pattern->keeps_places = lowest >= 0;
    return true;
}

bool pattern_reread_as_pairs(struct task *task, struct pattern *pattern) {
    struct cells board = pattern->cells;
    pattern->cells = (struct cells){0};
    bool ok = cells_normalize(task, &board);
    for (int64_t row = 0; ok && row < rect_height(pattern->frame); row++)
        ok = cells_add_run(task, &pattern->cells, cells_state_at(&board, 0, row),
                           cells_state_at(&board, 1, row), 1, 1);
    cells_free(&board);
    pattern->frame = (struct rect){0};
    pattern->keeps_places = true;
    return ok && cells_normalize(task, &pattern->cells);
}

const struct reader pairs_reader = {.recognizes = recognizes, .read = read_pairs};
