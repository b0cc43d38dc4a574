/* A figure's size on paper. */
#ifndef LIFEGIF_PLAN_LAYOUT_PAPER_H
#define LIFEGIF_PLAN_LAYOUT_PAPER_H

#include "plan/setup.h"

/* Whether print_width can have an effect. */
bool paper_suits(const struct format *format);
/* Where the job has a print_width, gives the figure its pixels to a point, and its size. */
MUST_CHECK bool paper_choose_size(struct figure_setup *figure);

#endif
