/* What a panel has seen of the generations so far: its trail, and its colourings. */
#ifndef LIFEGIF_DRAW_PAST_H
#define LIFEGIF_DRAW_PAST_H

#include "draw/colorings/coloring.h"
#include "draw/trail.h"

struct past {
    int64_t next_frame, next_generation; /* the first that have not been passed */
    struct trail trail;
    struct coloring *colorings; /* one for each of the panel's */
};

/* A zeroed struct has nothing to end. */
struct past_keeper {
    const struct panel *panel;
    struct source *source;
    struct past now;
    ARRAY_OF(struct past) checkpoints; /* rising */
};

/* End it even after a failure. */
MUST_CHECK bool past_keeper_begin(struct past_keeper *keeper, const struct panel *panel,
                                  struct source *source);
/* Takes the source and the past to a frame, which may be an earlier one. */
MUST_CHECK bool past_keeper_go_to(struct past_keeper *keeper, int64_t frame);
void past_keeper_end(struct past_keeper *keeper);

#endif
