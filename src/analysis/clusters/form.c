#include "analysis/clusters/form.h"

const char *form_kind_name(enum form_kind kind) {
    static const char *const NAMES[] = {[FORM_ACTIVE] = "active",
                                        [FORM_STILL_LIFE] = "still life",
                                        [FORM_OSCILLATOR] = "oscillator",
                                        [FORM_SPACESHIP] = "spaceship",
                                        [FORM_GUN] = "gun",
                                        [FORM_REFLECTOR] = "reflector",
                                        [FORM_CONDUIT] = "conduit"};
    return NAMES[kind];
}

static enum form_kind kind_of(struct motion motion) {
    if (!motion.period)
        return FORM_ACTIVE;
    if (motion_moves(motion))
        return FORM_SPACESHIP;
    return motion.period == 1 ? FORM_STILL_LIFE : FORM_OSCILLATOR;
}

struct form *form_create(struct task *task, struct arena *arena, struct motion motion) {
    struct form form = {.kind = kind_of(motion), .motion = motion};
    form.phases = arena_alloc(task, arena, (size_t)form_phase_count(&form), sizeof *form.phases);
    return form.phases ? arena_copy(task, arena, &form, sizeof form) : NULL;
}

bool form_set_phase(struct task *task, struct arena *arena, struct form *form, int64_t index,
                    const struct cells *cells) {
    struct form_phase *phase = &form->phases[index];
    phase->cells = cells_keep(task, arena, cells);
    phase->bounds = cells_bounds(cells);
    form->bounds = rect_union(form->bounds, phase->bounds);
    return task_ok(task);
}

bool form_add_rims(struct task *task, struct arena *arena, struct form *form) {
    struct cells wide = {0};
    struct cells rim = {0};
    for (int64_t i = 0; i < form_phase_count(form); i++) {
        struct form_phase *phase = &form->phases[i];
        if (!cells_widen(task, &phase->cells, &wide) ||
            !cells_select(task, &wide, &phase->cells, false, &rim))
            break;
        phase->rim = cells_keep(task, arena, &rim);
    }
    cells_free(&wide);
    cells_free(&rim);
    return task_ok(task);
}

struct form *form_of_cycle(struct task *task, struct arena *arena, const struct world *world,
                           const struct cycle *cycle) {
    struct form *form = form_create(task, arena, cycle->motion);
    if (!form || !form_set_phase(task, arena, form, 0, &cycle->cells))
        return NULL;
    if (cycle->motion.period <= 1)
        return form;
    struct universe *universe = universe_create(task, world, &cycle->cells, 0);
    struct cells cells = {0};
    for (int64_t age = 1; universe && age < cycle->motion.period; age++)
        if (!universe_advance(universe, 1) || !universe_cells(universe, RECT_EVERYTHING, &cells) ||
            !form_set_phase(task, arena, form, age, &cells))
            break;
    cells_free(&cells);
    universe_destroy(universe);
    return task_ok(task) ? form : NULL;
}

void orientation_apply(int orientation, int64_t *x, int64_t *y) {
    if (orientation % 2)
        *x = -*x;
    for (int turn = 0; turn < orientation / 2; turn++) {
        int64_t old_x = *x;
        *x = -*y;
        *y = old_x;
    }
}

struct rect orientation_apply_to_rect(int orientation, struct rect rect) {
    int64_t last_x = rect.right - 1;
    int64_t last_y = rect.bottom - 1;
    orientation_apply(orientation, &rect.left, &rect.top);
    orientation_apply(orientation, &last_x, &last_y);
    return (struct rect){min64(rect.left, last_x), min64(rect.top, last_y), max64(rect.left, last_x) + 1,
                         max64(rect.top, last_y) + 1};
}

struct form *form_turn(struct task *task, struct arena *arena, const struct form *form, int orientation) {
    struct motion motion = form->motion;
    orientation_apply(orientation, &motion.dx, &motion.dy);
    struct form *turned = form_create(task, arena, motion);
    if (!turned)
        return NULL;
    turned->kind = form->kind;
    turned->title = form->title;
    struct cells cells = {0};
    for (int64_t i = 0; i < form_phase_count(form); i++)
        if (!cells_copy(task, &form->phases[i].cells, &cells) ||
            !cells_transform(task, &cells, orientation % 2, false, orientation / 2) ||
            !cells_normalize(task, &cells) || !form_set_phase(task, arena, turned, i, &cells))
            break;
    cells_free(&cells);
    return task_ok(task) && form_add_rims(task, arena, turned) ? turned : NULL;
}

/* One phase of a form, moved to where a track has it. */
struct placed_phase {
    const struct form_phase *phase;
    int64_t dx, dy;
};

static struct placed_phase place(const struct track *track, int64_t generation) {
    const struct form *form = track->form;
    int64_t period = form_phase_count(form);
    int64_t laps = floor_div(generation - track->origin, period);
    return (struct placed_phase){.phase = &form->phases[generation - track->origin - laps * period],
                                 .dx = track->x + laps * form->motion.dx,
                                 .dy = track->y + laps * form->motion.dy};
}

struct moved_cells track_cells(const struct track *track, int64_t generation) {
    struct placed_phase placed = place(track, generation);
    return (struct moved_cells){&placed.phase->cells, placed.dx, placed.dy};
}

struct rect track_bounds(const struct track *track, int64_t generation) {
    struct placed_phase placed = place(track, generation);
    return rect_move(placed.phase->bounds, placed.dx, placed.dy);
}

struct rect track_box(const struct track *track, int64_t generation) {
    if (motion_moves(track->form->motion))
        return track_bounds(track, generation);
    return rect_move(track->form->bounds, track->x, track->y);
}

bool track_is_intact(const struct track *track, int64_t generation, const struct cells *live) {
    struct placed_phase placed = place(track, generation);
    return cells_have_all(live, (struct moved_cells){&placed.phase->cells, placed.dx, placed.dy}) &&
           !cells_have_any(live, (struct moved_cells){&placed.phase->rim, placed.dx, placed.dy});
}

bool track_shares_neighbor(const struct track *one, const struct track *other, int64_t generation) {
    if (!rect_meets(rect_grow(track_bounds(one, generation), 2), track_bounds(other, generation)))
        return false;
    struct placed_phase a = place(one, generation);
    struct placed_phase b = place(other, generation);
    return cells_have_any(&a.phase->rim, (struct moved_cells){&b.phase->rim, b.dx - a.dx, b.dy - a.dy});
}

bool track_shares_neighbor_with(const struct track *track, int64_t generation, const struct cells *cells) {
    struct placed_phase placed = place(track, generation);
    for (int64_t dy = -1; dy <= 1; dy++)
        for (int64_t dx = -1; dx <= 1; dx++)
            if (cells_have_any(cells,
                               (struct moved_cells){&placed.phase->rim, placed.dx + dx, placed.dy + dy}))
                return true;
    return false;
}

struct track_list tracks_keep(struct task *task, struct arena *arena, const struct tracks *tracks) {
    const struct track *items =
        tracks->count ? arena_copy(task, arena, tracks->items, tracks->count * sizeof *items) : NULL;
    return (struct track_list){items, items ? tracks->count : 0};
}
