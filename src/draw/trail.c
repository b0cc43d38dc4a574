/* A generation costs only its live cells, which get its stamp. A frame then goes through each row of its
 * window in loops without a branch, which become vector code. */
#include "draw/trail.h"

#include "base/memory.h"

/* A window gains a cell where the camera stands between two, and the camera's steps are rounded. */
enum { SPARE_CELLS = 4 };
/* Before the stamps run out, all are lowered. A trail is far shorter than what that leaves of them. */
enum { LAST_STAMP = 60000, STAMPS_KEPT = 4000 };

static size_t area_of(const struct trail *trail) {
    return (size_t)(trail->width * trail->height);
}

bool trail_init(struct task *task, struct trail *trail, const struct trail_plan *plan) {
    assert(plan->span.lookback < STAMPS_KEPT);
    int64_t border = 2 * plan->reach + SPARE_CELLS;
    *trail = (struct trail){.plan = plan,
                            .width = min64(plan->window.width + border, rect_width(plan->region)),
                            .height = min64(plan->window.height + border, rect_height(plan->region)),
                            .recorded = -1,
                            .now = STAMPS_KEPT};
    trail->stamps = memory_alloc(task, area_of(trail), sizeof *trail->stamps);
    if (plan->has_colors)
        trail->inks = memory_alloc(task, area_of(trail), 1);
    return task_ok(task);
}

void trail_copy(struct trail *copy, const struct trail *trail) {
    copy->covered = trail->covered;
    copy->recorded = trail->recorded;
    copy->now = trail->now;
    if (trail->stamps)
        memcpy(copy->stamps, trail->stamps, area_of(trail) * sizeof *trail->stamps);
    if (trail->inks)
        memcpy(copy->inks, trail->inks, area_of(trail));
}

void trail_free(struct trail *trail) {
    memory_free(trail->stamps);
    memory_free(trail->inks);
    *trail = (struct trail){0};
}

/* Where a row of the view begins in the map. Its column x is at floor_mod(x, width). */
static size_t row_start(const struct trail *trail, int64_t row) {
    return (size_t)(floor_mod(row, trail->height) * trail->width);
}

struct stamper {
    const struct trail *trail;
    const uint8_t *inks; /* by state */
};

static void stamp_span(void *context, const struct span *span) {
    const struct stamper *stamper = context;
    /* A copy, which the compiler need not read again after each cell. */
    const struct trail trail = *stamper->trail;
    size_t row = row_start(&trail, span->y);
    int64_t first = floor_mod(span->x, trail.width);
    uint8_t ink = stamper->inks[span->state];
    for (uint64_t mask = span->mask; mask; mask &= mask - 1) {
        int64_t x = first + __builtin_ctzll(mask);
        if (x >= trail.width)
            x %= trail.width;
        trail.stamps[row + (size_t)x] = trail.now;
        if (trail.inks)
            trail.inks[row + (size_t)x] = ink;
    }
}

static void clear_cells(const struct trail *trail, int64_t y, int64_t left, int64_t right) {
    uint16_t *row = trail->stamps + row_start(trail, y);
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

static void lower_stamps(struct trail *trail) {
    uint16_t drop = (uint16_t)(trail->now - STAMPS_KEPT);
    for (size_t i = 0; i < area_of(trail); i++)
        trail->stamps[i] = trail->stamps[i] > drop ? (uint16_t)(trail->stamps[i] - drop) : 0;
    trail->now = STAMPS_KEPT;
}

void trail_record(struct trail *trail, const struct panel *panel, const struct coloring *colorings,
                  struct source *source, const struct transform *transform) {
    int64_t generation = source_generation(source);
    assert(generation > trail->recorded);
    move_map(trail,
             rect_clip(rect_grow(transform_window(transform), trail->plan->reach), trail->plan->region));
    if (trail->now > LAST_STAMP)
        lower_stamps(trail);
    if (generation > trail->recorded + 1)
        trail->now += (uint16_t)trail->plan->span.lookback;
    trail->now++;
    trail->recorded = generation;
    lattice_visit(transform->lattice, source, trail->covered, stamp_span,
                  &(struct stamper){trail, panel->inks.states});
    for (size_t i = 0; trail->inks && i < panel->coloring_count; i++)
        if (colorings[i].seen == generation)
            lattice_visit_cells(transform->lattice, &colorings[i].over, trail->covered, stamp_span,
                                &(struct stamper){trail, colorings[i].plan->over_inks});
}

/* Which ink a cell has, by the generations for which it has faded. */
struct fading {
    uint16_t length, previous;
    uint8_t levels[STAMPS_KEPT];
    /* Where the inks are consecutive, as they usually are, a level is added to the first. It is then the high
     * half of a product with this, which is exact for lengths under 128. Else this is 0. */
    uint16_t reciprocal;
};

static void survey_fading(const struct trail *trail, const struct inks *inks, struct fading *fading) {
    int64_t length = trail->plan->span.lookback;
    fading->length = (uint16_t)length;
    fading->previous = (uint16_t)(trail->now - 1);
    bool are_consecutive = !trail->inks && length <= UINT8_MAX / 2;
    for (int64_t faded = 0; faded < length; faded++) {
        int level = (int)(faded * inks->trail_levels / length);
        fading->levels[faded] = (uint8_t)level;
        are_consecutive &= inks->trails[0][level] == inks->trails[0][0] + level;
    }
    /* Half of it, so that it fits where the levels are as many as the generations. */
    fading->reciprocal = are_consecutive ? (uint16_t)ceil_div((int64_t)inks->trail_levels << 15, length) : 0;
}

/* For cells that lie side by side in the map, from that index on. For a cell that lives now, the generations
 * that it has faded wrap around to more than any length. */
static void paint_piece(const struct trail *trail, const struct inks *inks, const struct fading *fading,
                        size_t first, size_t count, uint8_t *restrict cells) {
    const uint16_t *restrict stamps = trail->stamps + first;
    uint16_t length = fading->length;
    uint16_t previous = fading->previous;
    uint16_t reciprocal = fading->reciprocal;
    uint8_t freshest = inks->trails[0][0];
    for (size_t i = 0; reciprocal && i < count; i++) {
        uint16_t faded = (uint16_t)(previous - stamps[i]);
        uint8_t level = (uint8_t)((uint32_t)(uint16_t)(2 * faded) * reciprocal >> 16);
        uint8_t shows = faded < length ? UINT8_MAX : 0;
        cells[i] = (uint8_t)((cells[i] & ~shows) | ((freshest + level) & shows));
    }
    for (size_t i = 0; !reciprocal && i < count; i++) {
        uint16_t faded = (uint16_t)(previous - stamps[i]);
        if (faded < length)
            cells[i] = inks->trails[trail->inks ? trail->inks[first + i] : 0][fading->levels[faded]];
    }
}

void trail_paint(const struct trail *trail, const struct inks *inks, struct rect window, uint8_t *cells,
                 size_t stride) {
    struct fading fading;
    survey_fading(trail, inks, &fading);
    struct rect known = rect_clip(window, trail->covered);
    for (int64_t y = known.top; y < known.bottom; y++) {
        uint8_t *row = cells + (size_t)(y - window.top) * stride;
        for (int64_t x = known.left; x < known.right;) {
            int64_t place = floor_mod(x, trail->width);
            int64_t count = min64(known.right - x, trail->width - place);
            paint_piece(trail, inks, &fading, row_start(trail, y) + (size_t)place, (size_t)count,
                        row + (x - window.left));
            x += count;
        }
    }
}
