/* What universe.c, which holds and reads the engines, offers to pace.c, which chooses among them. */
#ifndef LIFEGIF_ENGINE_UNIVERSE_STATE_H
#define LIFEGIF_ENGINE_UNIVERSE_STATE_H

#include "engine/cost.h"
#include "engine/engine.h"
#include "engine/universe.h"

/* What pace.c has learnt of the pattern. Rates are work per generation, as last seen. */
struct pace {
    double jumping_rate, direct_rate;
    double direct_spent;         /* work since the direct engine took over */
    size_t room_for_direct;      /* the memory that was available before it did */
    int64_t barred_for;          /* generations to go before jumping is tried again */
    double direct_owed;          /* work to do likewise */
    double credit, first_credit; /* by which HashLife may cost more than the direct engine */
    double rated_population;     /* when direct_rate was last measured */
    int64_t horizon;             /* a generation that will be asked for */
    int64_t short_steps;         /* in a row */
};

/* What forecast.c keeps. */
struct outlook {
    double credit;
    int64_t paused_until, setbacks;
    bool is_marked; /* HashLife's bookmark is at that generation */
    int64_t marked_generation;
};

struct checkpoint {
    int64_t generation;
    struct cells cells;
};

/* What checkpoints.c keeps, by rising generation. */
struct checkpoints {
    struct checkpoint *items;
    size_t count, capacity;
    size_t spans;      /* of them all */
    double work_since; /* the last */
    enum checkpoint_use use;
};

struct universe {
    struct task *task;
    struct world world;
    int64_t generation;
    int64_t offset_x, offset_y; /* where the engines' origin lies */

    const struct engine_type *direct_type, *hashlife_type; /* either may be NULL */
    struct engine *active;
    struct engine *direct;   /* NULL while HashLife is active */
    struct engine *hashlife; /* kept once made, with all that it has learnt */

    int64_t marked_generation; /* -1 for none */
    bool marked_in_hashlife;
    struct cells marked_cells;

    struct pace pace;
    struct outlook outlook;
    struct checkpoints checkpoints;
};

struct extent universe_extent(struct universe *universe);
/* Hands the cells to the jumping engine, or to the direct one. */
MUST_CHECK bool universe_change_over(struct universe *universe, bool to_hashlife);
/* pace.c: whether the direct engine could take the cells. */
bool universe_suits_direct(struct universe *universe);
/* Changes to HashLife, with a credit for so many generations to come. */
MUST_CHECK bool universe_begin_trial(struct universe *universe, int64_t left);
/* What the direct engine would now spend on a generation, if it has been measured; else 0. */
double universe_direct_rate(struct universe *universe);
/* HashLife must be active. */
MUST_CHECK bool universe_move_mark_to_hashlife(struct universe *universe);

/* box.c: whether the direct engine's next generations would be quicker in a box, and running some of them
 * there. */
bool universe_suits_box(struct universe *universe, int64_t count);
MUST_CHECK bool universe_run_in_box(struct universe *universe, int64_t count);

/* checkpoints.c: hears of the direct engine's work, and makes a checkpoint when one is due. */
MUST_CHECK bool universe_note_direct_work(struct universe *universe, double work);

/* Gives the direct engine other cells. */
MUST_CHECK bool universe_reload(struct universe *universe, const struct cells *cells);

/* checkpoints.c */
void universe_drop_checkpoints_after(struct universe *universe, int64_t generation);
/* Goes without stepping to the best place from which to reach a generation: a checkpoint, the mark, or where
 * it is. */
MUST_CHECK bool universe_approach(struct universe *universe, int64_t generation);
bool universe_suits_checkpoints(const struct universe *universe);
/* Keeps the present cells if they are worth it, unless it has later ones. */
MUST_CHECK bool universe_add_checkpoint(struct universe *universe);

#endif
