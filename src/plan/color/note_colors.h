/* The colours of a panel's notes, which its marks and the legend share. */
#ifndef LIFEGIF_PLAN_COLOR_NOTE_COLORS_H
#define LIFEGIF_PLAN_COLOR_NOTE_COLORS_H

#include "config/note_request.h"
#include "plan/color/scheme.h"

/* The colour that a note is drawn in; 0 for that of the panel's text. */
uint32_t note_color(const struct scheme *scheme, const struct note_request *notes, size_t index);
/* Whether it colours the ground behind cells. */
bool note_is_tint(const struct note_request *note);

#endif
