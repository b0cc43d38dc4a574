/* Cells, or blocks of them no larger than a pixel, are shared out among the pixels that they overlap, so that
 * a glide through fractional sizes has no jitter. Shares are whole subpixels, which makes the sums exact in
 * any order, and so the same from every engine.
 *
 * Exact sums can also be corrected. So where cells are many, they are kept as bits, and while the camera
 * stands still only the blocks that differ from the frame before are shared out.
 *
 * As a glide zooms out, the blocks shrink to half a pixel, and then those of the next level take over. So
 * that this does not show, the next level is mixed in on the way. */
#include "draw/raster/shader.h"

#include <math.h>
#include <string.h>

/* A block of this level is a quarter of all coordinates across. */
enum { HIGHEST_LEVEL = 61 };
/* Cells are kept as bits in a view of up to so many, of which at least one in that many is alive. A block
 * then lies within a word. */
enum { MOST_KEPT_CELLS = 1 << 26, MOST_AREA_PER_KEPT_CELL = 256, HIGHEST_KEPT_LEVEL = 6 };

static inline int64_t next_pixel_edge(int64_t subpixel) {
    return (subpixel | (SUBPIXELS - 1)) + 1;
}

static void add_block(void *context, int64_t column, int64_t row, double count) {
    const struct shader *shader = context;
    int64_t left = max64(shader->edges.across[column], 0);
    int64_t right = min64(shader->edges.across[column + 1], shader->width * SUBPIXELS);
    int64_t top = max64(shader->edges.down[row], 0);
    int64_t bottom = min64(shader->edges.down[row + 1], shader->height * SUBPIXELS);
    for (int64_t y = top; y < bottom;) {
        int64_t next_y = min64(next_pixel_edge(y), bottom);
        double *sums = shader->coverage + y / SUBPIXELS * shader->width;
        double share = shader->weight * count * (double)(next_y - y);
        for (int64_t x = left; x < right;) {
            int64_t next_x = min64(next_pixel_edge(x), right);
            sums[x / SUBPIXELS] += share * (double)(next_x - x);
            x = next_x;
        }
        y = next_y;
    }
}

struct bitmap {
    struct rect window;
    int64_t stride; /* with a spare word */
    uint64_t *words;
};

static void set_bits(void *context, const struct span *span) {
    const struct bitmap *bitmap = context;
    uint64_t *row = bitmap->words + (span->y - bitmap->window.top) * bitmap->stride;
    int64_t x = span->x - bitmap->window.left;
    uint64_t mask = span->mask;
    /* A span may begin before the window, though its cells do not. */
    if (x < 0) {
        row[0] |= mask >> -x;
        return;
    }
    row[x >> 6] |= mask << (x & 63);
    row[(x >> 6) + 1] |= mask >> 1 >> (63 - (x & 63));
}

static void note_change(struct shader *shader, int64_t row) {
    shader->changed_top = min64(shader->changed_top, floor_div(shader->edges.down[row], SUBPIXELS));
    shader->changed_bottom = max64(shader->changed_bottom, ceil_div(shader->edges.down[row + 1], SUBPIXELS));
}

static void add_differences(struct shader *shader, const struct bitmap *now, const uint64_t *before) {
    int level = shader->blocks.level;
    uint64_t first_block = low_bits((int64_t)1 << level);
    for (int64_t y = 0; y < rect_height(now->window); y++) {
        const uint64_t *new_row = now->words + y * now->stride;
        const uint64_t *old_row = before + y * now->stride;
        if (memcmp(new_row, old_row, (size_t)now->stride * sizeof *new_row) == 0)
            continue;
        for (int64_t word = 0; word < now->stride; word++) {
            for (uint64_t changed = new_row[word] ^ old_row[word]; changed;) {
                int bit = __builtin_ctzll(changed) >> level << level;
                uint64_t block = first_block << bit;
                add_block(shader, (64 * word + bit) >> level, y >> level,
                          count_bits(new_row[word] & block) - count_bits(old_row[word] & block));
                changed &= ~block;
                note_change(shader, y >> level);
            }
        }
    }
}

static struct digest geometry_of(const struct shader *shader, struct rect window) {
    struct digest digest = {0};
    const int64_t sizes[] = {shader->width, shader->height, shader->blocks.level, rect_width(window),
                             rect_height(window)};
    digest_add(&digest, sizes, sizeof sizes);
    digest_add(&digest, shader->edges.across, (size_t)(shader->blocks.columns + 1) * sizeof(int64_t));
    digest_add(&digest, shader->edges.down, (size_t)(shader->blocks.rows + 1) * sizeof(int64_t));
    return digest;
}

/* The words of a bitmap of the window; 0 if one would not pay, or would crowd the memory. */
static size_t words_to_keep(struct source *source, const struct shader *shader, struct rect window,
                            const struct shading *shading) {
    enum { ROOM_PER_USE = 8 };
    double area = rect_area(window);
    if (area > MOST_KEPT_CELLS || shader->blocks.level > HIGHEST_KEPT_LEVEL ||
        (area > SMALL_WINDOW_CELLS && (double)source_population(source) * MOST_AREA_PER_KEPT_CELL < area))
        return 0;
    size_t words = (size_t)((rect_width(window) / 64 + 2) * rect_height(window));
    size_t needed = (size_t)(shader->width * shader->height) + 2 * words;
    return needed <= shading->capacity ||
                   ROOM_PER_USE * needed * sizeof(double) < memory_available(source_task(source))
               ? words
               : 0;
}

