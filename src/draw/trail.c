#include "draw/trail.h"

#include "base/memory.h"

/* A window gains a cell where the camera stands between two, and the camera's steps are rounded. */
enum { SPARE_CELLS = 4 };

bool trail_init(struct task *task, struct trail *trail, const struct trail_plan *plan) {
    int64_t border = 2 * plan->reach + SPARE_CELLS;
    *trail = (struct trail){.plan = plan,
                            .width = min64(plan->window.width + border, rect_width(plan->region)),
                            .height = min64(plan->window.height + border, rect_height(plan->region)),
                            .recorded = -1};
    trail->stamps = memory_alloc(task, (size_t)(trail->width * trail->height), sizeof *trail->stamps);
    return trail->stamps != NULL;
}

void trail_free(struct trail *trail) {
    memory_free(trail->stamps);
    *trail = (struct trail){0};
}

static void stamp_span(void *context, const struct span *span) {
    const struct trail *trail = context;
    uint32_t *row = trail_row(trail, span->y);
    int64_t first = floor_mod(span->x, trail->width);
    for (uint64_t mask = span->mask; mask; mask &= mask - 1) {
        int64_t x = first + __builtin_ctzll(mask);
        if (x >= trail->width)
            x %= trail->width;
        row[x] = trail->now;
    }
}

static void clear_cells(const struct trail *trail, int64_t y, int64_t left, int64_t right) {
    uint32_t *row = trail_row(trail, y);
    for (int64_t x = left; x < right; x++)
        row[floor_mod(x, trail->width)] = 0;
}

static void move_map(struct trail *trail, struct rect covered) {
    struct rect old = trail->covered;
    trail->covered = covered;
    if (trail->recorded < 0 || rect_holds(old, covered))
        return;
    for (int64_t y = covered.top; y < covered.bottom; y++) {
        if (y < old.top || y >= old.bottom) {
            clear_cells(trail, y, covered.left, covered.right);
            continue;
        }
        clear_cells(trail, y, covered.left, min64(old.left, covered.right));
        clear_cells(trail, y, max64(old.right, covered.left), covered.right);
    }
}

void trail_record(struct trail *trail, struct source *source, const struct transform *transform) {
    int64_t generation = source_generation(source);
    assert(generation > trail->recorded);
    move_map(trail,
             rect_clip(rect_grow(transform_window(transform), trail->plan->reach), trail->plan->region));
    if (generation > trail->recorded + 1)
        trail->now += (uint32_t)trail->plan->span.lookback;
    trail->now++;
    trail->recorded = generation;
    lattice_visit(transform->lattice, source, trail->covered, stamp_span, trail);
}
