#include "scene/meeting/stream.h"

/* A gun's first phase need not reach where its ships are born, but they are within so many cells of it. */
enum { BIRTH_REACH = 24 };

static int64_t gap_between(struct rect a, struct rect b) {
    return max64(max64(max64(a.left - b.right, b.left - a.right), max64(a.top - b.bottom, b.top - a.bottom)),
                 0);
}

/* The lasting ship that is born nearest to the part, and of those the first. NULL if there is none. */
static const struct track *find_made_ship(const struct object_list *list, const struct cells *part) {
    const struct track *nearest = NULL;
    int64_t least = BIRTH_REACH;
    for (size_t i = 0; i < list->count; i++) {
        const struct track *track = &list->objects[i].track;
        if (track->from == 0 || track->until != LASTING || !motion_moves(track->form->motion))
            continue;
        int64_t gap = gap_between(track_bounds(track, track->from), cells_bounds(part));
        if (gap < least) {
            least = gap;
            nearest = track;
        }
    }
    return nearest;
}

static const struct track *find_ship(const struct object_list *list, const struct cells *part) {
    const struct track *own = NULL;
    bool has_others = false;
    for (size_t i = 0; i < list->count && list->objects[i].track.from == 0; i++) {
        const struct track *track = &list->objects[i].track;
        if (!cells_have_any(part, track_cells(track, 0)))
            continue;
        if (!motion_moves(track->form->motion))
            has_others = true;
        else if (!own || (own->until != LASTING && track->until == LASTING))
            own = track;
    }
    if (!has_others)
        return own;
    const struct track *made = find_made_ship(list, part);
    if (made)
        return made;
    /* A reflector's own glider that is used up goes nowhere. */
    return own && own->until == LASTING ? own : NULL;
}

static bool read_list(struct task *task, const struct object_list *list, const struct cells *part,
                      struct arena *arena, struct stream *stream) {
    struct tracks machines = {0};
    size_t originals = 0;
    size_t ships = 0;
    for (; originals < list->count && list->objects[originals].track.from == 0; originals++) {
        const struct track *track = &list->objects[originals].track;
        ships += motion_moves(track->form->motion);
        if (list->objects[originals].role == ROLE_INPUT && !motion_moves(stream->input))
            stream->input = track->form->motion;
        if (form_stays(track->form) && track->until == LASTING)
            (void)ARRAY_PUSH(task, &machines, *track);
    }
    stream->machines = tracks_keep(task, arena, &machines);
    stream->has_company = ships > 1 && ships == originals;
    const struct track *ship = find_ship(list, part);
    if (ship)
        stream->ship = *ship;
    memory_free(machines.items);
    return task_ok(task);
}

bool stream_find(struct task *task, const struct world *world, const struct cells *scene,
                 const struct cells *part, struct arena *arena, struct stream *stream) {
    *stream = (struct stream){.period = 1};
    struct universe *universe = universe_create(task, world, scene, 0);
    struct classification classification = {0};
    const struct object_list *list = NULL;
    if (universe && universe_mark(universe) && classify(universe, SEARCH_BY_WORK, &classification) &&
        universe_seek(universe, 0))
        list = objects_find(universe, &classification, 0, arena);
    if (!motion_moves(classification.motion))
        stream->period = max64(classification.motion.period, 1);
    classification_free(&classification);
    universe_destroy(universe);
    if (list && list->why_none)
        return task_reject(task, "no place can be found, since %s; place the part with \"at\"",
                           list->why_none);
    return list && read_list(task, list, part, arena, stream);
}

/* Just the ship and the machine are followed, from the generation at which the ship is born. */
bool stream_go_on(struct task *task, const struct world *world, const struct stream *before,
                  const struct track *machine, struct arena *arena, struct stream *stream) {
    int64_t first = before->ship.from;
    struct cells part = {0};
    struct cells both = {0};
    bool ok = cells_add_moved(task, &part, track_cells(machine, first)) && cells_normalize(task, &part) &&
              cells_copy(task, &part, &both) &&
              cells_add_moved(task, &both, track_cells(&before->ship, first)) &&
              cells_normalize(task, &both) && stream_find(task, world, &both, &part, arena, stream);
    cells_free(&part);
    cells_free(&both);
    if (!ok)
        return false;
    stream->ship.from += first;
    stream->ship.origin += first;
    stream->input = before->input;
    stream->period = stream_common_period(before->period, machine->form->motion.period);
    struct tracks machines = {0};
    for (size_t i = 0; i < before->machines.count; i++)
        (void)ARRAY_PUSH(task, &machines, before->machines.items[i]);
    (void)ARRAY_PUSH(task, &machines, *machine);
    stream->machines = tracks_keep(task, arena, &machines);
    memory_free(machines.items);
    return task_ok(task);
}
