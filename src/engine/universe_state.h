/* What universe.c, which holds and reads the engines, offers to pace.c, which chooses among them. */
#ifndef LIFEGIF_ENGINE_UNIVERSE_STATE_H
#define LIFEGIF_ENGINE_UNIVERSE_STATE_H

#include "engine/cost.h"
#include "engine/engine.h"
#include "engine/universe.h"

/* What pace.c has learnt of the pattern. Rates are work per generation, as last seen. */
struct pace {
    double leaping_rate, direct_rate;
    double direct_spent;    /* work since the direct engine took over */
    size_t room_for_direct; /* the memory that was available before it did */
    int64_t barred_for;     /* generations to go before leaping is tried again */
    int64_t setbacks;       /* how often leaping has been too slow */
    int64_t short_steps;    /* in a row */
};

struct universe {
    struct task *task;
    struct world world;
    int64_t generation;
    int64_t offset_x, offset_y; /* where the engines' origin lies */

    const struct engine_type *direct_type, *leaper_type; /* either may be NULL */
    struct engine *active;
    struct engine *direct; /* NULL while the leaper is active */
    struct engine *leaper; /* kept once made, with all that it has learnt */

    int64_t marked_generation; /* -1 for none */
    bool marked_in_leaper;
    struct cells marked_cells;

    struct pace pace;
};

struct extent universe_extent(struct universe *universe);
/* Hands the cells to the leaping engine, or to the direct one. */
MUST_CHECK bool universe_change_over(struct universe *universe, bool to_leaper);
/* Returns to the mark. */
MUST_CHECK bool universe_rewind(struct universe *universe);

/* Gives the direct engine other cells. */
MUST_CHECK bool universe_reload(struct universe *universe, const struct cells *cells);

#endif
