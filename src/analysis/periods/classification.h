/* What becomes of a pattern. Every answer is confirmed on the cells; what cannot be is unknown. */
#ifndef LIFEGIF_ANALYSIS_PERIODS_CLASSIFICATION_H
#define LIFEGIF_ANALYSIS_PERIODS_CLASSIFICATION_H

#include "analysis/clusters/cycle.h"

enum kind {
    KIND_UNKNOWN,
    KIND_STILL_LIFE,
    KIND_OSCILLATOR,
    KIND_SPACESHIP,
    KIND_GUN,
    KIND_PUFFER,
    KIND_SETTLES,
    KIND_DIES
};

/* Whether the whole pattern comes back, in place or moved. */
static inline bool kind_recurs(enum kind kind) {
    return kind == KIND_STILL_LIFE || kind == KIND_OSCILLATOR || kind == KIND_SPACESHIP;
}

static inline bool kind_grows(enum kind kind) {
    return kind == KIND_GUN || kind == KIND_PUFFER;
}

static inline bool kind_ends(enum kind kind) {
    return kind == KIND_SETTLES || kind == KIND_DIES;
}

static inline bool kind_is_periodic(enum kind kind) {
    return kind_recurs(kind) || kind_grows(kind);
}

/* In place of a number of generations: as far as a fixed amount of work goes. */
#define SEARCH_BY_WORK (-1)

/* What the population of an unknown pattern was seen to do. Nothing of it is proved. */
enum growth { GROWTH_UNSEEN, GROWTH_BOUNDED, GROWTH_LINEAR, GROWTH_QUADRATIC, GROWTH_IRREGULAR };

/* Ordinary debris has blinkers and now and then a pulsar. A longer period is a machine's, and is worth
 * telling. */
enum { LONGEST_ASH_PERIOD = 3 };

/* Under a smaller max_memory the far search is left out, since it could fail a job that has no need of it. */
enum { FAR_SEARCH_LEAST_MEMORY = 128 << 20 };

struct classification {
    enum kind kind;
    enum growth growth;
    bool starts_slowly;   /* its first 200 generations hardly change its population or its size, or it was too
                             large to scan */
    bool scattered;       /* it is so many cells so far apart that it was not scanned */
    bool spreads;         /* it was several times its first size when the population scan ended */
    bool two_ended;       /* a puffer whose trail begins at a machine of its own */
    bool period_is_given; /* its period is the user's, and was seen to hold only in the view */
    bool ignores_marks;   /* it is that of the live cells, in a rule whose other states only mark places */
    bool
        ended_earlier; /* it had settled or died when the classifier began, so `settles_at` is only a bound */
    int64_t searched;  /* generations looked at */
    /* Of the pattern; of a gun's or puffer's engine; of what a settled pattern leaves behind. */
    struct motion motion;

    int64_t settles_at, final_population; /* where it settles or dies */
    int64_t earlier_end; /* if the pattern had ended by its first generation: when it did; 0 if that is not
                            known */
    struct cycles escaping_ships; /* the ships that then fly off */

    /* For a gun, a puffer and what settles: where the part that repeats lies, at a generation by which it
     * does. */
    struct rect core;
    int64_t core_generation;
    int64_t grows_from; /* when a gun's or puffer's population falls into its population period, if that was
                           seen */
    struct rect first_bounds; /* of the pattern when the classifier began */
    int64_t first_generation;
};

const char *kind_name(enum kind kind);
/* NULL unless the kind is unknown and a growth was seen. */
const char *classification_growth_name(const struct classification *classification);

/* Classifies the universe from its present generation, which must not be before its mark, for up to `search`
 * generations. Leaves it at some later generation. Free the classification even after a failure. */
MUST_CHECK bool classify(struct universe *universe, int64_t search, struct classification *classification);
void classification_free(struct classification *classification);

#endif
