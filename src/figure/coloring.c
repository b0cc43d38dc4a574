#include "figure/coloring.h"

#include <inttypes.h>

void ancestry_free(struct ancestry *ancestry) {
    cells_free(&ancestry->founders);
    cells_free(&ancestry->fixtures);
}

static void observe(void *context, struct universe *universe, const struct transform *transform) {
    struct coloring *coloring = context;
    (void)transform;
    if (task_ok(coloring->task))
        coloring->type->observe(coloring, universe);
}

struct coloring *coloring_create(const struct coloring_type *type, const struct brief *brief) {
    struct task *task = universe_task(brief->director->universe);
    struct coloring *coloring = memory_alloc(task, 1, type->size);
    if (!coloring)
        return NULL;
    *coloring =
        (struct coloring){.type = type,
                          .task = task,
                          .region = brief->region,
                          .smallest_cell = brief->smallest_cell,
                          .observer = {.retires = brief->last + 1, .observe = observe, .context = coloring}};
    type->begin(coloring, brief);
    return coloring;
}

void coloring_destroy(struct coloring *coloring) {
    if (!coloring)
        return;
    if (coloring->type->release)
        coloring->type->release(coloring);
    cells_free(&coloring->under);
    cells_free(&coloring->over);
    cells_free(&coloring->live);
    cells_free(&coloring->spare);
    memory_free(coloring);
}

void coloring_remember(struct coloring *coloring, const struct brief *brief, const char *name, int most) {
    int64_t first = plan_generation(brief->plan, 0);
    int64_t last = brief->last;
    coloring->observer.lookback = NUMBER_LIMIT;
    if (last <= most)
        return;
    coloring->observer.earliest = first;
    if (last - first <= most) {
        task_warn(coloring->task,
                  "%s starts at the first frame, since it cannot go through more than %d generations", name,
                  most);
        return;
    }
    coloring->observer.lookback = 0;
    task_warn(coloring->task,
              "%s starts at the first frame and sees only the frames, since it cannot go through "
              "more than %d generations",
              name, most);
}

bool coloring_read_live(struct universe *universe, struct rect rect, struct cells *cells) {
    if (!universe_cells(universe, rect, cells))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < cells->count; i++)
        if (cells->items[i].state == 1)
            cells->items[kept++] = cells->items[i];
    cells->count = kept;
    return true;
}

bool coloring_add(struct task *task, struct cells *cells, const struct cells *more, int state) {
    size_t first = cells->count;
    if (!cells_add_all(task, cells, more))
        return false;
    for (size_t i = first; i < cells->count; i++)
        cells->items[i].state = (uint8_t)state;
    return true;
}

void coloring_take(struct cells *cells, struct cells *spare) {
    struct cells old = *cells;
    *cells = *spare;
    *spare = old;
    spare->count = 0;
}
