#include "draw/track_cells.h"

#include "analysis/objects/objects.h"

static bool is_in_window(const struct track *track, int64_t generation, struct rect window) {
    return track_is_there(track, generation) && rect_meets(track_bounds(track, generation), window);
}

bool track_cells_add_live(struct source *source, struct track_list tracks, struct rect window, int state,
                          struct cells *live, struct cells *cells) {
    struct task *task = source_task(source);
    int64_t generation = source_generation(source);
    struct rect bounds = {0};
    for (size_t i = 0; i < tracks.count; i++)
        if (is_in_window(&tracks.items[i], generation, window))
            bounds = rect_union(bounds, track_bounds(&tracks.items[i], generation));
    if (rect_empty(bounds))
        return true;
    if (!source_cells(source, bounds, live))
        return false;
    objects_drop_marks(source_world(source)->rule, live);

    struct cells places = {0};
    struct cells living = {0};
    for (size_t i = 0; i < tracks.count; i++) {
        const struct track *track = &tracks.items[i];
        if (is_in_window(track, generation, window) &&
            (form_stays(track->form) || cells_have_all(live, track_cells(track, generation))))
            cells_add_moved(task, &places, track_cells(track, generation));
    }
    bool ok = cells_normalize(task, &places) && cells_select(task, live, &places, true, &living) &&
              cells_add_in_state(task, cells, &living, state);
    cells_free(&places);
    cells_free(&living);
    return ok;
}
