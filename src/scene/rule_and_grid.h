/* Chooses the rule and the grid of a job, from its keys and from what its files say. */
#ifndef LIFEGIF_SCENE_RULE_AND_GRID_H
#define LIFEGIF_SCENE_RULE_AND_GRID_H

#include "scene/loading.h"

/* The side of a soup that is given no size. */
enum { SOUP_SIDE = 40 };

/* The `rule` key wins, then the first part that names one. A rule file goes into `inputs`. */
MUST_CHECK struct rule *scene_choose_rule(struct task *task, const struct job *job,
                                          const struct loaded_part *parts, size_t count,
                                          struct inputs *inputs);
/* The keys `grid` and `topology` win over the rule's suffix. `soup` says that the pattern is the plain
 * "random". */
MUST_CHECK bool scene_choose_grid(struct task *task, const struct job *job, struct rule *rule,
                                  const struct loaded_part *first, bool soup, struct grid *grid);
/* The first part whose own @RULE defines the rule, or NULL. */
const struct loaded_part *scene_find_rule_definer(const struct loaded_part *parts, size_t count,
                                                  const char *rule);

/* Whether it is an odd Wolfram rule, whose picture begins in the top row of a bounded grid. */
static inline bool rule_fills_rows(const struct rule *rule) {
    return rule->by_rows && !rule_is_quiet(rule);
}

#endif
