/* Which part of the scene each cell comes from.
 *
 * The heirs are the live cells that can pass a family on. One that survives keeps its family, and a newborn
 * takes the commonest among the heirs next to it, the earliest winning a tie. A fixture's own places always
 * show its family, and hold no heirs; so an eater stays its colour through a meal, and colours nothing else.
 * A cell with no heir beside it has no family. */
#include "figure/coloring.h"

#include "render/palette.h"
#include <string.h>

struct lineage {
    struct coloring coloring;
    const struct ancestry *ancestry;
    struct cells heirs, newborn;
    int64_t seen;  /* the last generation; -1 for none */
    bool far_away; /* the generations are too many, so only the region is followed */
};

static int elect(const struct lineage *lineage, const struct world *world, int64_t x, int64_t y) {
    int votes[MOST_FAMILIES + 1];
    int families = lineage->ancestry->families;
    memset(votes, 0, (size_t)(families + 1) * sizeof *votes);
    int range = world->rule->range;
    for (int dy = -range; dy <= range; dy++) {
        for (int dx = -range; dx <= range; dx++) {
            int64_t from_x = x + dx;
            int64_t from_y = y + dy;
            if (rule_is_neighbor(world->rule, x, y, dx, dy) && grid_wrap(&world->grid, &from_x, &from_y))
                votes[cells_state_at(&lineage->heirs, from_x, from_y)]++;
        }
    }
    votes[0] = 0;
    int winner = 0;
    for (int family = 1; family <= families; family++)
        if (votes[family] > votes[winner])
            winner = family;
    return winner;
}

/* `live` is without the fixtures' places. */
static bool inherit(struct lineage *lineage, const struct world *world, const struct cells *live) {
    struct task *task = lineage->coloring.task;
    struct cells *next = &lineage->coloring.over;
    if (!cells_select(task, live, &lineage->heirs, false, &lineage->newborn) ||
        !cells_select(task, &lineage->heirs, live, true, next))
        return false;
    for (size_t i = 0; i < lineage->newborn.count && task_continue(task); i++) {
        struct span span = lineage->newborn.items[i];
        for (; span.mask; span.mask &= span.mask - 1) {
            int64_t x = span.x + __builtin_ctzll(span.mask);
            cells_add_run(task, next, x, span.y, 1, elect(lineage, world, x, span.y));
        }
    }
    coloring_take(&lineage->heirs, next);
    return task_ok(task) && cells_normalize(task, &lineage->heirs);
}

static bool follow(struct lineage *lineage, struct universe *universe) {
    struct coloring *coloring = &lineage->coloring;
    struct task *task = coloring->task;
    const struct ancestry *ancestry = lineage->ancestry;
    struct cells *loose = &coloring->spare;
    if (!coloring_read_live(universe, lineage->far_away ? coloring->region : RECT_EVERYTHING,
                            &coloring->live) ||
        !cells_select(task, &coloring->live, &ancestry->fixtures, false, loose))
        return false;
    bool ok = lineage->seen < 0 ? cells_select(task, &ancestry->founders, loose, true, &lineage->heirs)
                                : inherit(lineage, universe_world(universe), loose);
    lineage->seen = universe_generation(universe);
    return ok && cells_select(task, &ancestry->fixtures, &coloring->live, true, &coloring->over) &&
           cells_add_all(task, &coloring->over, &lineage->heirs);
}

/* The plain family leaves cells as they are, so that their roles can show. */
static bool observe(struct coloring *coloring, struct universe *universe) {
    struct lineage *lineage = (struct lineage *)coloring;
    if (!follow(lineage, universe))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < coloring->over.count; i++)
        if (lineage->ancestry->colors[coloring->over.items[i].state])
            coloring->over.items[kept++] = coloring->over.items[i];
    coloring->over.count = kept;
    return cells_normalize(coloring->task, &coloring->over);
}

static bool begin(struct coloring *coloring, const struct brief *brief) {
    struct lineage *lineage = (struct lineage *)coloring;
    lineage->ancestry = brief->ancestry;
    lineage->seen = -1;
    for (int family = 1; family <= brief->ancestry->families; family++)
        if (brief->ancestry->colors[family])
            coloring->over_inks[family] = palette_ink(brief->palette, brief->ancestry->colors[family]);
    for (int family = 1; family <= brief->ancestry->families; family++)
        if (brief->ancestry->colors[family])
            look_warn_if_like_ground(coloring->task, &brief->scheme, brief->ancestry->colors[family]);
    coloring_remember(coloring, brief, "colouring by part", LONGEST_MEMORY);
    lineage->far_away = brief->last > LONGEST_MEMORY;
    return true;
}

static void release(struct coloring *coloring) {
    struct lineage *lineage = (struct lineage *)coloring;
    cells_free(&lineage->heirs);
    cells_free(&lineage->newborn);
}

const struct coloring_type part_coloring = {
    .size = sizeof(struct lineage), .begin = begin, .observe = observe, .release = release};
