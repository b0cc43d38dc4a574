/* What following a course records, from which roles, deliveries and events are worked out. */
#ifndef LIFEGIF_ANALYSIS_OBJECTS_HISTORY_H
#define LIFEGIF_ANALYSIS_OBJECTS_HISTORY_H

#include "analysis/clusters/recognizer.h"
#include "analysis/objects/objects.h"

/* What appears and is gone again within so many generations is a passing phase of a reaction, and no object.
 * A glider goes four cells in them. */
enum { SHORTEST_LIFE = 16 };

/* The generations that matter in a course. */
struct story {
    const struct classification *classification;
    bool comes_to_rest; /* as debris, and not as a machine that goes on working */
    int64_t settled;    /* the pattern has taken its final form by then */
    int64_t last;       /* of the list */
    int64_t end;        /* the run goes on to this one, to see what becomes of the last objects */
};

struct followed_object {
    struct track track;
    size_t reaction;         /* that made it; or, of an active object, the one that it is */
    size_t absence;          /* one more than the index of its present absence; 0 while it is intact */
    int64_t longest_absence; /* from which it came back; 0 if it never has */
    bool is_original;        /* it was there at the first generation */
    bool is_dropped;         /* it has turned out to be no object of its own */
    bool recurs;             /* whole periods later, its first cells are there again */
    enum object_role role;
};

/* A stretch of generations in which an object is not intact. */
struct absence {
    size_t object, reaction;
    int64_t from, until;
};

/* Cells that belong to no intact object, followed from one generation to the next. Reactions that touch
 * become one, which history_reaction() gives. */
struct reaction {
    size_t joined_to; /* its own index, if it has joined no other */
    struct rect extent;
    int64_t last;
    bool disturbs_original; /* one that stays in place */
};

/* A Herschel or the like, as it turns up in a reaction. */
struct sighting {
    struct track track;
    size_t reaction;
    struct rect extent; /* of that reaction so far */
};

/* A zeroed struct is empty. */
struct history {
    ARRAY_OF(struct followed_object) objects;
    ARRAY_OF(struct absence) absences; /* in the order of their beginnings */
    ARRAY_OF(struct reaction) reactions;
    ARRAY_OF(struct sighting) sightings;
    ARRAY_OF(struct interval) lulls;
    int64_t end; /* the last generation that was followed */
};

static inline size_t history_reaction(const struct history *history, size_t index) {
    while (history->reactions.items[index].joined_to != index)
        index = history->reactions.items[index].joined_to;
    return index;
}

/* following.c: runs the course from those objects to the story's end, or until the meter is spent. */
MUST_CHECK bool history_record(struct recognizer *recognizer, const struct course *course,
                               const struct tracks *originals, const struct story *story,
                               struct history *history);
void history_free(struct history *history);
/* roles.c: gives each object its role and its `until`. */
void history_give_roles(struct task *task, struct history *history, const struct story *story);
/* delivery.c: finds the sightings that are a conduit's output. */
MUST_CHECK bool history_find_deliveries(struct task *task, const struct history *history,
                                        const struct course *course, struct arena *arena,
                                        struct edits *edits);
/* events.c: fills in the list's objects and events. */
MUST_CHECK bool history_make_list(struct task *task, const struct history *history, struct arena *arena,
                                  struct object_list *list);

#endif
