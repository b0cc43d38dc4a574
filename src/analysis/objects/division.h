/* Divides the cells of one generation into objects. */
#ifndef LIFEGIF_ANALYSIS_OBJECTS_DIVISION_H
#define LIFEGIF_ANALYSIS_OBJECTS_DIVISION_H

#include "analysis/clusters/recognizer.h"

/* Adds a track for each object of the normalized cells, so that every cell has exactly one. They come in the
 * order of their top edges, and then of their left edges. */
MUST_CHECK bool divide_into_objects(struct recognizer *recognizer, const struct cells *cells,
                                    int64_t generation, struct tracks *objects);
/* That order, for tracks. One that begins later comes after all that begin earlier. */
int track_compare(const void *first, const void *second);

#endif
