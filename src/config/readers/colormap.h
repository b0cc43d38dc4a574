/* How the values of a recording that are no states become colours. */
#ifndef LIFEGIF_CONFIG_READERS_COLORMAP_H
#define LIFEGIF_CONFIG_READERS_COLORMAP_H

#include "config/value.h"

/* Colours at even steps, from the lowest value to the highest. A zeroed struct is gray. */
struct colormap {
    const uint32_t *colors;
    size_t count;
    bool is_reversed;
};

/* The values at its two ends. */
struct shade_range {
    double low, high;
};

extern const char *const COLORMAP_WORDS[];
bool read_colormap(struct setting setting, void *field);
bool read_range(struct setting setting, void *field);
/* The colour `part` of the way along, out of `whole`. */
uint32_t colormap_color(struct colormap colormap, int part, int whole);

#endif
