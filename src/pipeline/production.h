/* One render in the making. */
#ifndef LIFEGIF_PIPELINE_PRODUCTION_H
#define LIFEGIF_PIPELINE_PRODUCTION_H

#include "pipeline/delivery.h"
#include "pipeline/pipeline.h"

/* What a panel stands on. */
struct backing {
    struct subject subject; /* unless it is the first, whose subject is the caller's */
    struct buffer label;
    struct page page; /* for its fonts, if it has its own */
};

struct production {
    struct task *task;
    const struct job *job;   /* of the whole figure */
    struct subject *subject; /* of the first panel */
    const struct order *order;
    struct panel *panels;
    struct backing *backings;
    size_t count;
    struct page page;
    struct buffer font;
    struct layout layout;
    struct playing playing;
};

/* Starts a universe for each panel, drops the subject's cells, and plans. Close it even after a failure. It
 * must stay where it is. */
MUST_CHECK bool production_open(struct task *task, const struct job *job, struct subject *subject,
                                const struct order *order, struct production *production);
void production_close(struct production *production);
/* Plans again, after a change to the panels' directions. */
MUST_CHECK bool production_plan(struct production *production);
/* Write the figure in the order's format, and its first frame as a PNG. */
MUST_CHECK bool production_write(struct production *production, struct delivery *delivery,
                                 struct summary *summary);
MUST_CHECK bool production_write_poster(struct production *production, struct delivery *delivery);

/* shrink.c: changes the effort, the cell size and the step, in that order, until the output is small enough.
 */
MUST_CHECK bool production_shrink(struct production *production, int64_t max_bytes);

#endif
