/* For how many generations each cell has lived. Ages stop at OLDEST_AGE, so it is enough to look back that
 * far, and they are right after any jump. */
#include "figure/coloring.h"

#include "render/accents.h"
#include "render/palette.h"

struct ages {
    struct coloring coloring;
    int64_t next; /* the generation after the last one seen */
};

static bool grow_older(struct coloring *coloring) {
    struct task *task = coloring->task;
    struct cells *aged = &coloring->spare;
    if (!cells_select(task, &coloring->over, &coloring->live, true, aged))
        return false;
    for (size_t i = 0; i < aged->count; i++)
        if (aged->items[i].state < OLDEST_AGE)
            aged->items[i].state++;
    /* The newborn are of age 1, which is their state already. */
    if (!cells_select(task, &coloring->live, aged, false, &coloring->over))
        return false;
    return cells_add_all(task, &coloring->over, aged) && cells_normalize(task, &coloring->over);
}

static bool observe(struct coloring *coloring, struct universe *universe) {
    struct ages *ages = (struct ages *)coloring;
    if (universe_generation(universe) != ages->next)
        coloring->over.count = 0;
    ages->next = universe_generation(universe) + 1;
    return coloring_read_live(universe, coloring->region, &coloring->live) && grow_older(coloring);
}

static bool begin(struct coloring *coloring, const struct brief *brief) {
    coloring->observer.lookback = OLDEST_AGE - 1;
    for (int age = 1; age <= OLDEST_AGE; age++)
        coloring->over_inks[age] =
            palette_ink(brief->palette, accent_of_age(brief->look, &brief->scheme, age));
    return true;
}

const struct coloring_type age_coloring = {.size = sizeof(struct ages), .begin = begin, .observe = observe};
