#include "figure/coats.h"

#include "figure/annotation.h"

/* In pixels. A trail of smaller cells would hide the shades. */
#define SMALLEST_TRAILING_CELL 1.0

/* Fills in what the frames show whose cells are at least so large. */
static void survey_frames(const struct plan *plan, double smallest_cell, struct brief *brief) {
    brief->smallest_cell = smallest_cell;
    brief->region = (struct rect){0};
    /* A steady camera goes in a straight line. */
    int64_t stride = plan->poses ? 1 : max64(plan->frames - 1, 1);
    for (int64_t frame = 0; frame < plan->frames; frame += stride) {
        struct transform transform = plan_transform(plan, frame);
        if (transform_cell_size(&transform) < smallest_cell)
            continue;
        brief->region =
            rect_union(brief->region, lattice_cells_in(plan->lattice, transform_window(&transform)));
        brief->last = plan_generation(plan, frame);
    }
}

static bool add_coloring(struct pass *pass, const struct coloring_type *type, const struct brief *brief) {
    assert(pass->coloring_count < MOST_COLORINGS);
    struct coloring *coloring = coloring_create(type, brief);
    if (!coloring)
        return false;
    pass->colorings[pass->coloring_count++] = coloring;
    return task_ok(coloring->task) && driver_add(&pass->driver, coloring->observer);
}

static bool add_afterglow(struct task *task, struct pass *pass, struct brief brief) {
    survey_frames(brief.plan, SMALLEST_TRAILING_CELL, &brief);
    task_use(task, KEY_TRAIL);
    return add_coloring(pass, &afterglow_coloring, &brief);
}

static bool shows_envelope(struct task *task, const struct panel *panel, const struct brief *brief) {
    if (!panel->look.envelope) {
        task_use(task, KEY_ENVELOPE);
        return false;
    }
    if (panel->plan.loops && panel->director.fate.kind == KIND_SPACESHIP) {
        task_pass_over(task, KEY_ENVELOPE, "a ship's loop would have a seam; give generations as a count");
        return false;
    }
    if (rect_empty(brief->region)) {
        task_pass_over(task, KEY_ENVELOPE, "it needs at most 16 cells to a pixel");
        return false;
    }
    task_use(task, KEY_ENVELOPE);
    return true;
}

static bool add_cell_colors(struct task *task, const struct panel *panel, const struct brief *brief) {
    static const struct coloring_type *const TYPES[] = {[COLOR_BY_AGE] = &age_coloring,
                                                        [COLOR_BY_CHANGE] = &change_coloring,
                                                        [COLOR_BY_PART] = NULL,
                                                        [COLOR_BY_ROLE] = &role_coloring};
    const struct coloring_type *type = TYPES[panel->look.color_by];
    if (rect_empty(brief->region) && panel->look.color_by != COLOR_BY_STATE) {
        task_pass_over(task, KEY_COLOR_BY, "it needs at most 16 cells to a pixel");
        return true;
    }
    task_use(task, KEY_COLOR_BY);
    if (type && !add_coloring(panel->pass, type, brief))
        return false;
    /* A part's own colour wins over its role. */
    bool by_parts = panel->ancestry && panel->ancestry->families;
    return !by_parts || add_coloring(panel->pass, &part_coloring, brief);
}

bool coats_begin(const struct panel *panel, const struct look *look) {
    struct universe *universe = panel->director.universe;
    struct task *task = universe_task(universe);
    struct pass *pass = panel->pass;
    struct brief brief = {.director = &panel->director,
                          .plan = &panel->plan,
                          .look = look,
                          .ancestry = panel->ancestry,
                          .scheme = look_scheme(look, universe_world(universe)->rule),
                          .palette = pass->palette,
                          .inks = &pass->inks};
    survey_frames(&panel->plan, SMALLEST_COLORED_CELL, &brief);
    if (shows_envelope(task, panel, &brief) && !add_coloring(pass, &envelope_coloring, &brief))
        return false;
    if (look->trail && panel->plan.poses && !add_afterglow(task, pass, brief))
        return false;
    return add_cell_colors(task, panel, &brief);
}

static bool shows_the_past(const struct coloring *coloring) {
    return coloring->type == &envelope_coloring || coloring->type == &afterglow_coloring;
}

static bool add_coats(const struct panel *panel, const struct transform *transform, bool of_the_past) {
    struct task *task = universe_task(panel->director.universe);
    struct pass *pass = panel->pass;
    for (size_t i = 0; i < pass->coloring_count; i++) {
        const struct coloring *coloring = pass->colorings[i];
        if (shows_the_past(coloring) != of_the_past ||
            transform_cell_size(transform) < coloring->smallest_cell)
            continue;
        struct coat under = {.cells = &coloring->under, .inks = coloring->under_inks};
        struct coat over = {.cells = &coloring->over, .inks = coloring->over_inks, .over = true};
        if (!ARRAY_PUSH(task, &pass->coats, under) || !ARRAY_PUSH(task, &pass->coats, over))
            return false;
    }
    return true;
}

/* The notes' tints lie over the envelope and the trail, and under all else. */
bool coats_gather(const struct panel *panel, const struct transform *transform) {
    panel->pass->coats.count = 0;
    return add_coats(panel, transform, true) && annotation_add_tints(panel) &&
           add_coats(panel, transform, false);
}
