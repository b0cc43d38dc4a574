/* A grid of cells as a table of numbers, between reading its text and making cells of it. */
#ifndef LIFEGIF_PATTERN_TABLE_H
#define LIFEGIF_PATTERN_TABLE_H

#include "base/memory.h"
#include "pattern/reader.h"

/* Besides the whole numbers from 0 on. */
enum { ENTRY_EMPTY = -1, ENTRY_WORD = -2, ENTRY_BAD_NUMBER = -3 };

struct table_row {
    size_t first, count; /* of the entries */
    int64_t line;
};

struct table {
    ARRAY_OF(int32_t) entries;
    ARRAY_OF(struct table_row) rows;
    bool delimited; /* by commas or the like, so that a row may leave out its last entries */
};

/* table_text.c. On failure `lines` stands at the fault. */
MUST_CHECK bool table_read(struct task *task, struct lines *lines, struct table *table,
                           struct pattern *pattern);
bool table_recognizes(struct slice text, struct slice first);

#endif
