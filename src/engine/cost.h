/* The one model of what stepping costs. It is worked out from the rule's prices and the cells alone, never
 * from a clock or an engine's state, so that every machine and every engine decides alike. Work is in rough
 * nanoseconds. */
#ifndef LIFEGIF_ENGINE_COST_H
#define LIFEGIF_ENGINE_COST_H

#include "rule/rule.h"

/* What the cells of a pattern come to. */
struct extent {
    double population;
    double area; /* of their bounds */
};

/* The work of stepping so many cells as bytes. */
double cost_of_bytes(const struct rule *rule, double area);
/* The work of one generation in the direct engine, which steps every one. */
double cost_of_direct_step(const struct rule *rule, struct extent extent);
/* Whether the direct engine could hold the pattern in `room` bytes, and without mostly stepping empty space.
 */
bool cost_suits_direct(const struct rule *rule, struct extent extent, size_t room);
/* The work that a classifier is charged for one generation. `extent` is not looked at on a bounded grid, and
 * its area, which is with the rule's range around it, is not where cost_needs_area() is false. */
double cost_of_scanned_step(const struct rule *rule, const struct grid *grid, struct extent extent);
bool cost_needs_area(const struct rule *rule, const struct grid *grid);

#endif
