/* The marks that colour whole cells: tints behind the live cells, and paint on them. */
#include "draw/overlays/overlays.h"

#include <math.h>
#include <string.h>

#include "draw/track_cells.h"
#include "model/mark_geometry.h"

/* All that the board or an inset shows, in the source's coordinates. */
static struct rect seen_cells(const struct panel_state *state, const struct transform *transform) {
    struct rect seen = transform_window(transform);
    int64_t age = source_generation(state->source) - sequence_generation(&state->panel->sequence, 0);
    for (size_t i = 0; i < state->panel->inset_count; i++)
        seen =
            rect_union(seen, motion_carry(state->panel->insets[i].motion, state->panel->insets[i].view, age));
    return rect_grow(lattice_cells_in(transform->lattice, seen), 2);
}

/* A filled box or circle has the cells of the one or the other around a track. */
static void add_filled(struct task *task, const struct mark *mark, struct rect box, struct rect seen,
                       struct cells *cells) {
    struct mark around = {.rect = box};
    struct point middle = mark_middle(&around);
    struct point radii = mark_radii(&around);
    struct rect rows =
        rect_clip(mark->is_round ? rect_grow(box, max64(rect_width(box), rect_height(box))) : box, seen);
    for (int64_t y = rows.top; y < rows.bottom; y++) {
        struct rect row = rows;
        double down = ((double)y - middle.y) / radii.y;
        if (mark->is_round && fabs(down) > 1)
            continue;
        if (mark->is_round) {
            double reach = radii.x * sqrt(1 - down * down);
            row.left = max64(row.left, (int64_t)ceil(middle.x - reach));
            row.right = min64(row.right, (int64_t)floor(middle.x + reach) + 1);
        }
        cells_add_run(task, cells, row.left, y, max64(row.right - row.left, 0), 1);
    }
}

/* Replaces `tint` by the places of a mark's tracks, and one cell around them. */
static bool surround_tracks(struct panel_state *state, const struct mark *mark, struct rect seen,
                            struct cells *tint) {
    int64_t generation = source_generation(state->source);
    struct cells *places = &state->live;
    places->count = 0;
    for (size_t i = 0; i < mark->of.count; i++) {
        const struct track *track = &mark->of.items[i];
        if (!track_is_there(track, generation) || !rect_meets(track_box(track, generation), seen))
            continue;
        if (mark->is_filled)
            add_filled(state->task, mark, track_box(track, generation), seen, places);
        else
            cells_add_moved(state->task, places, track_cells(track, generation));
    }
    return cells_normalize(state->task, places) && cells_widen(state->task, places, tint);
}

/* NULL on a failure. */
static const struct cells *cells_of(struct panel_state *state, const struct mark *mark, struct rect seen,
                                    struct cells *cells) {
    struct task *task = state->task;
    if (!mark->of.count && !motion_moves(mark->moves))
        return &mark->tint;
    cells->count = 0;
    bool ok = mark->kind == MARK_PAINT
                  ? track_cells_add_live(state->source, mark->of, seen, 1, &state->live, cells)
                  : surround_tracks(state, mark, seen, cells);
    struct point shift = mark_shift(mark, source_generation(state->source));
    ok = ok &&
         cells_add_moved(task, cells,
                         (struct moved_cells){&mark->tint, cell_near(shift.x), cell_near(shift.y)}) &&
         cells_normalize(task, cells);
    return ok ? cells : NULL;
}

bool tints_add(struct panel_state *state, const struct transform *transform, enum mark_kind kind) {
    for (size_t i = 0; i < state->panel->mark_count && task_continue(state->task); i++) {
        const struct mark *mark = &state->panel->marks[i];
        struct mark_state *tint = &state->marks[i];
        if (mark->kind != kind || !marks_shows(state, mark))
            continue;
        memset(tint->inks, mark->ink, sizeof tint->inks);
        struct cell_overlay overlay = {.cells =
                                           cells_of(state, mark, seen_cells(state, transform), &tint->moved),
                                       .inks = tint->inks,
                                       .over = kind == MARK_PAINT,
                                       .is_mark = true};
        if (!overlay.cells || !ARRAY_PUSH(state->task, &state->overlays, overlay))
            return false;
        overlay.over = true;
        if (mark->covers_cells && !ARRAY_PUSH(state->task, &state->overlays, overlay))
            return false;
    }
    return task_ok(state->task);
}
