/* Runs items on all cores, within one memory budget. One item's failure never stops the others. */
#ifndef LIFEGIF_BATCH_BATCH_H
#define LIFEGIF_BATCH_BATCH_H

#include "batch/items.h"

struct batch;

/* The work on one item. */
struct item_work {
    const struct batch *batch;
    struct task *task;     /* with the item's share of the memory, which ends with the work */
    struct task *run_task; /* with the run's memory, for what the work leaves in the item */
    const struct items *items;
    struct item *item;
    struct job *job; /* a copy of the item's, which the work may change */
    size_t threads;
    const struct file_set *earlier_frames; /* those that a manifest shows to be lifegif's; else NULL */
};

struct batch {
    size_t jobs;
    bool check, force;
    bool prune;         /* a manifest removes every output that the run does not make */
    bool prints_plans;  /* each item's plan goes into its record, and no file is written */
    bool lists_objects; /* a description also has the item's objects and events */
    const char *engine;
    bool (*work)(const struct item_work *work);
    void *context; /* for the work */
    /* Hears of each item that is not skipped, on the calling thread and in the items' order. */
    void (*report)(void *listener, const struct item *item);
    void *listener;
};

/* False only if the run as a whole was cut short. */
bool batch_run(struct task *task, struct items *items, const struct batch *batch);

/* Two kinds of work: writing or checking the item's output, and putting its `info --json` line in its record.
 */
bool batch_render(const struct item_work *work);
bool batch_describe(const struct item_work *work);

/* For other kinds of work to build on. */
bool batch_load(const struct item_work *work, struct scene *scene);
bool batch_deliver(const struct item_work *work, struct scene *scene, const char *poster);
/* Appends a classification's numbers as JSON members, each with a comma in front; what does not apply is
 * null. */
bool batch_add_classification_numbers(struct task *task, struct buffer *json,
                                      const struct classification *classification);

#endif
