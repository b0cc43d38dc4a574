/* What a recording's values stand for. It is decided once, from all frames, and turns each frame into states.
 */
#ifndef LIFEGIF_PATTERN_RECORDING_MEANING_H
#define LIFEGIF_PATTERN_RECORDING_MEANING_H

#include "cells/cells.h"
#include "pattern/recording/recording.h"

enum meaning_kind { MEANING_STATES, MEANING_SHADES, MEANING_COLORS };

/* Shades are the states from 1 to this. That leaves a quarter of a palette for text and notes. */
enum { RECORDED_SHADES = 192 };

struct meaning {
    enum meaning_kind kind;
    int64_t frames;
    struct size size; /* 0 for the infinite plane */
    int states;
    bool has_state[BYTE_VALUES];  /* in any frame */
    double values[BYTE_VALUES];   /* of each such state; they rise */
    double low, high;             /* of the first shade and of the last */
    uint32_t colors[BYTE_VALUES]; /* of each state, as 0xAARRGGBB; 0 for one that is wholly clear */
};

/* What the job says of the values. */
struct meaning_wishes {
    bool wants_shades;
    int listed_colors; /* how many states are given a colour */
};

/* A recording of colours is gone through again for them, and is rejected if it has too many. */
MUST_CHECK bool meaning_decide(struct task *task, const struct recording *recording,
                               struct meaning_wishes wishes, struct meaning *meaning);
/* Makes the shades reach from one value to the other, which may be the same. */
void meaning_set_range(struct meaning *meaning, double low, double high);

/* frame_states.c: the numbers of a frame, which lie in `room`. */
MUST_CHECK bool meaning_read(struct task *task, const struct recording *recording,
                             const struct meaning *meaning, int64_t frame, struct buffer *room,
                             struct numbers *numbers);
/* Stores a state for each cell of those. Among shades, NaN and the infinities are state 0. */
void meaning_find_states(const struct recording *recording, const struct meaning *meaning,
                         struct numbers numbers, uint8_t *states);

/* Replaces `cells` by the normalized cells at those places. */
MUST_CHECK bool meaning_find_cells(struct task *task, struct numbers places, struct cells *cells);

/* frame_colors.c: whether the values can be a colour's channels at all, and whether they are brighter than
 * black as such. */
bool colors_are_valid(const struct tally *tally);
bool colors_are_visible(const struct tally *tally);
/* Fills in the meaning's colours and states. The commonest is state 0, unless some cells are clear. */
MUST_CHECK bool colors_gather(struct task *task, const struct recording *recording, struct meaning *meaning);
void colors_find_states(const struct recording *recording, const struct meaning *meaning,
                        struct numbers numbers, uint8_t *states);

#endif
