/* Quick looks at a window of a universe. They prove nothing about the rest of it. */
#ifndef LIFEGIF_ANALYSIS_PERIODS_REPETITION_H
#define LIFEGIF_ANALYSIS_PERIODS_REPETITION_H

#include "analysis/clusters/cycle.h"

bool universe_has_cells(struct universe *universe, struct rect window);
/* Whether the window shows the same, moved, over a few periods from the present. It advances the universe. */
bool window_repeats(struct universe *universe, struct motion motion, struct rect window);

#endif
