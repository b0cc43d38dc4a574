#include "analysis/objects/summary.h"

#include "analysis/objects/tracing.h"

/* No reaction is so wide that a glider takes longer to leave it, within the work that following it may take.
 */
enum { LONGEST_CLEARING = 1 << 16 };

static bool flies_off(const struct object *object) {
    return object_is_ship(object) && object->track.until == LASTING;
}

/* Beside a delivered signal, a ship is shown where it is at that moment. Otherwise it is shown as soon as it
 * has left the site. */
static int64_t generation_shown(const struct object_list *list, const struct track *track) {
    if (!motion_moves(track->form->motion))
        return track->from;
    int64_t generation = max64(track->from, course_last_delivery(&list->course));
    if (generation > track->from)
        return generation;
    while (generation - track->from < LONGEST_CLEARING &&
           rect_meets(rect_grow(list->site, 1), track_bounds(track, generation)))
        generation++;
    return generation;
}

/* All that lives but the ships that fly off. */
static bool gather_envelope(struct task *task, const struct object_list *list, int64_t last,
                            struct cells *envelope) {
    struct replay replay = {.task = task, .course = &list->course};
    for (int64_t generation = list->course.first; generation <= last && replay_seek(&replay, generation);
         generation++) {
        for (size_t i = 0; i < list->count && list->objects[i].track.from <= generation; i++)
            if (flies_off(&list->objects[i]))
                cells_erase(&replay.cells, track_cells(&list->objects[i].track, generation));
        cells_drop_empty(&replay.cells);
        if (!cells_unite(task, envelope, &replay.cells))
            break;
    }
    replay_free(&replay);
    return task_ok(task);
}

bool summary_make(struct task *task, const struct object_list *list, int64_t last, struct arena *arena,
                  struct reaction_summary *summary) {
    struct cells envelope = {0};
    struct cells outputs = {0};
    int64_t earliest = LASTING;
    int64_t latest = 0;
    bool ok = gather_envelope(task, list, last, &envelope);
    for (size_t i = 0; ok && i < list->count && list->objects[i].track.from <= last; i++) {
        const struct track *track = &list->objects[i].track;
        if (list->objects[i].role == ROLE_CATALYST && flies_off(&list->objects[i]))
            ok = trace_track(task, track, track->from, LASTING, list->site, &envelope);
        if (!ok || list->objects[i].role != ROLE_OUTPUT || track->until != LASTING)
            continue;
        int64_t generation = generation_shown(list, track);
        earliest = min64(earliest, generation);
        latest = max64(latest, generation);
        ok = cells_add_moved(task, &outputs, track_cells(track, generation)) &&
             trace_track(task, track, track->from, generation, RECT_EVERYTHING, &envelope);
    }
    if (ok && cells_normalize(task, &outputs)) {
        summary->envelope = cells_keep(task, arena, &envelope);
        summary->outputs = cells_keep(task, arena, &outputs);
        summary->bounds = rect_union(cells_bounds(&envelope), cells_bounds(&list->course.cells));
        summary->generations = earliest == latest ? latest - list->course.first : 0;
    }
    cells_free(&envelope);
    cells_free(&outputs);
    return task_ok(task);
}
