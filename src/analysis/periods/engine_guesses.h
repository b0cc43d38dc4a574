/* Guesses how a puffer's engine moves, from how the edges around it move in one period. */
#ifndef LIFEGIF_ANALYSIS_PERIODS_ENGINE_GUESSES_H
#define LIFEGIF_ANALYSIS_PERIODS_ENGINE_GUESSES_H

#include "analysis/clusters/cycle.h"

/* Along each axis an engine moves as one of the two edges does, or not at all. */
enum { MOST_ENGINE_GUESSES = 3 * 3 };

struct engine_guesses {
    struct motion motions[MOST_ENGINE_GUESSES];
    size_t count;
};

/* The different motions that the rule and the grid allow. Standing still is not among them. */
struct engine_guesses engine_guess(const struct world *world, struct rect before, struct rect after,
                                   int64_t period);

#endif
