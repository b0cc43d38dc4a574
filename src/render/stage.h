/* Where things lie on the canvas, and where the camera stands for one frame. */
#ifndef LIFEGIF_RENDER_STAGE_H
#define LIFEGIF_RENDER_STAGE_H

#include "engine/universe.h"

enum { LARGEST_AUTOMATIC_CELL = 24, SMALLEST_RULED_CELL = 3 };

enum layout { LAYOUT_TIGHT, LAYOUT_MATPLOTLIB };

struct stage_request {
    int64_t cell_size;  /* 0 to choose */
    struct size size;   /* the exact canvas, or 0 */
    struct size within; /* where lifegif chooses, stay within this; 0 for the usual limits */
    enum layout layout;
    const char *label; /* the longest that any frame has, in the font's characters; NULL for none */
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
    /* The cells of a hexagonal rule: the view's x counts from floor(y / 2), and odd rows lie half a cell
     * further left. */
    bool sheared;
    bool white_surround;
    struct rect strip; /* for the label */
    int label_scale;
};

struct camera {
    int64_t x, y; /* the cell at the axes' origin */
    double into_x,
        into_y;   /* how many of its pixels lie before the origin; whole unless the stage is shaded */
    double scale; /* on a shaded stage, pixels to a cell */
    bool rides;   /* it moves with the pattern, so shading must not depend on where that is */
};

/* Lays out a view of so many cells. If `fills`, the board takes up all of an exact canvas, showing more than
 * the view. A cell size that is a multiple of `favored` is preferred. */
MUST_CHECK bool stage_lay_out(struct task *task, const struct stage_request *request, int64_t columns,
                              int64_t rows, bool fills, int64_t favored, struct stage *stage);
/* A shaded stage whose board is all of the canvas but the label. */
MUST_CHECK bool stage_lay_out_free(struct task *task, const struct stage_request *request,
                                   struct stage *stage);

/* The cells that the camera sees any part of. */
struct rect stage_window(const struct stage *stage, const struct camera *camera);

/* Between the universe's coordinates and a sheared view's: each gives a rect that holds the other. */
struct rect stage_shear(struct rect rect);
struct rect stage_unshear(struct rect rect);
/* universe_visit(), in sheared coordinates if asked. */
void stage_visit(struct universe *universe, bool sheared, struct rect window, span_visitor *visitor,
                 void *context);

#endif
