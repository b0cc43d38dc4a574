#include "draw/colorings/kinds.h"

struct coloring coloring_begin(struct task *task, const struct coloring_plan *plan) {
    return (struct coloring){.plan = plan, .task = task, .seen = -1};
}

bool coloring_observe(struct coloring *coloring, struct source *source) {
    static coloring_observer *const OBSERVERS[] = {[COLORING_ENVELOPE] = envelope_observe,
                                                   [COLORING_AGE] = age_observe,
                                                   [COLORING_CHANGE] = change_observe,
                                                   [COLORING_ROLE] = role_observe,
                                                   [COLORING_PART] = part_observe};
    bool ok = OBSERVERS[coloring->plan->kind](coloring, source);
    coloring->seen = source_generation(source);
    return ok;
}

void coloring_copy(struct coloring *copy, const struct coloring *coloring) {
    copy->seen = coloring->seen;
    cells_add_all(copy->task, &copy->under, &coloring->under);
    cells_add_all(copy->task, &copy->over, &coloring->over);
    cells_add_all(copy->task, &copy->remembered, &coloring->remembered);
    for (size_t i = 0; i < coloring->ages.count; i++)
        if (!ARRAY_PUSH(copy->task, &copy->ages, coloring->ages.items[i]))
            return;
}

void coloring_end(struct coloring *coloring) {
    memory_free(coloring->ages.items);
    memory_free(coloring->spare_ages.items);
    cells_free(&coloring->under);
    cells_free(&coloring->over);
    cells_free(&coloring->remembered);
    cells_free(&coloring->live);
    cells_free(&coloring->spare);
}
