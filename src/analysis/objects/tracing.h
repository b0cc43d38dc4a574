/* Where things go in the course of a pattern. Cells that these add to are normalized. */
#ifndef LIFEGIF_ANALYSIS_OBJECTS_TRACING_H
#define LIFEGIF_ANALYSIS_OBJECTS_TRACING_H

#include "analysis/objects/objects.h"

/* A ship is not traced further than a glider goes in so many generations, which is past any canvas of whole
 * cells. */
enum { LONGEST_FLIGHT = 1 << 16 };

enum time_direction { BACKWARD = -1, FORWARD = 1 };

/* A zeroed struct is empty. */
struct trace {
    struct cells covered; /* every place that it has had */
    struct cells latest;  /* its cells at the last generation */
    struct tracks ships;  /* that belong to it */
};

/* Follows what comes of the seeds up to the generation `last`. With `through_ships`, that takes in the ships
 * that it makes, and whatever comes of those. A seed that stays in place adds only what it gives off. */
MUST_CHECK bool trace_follow(struct task *task, const struct object_list *list, const struct tracks *seeds,
                             bool through_ships, int64_t last, struct trace *trace);
void trace_free(struct trace *trace);
/* Adds the places of a region where a cell lives in some generation from `first` to `last`. */
MUST_CHECK bool trace_region(struct task *task, const struct object_list *list, const struct cells *region,
                             int64_t first, int64_t last, struct cells *covered);
/* Whether a ship is outside `within` at that generation, and at all further ones in that direction. */
bool trace_has_left(const struct track *ship, int64_t generation, enum time_direction direction,
                    struct rect within);
/* Adds the places of a track in those generations. It stops early where a ship has left `within` for good. */
MUST_CHECK bool trace_track(struct task *task, const struct track *track, int64_t first, int64_t last,
                            struct rect within, struct cells *covered);

#endif
