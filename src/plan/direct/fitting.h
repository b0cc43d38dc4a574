/* Fits a view of so many cells into pixels. */
#ifndef LIFEGIF_PLAN_DIRECT_FITTING_H
#define LIFEGIF_PLAN_DIRECT_FITTING_H

#include "base/task.h"
#include "config/look.h"
#include "model/measures.h"
#include "model/viewport.h"

/* Cells grow to fill this canvas, but no further than that size, so that a block is not as large as a gun. */
#define USUAL_CANVAS ((struct size){640, 480})
enum { LARGEST_AUTOMATIC_CELL = 24 };

struct viewport_request {
    int64_t cell_size;  /* 0 to choose */
    struct size size;   /* the exact size, or 0 */
    struct size within; /* where lifegif chooses, it stays within this; 0 for the usual limits */
    enum canvas_layout layout;
    bool favors_detail;    /* a larger canvas is worth having objects that can be told apart */
    double polygon_height; /* of a row of cells in their true shape, in a column's widths; 0 for squares */
};

/* If `fills`, the board takes up all of an exact size, and so shows more than the view. A cell size that is a
 * multiple of `favored` is preferred. */
MUST_CHECK bool viewport_fit(struct task *task, const struct viewport_request *request, int64_t columns,
                             int64_t rows, bool fills, int64_t favored, struct viewport *viewport);
/* A shaded viewport that is all board, for a camera that zooms. */
struct viewport viewport_for_glides(const struct viewport_request *request);
/* The cells to a pixel at which a view is shown when no size is asked for; 1 where its cells are whole. */
int64_t viewport_usual_reduction(int64_t columns, int64_t rows);

#endif
