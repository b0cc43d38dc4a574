/* The proofs that fate.c tries once the population has fallen into a rhythm. Each looks at the universe
 * as it is now, and fills in the fate if it holds. False means an error, not a failed proof. */
#ifndef LIFEGIF_ANALYSIS_STUDY_H
#define LIFEGIF_ANALYSIS_STUDY_H

#include "analysis/fate.h"

struct study {
    struct universe *universe;
    struct effort_meter meter;
    /* Apart, so that a motion found late in the search can still be proved. */
    struct effort_meter proof_meter;
    struct fate *fate;
    int64_t start;
    int64_t rhythm;        /* the period of the population's changes */
    int64_t rhythm_begins; /* the generation from which it has kept to that */
    struct cells cells;    /* as they are now */
    int64_t ship_gap;      /* in ranges: how far apart the parts of one ship may lie */
    bool last_try;
};

/* That the pattern is ships and a periodic rest, which never touch again. */
bool prove_settled(struct study *study);
/* That the pattern is a gun or a puffer. */
bool prove_growth(struct study *study);
/* The same two, where the rhythm is the period of the cells, and not just of their number. */
bool prove_settled_far(struct study *study);
bool prove_gun(struct study *study);

/* That it is a gun, even if its first ships have yet to leave it. */
bool prove_large_gun(struct study *study);
/* stretch.c: that it stretches a wick between two machines. */
bool prove_stretcher(struct study *study);
/* collection.c: that it is oscillators, each on its own. Needs no rhythm. */
bool prove_collection(struct study *study);

/* far.c: what is tried by leaps once the watch has found nothing. */
bool study_far(struct study *study);
/* history.c: the population at each generation of the watch, or its low bits. */
struct history {
    uint32_t *items;
    size_t count, capacity;
};

/* The population's change over `lag` generations, `back` generations ago. */
static inline uint32_t history_change(const struct history *history, size_t lag, size_t back) {
    return history->items[history->count - 1 - back] - history->items[history->count - 1 - lag - back];
}
/* A period of the changes over the last `size` generations: the shortest that is a multiple of the lag. 0 if
 * it does not show twice. */
size_t history_rhythm(struct task *task, const struct history *history, size_t size, size_t lag);
/* The age from which the population has repeated with the rhythm. */
size_t history_rhythm_start(const struct history *history, size_t rhythm);
/* The same for its change. */
size_t history_growth_start(const struct history *history, size_t rhythm);
enum growth history_growth(const struct history *history);
/* The generations that an unknown pattern's usual picture shows. */
enum { OPENING_GENERATIONS = 200 };
bool history_starts_slowly(const struct history *history);

#endif
