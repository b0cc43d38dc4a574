/* What a figure's legend says: a word for each colour that means something in any of its panels. */
#ifndef LIFEGIF_PLAN_LAYOUT_LEGEND_ENTRIES_H
#define LIFEGIF_PLAN_LAYOUT_LEGEND_ENTRIES_H

#include "plan/setup.h"

/* Takes a figure whose panels have their frames. */
MUST_CHECK bool legend_entries_gather(struct figure_setup *figure);

#endif
