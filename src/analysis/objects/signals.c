#include "analysis/objects/signals.h"

#include "analysis/objects/machine.h"

static const char *const SIGNALS[] = {"herschel",     "b-heptomino", "b-heptaplet", "r-pentomino",
                                      "pi-heptomino", "century",     "dove"};

bool signal_table_fill(struct task *task, struct arena *arena, struct signal_table *table) {
    struct cells cells = {0};
    for (size_t i = 0; i < COUNT_OF(SIGNALS) && task_ok(task); i++) {
        const struct library_entry *entry = library_find(SIGNALS[i]);
        const struct form *form =
            entry_load_cells(task, entry, &cells) ? form_of_entry(task, arena, NULL, entry, &cells) : NULL;
        for (int orientation = 0; form && orientation < ORIENTATIONS; orientation++) {
            const struct form *turned = form_turn(task, arena, form, orientation);
            if (!turned || !ARRAY_PUSH(task, &table->shapes,
                                       (struct signal_shape){cells_shape(&turned->phases[0].cells), turned}))
                break;
        }
    }
    cells_free(&cells);
    return task_ok(task);
}

bool signal_table_find(const struct signal_table *table, const struct cells *cells, int64_t generation,
                       struct track *track) {
    uint64_t shape = cells_shape(cells);
    for (size_t i = 0; i < table->shapes.count; i++) {
        if (table->shapes.items[i].shape != shape)
            continue;
        const struct form *form = table->shapes.items[i].form;
        struct rect bounds = cells_bounds(cells);
        *track = (struct track){.form = form,
                                .x = bounds.left - form->bounds.left,
                                .y = bounds.top - form->bounds.top,
                                .origin = generation,
                                .from = generation,
                                .until = LASTING};
        return true;
    }
    return false;
}
