/* From one config to its items. */
#ifndef LIFEGIF_BATCH_EXPANSION_H
#define LIFEGIF_BATCH_EXPANSION_H

#include "batch/items.h"

/* An input, opened. What it points to lasts as long as the items. */
struct opened {
    const char *shown;
    struct slice name; /* for the items whose pattern suggests no better one */
    const struct layer *config;
    const struct flag_settings *flags;
    const struct piped_input *piped;
};

/* Appends an item for each of the config's `renders` and each combination of its sweeps. Settings that are at
 * fault give failed items. False means that the whole run cannot go on. */
MUST_CHECK bool expansion_add(struct task *task, struct items *items, const struct opened *input);

#endif
