/* The kinds of colouring, one file each. Each looks at one generation. */
#ifndef LIFEGIF_DRAW_COLORINGS_KINDS_H
#define LIFEGIF_DRAW_COLORINGS_KINDS_H

#include "draw/colorings/coloring.h"

typedef bool coloring_observer(struct coloring *coloring, struct source *source);

coloring_observer envelope_observe, age_observe, change_observe, role_observe, part_observe;

#endif
