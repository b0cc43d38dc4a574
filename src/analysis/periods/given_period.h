/* The `period` that a user gives, for a pattern whose period the classifier misses. */
#ifndef LIFEGIF_ANALYSIS_PERIODS_GIVEN_PERIOD_H
#define LIFEGIF_ANALYSIS_PERIODS_GIVEN_PERIOD_H

#include "analysis/periods/classification.h"

/* Checks the period on the cells, and rejects a wrong one. A classification that was unknown becomes that of
 * a gun or a puffer. */
MUST_CHECK bool given_period_apply(struct universe *universe, int64_t period,
                                   struct classification *classification);

#endif
