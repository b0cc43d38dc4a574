/* Two-state rules on a bounded grid, a bit a cell.
 *
 * The grid has a border one cell wide, filled before each step with what the topology shows there. So the
 * kernel knows nothing of edges, and runs through memory without a branch. The cell (x, y) is bit x + 1 of
 * row y + 1. */
#include "engine/engine.h"

#include "base/memory.h"
#include "engine/bands.h"

#include <string.h>

struct bit_grid {
    struct engine engine;
    const struct kernels *kernels;
    struct circuit circuits[2];
    size_t stride;
    uint64_t *block, *now, *next; /* the last two point at the row of y = 0 */
};

static uint64_t *row_at(const struct bit_grid *self, int64_t y) {
    return self->now + y * (int64_t)self->stride;
}

static uint64_t get_bit(const uint64_t *row, int64_t x) {
    return row[(x + 1) >> 6] >> ((x + 1) & 63) & 1;
}

static void set_bit(uint64_t *row, int64_t x, uint64_t value) {
    uint64_t *word = &row[(x + 1) >> 6];
    int64_t bit = (x + 1) & 63;
    *word = (*word & ~((uint64_t)1 << bit)) | value << bit;
}

static void fill_border_cell(struct bit_grid *self, int64_t x, int64_t y) {
    int64_t from_x = x;
    int64_t from_y = y;
    bool joined = grid_wrap(&self->engine.grid, &from_x, &from_y);
    set_bit(row_at(self, y), x, joined ? get_bit(row_at(self, from_y), from_x) : 0);
}

static void fill_border_by_cells(struct bit_grid *self) {
    const struct grid *grid = &self->engine.grid;
    for (int64_t x = -1; x <= grid->width; x++) {
        fill_border_cell(self, x, -1);
        fill_border_cell(self, x, grid->height);
    }
    for (int64_t y = 0; y < grid->height; y++) {
        fill_border_cell(self, -1, y);
        fill_border_cell(self, grid->width, y);
    }
}

static struct bit_rows rows_of(const struct bit_grid *self) {
    return (struct bit_rows){self->kernels, self->circuits, self->engine.grid, self->stride};
}

static void fill_border(struct bit_grid *self) {
    const struct grid *grid = &self->engine.grid;
    int64_t height = grid->height;
    if (!grid_is_plain(grid)) {
        fill_border_by_cells(self);
        return;
    }
    struct bit_rows rows = rows_of(self);
    size_t bytes = self->stride * sizeof *self->now;
    bit_rows_fill_sides(&rows, self->now, height);
    if (grid->topology == TOPOLOGY_TORUS) {
        memcpy(row_at(self, -1), row_at(self, height - 1), bytes);
        memcpy(row_at(self, height), row_at(self, 0), bytes);
    } else {
        memset(row_at(self, height), 0, bytes);
    }
}

static bool suits(const struct rule *rule, const struct grid *grid) {
    return rule->bitwise && grid_is_bounded(grid);
}

static bool load(struct engine *engine, const struct cells *cells) {
    struct bit_grid *self = (struct bit_grid *)engine;
    self->kernels = kernels_choose(engine->task->simd);
    circuits_compile(engine->rule, self->circuits);
    self->stride = (size_t)ceil_div(engine->grid.width + 2, 64);
    size_t words = 1 + self->stride * (size_t)(engine->grid.height + 2) + KERNEL_PADDING;
    self->block = memory_alloc(engine->task, 2 * words, sizeof *self->block);
    if (!self->block)
        return false;
    self->now = self->block + 1 + self->stride;
    self->next = self->now + words;
    for (size_t i = 0; i < cells->count; i++) {
        uint64_t *word = row_at(self, cells->items[i].y) + cells->items[i].x / 64;
        word[0] |= cells->items[i].mask << 1;
        word[1] |= cells->items[i].mask >> 63;
    }
    return true;
}

static bool advance(struct engine *engine, int parity, int64_t count) {
    struct bit_grid *self = (struct bit_grid *)engine;
    size_t rows = (size_t)engine->grid.height;
    struct bands *bands = count >= BAND_GENERATIONS ? bands_create(engine->task, rows_of(self)) : NULL;
    while (count > 0 && task_ok(engine->task)) {
        int64_t stepped = bands && count >= BAND_GENERATIONS ? BAND_GENERATIONS : 1;
        if (stepped == 1) {
            fill_border(self);
            self->kernels->grid(&self->circuits[parity], self->now, self->next, self->stride, rows);
        } else {
            bands_advance(bands, parity, self->now, self->next);
        }
        uint64_t *old = self->now;
        self->now = self->next;
        self->next = old;
        count -= stepped;
        parity ^= (int)(stepped & 1);
        engine_spend(engine, (self->stride + 2) * rows * (uint64_t)stepped);
    }
    bands_destroy(bands);
    return task_ok(engine->task);
}

static void visit(struct engine *engine, struct rect rect, span_visitor *visitor, void *context) {
    const struct bit_grid *self = (struct bit_grid *)engine;
    rect = rect_clip(rect, grid_rect(&engine->grid));
    for (int64_t y = rect.top; y < rect.bottom; y++) {
        const uint64_t *row = row_at(self, y);
        for (int64_t x = rect.left & ~63; x < rect.right; x += 64) {
            uint64_t mask = row[x >> 6] >> 1 | row[(x >> 6) + 1] << 63;
            if (x < rect.left || x + 64 > rect.right)
                mask &= span_columns(x, rect);
            if (mask)
                visitor(context, &(struct span){x, y, mask, 1});
        }
    }
}

static void release(struct engine *engine) {
    memory_free(((struct bit_grid *)engine)->block);
}

const struct engine_type bit_grid_engine = {.name = "bits",
                                            .size = sizeof(struct bit_grid),
                                            .suits = suits,
                                            .load = load,
                                            .advance = advance,
                                            .visit = visit,
                                            .release = release};
