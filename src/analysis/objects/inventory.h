/* The objects that a pattern is, or ends as, by their apgcodes. */
#ifndef LIFEGIF_ANALYSIS_OBJECTS_INVENTORY_H
#define LIFEGIF_ANALYSIS_OBJECTS_INVENTORY_H

#include "analysis/periods/classification.h"
#include "base/memory.h"

struct inventory_entry {
    struct buffer apgcode;
    const char *title; /* in the library; else NULL */
    int64_t count;
};

/* A zeroed struct is one that was not taken. */
struct inventory {
    bool taken;
    ARRAY_OF(struct inventory_entry) entries; /* the commonest first */
    struct buffer apgcode;                    /* of the whole pattern, if it recurs and is small enough */
};

/* Takes none for a classification that has no end, or a rule or grid that has no apgcodes. It moves the
 * universe, which the classification is of. Free the inventory even after a failure. */
MUST_CHECK bool inventory_take(struct universe *universe, const struct classification *classification,
                               struct inventory *inventory);
void inventory_free(struct inventory *inventory);

#endif
