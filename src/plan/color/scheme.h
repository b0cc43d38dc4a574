/* The few colours of a panel from which its others are mixed. */
#ifndef LIFEGIF_PLAN_COLOR_SCHEME_H
#define LIFEGIF_PLAN_COLOR_SCHEME_H

#include "base/color.h"
#include "config/look.h"
#include "rule/rule.h"

struct scheme {
    const struct theme *theme;
    bool transparent;
    uint32_t dead;       /* on a clear ground, what shows where a format has no transparency */
    uint32_t first;      /* of state 1 */
    uint32_t alive;      /* of what stands for all live states */
    uint32_t fades_to;   /* the dead colour, unless that is unseen */
    uint32_t page, text; /* around the boards of a figure */
    uint32_t grid, trail;
};

/* Colours whose channels differ by less than this in all cannot be told apart at a glance. */
enum { LEAST_CONTRAST = 24 };

/* A grid line lies one such part of the way from the ground to alive, and a major line as much further. */
enum { GRID_PARTS = 6 };

struct scheme scheme_of(const struct look *look, const struct rule *rule);
/* The colour of a state from 1 on, on a ground of that colour. */
uint32_t scheme_state_color(const struct look *look, const struct rule *rule, int state, uint32_t dead);

#endif
