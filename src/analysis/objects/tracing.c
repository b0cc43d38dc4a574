/* A trace is carried from each generation to the next. The cells of the list's objects are set aside, and of
 * the rest those clusters belong to it that lie near its cells of a generation ago. A ship joins it only at
 * birth, so a lane does not spread to the ships that it crosses. */
#include "analysis/objects/tracing.h"

#include "analysis/clusters/ships.h"

struct tracer {
    struct task *task;
    const struct object_list *list;
    const struct tracks *seeds;
    bool through_ships;
    struct trace *trace;
    struct cells near; /* the places within two cells of the trace, a generation ago */
    struct cells loose, spare;
};

static bool add_if_near(void *context, const struct cells *cluster) {
    struct tracer *tracer = context;
    return !cells_have_any(&tracer->near, (struct moved_cells){.cells = cluster}) ||
           cells_add_in_state(tracer->task, &tracer->trace->latest, cluster, 1);
}

static void set_objects_aside(struct tracer *tracer, int64_t generation) {
    const struct object_list *list = tracer->list;
    for (size_t i = 0; i < list->count && list->objects[i].track.from <= generation; i++) {
        const struct track *track = &list->objects[i].track;
        if (!track->form->motion.period || !track_is_there(track, generation))
            continue;
        struct moved_cells cells = track_cells(track, generation);
        bool is_newborn_ship = track->from == generation && motion_moves(track->form->motion);
        if (tracer->through_ships && is_newborn_ship && cells_have_any(&tracer->near, cells))
            (void)ARRAY_PUSH(tracer->task, &tracer->trace->ships, *track);
        cells_erase(&tracer->loose, cells);
    }
    cells_drop_empty(&tracer->loose);
}

/* Adds the cells of those tracks that stay, or else of the others. */
static void add_tracks(struct task *task, const struct tracks *tracks, int64_t generation, bool staying,
                       struct cells *cells) {
    for (size_t i = 0; i < tracks->count; i++)
        if (form_stays(tracks->items[i].form) == staying && track_is_there(&tracks->items[i], generation))
            cells_add_moved(task, cells, track_cells(&tracks->items[i], generation));
}

static bool trace_generation(struct tracer *tracer, struct replay *replay, int64_t generation) {
    struct task *task = tracer->task;
    struct trace *trace = tracer->trace;
    trace->latest.count = 0;
    if (!replay_seek(replay, generation) || !cells_copy(task, &replay->cells, &tracer->loose))
        return false;
    set_objects_aside(tracer, generation);
    if (tracer->near.count && !clusters_visit(task, &tracer->loose, NARROW_GAP, add_if_near, tracer))
        return false;
    add_tracks(task, tracer->seeds, generation, false, &trace->latest);
    add_tracks(task, &trace->ships, generation, false, &trace->latest);
    if (!cells_normalize(task, &trace->latest) || !cells_unite(task, &trace->covered, &trace->latest) ||
        !cells_copy(task, &trace->latest, &tracer->near))
        return false;
    add_tracks(task, tracer->seeds, generation, true, &tracer->near);
    return cells_normalize(task, &tracer->near) && cells_widen(task, &tracer->near, &tracer->spare) &&
           cells_widen(task, &tracer->spare, &tracer->near);
}

bool trace_follow(struct task *task, const struct object_list *list, const struct tracks *seeds,
                  bool through_ships, int64_t last, struct trace *trace) {
    struct tracer tracer = {
        .task = task, .list = list, .seeds = seeds, .through_ships = through_ships, .trace = trace};
    struct replay replay = {.task = task, .course = &list->course};
    for (int64_t generation = list->course.first; generation <= last; generation++)
        if (!trace_generation(&tracer, &replay, generation))
            break;
    for (size_t i = 0; i < seeds->count; i++)
        if (motion_moves(seeds->items[i].form->motion))
            (void)ARRAY_PUSH(task, &trace->ships, seeds->items[i]);
    replay_free(&replay);
    cells_free(&tracer.near);
    cells_free(&tracer.loose);
    cells_free(&tracer.spare);
    return task_ok(task);
}

void trace_free(struct trace *trace) {
    cells_free(&trace->covered);
    cells_free(&trace->latest);
    memory_free(trace->ships.items);
}

bool trace_region(struct task *task, const struct object_list *list, const struct cells *region,
                  int64_t first, int64_t last, struct cells *covered) {
    struct replay replay = {.task = task, .course = &list->course};
    struct cells inside = {0};
    for (int64_t generation = first; generation <= last; generation++)
        if (!replay_seek(&replay, generation) || !cells_select(task, &replay.cells, region, true, &inside) ||
            !cells_unite(task, covered, &inside))
            break;
    cells_free(&inside);
    replay_free(&replay);
    return task_ok(task);
}

bool trace_has_left(const struct track *ship, int64_t generation, enum time_direction direction,
                    struct rect within) {
    struct rect bounds = track_bounds(ship, generation);
    int64_t dx = direction * ship->form->motion.dx;
    int64_t dy = direction * ship->form->motion.dy;
    bool has_left_sideways = (dx > 0 && bounds.left > within.right) || (dx < 0 && bounds.right < within.left);
    return has_left_sideways || (dy > 0 && bounds.top > within.bottom) ||
           (dy < 0 && bounds.bottom < within.top);
}

bool trace_track(struct task *task, const struct track *track, int64_t first, int64_t last,
                 struct rect within, struct cells *covered) {
    int64_t most = motion_moves(track->form->motion) ? LONGEST_FLIGHT : form_phase_count(track->form);
    struct cells path = {0};
    for (int64_t age = 0;
         age < most && age <= last - first && !trace_has_left(track, first + age, FORWARD, within); age++)
        cells_add_moved(task, &path, track_cells(track, first + age));
    bool ok = task_continue(task) && cells_normalize(task, &path) && cells_unite(task, covered, &path);
    cells_free(&path);
    return ok;
}
