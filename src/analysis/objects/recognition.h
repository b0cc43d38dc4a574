/* Tells what a cluster of cells is, by running it alone. Ash has thousands of objects and few shapes, so the
 * answers are kept by shape. */
#ifndef LIFEGIF_ANALYSIS_OBJECTS_RECOGNITION_H
#define LIFEGIF_ANALYSIS_OBJECTS_RECOGNITION_H

#include "analysis/catalog.h"
#include "analysis/objects/form.h"

struct recognizer {
    struct task *task;
    struct world world;  /* on the infinite plane */
    struct arena *arena; /* gets the forms */
    struct work_meter *meter;
    struct catalog *catalog; /* NULL in a rule other than Life */
    struct known_cluster *known;
};

/* Free it even after a failure. */
MUST_CHECK bool recognizer_init(struct task *task, const struct rule *rule, struct arena *arena,
                                struct work_meter *meter, struct recognizer *recognizer);
void recognizer_free(struct recognizer *recognizer);
/* If the normalized cluster repeats within `longest` generations, adds a track for it, or one for each of its
 * pieces if those do not need each other. Returns whether it does. A failure stays in the task. */
bool recognize(struct recognizer *recognizer, const struct cells *cluster, int64_t generation,
               int64_t longest, struct tracks *tracks);
/* Whether this has been asked of the shape before. */
bool recognizer_has_seen(struct recognizer *recognizer, const struct cells *cluster);

#endif
