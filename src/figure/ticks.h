/* Round numbers along an axis. */
#ifndef LIFEGIF_FIGURE_TICKS_H
#define LIFEGIF_FIGURE_TICKS_H

#include "base/number.h"

/* The least of 1, 2, 5, 10, 20 and so on that is at least so much. */
static inline double ticks_step(double least) {
    for (double power = 1;; power *= 10) {
        if (power >= least)
            return power;
        if (2 * power >= least)
            return 2 * power;
        if (5 * power >= least)
            return 5 * power;
    }
}

#endif
