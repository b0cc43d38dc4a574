/* Copies are looked for in three places:
 *
 *   1. Among the first cells. Such a copy lasts as long as the object that it lies in. A machine may be busy
 * at first, so it is looked for in the next generations too.
 *   2. In each phase of an object that they do not keep up with, as the blocks in a Cordership or the gliders
 * in a loop. These get a form that has just their cells, on that object's track.
 *   3. Among the objects that appear later. */
#include "analysis/objects/search.h"

#include "analysis/objects/copies.h"

/* The Snark and most conduits are at rest again within so many generations. */
enum { LONGEST_BUSY_TIME = 128 };
/* Looking at more cells than this in all would take over a second. */
enum { MOST_SEARCHED_CELLS = 4000000 };

struct searcher {
    struct task *task;
    const struct object_list *list;
    const struct form *wanted;
    struct arena *arena;
    struct tracks *found;
    struct tracks copies; /* working space */
};

/* Replaces the searcher's `copies` by those among the cells. */
static bool find_copies(struct searcher *searcher, const struct cells *cells, int64_t generation,
                        struct arena *arena) {
    struct searched_cells searched;
    searcher->copies.count = 0;
    bool ok = searched_cells_init(searcher->task, searcher->list->course.world.rule, cells, generation,
                                  &searched) &&
              copies_find(&searched, searcher->wanted, arena, &searcher->copies);
    searched_cells_free(&searched);
    return ok;
}

/* The first of the original objects that shares a cell with the copy. */
static const struct track *host_of(const struct object_list *list, const struct track *copy) {
    int64_t first = list->course.first;
    struct rect bounds = track_bounds(copy, first);
    for (size_t i = 0; i < list->count && list->objects[i].track.from == first; i++) {
        const struct track *host = &list->objects[i].track;
        if (!rect_meets(bounds, track_bounds(host, first)))
            continue;
        struct moved_cells whole = track_cells(host, first);
        struct moved_cells part = track_cells(copy, first);
        if (cells_have_any(whole.cells,
                           (struct moved_cells){part.cells, part.dx - whole.dx, part.dy - whole.dy}))
            return host;
    }
    return copy;
}

/* Whether a copy inside an object of that form could not stay with it. */
static bool falls_behind(const struct form *copy, const struct form *host) {
    if (!host->motion.period)
        return false;
    return copy->motion.period ? !motion_same_velocity(copy->motion, host->motion)
                               : motion_moves(host->motion);
}

static bool search_first_cells(struct searcher *searcher) {
    const struct object_list *list = searcher->list;
    bool ok = find_copies(searcher, &list->course.cells, list->course.first, searcher->arena);
    for (size_t i = 0; ok && i < searcher->copies.count && task_continue(searcher->task); i++) {
        struct track copy = searcher->copies.items[i];
        const struct track *host = host_of(list, &copy);
        copy.until = host->until;
        ok = falls_behind(copy.form, host->form) || ARRAY_PUSH(searcher->task, searcher->found, copy);
    }
    return task_ok(searcher->task);
}

static bool is_found(const struct tracks *found, const struct track *copy) {
    struct rect own = track_box(copy, copy->from);
    for (size_t i = 0; i < found->count; i++) {
        struct rect other = track_box(&found->items[i], copy->from);
        if (rect_holds(own, other) && rect_holds(other, own))
            return true;
    }
    return false;
}

static bool search_busy_machines(struct searcher *searcher) {
    const struct course *course = &searcher->list->course;
    struct replay replay = {.task = searcher->task, .course = course};
    int64_t longest =
        min64(LONGEST_BUSY_TIME, MOST_SEARCHED_CELLS / max64(cells_population(&course->cells), 1));
    longest = min64(longest, NUMBER_LIMIT - course->first);
    for (int64_t age = 1; age <= longest && replay_seek(&replay, course->first + age); age++) {
        struct arena scratch = {0};
        find_copies(searcher, &replay.cells, course->first + age, &scratch);
        for (size_t i = 0; i < searcher->copies.count && task_ok(searcher->task); i++) {
            struct track copy = searcher->copies.items[i];
            if (is_found(searcher->found, &copy))
                continue;
            copy.form = form_turn(searcher->task, searcher->arena, copy.form, 0);
            copy.from = course->first;
            if (copy.form)
                (void)ARRAY_PUSH(searcher->task, searcher->found, copy);
        }
        arena_free(&scratch);
    }
    replay_free(&replay);
    return task_ok(searcher->task);
}

static bool search_phases(struct searcher *searcher, const struct track *host) {
    struct task *task = searcher->task;
    struct form *parts = form_create(task, searcher->arena, host->form->motion);
    struct cells cells = {0};
    for (int64_t phase = 0; parts && phase < host->form->motion.period && task_ok(task); phase++) {
        struct arena scratch = {0};
        cells.count = 0;
        find_copies(searcher, &host->form->phases[phase].cells, 0, &scratch);
        for (size_t i = 0; i < searcher->copies.count; i++)
            if (falls_behind(searcher->copies.items[i].form, host->form))
                cells_add_moved(task, &cells, track_cells(&searcher->copies.items[i], 0));
        arena_free(&scratch);
        if (cells_normalize(task, &cells))
            form_set_phase(task, searcher->arena, parts, phase, &cells);
    }
    cells_free(&cells);
    if (parts)
        parts->is_part = true;
    struct track track = *host;
    track.form = parts;
    return task_ok(task) && parts && (rect_empty(parts->bounds) || ARRAY_PUSH(task, searcher->found, track));
}

/* A gun's own ships are objects as soon as they are free. */
static bool may_hold_others(const struct form *host, const struct form *wanted) {
    bool is_larger =
        cells_population(&host->phases[0].cells) > 2 * cells_population(&wanted->phases[0].cells);
    bool either_moves = motion_moves(host->motion) || motion_moves(wanted->motion);
    return host->motion.period > 1 && is_larger && either_moves && !form_is_machine(host);
}

static bool is_copy(struct searcher *searcher, const struct form *form) {
    struct arena scratch = {0};
    const struct cells *cells = &form->phases[0].cells;
    bool is_same = form->motion.period == searcher->wanted->motion.period &&
                   find_copies(searcher, cells, 0, &scratch) && searcher->copies.count &&
                   cells_population(track_cells(searcher->copies.items, 0).cells) == cells_population(cells);
    arena_free(&scratch);
    return is_same;
}

bool search_for_form(struct task *task, const struct object_list *list, const struct form *wanted,
                     struct arena *arena, struct tracks *found) {
    struct searcher searcher = {.task = task, .list = list, .wanted = wanted, .arena = arena, .found = found};
    bool ok = search_first_cells(&searcher) && (!form_is_machine(wanted) || search_busy_machines(&searcher));
    for (size_t i = 0; ok && i < list->count && task_continue(task); i++) {
        const struct track *track = &list->objects[i].track;
        if (may_hold_others(track->form, wanted))
            ok = search_phases(&searcher, track);
        else if (track->from > list->course.first && is_copy(&searcher, track->form) &&
                 !(form_is_machine(wanted) && is_found(found, track)))
            ok = ARRAY_PUSH(task, found, *track);
    }
    memory_free(searcher.copies.items);
    return task_ok(task);
}
