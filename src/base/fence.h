/* The blocks of code in a Markdown page or a forum post. */
#ifndef LIFEGIF_BASE_FENCE_H
#define LIFEGIF_BASE_FENCE_H

#include "base/text.h"

struct fence {
    const char *opening; /* where its mark begins */
    struct lines inside; /* with the line numbers of the whole text */
    struct slice info;   /* what follows a Markdown fence's mark, such as "rle glider" */
};

/* Finds the next block, and moves `rest` past it. Fences pair up as in CommonMark. */
bool fence_next(struct lines *rest, struct fence *fence);

#endif
