/* Plans the plot of a panel's population. */
#ifndef LIFEGIF_PLAN_LAYOUT_PLOT_H
#define LIFEGIF_PLAN_LAYOUT_PLOT_H

#include "plan/color/inks.h"

/* The least room that it takes; none if it is not wanted. */
struct size plot_measure(const struct plot_request *request, struct type type);
/* Runs through the frames for the curves, once the plot has its box. */
MUST_CHECK bool plot_trace(const struct panel_colors *colors);
/* Once all panels are traced, gives their plots the same axes. */
void plots_place(const struct layout *layout);

#endif
