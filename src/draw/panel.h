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

    struct cell_inks fading; /* the cells of the last generation that faded out */
    int64_t fading_frame;    /* the first that shows that generation, plus one; 0 for none */

    /* Of the frame that is being drawn. */
    uint8_t blend; /* so many of FULL_FADE parts of the way from those cells to the source's; 0 for none */
    int64_t state_counts[RULE_MOST_STATES]; /* where a plot shows them */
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
struct moment {
    int64_t frame;
    uint8_t blend;        /* so many of FULL_FADE parts of the way to the next frame */
    int64_t milliseconds; /* into the shot */
};

/* Draws a frame, with the viewport's corner at (x, y). Frames may come in any order. */
MUST_CHECK bool panel_draw(struct panel_state *state, struct moment moment, int64_t x, int64_t y,
                           struct surface *surface);
void panel_end(struct panel_state *state);

#endif
