/* Takes a panel's universe from frame to frame, and tells its observers of the generations that they need. It
 * jumps over all others, so a picture pays only for what it asked for. */
#ifndef LIFEGIF_FIGURE_DRIVER_H
#define LIFEGIF_FIGURE_DRIVER_H

#include "base/memory.h"
#include "render/transform.h"

struct observer {
    int64_t lookback; /* how many generations before a frame's own it needs */
    int64_t earliest; /* but none before this */
    int64_t retires;  /* it needs nothing for a frame of this generation or a later one; 0 for never */
    /* Is told of a generation at most once, in their order. The transform is that of the coming frame. */
    void (*observe)(void *context, struct universe *universe, const struct transform *transform);
    void *context;
};

struct driver {
    struct universe *universe;
    int64_t untold; /* the first generation that no observer has passed */
    ARRAY_OF(struct observer) observers;
};

/* A driver begins with its universe, and all else zero. */
MUST_CHECK bool driver_add(struct driver *driver, struct observer observer);
/* The generations must not fall from call to call, and those that are looked back on must not lie before the
 * universe's mark. */
MUST_CHECK bool driver_reach(struct driver *driver, int64_t generation, const struct transform *transform);
void driver_free(struct driver *driver);

#endif
