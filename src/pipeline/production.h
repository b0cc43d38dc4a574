/* One render in the making. */
#ifndef LIFEGIF_PIPELINE_PRODUCTION_H
#define LIFEGIF_PIPELINE_PRODUCTION_H

#include "pipeline/delivery.h"
#include "pipeline/pipeline.h"

struct production {
    struct task *task;
    const struct subject *subject;
    const struct order *order;
    struct panel panel;
    struct playing playing;
};

/* Starts the subject's universe, drops its cells, and plans the panel. Free that even after a failure. */
MUST_CHECK bool production_open(struct task *task, const struct job *job, struct subject *subject,
                                const struct order *order, struct production *production);
/* Plans again, after a change to the panel's direction. */
MUST_CHECK bool production_plan(struct production *production);
/* Write the panel in the order's format, and its first frame as a PNG. */
MUST_CHECK bool production_write(struct production *production, struct delivery *delivery,
                                 struct summary *summary);
MUST_CHECK bool production_write_poster(struct production *production, struct delivery *delivery);

/* shrink.c: changes the effort, the cell size and the step, in that order, until the output is small enough.
 */
MUST_CHECK bool production_shrink(struct production *production, int64_t max_bytes);

#endif
