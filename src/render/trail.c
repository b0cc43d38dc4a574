#include "render/trail.h"

#include "base/memory.h"

/* A window gains a cell where the camera stands between two, and the camera's steps are rounded. */
enum { SPARE_CELLS = 4 };

bool trail_init(struct task *task, struct trail *trail, int64_t length, struct size window, int64_t speed) {
    assert(length > 0 && speed >= 0);
    int64_t reach = speed * (length + 1);
    /* One reach is recorded on each side, and a third lets the side that is left behind fade. */
    int64_t border = 3 * reach + SPARE_CELLS;
    *trail = (struct trail){.length = length,
                            .width = window.width + border,
                            .height = window.height + border,
                            .reach = reach,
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

void trail_record(struct trail *trail, struct universe *universe, const struct transform *transform) {
    int64_t generation = universe_generation(universe);
    assert(generation > trail->recorded);
    if (generation > trail->recorded + 1)
        trail->now += (uint32_t)trail->length;
    trail->now++;
    trail->recorded = generation;
    struct rect near = rect_grow(transform_window(transform), trail->reach);
    lattice_visit(transform->lattice, universe, near, stamp_span, trail);
}
