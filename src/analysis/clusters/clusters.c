/* The cells of a row that are within the gap of each other form a run. Each run is joined, by union-find, to
 * the runs near it in the rows below. A counting sort then brings each cluster's cells together. */
#include "analysis/clusters/clusters.h"

#include "base/memory.h"

struct run {
    int64_t y, left, right; /* `right` is the last cell's column */
    size_t size;            /* its cells, which follow those of the run before */
    size_t cluster;         /* a link toward the cluster's first run */
    size_t place;           /* in a cluster's first run: where that cluster's next cell goes */
};

struct runs {
    struct run *items;
    size_t count;
};

/* In reading order. Normalized spans are in that order, but those of several states can share a place. */
static void list_cells(const struct cells *cells, struct listed_cell *listed) {
    for (size_t i = 0; i < cells->count;) {
        struct span place = cells->items[i];
        size_t first = i;
        for (; i < cells->count && cells->items[i].x == place.x && cells->items[i].y == place.y; i++)
            place.mask |= cells->items[i].mask;
        for (uint64_t mask = place.mask; mask; mask &= mask - 1) {
            int column = __builtin_ctzll(mask);
            const struct span *own = &cells->items[first];
            while (!(own->mask >> column & 1))
                own++;
            *listed++ = (struct listed_cell){.x = place.x + column, .y = place.y, .state = own->state};
        }
    }
}

static void find_runs(struct cell_list cells, int64_t gap, struct runs *runs) {
    for (size_t i = 0; i < cells.count; i++) {
        struct listed_cell cell = cells.items[i];
        bool goes_on = i > 0 && cell.y == cells.items[i - 1].y && cell.x - cells.items[i - 1].x <= gap;
        if (!goes_on) {
            runs->items[runs->count] = (struct run){.y = cell.y, .left = cell.x, .cluster = runs->count};
            runs->count++;
        }
        runs->items[runs->count - 1].right = cell.x;
        runs->items[runs->count - 1].size++;
    }
}

/* Halves the path on its way. */
static size_t find_first(struct run *runs, size_t index) {
    while (runs[index].cluster != index) {
        size_t next = runs[index].cluster;
        runs[index].cluster = runs[next].cluster;
        index = runs[index].cluster;
    }
    return index;
}

static void join(struct run *runs, size_t one, size_t other) {
    size_t a = find_first(runs, one);
    size_t b = find_first(runs, other);
    if (a < b)
        runs[b].cluster = a;
    else
        runs[a].cluster = b;
}

static bool ends_before(const struct run *run, int64_t x, int64_t y) {
    return run->y < y || (run->y == y && run->right < x);
}

/* Joins each run to those within the gap in the row that lies `down` below it. */
static void join_rows(struct runs runs, int64_t gap, int64_t down) {
    size_t near = 0;
    for (size_t i = 0; i < runs.count; i++) {
        struct run own = runs.items[i];
        int64_t y = own.y + down;
        while (near < runs.count && ends_before(&runs.items[near], own.left - gap, y))
            near++;
        for (size_t j = near; j < runs.count && runs.items[j].y == y && runs.items[j].left <= own.right + gap;
             j++)
            if (runs.items[j].cluster != own.cluster)
                join(runs.items, i, j);
    }
}

/* Gives each cluster the place at which it begins in the sorted list. */
static void place_clusters(struct runs runs) {
    for (size_t i = 0; i < runs.count; i++) {
        runs.items[i].cluster = find_first(runs.items, i);
        runs.items[runs.items[i].cluster].place += runs.items[i].size;
    }
    size_t place = 0;
    for (size_t i = 0; i < runs.count; i++) {
        size_t size = runs.items[i].place;
        runs.items[i].place = place;
        place += size;
    }
}

static void sort_cells(struct runs runs, const struct listed_cell *cells, struct listed_cell *sorted) {
    for (size_t i = 0; i < runs.count; i++) {
        struct run run = runs.items[i];
        struct listed_cell *target = sorted + runs.items[run.cluster].place;
        for (size_t j = 0; j < run.size; j++)
            target[j] = *cells++;
        target->begins_cluster = run.cluster == i;
        runs.items[run.cluster].place += run.size;
    }
}

bool clusters_form(struct task *task, const struct cells *cells, int64_t gap, struct cell_list *all) {
    assert(cells_are_normal(cells));
    size_t count = (size_t)cells_population(cells);
    *all = (struct cell_list){memory_resize(task, NULL, count, sizeof *all->items), count};
    struct cell_list listed = {memory_resize(task, NULL, count, sizeof *listed.items), count};
    struct runs runs = {.items = memory_resize(task, NULL, count, sizeof *runs.items)};
    bool ok = all->items && listed.items && runs.items;
    if (ok) {
        list_cells(cells, listed.items);
        find_runs(listed, gap, &runs);
        for (int64_t down = 1; down <= gap; down++)
            join_rows(runs, gap, down);
        place_clusters(runs);
        sort_cells(runs, listed.items, all->items);
    }
    memory_free(listed.items);
    memory_free(runs.items);
    return ok;
}

struct cell_list cluster_at(struct cell_list all, size_t first) {
    size_t end = first + 1;
    while (end < all.count && !all.items[end].begins_cluster)
        end++;
    return (struct cell_list){all.items + first, end - first};
}

bool cluster_cells(struct task *task, struct cell_list cluster, struct cells *cells) {
    cells->count = 0;
    for (size_t i = 0; i < cluster.count; i++)
        cells_add_run(task, cells, cluster.items[i].x, cluster.items[i].y, 1, cluster.items[i].state);
    return task_ok(task) && cells_normalize(task, cells);
}

bool clusters_visit(struct task *task, const struct cells *cells, int64_t gap, cluster_visitor *visitor,
                    void *context) {
    struct cell_list all;
    struct cells own = {0};
    bool going = clusters_form(task, cells, gap, &all);
    for (size_t first = 0; first < all.count && going;) {
        struct cell_list cluster = cluster_at(all, first);
        going = cluster_cells(task, cluster, &own) && visitor(context, &own);
        first += cluster.count;
    }
    cells_free(&own);
    memory_free(all.items);
    return going;
}
