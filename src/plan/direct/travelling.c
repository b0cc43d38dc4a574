#include "plan/direct/travelling.h"

/* In cells. It holds what a reaction throws out between two of the looks at it. */
enum { ROOM_AROUND_ACTION = 14 };

static int64_t sampled_generation(const struct findings *findings, const struct storyline *storyline,
                                  int64_t sample) {
    return findings->start + multiply_divide(storyline->end - findings->start, sample, MANY_SAMPLES);
}

/* The bounds of what is about to change, but for ships and blinkers. A failure stays in the task. */
static struct rect find_action(const struct findings *findings, const struct object_list *list,
                               int64_t generation) {
    struct source *source = findings->source;
    struct cells now = {0};
    struct cells later = {0};
    struct cells changing = {0};
    bool ok = source_seek(source, generation) && source_live_cells(source, RECT_EVERYTHING, &now) &&
              findings_erase_ships(findings, list, generation, &now) && source_seek(source, generation + 2) &&
              source_live_cells(source, RECT_EVERYTHING, &later) &&
              cells_select(source_task(source), &now, &later, false, &changing);
    struct rect action = ok ? cells_bounds(&changing) : (struct rect){0};
    cells_free(&now);
    cells_free(&later);
    cells_free(&changing);
    return action;
}

/* The live cells for each place of the view, on average. A failure stays in the task. */
static double mean_density(const struct findings *findings, const struct storyline *storyline) {
    struct cells cells = {0};
    double population = 0;
    for (int64_t sample = 0; sample < MANY_SAMPLES; sample++) {
        int64_t generation = sampled_generation(findings, storyline, sample);
        struct rect view = motion_carry(storyline->track, storyline->view, generation - findings->start);
        if (source_seek(findings->source, generation) && source_live_cells(findings->source, view, &cells))
            population += (double)cells_population(&cells);
    }
    cells_free(&cells);
    return population / MANY_SAMPLES / rect_area(rect_grow(storyline->view, USUAL_MARGIN));
}

/* The same story, seen by a camera that goes straight from the first action to the last and holds all of it.
 * It ends with the action, and has no lulls, which would jerk the camera. It does not exist if there is too
 * little action. */
static struct storyline travelling_version(const struct findings *findings, const struct object_list *list,
                                           const struct storyline *storyline) {
    struct rect actions[MANY_SAMPLES];
    int64_t ages[MANY_SAMPLES];
    size_t count = 0;
    /* The story may go on long after the action, while ships fly off. */
    struct storyline eventful = *storyline;
    eventful.end = min64(storyline->end, findings->classification.settles_at);
    int64_t quiet_from = eventful.end;
    for (int64_t sample = 0; sample < MANY_SAMPLES; sample++) {
        int64_t generation = sampled_generation(findings, &eventful, sample);
        actions[count] = find_action(findings, list, generation);
        ages[count] = generation - findings->start;
        if (rect_empty(actions[count]))
            continue;
        count++;
        quiet_from = sampled_generation(findings, &eventful, sample + 1);
    }
    struct storyline travelling = {.exists = count > 0 && ages[count - 1] > ages[0], .end = quiet_from};
    if (!travelling.exists)
        return travelling;
    struct rect first = actions[0];
    struct rect last = actions[count - 1];
    travelling.track = (struct motion){.period = ages[count - 1] - ages[0],
                                       .dx = (last.left - first.left + last.right - first.right) / 2,
                                       .dy = (last.top - first.top + last.bottom - first.bottom) / 2};
    for (size_t i = 0; i < count; i++)
        travelling.view = rect_union(travelling.view, motion_carry(travelling.track, actions[i], -ages[i]));
    travelling.view = rect_grow(travelling.view, ROOM_AROUND_ACTION);
    return travelling;
}

void travel_if_sparse(const struct findings *findings, const struct object_list *list,
                      struct storyline *storyline) {
    double density = mean_density(findings, storyline);
    if (density * SPECK_PLACES >= 1)
        return;
    struct storyline travelling = travelling_version(findings, list, storyline);
    if (travelling.exists && mean_density(findings, &travelling) > 2 * density)
        *storyline = travelling;
}
