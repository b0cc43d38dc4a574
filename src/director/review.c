/* Looks at some frames of a planned picture, as the cells that they would show, and mends three faults:
 *
 *   blank    a fifth of the frames show nothing, so the view takes in all cells
 *   frozen   it is zoomed out so far that next to nothing changes, so it becomes a tour
 *   sliver   a side is a few pixels, so the view widens; or if it is zoomed out, it becomes a tour
 */
#include "director/parts.h"

#include "base/memory.h"

#include <string.h>

enum { SAMPLES = 20, BLANK_PARTS = 5 };
/* In pixels: a side under the first is a sliver, and grows to the second. */
enum { THINNEST_SIDE = 32, MENDED_SIDE = 96 };
/* A picture is frozen if less than one such part of its lit pixels ever changes. */
enum { FROZEN_PARTS = 50 };

struct sample {
    bool *lit; /* each block of about a pixel */
    int64_t columns, rows;
};

static bool is_blank(struct universe *universe, const struct plan *plan) {
    int64_t samples = min64(plan->frames, SAMPLES);
    int64_t blank = 0;
    for (int64_t i = 0; i < samples; i++) {
        int64_t frame = (i + 1) * plan->frames / samples - 1;
        struct transform transform = plan_transform(plan, frame);

        if (!universe_seek(universe, plan_generation(plan, frame)))
            return false;
        struct rect window = lattice_cells_in(plan->lattice, transform_window(&transform));
        blank += !timing_has_cells(universe, window) && universe_population(universe) > 0;
    }
    return blank * BLANK_PARTS >= samples;
}

static void light_block(void *context, int64_t column, int64_t row, double count) {
    const struct sample *sample = context;
    if (count > 0)
        sample->lit[row * sample->columns + column] = true;
}

/* Compares the first frame with two others. */
static bool is_frozen(struct universe *universe, const struct plan *plan) {
    struct transform transform = plan_transform(plan, 0);
    int level = 0;
    while (((int64_t)2 << level) <= plan->stage.x.cells)
        level++;
    struct rect window = universe_align(universe, transform_window(&transform), level);
    struct sample sample = {.columns = (int64_t)(((int128)window.right - window.left) >> level),
                            .rows = (int64_t)(((int128)window.bottom - window.top) >> level)};
    size_t area = (size_t)(sample.columns * sample.rows);
    bool *maps = memory_alloc(universe_task(universe), area, 2);
    int64_t frames[] = {0, plan->frames / 2, plan->frames - 1};
    int64_t lit = 0;
    int64_t changed = 0;
    for (size_t i = 0;
         maps && i < COUNT_OF(frames) && universe_seek(universe, plan_generation(plan, frames[i])); i++) {
        sample.lit = i ? maps + area : maps;
        memset(sample.lit, 0, area);
        universe_density(universe, window, level, light_block, &sample);
        for (size_t block = 0; i && block < area; block++) {
            lit += maps[block];
            changed += maps[block] != sample.lit[block];
        }
    }
    memory_free(maps);
    return changed * FROZEN_PARTS < lit;
}

/* What stays where it settles is in every view of it, and so is an engine. */
static bool may_be_blank(const struct fate *fate) {
    return fate->kind == KIND_UNKNOWN ||
           (fate->kind == KIND_SETTLES && (rect_empty(fate->core) || motion_moves(fate->motion)));
}

static bool mend_view(const struct director *director, struct direction *direction, const struct plan *plan) {
    const struct stage *stage = &plan->stage;
    bool changed = false;
    if (!stage->shaded && may_be_blank(&director->fate) && is_blank(director->universe, plan)) {
        direction->view.framing = FRAMING_ALL;
        changed = true;
    }
    if (changed || min64(rect_width(stage->board), rect_height(stage->board)) < THINNEST_SIDE) {
        int64_t cells =
            stage->shaded ? MENDED_SIDE * stage->x.cells : ceil_div(MENDED_SIDE, stage_cell_size(stage));
        direction->least_view = (struct size){cells, cells};
        changed = true;
    }
    return changed;
}

bool director_review(struct director *director, struct direction *direction, const struct plan *plan,
                     bool *changed) {
    const struct stage *stage = &plan->stage;
    struct universe *universe = director->universe;
    bool is_sliver = min64(rect_width(stage->board), rect_height(stage->board)) < THINNEST_SIDE;
    /* A story's own view may be a sliver too. */
    bool is_story = direction->story_length && !direction->least_view.width && !plan->poses;
    *changed = false;
    if (direction->stage.cell_size || direction->stage.size.width ||
        grid_is_bounded(&universe_world(universe)->grid) || !(direction_is_automatic(direction) || is_story))
        return true;
    bool may_tour = stage->shaded && plan->frames > 1 && direction_allows_tour(direction);
    if (may_tour && (is_sliver || (!motion_moves(plan->motion) && is_frozen(universe, plan)))) {
        *changed = true;
        return tour_plan(director, direction);
    }
    *changed = mend_view(director, direction, plan);
    direction->revised |= *changed;
    return task_ok(universe_task(universe));
}
