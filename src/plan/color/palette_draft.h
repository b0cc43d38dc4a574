/* A palette while a plan chooses its inks.
 *
 * Most pictures want fewer colours than a palette holds, and get each as they ask for it. One that wants more
 * gets the nearest for now, and the draft keeps what it left out. palette_draft_fit() then chooses among all
 * that were wanted, and the inks are chosen again from that palette. */
#ifndef LIFEGIF_PLAN_COLOR_PALETTE_DRAFT_H
#define LIFEGIF_PLAN_COLOR_PALETTE_DRAFT_H

#include "base/memory.h"
#include "model/palette.h"

struct color_list {
    uint32_t *items;
    size_t count, capacity;
};

/* It begins with its task, and all else zero. A failure stays in the task. */
struct palette_draft {
    struct task *task;
    struct palette palette;
    struct color_list left_out;
    struct color_list given; /* by the user */
};

/* The index of a colour, which is added if it is new; in a full palette, that of the nearest. */
uint8_t palette_ink(struct palette_draft *draft, uint32_t color);
/* Likewise, for a colour that no other has to make room for. */
uint8_t palette_spare_ink(struct palette_draft *draft, uint32_t color);
/* Adds the colours between two inks. Where a pair has none, the nearest of the others serve. */
void palette_add_blends(struct palette_draft *draft, uint8_t ink, uint8_t ground);
/* Notes that the colour must be exact if it is wanted. Takes 0 for none. */
void palette_note_given(struct palette_draft *draft, uint32_t color);

/* Makes the palette the best choice among the wanted colours. Fails if the given ones are too many. */
MUST_CHECK bool palette_draft_fit(struct palette_draft *draft);
void palette_draft_free(struct palette_draft *draft);

#endif
