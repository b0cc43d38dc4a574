/* One row of a drawing whose signs are fixed, as in a config's `rows`. */
#include <string.h>

#include "pattern/reader.h"

/* The state that a character draws, or -1. */
static int state_of(char mark) {
    if (strchr("Oo*Xx#@1", mark))
        return 1;
    if (mark >= 'A' && mark <= 'W')
        return mark - 'A' + 1;
    if (mark >= '2' && mark <= '9')
        return mark - '0';
    return is_space(mark) || strchr("._-0", mark) ? 0 : -1;
}

bool pattern_add_row(struct task *task, struct slice row, bool has_dots, int64_t x, int64_t y,
                     struct cells *cells) {
    for (const char *at = row.at; at < row.end; at++) {
        if (is_space(*at) && has_dots)
            continue;
        int state = state_of(*at);
        if (state < 0)
            return reader_reject_character(task, row.at, at, "\".\" for a dead cell or \"O\" for a live one");
        if (!cells_add_run(task, cells, x, y, 1, state))
            return false;
        x++;
    }
    return true;
}
