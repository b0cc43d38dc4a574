/* Which colourings a panel has. */
#ifndef LIFEGIF_FIGURE_COATS_H
#define LIFEGIF_FIGURE_COATS_H

#include "figure/panel.h"

/* Adds them to the pass, which has its inks. `look` is without what the stage cannot show. */
MUST_CHECK bool coats_begin(const struct panel *panel, const struct look *look);
/* Lists the coats of the frame that the driver has reached, in the pass. */
MUST_CHECK bool coats_gather(const struct panel *panel, const struct transform *transform);

#endif
