/* From inputs to items: one for each pattern, `renders` entry and combination of a sweep. */
#ifndef LIFEGIF_BATCH_ITEMS_H
#define LIFEGIF_BATCH_ITEMS_H

#include "batch/render.h"

enum { ITEM_LIMIT = 100000 };

enum status {
    STATUS_PENDING,
    STATUS_DONE,
    STATUS_UNCHANGED,
    STATUS_STALE,
    STATUS_UNCHECKED, /* a video, which only a manifest can check */
    STATUS_FAILED,
    STATUS_SKIPPED /* it is not this run's, and is not reported */
};

struct item {
    char *input;           /* as it is shown to the user */
    char *name;            /* for {name} in a path */
    char *variant;         /* what tells it from the config's other items; may be empty */
    const char *swept;     /* the members of a JSON object with the values that `each` gave it; may be NULL */
    const char *folder;    /* that it lies in, within a folder that was an input; may be NULL */
    const struct job *job; /* NULL if its settings are at fault */
    const struct panel_jobs *panels; /* of a figure of several panels, whose first has `job`; else NULL */
    const char *config;              /* the file that they come from, or NULL */
    const struct piped_input *piped;
    bool on_disk;            /* its input is a file or a pipe that is there */
    bool has_several_inputs; /* it is a figure of them, and `input` is the first */

    char *output;
    const struct format *format;
    bool numbered; /* the output's path holds a frame number */

    enum status status;
    enum failure failure;
    char *error;
    struct buffer warnings; /* a line each */
    struct outcome outcome;
    struct buffer record; /* what its work has to say of it, as JSON */
};

/* The flags that are keys, which lie over every config. */
struct flag_settings {
    struct layer layer;
    struct job job;     /* what was read from that */
    struct buffer note; /* on what was translated; emptied once it has been given */
};

/* A zeroed struct but for `defaults` and the flags is empty. */
struct items {
    struct item *items;
    size_t count, capacity;
    struct job defaults;
    /* The second is for a config that has a grid, beside which a width and a height may count pixels. */
    struct flag_settings *flags, *flags_beside_grid;
    struct buffer *printed_config; /* for --print-config; else NULL */
    bool apart;                    /* panels are items of their own, since no picture is made */
    bool split;                    /* each pattern of a file is an item */
    /* The files that they name, once items_find_inputs() has run. The paths are real ones, and sorted. */
    struct names input_paths;
    struct file_set input_files;
    struct arena arena; /* what the items point into */
};

/* Adds the items of one input, shown to the user as `shown`; NULL stands for an empty config. An input that
 * is at fault becomes a failed item. False means that the whole run cannot go on. */
bool items_add(struct task *task, struct items *items, const char *input, const char *shown);
/* Makes one item of each run of items that `"panels": true` joins. */
MUST_CHECK bool items_join_panels(struct task *task, struct items *items);
void items_free(struct items *items);

/* Appends an item, giving it its `input` and `name`. Takes over its `variant`, even on failure. */
MUST_CHECK bool items_push(struct task *task, struct items *items, struct item item, const char *shown,
                           struct slice name);
/* Fails if so many more would pass the limit. */
bool items_have_room(struct task *task, const struct items *items, size_t count, const char *shown);
void item_free(struct item *item);
/* Appends an item that has failed with the task's error, and clears that. */
MUST_CHECK bool items_push_failure(struct task *task, struct items *items, const char *shown,
                                   struct slice name);
/* Moves the error out of `cause`, which may be `task` itself, into the item. */
bool item_fail(struct task *task, struct item *item, struct task *cause);

/* Lists the files that the items name. */
MUST_CHECK bool items_find_inputs(struct task *task, struct items *items);
/* Gives each item its output and format. Refuses an output that is an input, or that two items share. */
bool items_choose_outputs(struct task *task, struct items *items);
/* Marks as skipped the items outside share `shard` of `count`. An item's share depends on its output's name
 * alone. */
void items_shard(struct items *items, int64_t shard, int64_t count);
/* Adds a swept value to a path, as one harmless name. */
bool items_add_value(struct task *task, struct buffer *path, const cJSON *value);

#endif
