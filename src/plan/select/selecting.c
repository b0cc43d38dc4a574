#include "plan/select/selecting.h"

#include <inttypes.h>
#include <stdio.h>

#include "analysis/objects/tracing.h"
#include "plan/select/joining.h"
#include "plan/select/lanes.h"
#include "plan/select/selectors.h"

/* What the selectors have found so far. */
struct gathering {
    const struct selecting *selecting;
    struct task *task;
    struct tracks tracks, ships;
    struct cells covered, lanes;
    struct cells pieces; /* that are yet to be joined into one shape */
};

static bool add_tracks(struct task *task, struct tracks *whole, const struct tracks *more) {
    for (size_t i = 0; i < more->count; i++)
        if (!ARRAY_PUSH(task, whole, more->items[i]))
            return false;
    return true;
}

/* Takes normalized cells, and leaves them so. */
static bool add_phases(struct task *task, const struct track *track, struct cells *cells) {
    int64_t last = track->from + form_phase_count(track->form) - 1;
    return trace_track(task, track, track->from, last, RECT_EVERYTHING, cells);
}

/* Whether a ship may be one of the seeds after a reflection, or may have been fired by one. */
static bool goes_on_from(const struct track *ship, const struct tracks *seeds) {
    struct motion own = ship->form->motion;
    for (size_t i = 0; i < seeds->count; i++) {
        struct motion seed = seeds->items[i].form->motion;
        if (!motion_moves(seed) || (seed.period == own.period && motion_stride(seed) == motion_stride(own)))
            return true;
    }
    return false;
}

/* A ship of another kind that the seeds build is no part of their lane. */
static void keep_ships_of_lane(struct tracks *ships, const struct tracks *seeds) {
    size_t kept = 0;
    for (size_t i = 0; i < ships->count; i++)
        if (goes_on_from(&ships->items[i], seeds))
            ships->items[kept++] = ships->items[i];
    ships->count = kept;
}

/* The gliders that flicker inside a larger ship have no lane of their own. Where they are all that is
 * selected, they stand for that ship. */
static void drop_parts_of_ships(struct tracks *seeds) {
    size_t kept = 0;
    for (size_t i = 0; i < seeds->count; i++)
        if (!seeds->items[i].form->is_part || !motion_moves(seeds->items[i].form->motion))
            seeds->items[kept++] = seeds->items[i];
    if (kept)
        seeds->count = kept;
}

static bool gather_lane(struct gathering *gathering, struct tracks *seeds) {
    drop_parts_of_ships(seeds);
    const struct object_list *list = selector_objects(gathering->selecting);
    struct trace trace = {0};
    bool ok = list && trace_follow(gathering->task, list, seeds, true, list->last, &trace);
    keep_ships_of_lane(&trace.ships, seeds);
    const struct selecting *selecting = gathering->selecting;
    struct lane_request request = {.list = list, .shown = selecting->shown, .width = selecting->lane_width};
    if (ok && trace.ships.count)
        ok = lanes_add(gathering->task, request, &trace.ships, &gathering->lanes);
    else if (ok)
        ok = cells_unite(gathering->task, &gathering->covered, &trace.covered);
    /* A ship inside a larger object has no track of its own, and that object's stays in place. */
    for (size_t i = 0; ok && !trace.covered.count && !trace.ships.count && i < seeds->count; i++)
        ok = add_phases(gathering->task, &seeds->items[i], &gathering->lanes);
    ok = ok && add_tracks(gathering->task, &gathering->tracks, trace.ships.count ? &trace.ships : seeds);
    trace_free(&trace);
    return ok;
}

/* The places in a region where a cell lives in those generations. A pattern that is too large for objects is
 * seen only at the first. */
static bool find_activity(const struct selecting *selecting, const struct selector *selector, int64_t first,
                          int64_t last, struct cells *activity) {
    struct source *source = selecting->findings->source;
    struct task *task = source_task(source);
    const struct object_list *list = selector_objects(selecting);
    if (!list)
        return false;
    if (!list->why_none && first <= list->last)
        return trace_region(task, list, &selector->region, first, min64(last, list->last), activity);
    struct cells live = {0};
    bool ok = source_seek(source, first) && source_cells(source, cells_bounds(&selector->region), &live);
    objects_drop_marks(selecting->scene->rule, &live);
    ok = ok && cells_select(task, &live, &selector->region, true, activity);
    cells_free(&live);
    return ok;
}

/* The places of the objects in a region that stay there, and the first cells of those that are about to
 * react. What only passes through is left out. In a pattern that repeats, what is active is a part of the
 * machine. */
