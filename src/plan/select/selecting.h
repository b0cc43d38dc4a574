/* Finds what a selection points at in a panel's pattern. */
#ifndef LIFEGIF_PLAN_SELECT_SELECTING_H
#define LIFEGIF_PLAN_SELECT_SELECTING_H

#include "config/readers/selection.h"
#include "plan/direct/findings.h"
#include "scene/scene.h"

struct selecting {
    const struct findings *findings;
    const struct scene *scene;
    struct arena *arena; /* gets all that is found */
    int64_t last;        /* the last generation that is shown */
    struct rect shown;   /* holds all that is */
    int64_t lane_width;  /* in cells; 0 for that of the ships */
};

struct selected {
    struct track_list tracks; /* of its objects and of its lanes' ships; a region is a track too */
    struct track_list ships;  /* those of them that travel, and are on no lane */
    struct cells covered;     /* the shapes of the others */
    struct cells lanes;
    bool is_wide; /* it has a lane or a region */
};

/* All of these fail where a selector finds nothing, with an error that says what is there. */
MUST_CHECK bool selecting_find(const struct selecting *selecting, struct selection selection,
                               struct selected *selected);
/* The selection's cells at one generation, which is not before the findings' start. */
MUST_CHECK bool selecting_cells_at(const struct selecting *selecting, struct selection selection,
                                   int64_t generation, struct cells *cells);

/* A box around a selection, and how it travels. */
struct selected_box {
    struct rect bounds; /* at the generation that was asked for */
    struct motion motion;
};

/* With `takes_one`, a name or a role stands for only its first object. */
MUST_CHECK bool selecting_box(const struct selecting *selecting, struct selection selection,
                              int64_t generation, bool takes_one, struct selected_box *box);

#endif
