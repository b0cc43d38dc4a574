/* A form is what an object looks like in each of its phases. A track is a form at a place and a time, from
 * which its cells follow for every generation. */
#ifndef LIFEGIF_ANALYSIS_CLUSTERS_FORM_H
#define LIFEGIF_ANALYSIS_CLUSTERS_FORM_H

#include "analysis/clusters/cycle.h"
#include "cells/overlaps.h"

enum form_kind {
    FORM_ACTIVE,
    FORM_STILL_LIFE,
    FORM_OSCILLATOR,
    FORM_SPACESHIP,
    FORM_GUN,
    FORM_REFLECTOR,
    FORM_CONDUIT
};

/* Mirrored or not, and then turned by so many quarters. Orientation 0 changes nothing. */
enum { ORIENTATIONS = 8 };

struct form_phase {
    struct cells cells;
    struct cells rim; /* the places next to them, which are dead while the object is undisturbed */
    struct rect bounds;
};

/* It belongs to an arena, with all that it points to. */
struct form {
    enum form_kind kind;
    const char *title;    /* in the library; else NULL */
    struct motion motion; /* an active form has the period 0, and one phase */
    struct form_phase *phases;
    struct rect bounds; /* of all phases */
    bool is_part;       /* it has only some cells of a larger object, and that object's motion */
};

static inline int64_t form_phase_count(const struct form *form) {
    return max64(form->motion.period, 1);
}

static inline bool form_is_machine(const struct form *form) {
    return form->kind == FORM_GUN || form->kind == FORM_REFLECTOR || form->kind == FORM_CONDUIT;
}

/* Whether it repeats in place. */
static inline bool form_stays(const struct form *form) {
    return form->motion.period && !motion_moves(form->motion);
}

const char *form_kind_name(enum form_kind kind);

/* A form whose phases are empty. Its kind follows from its motion. All of these return NULL on a failure. */
MUST_CHECK struct form *form_create(struct task *task, struct arena *arena, struct motion motion);
/* Copies normalized cells into a phase. It gets no rim. */
bool form_set_phase(struct task *task, struct arena *arena, struct form *form, int64_t index,
                    const struct cells *cells);
bool form_add_rims(struct task *task, struct arena *arena, struct form *form);
/* The form of a cycle, without rims. Its first phase is the cycle's cells, where they lie. */
MUST_CHECK struct form *form_of_cycle(struct task *task, struct arena *arena, const struct world *world,
                                      const struct cycle *cycle);
/* A copy that is turned about the origin, and has rims. */
MUST_CHECK struct form *form_turn(struct task *task, struct arena *arena, const struct form *form,
                                  int orientation);
/* Where a cell or a move leads once it is turned so. */
void orientation_apply(int orientation, int64_t *x, int64_t *y);
struct rect orientation_apply_to_rect(int orientation, struct rect rect);

/* The `until` of what lasts. */
#define LASTING INT64_MAX

struct track {
    const struct form *form;
    int64_t x, y, origin; /* at the generation `origin`, the form's first phase is moved by (x, y) */
    int64_t from, until;  /* it is there from the one generation up to, but without, the other */
};

struct tracks {
    struct track *items;
    size_t count, capacity;
};

/* Tracks that belong to an arena. */
struct track_list {
    const struct track *items;
    size_t count;
};

/* An active form is known only at its first generation. */
static inline bool track_is_there(const struct track *track, int64_t generation) {
    if (!track->form->motion.period)
        return generation == track->from;
    return generation >= track->from && generation < track->until;
}

/* These four go by where the track would be, whether or not it is there. */
struct moved_cells track_cells(const struct track *track, int64_t generation);
struct rect track_bounds(const struct track *track, int64_t generation);
/* The same, but it holds all phases of what stays in place. */
struct rect track_box(const struct track *track, int64_t generation);
/* Whether `live` has all of its cells, and none next to them. */
bool track_is_intact(const struct track *track, int64_t generation, const struct cells *live);

/* Whether some place is next to both, so that they may act on each other. */
bool track_shares_neighbor(const struct track *one, const struct track *other, int64_t generation);

/* The same for a track and any normalized cells. */
bool track_shares_neighbor_with(const struct track *track, int64_t generation, const struct cells *cells);

/* A failure stays in the task. */
struct track_list tracks_keep(struct task *task, struct arena *arena, const struct tracks *tracks);

#endif
