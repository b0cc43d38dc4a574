/* A shot that has only a title, and perhaps a label under it. */
#ifndef LIFEGIF_PLAN_LAYOUT_TITLE_CARD_H
#define LIFEGIF_PLAN_LAYOUT_TITLE_CARD_H

#include "model/plan.h"
#include "plan/color/palette_draft.h"
#include "plan/setup.h"

/* Takes a setup without panels. Adds to the palette, which may be empty. */
MUST_CHECK bool title_card_plan(const struct figure_setup *setup, const struct job *film, struct arena *arena,
                                struct palette_draft *draft, struct shot *shot);

#endif
