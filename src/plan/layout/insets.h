/* The magnified copies beside a board, in the three steps of planning. */
#ifndef LIFEGIF_PLAN_LAYOUT_INSETS_H
#define LIFEGIF_PLAN_LAYOUT_INSETS_H

#include "plan/color/inks.h"
#include "plan/layout/arrangement.h"

/* Finds what each is to show. */
MUST_CHECK bool insets_find(struct panel_setup *setup, struct arena *arena);
/* The width that is left for a board, out of that for it and its insets. */
int64_t insets_leave_room(const struct figure_setup *figure, int64_t width);
/* Puts them to the right of all that the panel has, one under another. */
MUST_CHECK bool insets_place(const struct arrangement *arrangement, size_t index);
void insets_choose_inks(const struct panel_colors *colors, struct inset *insets);

#endif
