/* Where the board and its label lie in a panel, and how large the cells are. */
#ifndef LIFEGIF_RENDER_STAGE_H
#define LIFEGIF_RENDER_STAGE_H

#include "base/number.h"
#include "base/task.h"

enum stage_layout { LAYOUT_TIGHT, LAYOUT_MATPLOTLIB };

struct stage_request {
    int64_t cell_size;  /* 0 to choose */
    struct size size;   /* the exact canvas, or 0 */
    struct size within; /* where lifegif chooses, stay within this; 0 for the usual limits */
    enum stage_layout layout;
    double polygon_height; /* of a row of cells in their true shape, in a column's widths; 0 for squares */
    const char *label;     /* the longest that any frame has, in the font's characters; NULL for none */
};

/* `pixels` for every `cells`, starting at the pixel `origin`. */
struct axis {
    int64_t origin, pixels, cells;
};

struct stage {
    int64_t width, height;
    struct rect board; /* the pixels that show cells */
    struct axis x, y;
    /* Cells do not end on whole pixels, and a pixel shows how much of it is alive. */
    bool shaded;
    bool polygons; /* cells have their true shape, so rows and columns differ in size */
    bool white_surround;
    struct rect strip; /* for the label */
    int label_scale;
};

/* Lays out a view of so many cells. If `fills`, the board takes up all of an exact canvas, showing more than
 * the view. A cell size that is a multiple of `favored` is preferred. */
MUST_CHECK bool stage_lay_out(struct task *task, const struct stage_request *request, int64_t columns,
                              int64_t rows, bool fills, int64_t favored, struct stage *stage);
/* A shaded stage whose board is all of the canvas but the label. */
MUST_CHECK bool stage_lay_out_free(struct task *task, const struct stage_request *request,
                                   struct stage *stage);

/* The whole pixels from one column to the next; 0 on a shaded stage. */
static inline int64_t stage_cell_size(const struct stage *stage) {
    return stage->shaded ? 0 : stage->x.pixels / stage->x.cells;
}

/* The cells to a pixel at which a view is shown when no size is asked for; 1 where its cells are whole. */
int64_t stage_usual_reduction(int64_t columns, int64_t rows);

#endif