static bool find_residents(const struct selecting *selecting, const struct selector *selector,
                           struct cells *residents) {
    struct task *task = source_task(selecting->findings->source);
    const struct object_list *list = selector_objects(selecting);
    struct cells places = {0};
    bool has_machine = false;
    for (size_t i = 0; list && i < list->count && list->objects[i].track.from == list->course.first; i++) {
        const struct track *track = &list->objects[i].track;
        if (object_is_ship(&list->objects[i]) ||
            !cells_have_any(&selector->region, track_cells(track, track->from)))
            continue;
        has_machine |= form_stays(track->form);
        if (!form_stays(track->form) && kind_is_periodic(selecting->findings->classification.kind)) {
            has_machine = false;
            break;
        }
        if (!add_phases(task, track, &places))
            break;
    }
    bool ok =
        task_ok(task) && (!has_machine || cells_select(task, &places, &selector->region, true, residents));
    cells_free(&places);
    return ok;
}

static bool gather_region(struct gathering *gathering, const struct selector *selector) {
    const struct selecting *selecting = gathering->selecting;
    struct cells places = {0};
    bool ok =
        find_residents(selecting, selector, &places) &&
        (places.count || find_activity(selecting, selector, selecting->findings->start, LASTING, &places)) &&
        (places.count || selector_reject(selecting, selector, "")) &&
        cells_unite(gathering->task, &gathering->pieces, &places);
    cells_free(&places);
    return ok;
}

/* Each copy of a pattern is a shape by itself, and so is each input and output. Other objects that are
 * selected together are the pieces of one. */
static bool gather_staying(struct gathering *gathering, const struct selector *selector,
                           const struct track *track) {
    bool is_by_itself = selector->kind == SELECT_PATTERN ||
                        (selector->kind == SELECT_ROLE && selector->role != ROLE_CATALYST);
    if (!is_by_itself)
        return add_phases(gathering->task, track, &gathering->pieces);
    struct cells own = {0};
    bool ok =
        add_phases(gathering->task, track, &own) && joining_add(gathering->task, &own, &gathering->covered);
    cells_free(&own);
    return ok;
}

/* An active object covers what its reaction does in the generations that are shown. A signal that is
 * delivered has none. */
static bool gather_objects(struct gathering *gathering, const struct selector *selector,
                           const struct tracks *found) {
    struct task *task = gathering->task;
    struct tracks active = {0};
    struct trace trace = {0};
    for (size_t i = 0; i < found->count && task_continue(task); i++) {
        const struct track *track = &found->items[i];
        if (form_stays(track->form))
            gather_staying(gathering, selector, track);
        else
            (void)ARRAY_PUSH(task, track->form->motion.period ? &gathering->ships : &active, *track);
    }
    const struct object_list *list =
        active.count && task_ok(task) ? selector_objects(gathering->selecting) : NULL;
    bool ok = !list || (trace_follow(task, list, &active, false,
                                     min64(list->last, gathering->selecting->last), &trace) &&
                        cells_unite(task, &gathering->covered, &trace.covered));
    trace_free(&trace);
    memory_free(active.items);
    return ok && task_ok(task);
}

static bool is_fixed_region(const struct selector *selector, const struct tracks *found) {
    return selector->kind == SELECT_REGION && !selector->is_lane && form_stays(found->items[0].form);
}

static bool gather(struct gathering *gathering, const struct selector *selector) {
    struct tracks found = {0};
    bool ok = selector_find(gathering->selecting, selector, &found);
    if (ok && selector->is_lane)
        ok = gather_lane(gathering, &found);
    else if (ok)
        ok = add_tracks(gathering->task, &gathering->tracks, &found) &&
             (is_fixed_region(selector, &found) ? gather_region(gathering, selector)
                                                : gather_objects(gathering, selector, &found));
    memory_free(found.items);
    return ok;
}

bool selecting_find(const struct selecting *selecting, struct selection selection,
                    struct selected *selected) {
    struct task *task = source_task(selecting->findings->source);
    struct gathering gathering = {.selecting = selecting, .task = task};
    *selected = (struct selected){0};
    for (size_t i = 0; i < selection.count && gather(&gathering, &selection.items[i]); i++)
        selected->is_wide |= selection.items[i].is_lane || selection.items[i].kind == SELECT_REGION;
    selected->tracks = tracks_keep(task, selecting->arena, &gathering.tracks);
    selected->ships = tracks_keep(task, selecting->arena, &gathering.ships);
    if (task_ok(task) && joining_add(task, &gathering.pieces, &gathering.covered))
        selected->covered = cells_keep(task, selecting->arena, &gathering.covered);
    selected->lanes = cells_keep(task, selecting->arena, &gathering.lanes);
    cells_free(&gathering.pieces);
    cells_free(&gathering.lanes);
    memory_free(gathering.tracks.items);
    memory_free(gathering.ships.items);
    cells_free(&gathering.covered);
    return task_ok(task);
}

