/* The numbers along a ruler and along a plot's axes, which planning measures and drawing sets. */
#ifndef LIFEGIF_MODEL_TICKS_H
#define LIFEGIF_MODEL_TICKS_H

#include "model/plan.h"

/* In pixels. A tick's number keeps as far from it. */
enum { TICK_LENGTH = 4 };
/* In pixels, between a tick and the number beside it. */
enum { TICK_CLEARANCE = 4 };

/* The least of 1, 2, 5, 10, 20 and so on that is at least so much. */
double ticks_step(double least);
/* Likewise, with 0.5, 0.2, 0.1 and so on. */
double ticks_fine_step(double least);
double ticks_power_of_ten(int exponent);
struct slice ticks_spell_coordinate(int64_t number, char text[DECIMAL_SIZE]);
/* The width of the longest coordinate in a rect, with a sign. */
double ticks_widest_number(struct type type, struct rect cells);

/* With the digits that tell it from the ticks a step away. */
struct slice ticks_spell_value(double value, double step, char text[DECIMAL_SIZE]);
/* The number of a plot's levels, and the population at one of them, which is also spelt. */
int ticks_plot_levels(const struct plot *plot);
double ticks_plot_level(const struct plot *plot, int index, char text[DECIMAL_SIZE]);
/* Where a population at a generation lies on a plot. */
struct point ticks_plot_point(const struct plot *plot, int64_t generation, double population);

#endif
