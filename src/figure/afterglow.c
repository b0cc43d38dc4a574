/* A trail under keyframes, whose camera may go anywhere. It is a coat, and a cell's state in it is one more
 * than the ticks since that cell last lived. A tick is one generation, unless the trail is longer than there
 * are states. */
#include "figure/coloring.h"

enum { MOST_TICKS = RULE_MOST_STATES - 2 };

struct afterglow {
    struct coloring coloring;
    int64_t tick, ticks;
    int64_t next; /* the generation after the last one seen */
};

static void fade(struct cells *cells, int64_t ticks) {
    size_t kept = 0;
    for (size_t i = 0; i < cells->count; i++) {
        struct span span = cells->items[i];
        if (span.state > ticks)
            continue;
        span.state++;
        cells->items[kept++] = span;
    }
    cells->count = kept;
}

static bool observe(struct coloring *coloring, struct universe *universe) {
    struct afterglow *afterglow = (struct afterglow *)coloring;
    int64_t generation = universe_generation(universe);
    if (generation != afterglow->next)
        coloring->under.count = 0;
    afterglow->next = generation + 1;
    if (generation % afterglow->tick == 0)
        fade(&coloring->under, afterglow->ticks);
    /* Where spans overlap, the lower state counts. */
    return universe_cells(universe, coloring->region, &coloring->live) &&
           coloring_add(coloring->task, &coloring->under, &coloring->live, 1) &&
           cells_normalize(coloring->task, &coloring->under);
}

static bool begin(struct coloring *coloring, const struct brief *brief) {
    struct afterglow *afterglow = (struct afterglow *)coloring;
    const struct inks *inks = brief->inks;
    coloring->observer.lookback = brief->look->trail;
    afterglow->tick = ceil_div(brief->look->trail, MOST_TICKS);
    afterglow->ticks = ceil_div(brief->look->trail, afterglow->tick);
    coloring->under_inks[1] = inks->trail[0];
    for (int64_t faded = 0; faded < afterglow->ticks; faded++)
        coloring->under_inks[faded + 2] = inks->trail[faded * inks->trail_levels / afterglow->ticks];
    return true;
}

const struct coloring_type afterglow_coloring = {
    .size = sizeof(struct afterglow), .begin = begin, .observe = observe};