/* What has come of an object by then, where it is no longer there itself. */
static bool add_what_came_of(const struct selecting *selecting, const struct tracks *seeds,
                             int64_t generation, struct cells *cells) {
    struct task *task = source_task(selecting->findings->source);
    const struct object_list *list = selector_objects(selecting);
    struct trace trace = {0};
    bool ok =
        list && (generation > list->last || (trace_follow(task, list, seeds, true, generation, &trace) &&
                                             cells_add_all(task, cells, &trace.latest)));
    trace_free(&trace);
    return ok;
}

static bool add_cells_at(const struct selecting *selecting, const struct selector *selector,
                         int64_t generation, struct cells *cells) {
    struct task *task = source_task(selecting->findings->source);
    struct tracks found = {0};
    struct cells own = {0};
    bool ok = selector_find(selecting, selector, &found);
    if (ok && is_fixed_region(selector, &found)) {
        ok = find_activity(selecting, selector, generation, generation, &own);
    } else if (ok) {
        for (size_t i = 0; !selector->is_lane && i < found.count; i++)
            if (track_is_there(&found.items[i], generation))
                cells_add_moved(task, &own, track_cells(&found.items[i], generation));
        ok = own.count || add_what_came_of(selecting, &found, generation, &own);
    }
    char when[DECIMAL_SIZE];
    snprintf(when, sizeof when, " at generation %" PRId64, generation);
    ok = ok && (own.count || selector_reject(selecting, selector, when)) &&
         cells_add_in_state(task, cells, &own, 1);
    memory_free(found.items);
    cells_free(&own);
    return ok;
}

bool selecting_cells_at(const struct selecting *selecting, struct selection selection, int64_t generation,
                        struct cells *cells) {
    struct task *task = source_task(selecting->findings->source);
    struct selecting later = *selecting;
    later.last = max64(selecting->last, generation);
    assert(generation >= selecting->findings->start);
    struct cells all = {0};
    for (size_t i = 0; i < selection.count; i++)
        if (!add_cells_at(&later, &selection.items[i], generation, &all))
            break;
    if (cells_normalize(task, &all))
        *cells = cells_keep(task, selecting->arena, &all);
    cells_free(&all);
    return task_ok(task);
}

/* The box travels only if all that it holds travels alike. */
static void add_to_box(struct selected_box *box, struct rect bounds, struct motion motion) {
    bool is_alike =
        motion_moves(motion) && motion_moves(box->motion) && motion_same_velocity(motion, box->motion);
    if (rect_empty(box->bounds))
        box->motion = motion;
    else if (!is_alike)
        box->motion = (struct motion){0};
    box->bounds = rect_union(box->bounds, bounds);
}

/* A ship that lasts gets a box that travels and holds all its phases. One that is used up gets its whole
 * flight. */
static void add_track_to_box(struct selected_box *box, const struct track *track, int64_t generation) {
    struct motion motion = track->form->motion;
    if (!motion_moves(motion) || track->until != LASTING) {
        add_to_box(box, track_box(track, track->from), (struct motion){0});
        add_to_box(box, track_box(track, motion_moves(motion) ? track->until - 1 : track->from),
                   (struct motion){0});
        return;
    }

    struct rect bounds = {0};
    for (int64_t age = 0; age < motion.period; age++)
        bounds = rect_union(bounds, motion_carry(motion, track_bounds(track, generation + age), -age));
    add_to_box(box, bounds, motion);
}

static bool add_selector_to_box(const struct selecting *selecting, const struct selector *selector,
                                int64_t generation, bool takes_one, struct selected_box *box) {
    if (selector->is_lane) {
        struct selected lane;

        const struct object_list *list = selector_objects(selecting);
        if (!list || !selecting_find(selecting, (struct selection){selector, 1}, &lane))
            return false;
        struct rect path = rect_union(cells_bounds(&lane.covered), cells_bounds(&lane.lanes));
        struct rect site = rect_union(list->site, cells_bounds(&list->course.cells));
        add_to_box(box, rect_meets(path, site) ? rect_clip(path, site) : path, (struct motion){0});
        return true;
    }
    struct tracks found = {0};
    bool ok = selector_find(selecting, selector, &found);
    size_t taken = 0;
    for (size_t i = 0; ok && i < found.count && !(takes_one && taken); i++) {
        if (!track_is_there(&found.items[i], generation))
            continue;
        add_track_to_box(box, &found.items[i], generation);
        taken++;
    }
    if (ok && !taken)
        add_track_to_box(box, &found.items[0], generation);
    memory_free(found.items);
    return ok;
}

bool selecting_box(const struct selecting *selecting, struct selection selection, int64_t generation,
                   bool takes_one, struct selected_box *box) {
    *box = (struct selected_box){0};
    for (size_t i = 0; i < selection.count; i++)
        if (!add_selector_to_box(selecting, &selection.items[i], generation, takes_one, box))
            return false;
    return true;
}
