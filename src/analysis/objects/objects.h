/* The things that a pattern is made of, what becomes of each, and when. Names, roles, selections and
 * `info --objects` all go by this one list. */
#ifndef LIFEGIF_ANALYSIS_OBJECTS_OBJECTS_H
#define LIFEGIF_ANALYSIS_OBJECTS_OBJECTS_H

#include "analysis/objects/replay.h"
#include "analysis/periods/classification.h"

/* A pattern of more cells is not divided into objects. */
enum { MOST_CELLS_IN_OBJECTS = 100000 };

enum object_role { ROLE_NONE, ROLE_INPUT, ROLE_OUTPUT, ROLE_CATALYST, OBJECT_ROLES };

/* Its id is its place in the list, from 1. */
struct object {
    struct track track;
    enum object_role role;
};

static inline bool object_is_ship(const struct object *object) {
    return motion_moves(object->track.form->motion);
}

enum event_kind { EVENT_MEETS, EVENT_APPEARS, EVENT_RESTORED };

struct event {
    int64_t generation;
    enum event_kind kind;
    const size_t *objects; /* indices of the list, rising */
    size_t count;
};

/* The generations from the one up to, but without, the other. */
struct interval {
    int64_t from, until;
};

/* The times at which nothing reacts, so that objects only fly or repeat. They rise. */
struct lulls {
    const struct interval *items;
    size_t count;
};

/* It belongs to an arena, with all that it points to. */
struct object_list {
    const char *why_none; /* the pattern was not divided, for this reason; else NULL */
    struct course course;
    int64_t last;      /* the list tells of the generations from the course's first to this one */
    bool is_cut_short; /* the limit of work came before the generation that was asked for, or the story's end
                        */
    const struct object *objects;
    size_t count;
    const struct event *events;
    size_t event_count;
    struct rect site; /* holds every place where something reacts */
    struct lulls lulls;
};

/* Divides the universe's present cells into objects, and follows them through one loop or to the end, and at
 * least to the generation `last`. The classification is the universe's. NULL on a failure. */
MUST_CHECK const struct object_list *objects_find(struct universe *universe,
                                                  const struct classification *classification, int64_t last,
                                                  struct arena *arena);
/* A quick look, for a picture that needs only the course of events. It does less work, follows nothing past
 * the list's last generation, and so may mistake a role. It gives no objects for a soup or a methuselah, nor
 * for a pattern of unknown kind that is not mostly ships. */
MUST_CHECK const struct object_list *objects_glance(struct universe *universe,
                                                    const struct classification *classification, int64_t last,
                                                    struct arena *arena);
/* NULL for none. */
const char *role_name(enum object_role role);
/* Takes out of a universe's cells those that only mark a place, and so are no part of any object. */
void objects_drop_marks(const struct rule *rule, struct cells *cells);

#endif
