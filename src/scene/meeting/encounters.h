/* Lists the ways in which one form can come up against a ship. */
#ifndef LIFEGIF_SCENE_MEETING_ENCOUNTERS_H
#define LIFEGIF_SCENE_MEETING_ENCOUNTERS_H

#include "analysis/clusters/form.h"

struct encounter {
    struct track track; /* of the form */
    int64_t contact;    /* the first generation at which the two share a neighbour */
    int orientation;
    enum { UNTRIED, WORKS, FAILS } verdict;
};

struct encounters {
    struct encounter *items;
    size_t count, capacity;
};

/* Adds each way once, with its contact as near to that generation as it can be. The form has rims. */
MUST_CHECK bool encounters_add(struct task *task, const struct track *ship, const struct form *form,
                               int orientation, int64_t generation, struct work_meter *meter,
                               struct encounters *encounters);
/* The same meeting, so many of the ship's periods further along its path. */
struct encounter encounter_shift(struct encounter encounter, const struct track *ship, int64_t periods);

#endif
