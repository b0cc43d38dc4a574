/* What a panel's caption says, and how much room it takes. */
#ifndef LIFEGIF_PLAN_CAPTIONS_H
#define LIFEGIF_PLAN_CAPTIONS_H

#include "plan/plan.h"
#include "plan/setup.h"

/* The template: the job's `label`, or among several panels what tells this one from the others. NULL for
 * none. */
const char *captions_choose(struct task *task, const struct figure_input *figure, size_t index,
                            struct arena *arena);
/* The facts that are the same in every frame. Their texts go into the arena. */
MUST_CHECK bool captions_gather_facts(const struct panel_input *panel, const struct findings *findings,
                                      struct arena *arena, struct label_facts *facts);

/* Fills in the template for the frame in which it is longest. It runs through the frames if it has
 * {population}. */
MUST_CHECK bool captions_longest_text(const struct panel *panel, struct source *source, struct buffer *text);
/* The space between a board and its caption. */
int64_t captions_space_above(const struct types *types);
/* The room for a text that wraps at `width`, with that space. Lines after the first are set small. */
struct size captions_measure(const struct types *types, const char *text, int64_t width);

#endif
