/* Runs one job through the stages: subject, panel, plan, format, file. */
#ifndef LIFEGIF_PIPELINE_PIPELINE_H
#define LIFEGIF_PIPELINE_PIPELINE_H

#include "analysis/inventory.h"
#include "pipeline/subject.h"

/* What one panel of a figure shows. */
struct member {
    const struct job *job;
    const char *name; /* for a pattern that has none of its own */
    const struct piped *piped;
};

/* The panels of a figure that has several, and the job that they inherit from. */
struct company {
    const struct job *job;
    const struct member *members;
    size_t count;
};

struct order {
    const struct company *company; /* NULL for one panel. Its first member is the job that is rendered. */
    const char *name;              /* for a pattern that has none of its own */
    const char *output;
    const struct format *format;
    bool numbered;               /* the output's path holds a frame number */
    const char *poster;          /* where to put the first frame as a PNG as well; may be NULL */
    const struct inputs *inputs; /* of the whole run, which no frame may replace; may be NULL */
    size_t threads;
    bool check; /* compare, and write nothing */
};

/* What a run did and found. */
struct outcome {
    struct summary summary;
    int64_t bytes;
    struct buffer stale; /* as in struct delivery */
    uint128 population;  /* at the start; only pipeline_describe() counts it */
    struct fate fate;    /* without its escapees */
};

bool pipeline_render(struct task *task, const struct job *job, struct subject *subject,
                     const struct order *order, struct outcome *outcome);
/* What only a description has. */
struct details {
    struct inventory inventory;
    uint128 live;
    bool live_is_known; /* it is not, where there are too many cells to tell their states */
};

/* Fills in the population, the width and height in cells, and the fate. Free the inventory even after a
 * failure. */
bool pipeline_describe(struct task *task, const struct job *job, struct subject *subject,
                       struct outcome *outcome, struct details *details);

#endif
