/* For each cell near the camera, when it was last alive, and in which ink. */
#ifndef LIFEGIF_DRAW_TRAIL_H
#define LIFEGIF_DRAW_TRAIL_H

#include "draw/colorings/coloring.h"

/* The map wraps around, so a moving camera shifts nothing. It only clears the places that come into reach. A
 * zeroed struct is no trail. */
struct trail {
    const struct trail_plan *plan;
    uint16_t *stamps; /* 0 for long ago */
    uint8_t *inks;    /* NULL unless the trail has colours */
    int64_t width, height;
    struct rect covered; /* the cells that the map stands for, in the view's coordinates */
    int64_t recorded;    /* the last generation in it; -1 for none */
    uint16_t now;        /* that generation's stamp */
};

/* Free it even after a failure. */
MUST_CHECK bool trail_init(struct task *task, struct trail *trail, const struct trail_plan *plan);
/* Takes two trails of one plan. */
void trail_copy(struct trail *copy, const struct trail *trail);
void trail_free(struct trail *trail);
/* Stamps the cells of a generation after the last that was recorded. After a gap, all before has faded. The
 * panel's colourings have seen that generation. */
void trail_record(struct trail *trail, const struct panel *panel, const struct coloring *colorings,
                  struct source *source, const struct transform *transform);

/* Gives each fading cell of the window its ink. `cells` has a byte for each, in rows that are `stride` apart.
 */
void trail_paint(const struct trail *trail, const struct inks *inks, struct rect window, uint8_t *cells,
                 size_t stride);

#endif
