/* Where a batch's outputs come from. A record's origin is the only evidence that its output is no longer
 * wanted: the file that it was made from is gone, or was edited, and the same command no longer makes it.
 *
 * An output that no file stands behind, such as that of a built-in pattern, has no origin. Nor has one that
 * version 1.2 recorded. */
#ifndef LIFEGIF_MANIFEST_ORIGIN_H
#define LIFEGIF_MANIFEST_ORIGIN_H

#include "manifest/manifest.h"

struct origin {
    char *file; /* the item's input, from the manifest's folder; NULL if it has no origin */
    char content[DIGEST_TEXT_SIZE]; /* of that file */
    char command[DIGEST_TEXT_SIZE]; /* all else that decides which outputs the file makes, and where */
    char output[DIGEST_TEXT_SIZE];  /* the output's path as it was given, before any link is followed */
};

/* Those of a run's items. A zeroed struct is empty. */
struct origins {
    const struct manifest *manifest;
    char working_folder[DIGEST_TEXT_SIZE]; /* the way to it from the manifest's */
    struct origin *of_items;
    size_t count;
    /* Sorted, for looking up: each origin's file and command, those with its content, and with its output. */
    struct names commands, contents, outputs;
};

/* The items have their outputs. Free the origins even after a failure. */
MUST_CHECK bool origins_find(struct task *task, const struct manifest *manifest, const struct items *items,
                             struct origins *origins);
/* Gives a record the origin of that item, in place of any that it has. */
MUST_CHECK bool origins_note(struct task *task, const struct origins *origins, size_t item, cJSON *record);
/* Takes an old record whose output this run does not make. */
bool origins_show_unwanted(struct task *task, const struct origins *origins, const cJSON *record);
void origins_free(struct origins *origins);

#endif
