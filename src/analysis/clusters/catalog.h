/* Knows the library's still lifes, oscillators and ships by their apgcodes, and so in any phase and turned
 * any way. */
#ifndef LIFEGIF_ANALYSIS_CLUSTERS_CATALOG_H
#define LIFEGIF_ANALYSIS_CLUSTERS_CATALOG_H

#include "analysis/clusters/cycle.h"
#include "base/memory.h"

/* A zeroed struct is ready for use. */
struct catalog {
    ARRAY_OF(struct buffer) codes; /* of the library's entries; each is empty until it is needed */
};

/* Whether the library's patterns are what they are said to be under this rule. */
bool catalog_suits(const struct rule *rule);
/* These two give NULL for what the library does not have under the rule. A failure stays in the task. */
const char *catalog_title(struct task *task, struct catalog *catalog, const struct rule *rule,
                          const char *apgcode);
const char *catalog_title_of_cycle(struct task *task, struct catalog *catalog, const struct rule *rule,
                                   const struct cycle *cycle);
void catalog_free(struct catalog *catalog);

#endif
