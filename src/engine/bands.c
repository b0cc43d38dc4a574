/* A band of rows is copied with a margin above and below, and stepped by itself for as many generations as
 * the margin has rows. What is wrong creeps in from the copy's edges a row a generation, and never reaches
 * the band. So threads meet once in many generations, and each works within its own cache. */
#include "engine/bands.h"

#include "base/memory.h"
#include "os/pool.h"

#include <string.h>

/* The margins add about a sixteenth to the work. Two copies of a band 4,096 cells wide fit a core's 512 kB
 * cache.
 */
enum { BAND_ROWS = 256, MARGIN = BAND_GENERATIONS };
/* A smaller grid stays in the cache as it is, and is stepped before a second thread has woken. */
enum { FEWEST_CELLS = 1 << 21, FEWEST_BANDS = 2 };

struct bands {
    struct bit_rows rows;
    struct pool *pool;
    size_t count, copy_words;
    int parity;
    const uint64_t *in;
    uint64_t *out;
    uint64_t copies[]; /* two for each thread */
};

void bit_rows_fill_sides(const struct bit_rows *rows, uint64_t *first, int64_t count) {
    uint64_t wraps = rows->grid.topology == TOPOLOGY_TORUS;
    int64_t last = rows->grid.width;
    int64_t beyond = last + 1;
    size_t stride = rows->stride;
    for (uint64_t *row = first; count > 0; count--, row += stride) {
        uint64_t first_cell = row[0] >> 1 & wraps;
        uint64_t last_cell = row[last >> 6] >> (last & 63) & wraps;
        row[0] = (row[0] & ~(uint64_t)1) | last_cell;
        row[beyond >> 6] = (row[beyond >> 6] & ~((uint64_t)1 << (beyond & 63))) | first_cell << (beyond & 63);
    }
}

/* On a plane, the rows next to the grid stay dead. `origin` is where the copy would have the row y = 0. */
static void clear_outside(const struct bit_rows *rows, uint64_t *copy, int64_t origin, int64_t count) {
    const int64_t outside[] = {origin - 1, origin + rows->grid.height};
    for (size_t i = 0; i < COUNT_OF(outside) && rows->grid.topology == TOPOLOGY_PLANE; i++)
        if (outside[i] >= 0 && outside[i] < count)
            memset(copy + (size_t)outside[i] * rows->stride, 0, rows->stride * sizeof *copy);
}

static void step_band(void *context, size_t piece, size_t worker) {
    struct bands *bands = context;
    const struct bit_rows *rows = &bands->rows;
    size_t stride = rows->stride;
    int64_t top = (int64_t)(piece % bands->count) * BAND_ROWS;
    int64_t own = min64(BAND_ROWS, rows->grid.height - top);
    int64_t count = own + 2 * (int64_t)MARGIN;
    /* The kernel reads a word before the first row. */
    uint64_t *now = bands->copies + 2 * worker * bands->copy_words + 1;
    uint64_t *next = now + bands->copy_words;
    for (int64_t y = 0; y < count; y++)
        memcpy(now + (size_t)y * stride,
               bands->in + (size_t)floor_mod(top - MARGIN + y, rows->grid.height) * stride,
               stride * sizeof *now);
    for (int64_t spoilt = 0; spoilt < MARGIN; spoilt++) {
        size_t first = (size_t)spoilt * stride;
        int64_t sound = count - 2 * spoilt;
        clear_outside(rows, now, MARGIN - top, count);
        bit_rows_fill_sides(rows, now + first, sound);
        rows->kernels->grid(&rows->circuits[(bands->parity + spoilt) & 1], now + first + stride,
                            next + first + stride, stride, (size_t)sound - 2);
        uint64_t *old = now;
        now = next;
        next = old;
    }
    memcpy(bands->out + (size_t)top * stride, now + MARGIN * stride, (size_t)own * stride * sizeof *now);
}

struct bands *bands_create(struct task *task, struct bit_rows rows) {
    size_t count = (size_t)ceil_div(rows.grid.height, BAND_ROWS);
    size_t threads = (size_t)clamp64((int64_t)task->threads, 1, (int64_t)count);
    size_t copy_words = 1 + rows.stride * (BAND_ROWS + 2 * (size_t)MARGIN) + KERNEL_PADDING;
    size_t size = sizeof(struct bands) + 2 * threads * copy_words * sizeof(uint64_t);
    if (!grid_is_plain(&rows.grid) || rows.grid.width * rows.grid.height < FEWEST_CELLS ||
        count < FEWEST_BANDS || size > memory_available(task) / 2)
        return NULL;
    struct bands *bands = memory_alloc(task, 1, size);
    if (!bands)
        return NULL;
    *bands = (struct bands){.rows = rows, .count = count, .copy_words = copy_words};
    bands->pool = pool_create(task, threads, count, step_band, bands);
    if (bands->pool)
        return bands;
    memory_free(bands);
    return NULL;
}

void bands_advance(struct bands *bands, int parity, const uint64_t *in, uint64_t *out) {
    bands->parity = parity;
    bands->in = in;
    bands->out = out;
    for (size_t i = 0; i < bands->count; i++)
        pool_submit(bands->pool);
    for (size_t i = 0; i < bands->count; i++)
        pool_await(bands->pool);
}

void bands_destroy(struct bands *bands) {
    if (bands)
        pool_destroy(bands->pool);
    memory_free(bands);
}
