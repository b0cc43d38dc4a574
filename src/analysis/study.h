/* The two proofs that fate.c tries once the population has fallen into a rhythm. Each looks at the universe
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
};

/* That the pattern is ships and a periodic rest, which never touch again. */
bool prove_settled(struct study *study);
/* That the pattern is a gun or a puffer. */
bool prove_growth(struct study *study);

#endif
