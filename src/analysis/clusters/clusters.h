/* Splits cells into clusters: cells that are at most a gap apart, across and down, belong together. */
#ifndef LIFEGIF_ANALYSIS_CLUSTERS_CLUSTERS_H
#define LIFEGIF_ANALYSIS_CLUSTERS_CLUSTERS_H

#include "cells/cells.h"

/* In ranges of the rule. */
enum {
    /* Only cells that share a neighbour, which parts a ship from what it passes closely. */
    NARROW_GAP = 2,
    /* One more keeps a ship's sparks with it. */
    USUAL_GAP = 3,
    /* For large ships, such as Corderships. */
    WIDE_GAP = 20
};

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
/* Replaces `cells` by a cluster's, normalized. */
MUST_CHECK bool cluster_cells(struct task *task, struct cell_list cluster, struct cells *cells);

/* Returns whether to go on. */
typedef bool cluster_visitor(void *context, const struct cells *cluster);
/* Hands each cluster of normalized cells to the visitor, normalized too. Returns whether it came to the end.
 */
bool clusters_visit(struct task *task, const struct cells *cells, int64_t gap, cluster_visitor *visitor,
                    void *context);

#endif
