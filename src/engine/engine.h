/* The interface of a stepping algorithm. universe.c holds the table of them and chooses; nothing else in the
 * program knows which one runs. All engines give the same cells. */
#ifndef LIFEGIF_ENGINE_ENGINE_H
#define LIFEGIF_ENGINE_ENGINE_H

#include "engine/forecast.h"
#include "pattern/pattern.h"
#include "rule/rule.h"

/* The first member of every engine's own struct. */
struct engine {
    const struct engine_type *type;
    struct task *task;
    const struct rule *rule;
    struct grid grid;
    uint64_t work; /* done so far, in rough nanoseconds, but counted and not timed */
    /* A jumping engine's advance() gives up past this, with no error and nothing changed; 0 for none. */
    uint64_t work_limit;
    bool keeps_all; /* it fails for lack of memory before it forgets what it would have to work out again */
};

/* Takes the number of live cells in the block whose corner is (x, y); one block may come in several parts. */
typedef void block_visitor(void *context, int64_t x, int64_t y, double count);

/* The universe's mark, and where its last forecast began. */
enum bookmark { BOOKMARK_START, BOOKMARK_FORECAST, BOOKMARKS };

/* What an engine offers that jumps over generations, where the others step through each. It may be loaded
 * again, and keeps what it has learnt. */
struct jumping {
    /* Takes in a macrocell file's tree, centred on the origin. */
    bool (*load_tree)(struct engine *engine, const struct pattern *pattern);
    /* Remembers the cells, and returns to them. */
    void (*mark)(struct engine *engine, enum bookmark bookmark);
    void (*rewind)(struct engine *engine, enum bookmark bookmark);
    /* The populations of the next generations, for two states in a rule that does not alternate. It stays
     * where it is, and may give up as advance() does. */
    bool (*forecast)(struct engine *engine, uint32_t populations[FORECAST_LENGTH]);
    /* Reports the aligned blocks of 2^level cells a side within `rect`, which is aligned likewise. */
    void (*visit_blocks)(struct engine *engine, struct rect rect, int level, block_visitor *visitor,
                         void *context);
};

struct engine_type {
    const char *name;
    size_t size; /* of the engine's own struct, which starts out zeroed */
    bool (*suits)(const struct rule *rule, const struct grid *grid);
    /* Takes in normalized cells that fit the grid and the rule. Called once, before anything else. */
    bool (*load)(struct engine *engine, const struct cells *cells);
    /* `parity` is that of the generation being left. */
    bool (*advance)(struct engine *engine, int parity, int64_t count);
    /* Reports each live cell within `rect` once, in any order. */
    void (*visit)(struct engine *engine, struct rect rect, span_visitor *visitor, void *context);
    /* These two may be NULL, and are then worked out through visit(). */
    uint128 (*population)(struct engine *engine);
    struct rect (*bounds)(struct engine *engine);
    /* Frees what the engine holds, even after a failed load. */
    void (*release)(struct engine *engine);
    const struct jumping *jumping; /* NULL for a direct engine */
};

extern const struct engine_type bit_grid_engine, tile_engine, byte_engine, hashlife_engine;

/* Counts work, and about once a millisecond's worth asks whether to go on. */
static inline bool engine_spend(struct engine *engine, uint64_t work) {
    enum { CHECK_BITS = 20 };
    uint64_t before = engine->work;
    engine->work += work;
    return before >> CHECK_BITS == engine->work >> CHECK_BITS || task_continue(engine->task);
}

#endif
