/* The named sets of colours. */
#ifndef LIFEGIF_CONFIG_THEME_H
#define LIFEGIF_CONFIG_THEME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct theme {
    const char *name, *description;
    uint32_t dead, alive, grid, trail;
    uint32_t ageing[2]; /* the first and last colour of an ageing cell */
    bool own_states;    /* it keeps to its own colours for many states, whatever the rule suggests */
};

/* The first is the default. NULL past the last. */
const struct theme *theme_at(size_t index);

#endif
