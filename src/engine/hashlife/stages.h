/* The stages by which HashLife's recursion takes squares apart and joins them, each for a whole batch. Where
 * a stage makes several squares of each, they follow one another, in reading order. All draw on the store's
 * headroom. */
#ifndef LIFEGIF_ENGINE_HASHLIFE_STAGES_H
#define LIFEGIF_ENGINE_HASHLIFE_STAGES_H

#include "engine/hashlife/hashlife.h"

/* The four squares of a grid with `pitch` in a row that begin at `corner`. */
#define BLOCK_AT(corner, pitch) (corner)[0], (corner)[1], (corner)[pitch], (corner)[(pitch) + 1]

/* Squares at a time. Much fewer leave little to overlap, and more gain nothing. */
enum { BATCH = 32 };

/* Distinct squares of one level. */
struct batch {
    int level;
    size_t size;
    uint32_t numbers[BATCH];
};

/* What is made of a batch: the nine squares and the four in each square, and their middles. It lies among the
 * store's held squares, which also keeps it off the stack. */
struct workbench {
    uint32_t *nines, *nine_middles, *fours, *four_middles;
};

struct workbench workbench_take(struct store *store, const struct batch *batch);
void workbench_return(struct store *store, struct workbench bench);

/* The present middle of the square that four squares of `level` make. */
uint32_t stage_middle(struct hashlife *self, const uint32_t quarters[4], int level);
/* The middles of squares of four leaves, `count` generations on. */
MUST_CHECK bool stage_step_bases(struct hashlife *self, const struct batch *batch, int count,
                                 uint32_t *middles);
/* The nine overlapping squares in each, or their present middles. */
void stage_nines(struct store *store, const struct batch *batch, uint32_t *nines);
void stage_nine_middles(struct hashlife *self, const struct batch *batch, uint32_t *middles);
/* The four overlapping squares that each nine make. */
void stage_fours(struct store *store, const uint32_t *nines, size_t size, uint32_t *fours);
/* The square that each four make. */
void stage_join(struct store *store, const uint32_t *fours, size_t size, uint32_t *wholes);

#endif
