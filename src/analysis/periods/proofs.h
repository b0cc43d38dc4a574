/* The proofs that classification.c tries once the population has fallen into a population period. Each looks
 * at the universe as it is now, and fills in the classification if it holds. False means an error, not a
 * failed proof. */
#ifndef LIFEGIF_ANALYSIS_PERIODS_PROOFS_H
#define LIFEGIF_ANALYSIS_PERIODS_PROOFS_H

#include "analysis/periods/classification.h"

struct classifier {
    struct universe *universe;
    struct work_meter meter;
    /* Apart, so that a motion found late in the search can still be proved. */
    struct work_meter proof_meter;
    struct classification *classification;
    int64_t start;
    uint128 first_population;
    int64_t population_period;        /* the period of the population's changes */
    int64_t population_period_begins; /* the generation from which it has kept to that */
    struct cells cells;               /* as they are now */
    int64_t ship_gap;                 /* in ranges: how far apart the parts of one ship may lie */
    bool last_try;
};

/* That the pattern is ships and a periodic rest, which never touch again. */
bool prove_settled(struct classifier *classifier);
/* That the pattern is a gun or a puffer. */
bool prove_growth(struct classifier *classifier);
/* The same two, where the population period is the period of the cells, and not just of their number. */
bool prove_settled_far(struct classifier *classifier);
bool prove_gun(struct classifier *classifier);

/* That it is a gun, even if its first ships have yet to leave it. */
bool prove_large_gun(struct classifier *classifier);
/* stretch.c: that it stretches a wick between two machines. */
bool prove_stretcher(struct classifier *classifier);
/* oscillator_collection.c: that it is oscillators, each on its own. Needs no population period. */
bool prove_collection(struct classifier *classifier);

/* long_periods.c: what is tried by jumps once the population scan has found nothing. */
bool find_long_period(struct classifier *classifier);

/* populations.c: the population at each generation of the population scan, or its low bits. */
struct populations {
    uint32_t *items;
    size_t count, capacity;
};

/* The population's change over `lag` generations, `back` generations ago. */
static inline uint32_t populations_change(const struct populations *populations, size_t lag, size_t back) {
    return populations->items[populations->count - 1 - back] -
           populations->items[populations->count - 1 - lag - back];
}
/* A period of the changes over the last `size` generations: the shortest that is a multiple of the lag. 0 if
 * it does not show twice. */
size_t populations_period(struct task *task, const struct populations *populations, size_t size, size_t lag);
/* The age from which the population has repeated with the population period. */
size_t populations_period_start(const struct populations *populations, size_t population_period);
/* The same for its change. */
size_t populations_growth_start(const struct populations *populations, size_t population_period);
enum growth populations_growth(const struct populations *populations);
/* The generations that an unknown pattern's usual picture shows. */
enum { OPENING_GENERATIONS = 200 };
bool populations_starts_slowly(const struct populations *populations);

#endif
