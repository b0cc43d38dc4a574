/* Reads a board's text into a table of entries, in whichever way the board is written. */
#include "pattern/board/board.h"

bool table_read(struct task *task, struct lines *lines, struct table *table) {
    *table = (struct table){.format = board_find_format(*lines)};
    return table_read_in_format(task, lines, table);
}

bool table_read_in_format(struct task *task, struct lines *lines, struct table *table) {
    if (table->format.cutting == CUT_BRACKETS)
        board_read_array(task, lines, table);
    else
        table_read_rows(task, lines, table);
    return task_ok(task);
}

void table_free(struct table *table) {
    memory_free(table->entries.items);
    memory_free(table->rows.items);
}
