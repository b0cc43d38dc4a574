/* Classifies a pattern as it is from a given generation on, which need not be its first. */
#ifndef LIFEGIF_ANALYSIS_PERIODS_LATE_START_H
#define LIFEGIF_ANALYSIS_PERIODS_LATE_START_H

#include "analysis/periods/classification.h"

struct start_request {
    int64_t start;
    int64_t earliest; /* the universe is marked there, so that it can go back that far */
    int64_t search;   /* as classify() takes it */
    bool classifies;  /* otherwise the universe is only taken to the start, and the kind stays unknown */
    bool goes_back;   /* otherwise no mark is made, which saves a copy of the cells */
};

/* Takes a universe at generation 0 and a zeroed classification, which must be freed even after a failure. */
MUST_CHECK bool classify_from_start(struct universe *universe, struct start_request request,
                                    struct classification *classification);

/* A copy for telling the user, which needs no freeing. If the pattern ended before the start, the copy has
 * the true end where that is known, and otherwise says that it has only a bound. */
struct classification classification_for_report(const struct classification *classification);

#endif
