/* The space that a rule runs in: its size, and how its edges are joined. */
#ifndef LIFEGIF_RULE_GRID_H
#define LIFEGIF_RULE_GRID_H

#include "base/number.h"
#include "base/text.h"

enum topology { TOPOLOGY_TORUS, TOPOLOGY_PLANE, TOPOLOGY_KLEIN, TOPOLOGY_CROSS_SURFACE, TOPOLOGY_SPHERE };

enum { GRID_SUFFIX_SIZE = 96 };

/* A bounded side runs from 0. A zeroed struct is the infinite plane. */
struct grid {
    int64_t width, height; /* 0 for an infinite side */
    enum topology topology;
    bool twisted_sides;       /* a Klein bottle twists left and right, in place of top and bottom */
    int64_t shift_x, shift_y; /* along the top and bottom edges, and along the left and right */
};

static inline bool grid_is_bounded(const struct grid *grid) {
    return grid->width && grid->height;
}
static inline bool grid_is_infinite(const struct grid *grid) {
    return !grid->width && !grid->height;
}

/* Whether it is a torus or a plane, with no edge shifted. */
static inline bool grid_is_plain(const struct grid *grid) {
    return (grid->topology == TOPOLOGY_TORUS || grid->topology == TOPOLOGY_PLANE) && !grid->shift_x &&
           !grid->shift_y;
}

/* Reads what follows the colon in Golly's notation, such as "T30+5,20". */
MUST_CHECK bool grid_parse(struct task *task, struct slice text, struct grid *grid);
/* Rejects a size that the topology cannot have. */
MUST_CHECK bool grid_validate(struct task *task, const struct grid *grid);
/* The rule suffix with its colon; empty for the infinite plane. Returns `text`. */
char *grid_suffix(const struct grid *grid, char text[GRID_SUFFIX_SIZE]);
/* The cells that exist. */
struct rect grid_rect(const struct grid *grid);
/* Moves a place just beyond an edge to the cell that is seen there. False where that is a dead edge. */
MUST_CHECK bool grid_wrap(const struct grid *grid, int64_t *x, int64_t *y);

#endif
