/* Decides which colourings a panel has, how far back each looks, and in which inks. */
#ifndef LIFEGIF_PLAN_COLOR_COLORINGS_H
#define LIFEGIF_PLAN_COLOR_COLORINGS_H

#include "plan/color/inks.h"

MUST_CHECK bool colorings_choose(const struct panel_colors *colors);

#endif
