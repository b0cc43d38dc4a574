/* Cells as rows of bytes, each a state. */
#ifndef LIFEGIF_CELLS_BYTE_CELLS_H
#define LIFEGIF_CELLS_BYTE_CELLS_H

#include "cells/cells.h"

/* So many more bytes after the last row may be read. */
enum { BYTE_CELLS_SLACK = 64 };

/* The first is the cell (0, 0). */
struct byte_cells {
    const uint8_t *states;
    struct size size;
};

/* Reports the cells within the rect, as spans in the normal form and order. */
void byte_cells_visit(struct byte_cells cells, struct rect rect, span_visitor *visitor, void *context);
/* Replaces `list` by those spans. */
MUST_CHECK bool byte_cells_list(struct task *task, struct byte_cells cells, struct rect rect,
                                struct cells *list);

#endif
