#include "analysis/objects/replay.h"

int64_t course_last_delivery(const struct course *course) {
    int64_t generation = -1;
    for (size_t i = 0; i < course->edit_count; i++)
        if (!course->edits[i].adds)
            generation = course->edits[i].track.from;
    return generation;
}

static bool make_edit(struct replay *replay, const struct edit *edit) {
    int64_t generation = edit->track.from;
    if (!universe_seek(replay->universe, generation) ||
        !universe_cells(replay->universe, RECT_EVERYTHING, &replay->cells))
        return false;
    if (edit->adds)
        cells_add_moved(replay->task, &replay->cells, track_cells(&edit->track, generation));
    else
        cells_erase(&replay->cells, track_cells(&edit->track, generation));
    cells_drop_empty(&replay->cells);
    if (!cells_normalize(replay->task, &replay->cells))
        return false;
    universe_destroy(replay->universe);
    replay->universe = universe_create(replay->task, &replay->course->world, &replay->cells, generation);
    return replay->universe != NULL;
}

bool replay_seek(struct replay *replay, int64_t generation) {
    const struct course *course = replay->course;
    if (!replay->universe)
        replay->universe = universe_create(replay->task, &course->world, &course->cells, course->first);
    if (!replay->universe || !task_continue(replay->task))
        return false;
    for (; replay->edits_made < course->edit_count &&
           course->edits[replay->edits_made].track.from <= generation;
         replay->edits_made++)
        if (!make_edit(replay, &course->edits[replay->edits_made]))
            return false;
    return universe_seek(replay->universe, generation) &&
           universe_cells(replay->universe, RECT_EVERYTHING, &replay->cells);
}

void replay_free(struct replay *replay) {
    universe_destroy(replay->universe);
    cells_free(&replay->cells);
}
