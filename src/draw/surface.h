/* What a figure is drawn on: a table of a few drawing functions. Places are pixels of the whole figure, and
 * inks are indices of its palette. Each call keeps to its rect, and covers what was drawn there before. */
#ifndef LIFEGIF_DRAW_SURFACE_H
#define LIFEGIF_DRAW_SURFACE_H

#include "base/digest.h"
#include "draw/picture.h"
#include "draw/trail.h"
#include "text/type.h"

/* A window of up to so many cells is painted without a look at the pattern beyond it. */
enum { SMALL_WINDOW_CELLS = 1 << 22 };

/* Cells that are painted in inks of their own. */
struct cell_overlay {
    const struct cells *cells; /* normalized */
    const uint8_t *inks;       /* by their states */
    bool over;                 /* it lies over the universe's cells, and not under them */
    bool is_mark; /* it hides the trail though it lies under the cells, and does not fade under a zoom */
};

/* How much of each pixel of a zoomed-out board is alive. Free its items with memory_free(). */
struct shading {
    double *items;
    size_t capacity;
    /* After the pixels, the items may hold the cells that they were measured from, as bits, and room for as
     * many more. */
    struct digest geometry; /* of that measuring; zeroed if there are no such cells */
    bool in_second_room;
};

/* A failure stays in the task. */
void shading_measure(struct source *source, const struct transform *transform, bool glides,
                     struct shading *shading);

/* A byte of ink for each cell of a window, which is in the view's coordinates. A zeroed struct is empty. */
struct cell_inks {
    struct rect window;
    struct picture front;
    struct picture ground; /* what lies under discs and trails */
    bool has_ground;       /* else that is all the ink of dead cells */
};

/* A universe as it is now. It is drawn in one call, so that a surface may take the cells in bulk. */
struct board {
    struct source *source;
    const struct transform *transform;
    const struct inks *inks;
    const struct trail *trail;           /* NULL for none */
    const struct cell_overlay *overlays; /* from the back to the front */
    size_t overlay_count;
    const struct shading
        *earlier; /* the frame before, through this transform; NULL where changes do not show */
    /* The generation before, which this one is fading in over; else NULL. */
    const struct cell_inks *fading;
    uint8_t blend;                /* so many of FULL_FADE parts of the fade have passed */
    double smallest_gridded_cell; /* 0 for no lines */
    int64_t dot_spacing;          /* in cells; 0 for no dots */
    bool round;                   /* live cells and their trails are discs, where they are large enough */
    bool glides;                  /* the camera goes by keyframes, so no look may come or go at once */
};

/* How much shows of a look that needs cells of that size, out of FULL_FADE. */
static inline int board_strength(const struct board *board, double smallest_cell) {
    double size = transform_cell_size(board->transform);
    if (smallest_cell == 0 || (!board->glides && size < smallest_cell))
        return 0;
    return (int)(FULL_FADE * clamp_real(size - smallest_cell + 1, 0, 1));
}

static inline bool board_has_gridlines(const struct board *board) {
    return board_strength(board, board->smallest_gridded_cell) > 0;
}

static inline bool board_has_discs(const struct board *board) {
    return board->round && board_strength(board, SMALLEST_ROUND_CELL) > 0;
}

static inline uint8_t board_grid_ink(const struct board *board) {
    return board->inks->grids[(int)clamp_real(transform_cell_size(board->transform) + 0.5, 0, GRID_WHOLE_AT)];
}

/* That of the line before a row or column. */
static inline uint8_t board_line_ink(const struct board *board, int64_t cell) {
    return inks_line_is_major(board->inks, cell) ? board->inks->major : board_grid_ink(board);
}

/* raster/cell_inks.c: the inks of the board's cells in that window. Free them even after a failure. */
MUST_CHECK bool cell_inks_find(const struct board *board, struct rect window, struct cell_inks *inks);
void cell_inks_free(struct cell_inks *inks);

/* The ink of the frontmost overlay on that side that has the cell; else `otherwise`. */
static inline uint8_t board_overlay_ink(const struct board *board, bool over, int64_t x, int64_t y,
                                        uint8_t otherwise) {
    for (size_t i = board->overlay_count; i > 0; i--) {
        const struct cell_overlay *overlay = &board->overlays[i - 1];
        int state = overlay->over == over ? cells_state_at(overlay->cells, x, y) : 0;
        if (state)
            return overlay->inks[state];
    }
    return otherwise;
}

/* A disc's diameter, as a part of its cell's side. That leaves a hair between two. */
#define DISC_DIAMETER 0.94

/* In pixels. */
static inline int halo_width(struct type type) {
    return 1 + type.size / 12;
}

/* One line of UTF-8. */
struct text_line {
    struct slice text;
    struct type type;
    double x;  /* where it begins */
    int64_t y; /* the line's top */
    uint8_t ink;
    uint8_t faded; /* by so many of FULL_FADE parts; only pixels show it */
    bool has_halo;
    uint8_t halo; /* the ink that sets it off from what lies under it */
    struct rect clip;
};

/* A line through the points with round ends, or the convex shape within them. */
struct shape {
    const struct point *points;
    size_t count;
    double width;   /* of the line; 0 to fill */
    bool is_dashed; /* only the pen goes by this */
    uint8_t ink;
    struct rect clip;
};

/* The first member of each surface's own struct. A failure stays in the task. */
struct surface {
    bool has_seams; /* once scaled, a hair may show between two rects that only meet */
    /* Comes before each frame. The inks were chosen for `planned`, and a fade shows them in other colours. */
    void (*begin)(struct surface *surface, const struct palette *planned, const struct palette *shown);
    void (*fill)(struct surface *surface, struct rect rect, uint8_t ink);
    void (*board)(struct surface *surface, const struct board *board);
    void (*shape)(struct surface *surface, const struct shape *shape);
    void (*text)(struct surface *surface, const struct text_line *line);
};

#endif
