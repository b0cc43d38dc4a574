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
struct slice ticks_spell_coordinate(int64_t number, char text[DECIMAL_SIZE]);
/* The width of the longest coordinate in a rect, with a sign. */
double ticks_widest_number(struct type type, struct rect cells);

/* Past a billion, a population is written as a power of ten. */
struct slice ticks_spell_population(double population, char text[DECIMAL_SIZE]);
/* Where a population at a generation lies on a plot. */
struct point ticks_plot_point(const struct plot *plot, int64_t generation, double population);

#endif
