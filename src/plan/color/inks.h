/* Decides what a panel that has its place can show of its look, and finds the inks for that. Only colours in
 * use join the palette, since every doubling of their number makes a GIF larger and slower. */
#ifndef LIFEGIF_PLAN_COLOR_INKS_H
#define LIFEGIF_PLAN_COLOR_INKS_H

#include "plan/color/scheme.h"
#include "plan/layout/layout.h"

/* One panel, while its colours are planned. */
struct panel_colors {
    struct task *task;
    struct arena *arena; /* holds what the plan points to */
    const struct layout *layout;
    const struct panel_setup *setup;
    struct panel *panel;
    struct palette_draft *draft; /* shared by the figure's panels */
    struct scheme scheme;
    uint8_t page_ink; /* of what lies around the panels */
};

/* The inks of the cells, the grid and the trail. The first panel finds the palette empty, and gets index 0
 * for dead cells and 1 for state 1. */
void inks_choose_for_board(struct panel_colors *colors);
/* Those of the cells' edges, the frame and the text. They depend on the panel's colourings. */
void inks_choose_for_details(const struct panel_colors *colors);
/* Those that a zoom or a blend mixes from all the others. They come last, and get what room is left. */
void inks_choose_for_mixing(const struct panel_colors *colors);

/* All that the frames show whose cells are at least so many pixels wide. */
struct shown_cells {
    struct rect view;    /* in the view's coordinates; empty if there is no such frame */
    struct rect region;  /* in the source's */
    struct size largest; /* of one frame */
    int64_t last;        /* the generation of the last such frame */
};

struct shown_cells inks_find_shown_cells(const struct sequence *sequence, double smallest_cell);

/* Those of the states 0 and 1. */
void inks_add_dead_and_first(const struct scheme *scheme, struct palette_draft *draft, struct inks *inks);
/* Tells the draft which colours the user gave. */
void inks_note_given(const struct colors *given, struct palette_draft *draft);

#endif
