/* A pattern evolving under a rule. The universe picks an engine and changes over when that pays; no choice
 * ever changes a cell. Functions that return no status leave a failure in the task. */
#ifndef LIFEGIF_ENGINE_UNIVERSE_H
#define LIFEGIF_ENGINE_UNIVERSE_H

#include "engine/blocks.h"
#include "pattern/pattern.h"
#include "rule/rule.h"

/* The laws: what every universe of one job has in common. The rule must outlive them. */
struct world {
    const struct rule *rule;
    struct grid grid;
    const char *engine; /* keeps to the engine of that name; NULL lets the universe choose */
};

struct universe;

/* From normalized cells that fit the grid and the rule. */
MUST_CHECK struct universe *universe_create(struct task *task, const struct world *world,
                                            const struct cells *cells, int64_t generation);
/* From a pattern's tree, at generation 0. Needs universe_takes_trees(). */
MUST_CHECK struct universe *universe_create_from_tree(struct task *task, const struct world *world,
                                                      const struct pattern *pattern);
/* A bounded HashLife always jumps where the world allows it, whichever engine that names. Once it has done so
 * much work, it advances no further, and fails without an error. */
MUST_CHECK struct universe *universe_create_bounded_hashlife(struct task *task, const struct world *world,
                                                             const struct cells *cells, int64_t generation,
                                                             double work);
/* The same, from a universe's present cells. It is marked there. */
MUST_CHECK struct universe *universe_create_bounded_copy(struct universe *universe, double work);
/* Takes over what such a copy has learnt, where it can, which leaves the copy fit only to be destroyed. */
void universe_learn_from(struct universe *universe, struct universe *copy);
/* Raises that limit to `work` in all, or lifts it for 0. */
void universe_limit_work(struct universe *universe, double work);
bool universe_takes_trees(const struct world *world);
void universe_destroy(struct universe *universe);

/* The engines' names; NULL past the last. */
const char *universe_engine_name(size_t index);

struct task *universe_task(const struct universe *universe);
const struct world *universe_world(const struct universe *universe);
int64_t universe_generation(const struct universe *universe);
/* Remembers the present, as the earliest generation that can be returned to. */
MUST_CHECK bool universe_mark(struct universe *universe);
/* Returns to the mark. */
MUST_CHECK bool universe_rewind(struct universe *universe);
enum checkpoint_use { CHECKPOINTS_NONE, CHECKPOINTS_FOR_REVISITS, CHECKPOINTS_FOR_PLAYING_BACKWARD };
/* From now on keeps the cells of some generations on its way, to return to them sooner. */
void universe_keep_checkpoints(struct universe *universe, enum checkpoint_use use);
/* Goes to a generation: a later one, or any from the mark on. */
MUST_CHECK bool universe_seek(struct universe *universe, int64_t generation);
MUST_CHECK bool universe_advance(struct universe *universe, int64_t count);

/* Says that steps up to that generation will follow. It only helps to choose the engine. */
void universe_expect(struct universe *universe, int64_t generation);

/* The work that a classifier is charged for one generation of the pattern as it is now. */
double universe_scan_cost(struct universe *universe);

uint128 universe_population(struct universe *universe);
struct rect universe_bounds(struct universe *universe);
/* Reports each live cell within `rect` once, in any order. */
void universe_visit(struct universe *universe, struct rect rect, span_visitor *visitor, void *context);
/* Replaces `cells` by the normalized cells within `rect`. */
MUST_CHECK bool universe_cells(struct universe *universe, struct rect rect, struct cells *cells);

/* Counts the live cells in blocks of 2^level a side, which tile `rect`. Where the rect comes from
 * universe_align(), a huge pattern costs its blocks and not its cells. */
void universe_density(struct universe *universe, struct rect rect, int level, density_visitor *visitor,
                      void *context);
struct rect universe_align(const struct universe *universe, struct rect rect, int level);

#endif
