/* A colouring looks at the generations that its plan names, and keeps two sets of cells whose states are its
 * classes. One is drawn under the live cells, and the other over them. */
#ifndef LIFEGIF_DRAW_COLORINGS_COLORING_H
#define LIFEGIF_DRAW_COLORINGS_COLORING_H

#include "base/memory.h"
#include "model/plan.h"
#include "source/source.h"

/* Up to OLDEST_AGE, an age less one takes so many bits. */
enum { AGE_BITS = AGE_CLASSES - 1 };

/* The live cells among 64 places, with each bit of their ages less one as a word. */
struct aged_word {
    int64_t x, y;
    uint64_t alive, bits[AGE_BITS];
};

struct aged_words {
    struct aged_word *items;
    size_t count, capacity;
};

struct coloring {
    const struct coloring_plan *plan;
    struct task *task;
    int64_t seen; /* the last generation that it looked at; -1 for none */
    struct cells under, over;
    struct cells remembered;  /* the colouring's own, from one generation to the next */
    struct aged_words ages;   /* likewise */
    struct cells live, spare; /* working space */
    struct aged_words spare_ages;
};

struct coloring coloring_begin(struct task *task, const struct coloring_plan *plan);
/* Looks at the source's generation, which is later than the last that it saw. */
MUST_CHECK bool coloring_observe(struct coloring *coloring, struct source *source);
/* Takes a copy that has just begun. A failure stays in the task. */
void coloring_copy(struct coloring *copy, const struct coloring *coloring);
void coloring_end(struct coloring *coloring);

#endif
