/* Splits cells into clusters: cells that are at most a gap apart, across and down, belong together. */
#ifndef LIFEGIF_ANALYSIS_CLUSTERS_H
#define LIFEGIF_ANALYSIS_CLUSTERS_H

#include "pattern/cells.h"

struct listed_cell {
    int64_t x, y;
    uint8_t state;
    bool begins_cluster;
};

struct cell_list {
    struct listed_cell *items;
    size_t count;
};

/* Lists normalized cells cluster by cluster. The clusters, and the cells of each, are in reading order. The
 * caller frees the items, also after a failure. */
MUST_CHECK bool clusters_form(struct task *task, const struct cells *cells, int64_t gap,
                              struct cell_list *all);
/* The cluster that begins at `first`. */
struct cell_list cluster_at(struct cell_list all, size_t first);

#endif
