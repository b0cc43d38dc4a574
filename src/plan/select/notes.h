/* Turns a panel's notes into the marks that are drawn. */
#ifndef LIFEGIF_PLAN_SELECT_NOTES_H
#define LIFEGIF_PLAN_SELECT_NOTES_H

#include "plan/color/inks.h"

/* Widens a fitted view to hold the notes, if its cells will have about that many pixels. */
void notes_widen_view(const struct figure_setup *figure, const struct panel_setup *setup, double cell_size,
                      struct panel *panel);
/* Gives the panel its marks, once it has the ink of its text. */
MUST_CHECK bool notes_make_marks(const struct panel_colors *colors);

/* Finds the cells of the panel's ghosts, for which its view makes room. */
MUST_CHECK bool notes_find_ghosts(struct panel_setup *setup, struct arena *arena);
/* Those from before the start. This comes first, while the source still stands at generation 0. */
MUST_CHECK bool notes_find_earlier_ghosts(struct panel_setup *setup, struct arena *arena);

#endif
