/* Populations ahead of a universe, for whoever needs each generation's and seldom its cells. */
#ifndef LIFEGIF_ENGINE_FORECAST_H
#define LIFEGIF_ENGINE_FORECAST_H

#include "engine/universe.h"

enum { FORECAST_BITS = 6, FORECAST_LENGTH = 1 << FORECAST_BITS };

/* Goes to a generation, and gives the populations of those after it. False, with no error, where stepping
 * through them is quicker. It is quickest if each call is FORECAST_LENGTH after the last, wherever the
 * universe went in between. */
MUST_CHECK bool universe_forecast(struct universe *universe, int64_t generation,
                                  uint32_t populations[FORECAST_LENGTH]);

#endif