static void measure_changes(struct source *source, struct shader *shader, struct rect window, size_t words,
                            struct shading *shading) {
    size_t area = (size_t)(shader->width * shader->height);
    struct digest geometry = geometry_of(shader, window);
    if (memcmp(&geometry, &shading->geometry, sizeof geometry) == 0) {
        shader->changed_top = shader->height;
        shader->changed_bottom = 0;
    } else {
        memset(shading->items, 0, (area + 2 * words) * sizeof(double));
    }
    uint64_t *rooms = (uint64_t *)(shading->items + area);
    const uint64_t *before = rooms + (shading->in_second_room ? words : 0);
    shading->geometry = geometry;
    shading->in_second_room = !shading->in_second_room;
    struct bitmap now = {window, rect_width(window) / 64 + 2, rooms + (shading->in_second_room ? words : 0)};
    memset(now.words, 0, words * sizeof *now.words);
    source_visit(source, window, set_bits, &now);
    add_differences(shader, &now, before);
}

/* The share of the next level, in 256ths so that the sums stay exact. */
static double share_of_next_level(double scale, int level) {
    return level < HIGHEST_LEVEL
               ? floor(clamp_real(-exact_log2(ldexp(scale, level)), 0, 1) * SUBPIXELS) / SUBPIXELS
               : 0;
}

static bool add_next_level(struct source *source, const struct transform *transform, double *coverage,
                           double share) {
    struct shader coarse;
    struct rect window = shader_aim(source, transform, 1, &coarse);
    coarse.coverage = coverage;
    /* Its blocks have four times the area. */
    coarse.weight = share / 4;
    struct canvas edges_only = {.task = source_task(source)};
    if (canvas_find_edges(&edges_only, transform, coarse.blocks, &coarse.edges))
        source_density(source, window, coarse.blocks.level, add_block, &coarse);
    memory_free(edges_only.edges.items);
    return task_ok(edges_only.task);
}

bool shader_measure(struct source *source, const struct transform *transform, bool glides,
                    struct shader *shader, struct rect window, struct shading *shading) {
    double next_share = glides ? share_of_next_level(transform->camera.scale, shader->blocks.level) : 0;
    shader->weight = 1 - next_share;
    size_t area = (size_t)(shader->width * shader->height);
    size_t words = next_share > 0 ? 0 : words_to_keep(source, shader, window, shading);
    if (!memory_reserve(source_task(source), &shading->items, &shading->capacity, area + 2 * words,
                        sizeof(double)))
        return false;
    shader->coverage = shading->items;
    shader->changed_top = 0;
    shader->changed_bottom = shader->height;
    if (words) {
        measure_changes(source, shader, window, words, shading);
        return true;
    }
    shading->geometry = (struct digest){0};
    memset(shader->coverage, 0, area * sizeof(double));
    source_density(source, window, shader->blocks.level, add_block, shader);
    return next_share == 0 || add_next_level(source, transform, shader->coverage, next_share);
}

/* The largest blocks that are no larger than a pixel. */
static int level_for(double scale) {
    int level = 0;
    while (level < HIGHEST_LEVEL && ldexp(scale, level + 1) <= 1)
        level++;
    return level;
}

static int64_t blocks_between(int64_t begin, int64_t end, int level) {
    int128 last = (int128)end - begin - 1;
    return (int64_t)(last >> level) + 1;
}

struct rect shader_aim(struct source *source, const struct transform *transform, int above,
                       struct shader *shader) {
    int level = level_for(transform->camera.scale) + above;
    struct rect window = transform_window(transform);
    if (!transform->camera.rides)
        window = source_align(source, window, level);
    struct rect pixels = transform_place(transform, transform->viewport->board);
    *shader = (struct shader){.pixels = pixels,
                              .width = rect_width(pixels),
                              .height = rect_height(pixels),
                              .blocks = {.x = window.left,
                                         .y = window.top,
                                         .columns = blocks_between(window.left, window.right, level),
                                         .rows = blocks_between(window.top, window.bottom, level),
                                         .level = level}};
    return window;
}

void shading_measure(struct source *source, const struct transform *transform, bool glides,
                     struct shading *shading) {
    struct shader shader;
    struct rect window = shader_aim(source, transform, 0, &shader);
    struct canvas edges_only = {.task = source_task(source)};
    if (canvas_find_edges(&edges_only, transform, shader.blocks, &shader.edges))
        shader_measure(source, transform, glides, &shader, window, shading);
    memory_free(edges_only.edges.items);
}

bool shader_prepare_shades(struct canvas *canvas, const struct shader *shader) {
    if (canvas->shades.width == shader->width && canvas->shades.height == shader->height)
        return true;
    picture_free(&canvas->shades);
    canvas->shaded_with = (struct digest){0};
    return picture_init(canvas->task, &canvas->shades, shader->width, shader->height, 8);
}
