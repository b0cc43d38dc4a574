/* Colours that tell of a cell's past or future. Each colouring is an observer that keeps a set of cells,
 * whose states stand for its classes, and lays that on the board as a coat. None can change a universe. */
#ifndef LIFEGIF_FIGURE_COLORING_H
#define LIFEGIF_FIGURE_COLORING_H

#include "director/director.h"
#include "figure/driver.h"

/* So many fit a palette beside all else. */
enum { MOST_FAMILIES = 200 };

/* A scene's parts at generation 0. Those of one colour are a family, numbered from 1 in the order of the
 * parts, and a cell's state here is its family. */
struct ancestry {
    struct cells founders;
    struct cells fixtures;              /* of the parts that are still lifes */
    uint32_t colors[MOST_FAMILIES + 1]; /* 0 for the plain one */
    int families;
};

void ancestry_free(struct ancestry *ancestry);

/* In pixels. Further out a coat would be a solid blot, and would cost every cell of a giant. */
#define SMALLEST_COLORED_CELL (1.0 / 16)

/* What a colouring begins with. */
struct brief {
    const struct director *director;
    const struct plan *plan;
    const struct look *look;
    const struct ancestry *ancestry;
    struct scheme scheme;
    struct palette *palette;
    const struct inks *inks;
    /* Of the frames whose cells are large enough for it: all that they show, in the universe's coordinates,
     * and the last of their generations. */
    double smallest_cell;
    struct rect region;
    int64_t last;
};

/* The first member of each colouring's own struct. */
struct coloring {
    const struct coloring_type *type;
    struct task *task;
    struct rect region;
    double smallest_cell; /* of a frame that shows its coats */
    struct observer observer;
    struct cells under, over; /* its coats */
    uint8_t under_inks[RULE_MOST_STATES], over_inks[RULE_MOST_STATES];
    struct cells live, spare; /* working space */
};

struct coloring_type {
    size_t size; /* of its own struct, which starts out zeroed */
    /* Finds its inks, and says how far back it looks. It may move the universe. */
    bool (*begin)(struct coloring *coloring, const struct brief *brief);
    bool (*observe)(struct coloring *coloring, struct universe *universe);
    void (*release)(struct coloring *coloring); /* may be NULL */
};

extern const struct coloring_type envelope_coloring, age_coloring, change_coloring, part_coloring,
    role_coloring, afterglow_coloring;

/* Free it even after a failure, which is in the task. */
struct coloring *coloring_create(const struct coloring_type *type, const struct brief *brief);
void coloring_destroy(struct coloring *coloring);

/* For the colourings. Makes one look back on all generations, or warns that they are more than `most`. */
void coloring_remember(struct coloring *coloring, const struct brief *brief, const char *name, int most);
/* Replaces `cells` by those of state 1 within `rect`. */
MUST_CHECK bool coloring_read_live(struct universe *universe, struct rect rect, struct cells *cells);
/* Adds `more` to `cells` in the one state, leaving them to be normalized. */
MUST_CHECK bool coloring_add(struct task *task, struct cells *cells, const struct cells *more, int state);
/* Makes `cells` what `spare` is, and leaves that empty. */
void coloring_take(struct cells *cells, struct cells *spare);

#endif
