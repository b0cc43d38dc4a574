/* Picks the spaceships out of a crowd of cells, in any rule: cells near each other form a cluster, and a
 * cluster that moves when run alone is a ship. */
#ifndef LIFEGIF_ANALYSIS_CLUSTERS_SHIPS_H
#define LIFEGIF_ANALYSIS_CLUSTERS_SHIPS_H

#include "analysis/clusters/clusters.h"
#include "analysis/clusters/cycle.h"

enum { MOST_SORTED_CELLS = 300000 };

/* A sorting of so few cells is taken whole, whatever is demanded: trying the demand first would save little.
 */
enum { CHEAPLY_SORTED_CELLS = 500 };

/* The clusters that must be ships for a sorting to be of any use. */
struct sorting_demand {
    bool (*applies)(const void *context, const struct cells *cluster);
    const void *context;
};

/* Cells, sorted into ships and the rest. A zeroed struct is empty, and demands nothing. */
struct sorting {
    struct sorting_demand demand;
    bool is_refuted; /* a cluster failed the demand, and the sorting was not taken */
    struct cycles ships;
    struct cells rest; /* normalized */
};

/* Cells at most `gap` apart belong together; ships are looked for up to the period `longest`. Takes
 * normalized cells. */
bool ships_pick_out(struct task *task, const struct world *world, const struct cells *cells,
                    int64_t generation, int64_t gap, int64_t longest, struct work_meter *meter,
                    struct sorting *sorting);
/* The same, with a gap in ranges, and the periods that suit the output of a gun or puffer of that period. */
bool ships_pick_out_of_output(struct task *task, const struct world *world, const struct cells *cells,
                              int64_t generation, int64_t gap, int64_t period, struct work_meter *meter,
                              struct sorting *sorting);

/* Joins the ships of each velocity into one fleet, whose period is a multiple of theirs. */
bool ships_form_fleets(struct task *task, struct sorting *sorting);
void sorting_free(struct sorting *sorting);

/* The fleets that are leaving the rest of the universe for good, as far as that rest reaches now. */
bool ships_find_escaping(struct universe *universe, struct cycles *fleets);

#endif
