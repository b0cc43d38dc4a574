/* Tells what a cluster of cells is, by running it alone. This is the one place that does. Ash has thousands
 * of objects and few shapes, so the answers are kept by shape. */
#ifndef LIFEGIF_ANALYSIS_CLUSTERS_RECOGNIZER_H
#define LIFEGIF_ANALYSIS_CLUSTERS_RECOGNIZER_H

#include "analysis/clusters/catalog.h"
#include "analysis/clusters/form.h"

struct recognizer {
    struct task *task;
    struct world world;
    struct arena *arena; /* gets the forms */
    struct work_meter *meter;
    struct catalog catalog;
    struct known_cluster *known;
    size_t known_count;
};

/* For a rule on the infinite plane. Free it even after a failure. */
MUST_CHECK bool recognizer_init(struct task *task, const struct rule *rule, struct arena *arena,
                                struct work_meter *meter, struct recognizer *recognizer);
/* The same, for one look at one generation in any world. It can be asked only for motions. */
MUST_CHECK bool recognizer_init_for_motions(struct task *task, const struct world *world,
                                            struct work_meter *meter, struct recognizer *recognizer);
void recognizer_free(struct recognizer *recognizer);
/* Gives a cycle its motion and its envelope. The period is 0 unless its cells return within `longest`
 * generations, and within the meter's work. */
MUST_CHECK bool recognize_motion(struct recognizer *recognizer, struct cycle *cycle, int64_t longest);
/* If the normalized cluster repeats within `longest` generations, adds a track for it, or one for each of its
 * pieces if those do not need each other. */
bool recognize_tracks(struct recognizer *recognizer, const struct cells *cluster, int64_t generation,
                      int64_t longest, struct tracks *tracks);
/* Whether this has been asked of the shape before. */
bool recognizer_has_seen(struct recognizer *recognizer, const struct cells *cluster);

#endif
