/* Knows the library's still lifes, oscillators and ships by their apgcodes, and so in any phase and turned
 * any way. */
#ifndef LIFEGIF_ANALYSIS_CATALOG_H
#define LIFEGIF_ANALYSIS_CATALOG_H

#include "engine/universe.h"

struct catalog;

/* Whether the library's patterns are what they are said to be under this rule. */
bool catalog_suits(const struct rule *rule);
MUST_CHECK struct catalog *catalog_create(struct task *task, const struct rule *rule);
void catalog_destroy(struct catalog *catalog);
/* The title of the object that is just these normalized cells; else NULL. A failure stays in the task. */
const char *catalog_find(struct catalog *catalog, const struct cells *cells);

/* The same, for an apgcode. */
const char *catalog_title(struct catalog *catalog, const char *apgcode);

#endif
