/* Draws one panel's frames, and keeps what must be remembered from one to the next. */
#ifndef LIFEGIF_DRAW_PANEL_H
#define LIFEGIF_DRAW_PANEL_H

#include "draw/past.h"
#include "draw/surface.h"

/* A zeroed struct has nothing to end. */
struct panel_state {
    struct task *task;
    const struct panel *panel;
    const struct palette *palette;
    struct source *source; /* a close-up of the one that was given */
    int64_t next_focusing; /* a frame */

    struct past_keeper past;
    struct shading earlier;
    bool has_earlier; /* that is of the frame before this one */

    /* Of the frame that is being drawn. */
    struct label_facts facts;
    ARRAY_OF(struct cell_overlay) overlays;

    /* Working space. */
    struct buffer text;
    struct mark_state *marks; /* one for each mark */
    struct point *curve;
    struct cells live;
    bool has_warned_of_names, has_warned_of_ids;
};

/* End it even after a failure. */
MUST_CHECK bool panel_begin(struct panel_state *state, const struct panel *panel,
                            const struct palette *palette, struct source *source);
/* Draws a frame, with the viewport's corner at (x, y). Frames may come in any order. */
MUST_CHECK bool panel_draw(struct panel_state *state, int64_t frame, int64_t x, int64_t y,
                           struct surface *surface);
void panel_end(struct panel_state *state);

#endif
