/* Bill Gosper's HashLife, for rules of range 1 on the infinite plane. This is the state that its files share:
 * jump.c advances by recursion.c and stages.c, build.c takes cells in, query.c reads them out, forecast.c
 * counts them ahead, and hashlife.c makes an engine of them. */
#ifndef LIFEGIF_ENGINE_HASHLIFE_HASHLIFE_H
#define LIFEGIF_ENGINE_HASHLIFE_HASHLIFE_H

#include "base/memory.h"
#include "engine/engine.h"
#include "engine/hashlife/store.h"
#include "engine/kernel.h"
#include "pattern/pattern.h"
#include "rule/stepper.h"

/* A square of level n is 2^n cells a side. The root is centred on the origin. */
enum {
    HASHLIFE_HIGHEST_LEVEL = 63,
    HASHLIFE_LEVELS = HASHLIFE_HIGHEST_LEVEL + 4 /* with the borders of a jump */
};
/* What the store always holds. */
enum { HELD_ROOT, HELD_BOOKMARKS, ALWAYS_HELD = HELD_BOOKMARKS + BOOKMARKS };
/* The levels of a leaf of bits and of bytes. */
enum { BIT_LEAF_LEVEL = 4, BYTE_LEAF_LEVEL = 2 };

struct series_store {
    ARRAY_OF(uint32_t) counts;
    uint32_t *starts; /* of each square's series among the counts; 0 until it has one */
    size_t start_count, start_capacity;
};

struct hashlife {
    struct engine engine;
    struct store store;
    struct series_store series;
    int level, marked_levels[BOOKMARKS], leaf_level;
    const struct kernels *kernels; /* for two states */
    struct circuit circuits[2];
    struct stepper *stepper; /* for more */

    /* In one jump, all squares of a level that go less than full speed go the same number of generations.
     * Their partial results carry the epoch that stands for that number. */
    int64_t partial_counts[HASHLIFE_LEVELS];
    uint16_t epochs[HASHLIFE_LEVELS];
    int parity;

    ARRAY_OF(uint128) big_populations; /* those too large for a square's own field */
};

/* These are as in engine.h. */
bool hashlife_load(struct engine *engine, const struct cells *cells);
bool hashlife_load_tree(struct engine *engine, const struct pattern *pattern);
bool hashlife_advance(struct engine *engine, int parity, int64_t count);
void hashlife_visit_blocks(struct engine *engine, struct rect rect, int level, block_visitor *visitor,
                           void *context);
void hashlife_visit(struct engine *engine, struct rect rect, span_visitor *visitor, void *context);
uint128 hashlife_population(struct engine *engine);
struct rect hashlife_bounds(struct engine *engine);

bool hashlife_forecast(struct engine *engine, uint32_t populations[FORECAST_LENGTH]);

/* Surrounds the root with enough empty space for the jump, and gives that square's middle after it, or
 * NO_RESULT. The root stays as it is. */
uint32_t hashlife_jump_padded(struct hashlife *self, int parity, int64_t count, uint32_t *padded,
                              int *padded_level);
/* The middles of held squares of `level`, `count` generations on. False if the jump was given up. */
bool hashlife_jump_all(struct hashlife *self, const uint32_t *numbers, size_t size, int level, uint64_t count,
                       uint32_t *middles);
/* Drops empty borders from the root. */
void hashlife_trim(struct hashlife *self);

#endif
