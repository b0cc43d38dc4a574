/* Runs one job through the stages: subject, director, renderer, encoder, file. */
#ifndef LIFEGIF_PIPELINE_PIPELINE_H
#define LIFEGIF_PIPELINE_PIPELINE_H

#include "pipeline/subject.h"

struct order {
    const char *name; /* for a pattern that has none of its own */
    const char *output;
    enum format format;
    const char *poster;          /* where to put the first frame as a PNG as well; may be NULL */
    const struct inputs *inputs; /* of the whole run, which no frame may replace; may be NULL */
    size_t threads;
    bool check;   /* compare, and write nothing */
    bool curious; /* study the pattern even if the direction does not need it */
};

/* What a run did and found. */
struct outcome {
    int64_t frames, width, height, bytes;
    uint32_t background; /* 0xRRGGBB */
    struct buffer stale; /* as in struct delivery */
    /* The pattern at the start; its cells are counted only by pipeline_describe(). */
    uint128 population;
    struct fate fate; /* without its escapees */
};

bool pipeline_render(struct task *task, const struct job *job, struct subject *subject,
                     const struct order *order, struct outcome *outcome);
/* Fills in the population, the width and height in cells, and the fate. */
bool pipeline_describe(struct task *task, const struct job *job, struct subject *subject,
                       struct outcome *outcome);

#endif
