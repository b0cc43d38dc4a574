/* What a panel's caption says, and how much room it takes. */
#ifndef LIFEGIF_PLAN_LAYOUT_CAPTIONS_H
#define LIFEGIF_PLAN_LAYOUT_CAPTIONS_H

#include "plan/layout/layout.h"
#include "plan/setup.h"

/* The job's `label`, or among several panels what tells this one from the others. */
struct label captions_choose(struct task *task, const struct figure_input *figure, size_t index,
                             struct arena *arena);
/* The facts that are the same in every frame. Their texts go into the arena. */
MUST_CHECK bool captions_gather_facts(const struct panel_input *panel, const struct findings *findings,
                                      struct arena *arena, struct label_facts *facts);

/* The facts that make a caption longest. It runs through the frames if one has {population}. */
MUST_CHECK bool captions_longest_facts(const struct panel *panel, struct source *source,
                                       struct label_facts *facts);
/* The room that holds any of the panel's captions, wrapped at `width`, with a narrow space above. Lines after
 * the first are set small. */
struct size captions_measure(struct task *task, const struct panel *panel, const struct label_facts *facts,
                             int64_t width);
void captions_warn_of_missing(struct task *task, const struct panel *panel, const struct label_facts *facts);

/* The label beside `panels`, if none of them takes it. */
struct label captions_of_figure(const struct figure_input *figure);
/* The room that this takes, with the space above it. */
struct size captions_measure_figure(const struct layout *layout, int64_t width);
/* Facts that are at least as long as the true ones, without a look at the cells. */
struct label_facts captions_ample_facts(const struct panel *panel);

#endif
