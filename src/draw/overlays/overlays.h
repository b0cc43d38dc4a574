/* What is drawn on and around a board, one file each. Each draws nothing unless the panel has it, and leaves
 * a failure in the task. */
#ifndef LIFEGIF_DRAW_OVERLAYS_OVERLAYS_H
#define LIFEGIF_DRAW_OVERLAYS_OVERLAYS_H

#include "draw/panel.h"

typedef void overlay_drawer(struct panel_state *state, const struct transform *transform,
                            struct surface *surface);

overlay_drawer outside_draw; /* the tint of the places beyond a bounded grid */
overlay_drawer names_draw;   /* a label beside each object that the library knows */
overlay_drawer marks_draw;
overlay_drawer rulers_draw; /* coordinates along the left and bottom edges */
overlay_drawer caption_draw;
overlay_drawer plot_draw;

/* counts.c: each cell's number of live neighbours, printed on it. */
void counts_draw(const struct panel_state *state, const struct board *board, struct surface *surface);

/* marks.c: tints lie under the cells, so they are drawn with the board. */
struct tint_state {
    uint8_t inks[2]; /* the second is the mark's, as an overlay of state 1 takes it */
    struct cells moved;
};

/* Adds this frame's to the state's overlays. */
MUST_CHECK bool marks_add_tints(struct panel_state *state);

#endif
