/* Chooses the rule and the grid of a job, from its keys and from what its files say. */
#ifndef LIFEGIF_PIPELINE_LAWS_H
#define LIFEGIF_PIPELINE_LAWS_H

#include "pipeline/source.h"

/* The side of a soup that is given no size. */
enum { SOUP_SIDE = 40 };

/* The `rule` key wins, then the first piece that names one. A rule file goes into `inputs`. */
MUST_CHECK struct rule *laws_choose_rule(struct task *task, const struct job *job, const struct piece *pieces,
                                         size_t count, struct inputs *inputs);
/* The keys `grid` and `topology` win over the rule's suffix. `soup` says that the pattern is the plain
 * "random". */
MUST_CHECK bool laws_choose_grid(struct task *task, const struct job *job, struct rule *rule,
                                 const struct piece *first, bool soup, struct grid *grid);
/* The first piece whose own @RULE defines the rule, or NULL. */
const struct piece *laws_find_definer(const struct piece *pieces, size_t count, const char *rule);

/* Whether it is an odd Wolfram rule, whose picture begins in the top row of a bounded grid. */
static inline bool laws_fill_rows(const struct rule *rule) {
    return rule->by_rows && !rule_is_quiet(rule);
}

#endif
