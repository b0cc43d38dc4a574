/* The proof behind a gun or a puffer: that what it has put out can never come back to change it. */
#ifndef LIFEGIF_ANALYSIS_PERIODS_OUTFLOW_H
#define LIFEGIF_ANALYSIS_PERIODS_OUTFLOW_H

#include "analysis/clusters/cycle.h"

struct outflow_claim {
    const struct world *world;
    const struct cells *cells; /* normalized */
    int64_t generation;
    int64_t age; /* generations that the pattern has been scanned */
    struct motion engine;
    int64_t ship_gap;    /* as in a classifier */
    int64_t rest_period; /* the likely period of what stays behind, or a multiple of it */
    /* The likely motions of ends that are no ships. */
    const struct motion *far_ends;
    size_t far_end_count;
};

/* Whether the pattern, from some generation on, repeats with the engine's motion for ever, but for the far
 * ends of its streams and its trail. False where that cannot be shown, or on an error. */
MUST_CHECK bool outflow_is_harmless(struct task *task, const struct outflow_claim *claim,
                                    struct work_meter *meter);

#endif
