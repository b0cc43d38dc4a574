/* A folder of animations with posters, an index page and a manifest, which a later run brings up to date. */
#ifndef LIFEGIF_GALLERY_GALLERY_H
#define LIFEGIF_GALLERY_GALLERY_H

#include "batch/batch.h"

struct gallery_request {
    const char *folder;
    const char *title; /* NULL for the usual one */
    int64_t shard, shard_count;
};

/* Renders the items into the folder. With a `shard_count` it does only that share, and leaves a journal in
 * place of the index. With the batch's `check` it writes nothing, and adds a line to `stale` for each index
 * that is out of date. The batch's work is filled in here. */
bool gallery_run(struct task *task, struct items *items, struct batch batch, struct gallery_request request,
                 struct buffer *stale);

#endif
