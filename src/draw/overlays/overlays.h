/* What is drawn on and around a board, one file each. Each draws nothing unless the panel has it, and leaves
 * a failure in the task. */
#ifndef LIFEGIF_DRAW_OVERLAYS_OVERLAYS_H
#define LIFEGIF_DRAW_OVERLAYS_OVERLAYS_H

#include "draw/panel.h"

typedef void overlay_drawer(struct panel_state *state, const struct transform *transform,
                            struct surface *surface);

overlay_drawer outside_draw; /* the tint of the places beyond a bounded grid */
overlay_drawer
    names_draw; /* a label beside each object that the library knows, and the texts that have no place */
overlay_drawer ids_draw;
overlay_drawer insets_draw_lines;
overlay_drawer marks_draw;
overlay_drawer rulers_draw; /* coordinates along the left and bottom edges */
overlay_drawer caption_draw;
overlay_drawer plot_draw;

/* counts.c: each cell's number of live neighbours, printed on it. */
void counts_draw(const struct panel_state *state, const struct board *board, struct surface *surface);

/* insets.c: each inset's copy of the board. */
void insets_draw_boards(const struct panel_state *state, struct board board, struct surface *surface);

/* marks.c: whether a mark is in this frame. */
bool marks_shows(const struct panel_state *state, const struct mark *mark);

/* Where cells lie on the surface, from their top left corner to their bottom right one. */
struct pixel_box {
    struct point near, far;
};

struct pixel_box marks_box_of(const struct panel *panel, const struct transform *transform,
                              struct rect cells);
/* Whether a track is there in this frame, and in view. */
bool marks_sees(const struct panel_state *state, const struct transform *transform,
                const struct track *track);

/* What is kept of one mark from frame to frame. */
struct mark_state {
    int place;                      /* one more than that which names.c chose for a text; 0 before it has */
    uint8_t inks[RULE_MOST_STATES]; /* the mark's, for cells of any state */
    struct cells moved;
};

/* tints.c: tints and paint colour the cells' own squares, so they are drawn with the board. Adds this frame's
 * marks of that kind to the state's overlays. */
MUST_CHECK bool tints_add(struct panel_state *state, const struct transform *transform, enum mark_kind kind);

/* Any label, filled in with the facts of the panel's last frame. */
void caption_draw_label(struct panel_state *state, struct label label, const struct types *types,
                        struct rect box, struct surface *surface);

#endif
