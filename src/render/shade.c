/* Cells, or blocks of them no larger than a pixel, are shared out among the pixels that they overlap, so that
 * a glide through fractional sizes has no jitter. Shares are whole 256ths, which makes the sums exact in any
 * order, and so the same from every engine. */
#include "render/painters.h"

#include <math.h>
#include <string.h>

enum { FINE = 256 };

struct shader {
    int64_t width, height;
    const int64_t *columns, *rows; /* where each block begins, in 256ths of a pixel from the board's corner */
    double *coverage;
    struct rect blocks;
    const struct renderer *renderer;
    struct picture *picture;
};

static void add_block(void *context, int64_t column, int64_t row, double count) {
    const struct shader *shader = context;
    int64_t left = max64(shader->columns[column], 0),
            right = min64(shader->columns[column + 1], shader->width * FINE);
    int64_t bottom = min64(shader->rows[row + 1], shader->height * FINE);
    for (int64_t y = max64(shader->rows[row], 0), next_y; y < bottom; y = next_y) {
        next_y = min64((y | (FINE - 1)) + 1, bottom);
        double *pixels = shader->coverage + y / FINE * shader->width, share = count * (double)(next_y - y);
        for (int64_t x = left, next_x; x < right; x = next_x) {
            next_x = min64((x | (FINE - 1)) + 1, right);
            pixels[x / FINE] += share * (double)(next_x - x);
        }
    }
}

/* Close up, a many-state cell has its own colour on the pixels whose centres it covers. */
static void paint_states(void *context, const struct span *visited) {
    struct span span = *visited;
    const struct shader *shader = context;
    struct rect board = shader->renderer->stage.board;
    const int64_t *rows = shader->rows + (span.y - shader->blocks.top);
    for (; span.mask; span.mask &= span.mask - 1) {
        const int64_t *columns =
            shader->columns + (span.x + __builtin_ctzll(span.mask) - shader->blocks.left);
        struct rect pixels = {floor_div(columns[0] + FINE / 2, FINE), floor_div(rows[0] + FINE / 2, FINE),
                              floor_div(columns[1] + FINE / 2, FINE), floor_div(rows[1] + FINE / 2, FINE)};
        picture_fill(shader->picture, rect_clip(rect_move(pixels, board.left, board.top), board),
                     shader->renderer->inks.states[span.state]);
    }
}

/* The density at which each shade begins. Up to one cell a pixel, brightness is density. Further out it
 * bends, as patterns are sparse: any whole cell gets a floor of brightness, so a lone glider shows; above the
 * floor it goes with the logarithm, which parts a metapixel's on and off and still leaves a soup its texture.
 */
static void find_thresholds(double scale, double thresholds[SHADE_LEVELS + 1]) {
    double cells = 1 / (scale * scale), far = fmin(fmax(exact_log2(cells) / 8, 0), 1);
    double floor_level = 0.25 * fmin(2 * far, 1), octaves = 10 * far + 1e-6;
    for (int level = 1; level <= SHADE_LEVELS; level++) {
        double brightness = (level - 0.5) / SHADE_LEVELS,
               above = (brightness - floor_level) / (1 - floor_level);
        double by_curve = above > 0 ? (exact_exp2(octaves * above) - 1) / (exact_exp2(octaves) - 1) : 0;
        thresholds[level] = fmax(by_curve, cells > 1 ? fmin(brightness / fmax(floor_level, 1e-9), 1) *
                                                           fmin(2 * far, 1) * 0.75 / cells
                                                     : 0);
    }
}

static void find_edges(int64_t first, int64_t base, int64_t count, int level, double offset, double scale,
                       int64_t *edges) {
    for (int64_t i = 0; i <= count; i++)
        edges[i] = (int64_t)floor(
            (offset + (double)((int128)first - base + ((int128)i << level)) * scale) * FINE + 0.5);
}

bool paint_shaded(struct renderer *renderer, const struct camera *camera, struct picture *picture) {
    const struct stage *stage = &renderer->stage;
    struct rect board = stage->board, blocks = stage_window(stage, camera);
    int level = 0;
    while (level < 61 && ldexp(camera->scale, level + 1) <= 1)
        level++;
    if (!camera->rides)
        blocks = universe_align(renderer->universe, blocks, level);
    int64_t columns = (int64_t)(((int128)blocks.right - blocks.left - 1) >> level) + 1,
            rows = (int64_t)(((int128)blocks.bottom - blocks.top - 1) >> level) + 1;
    size_t pixels = (size_t)rect_area(board);
    if (!memory_reserve(renderer->task, &renderer->edges.items, &renderer->edges.capacity,
                        (size_t)(columns + rows + 2), sizeof(int64_t)) ||
        !memory_reserve(renderer->task, &renderer->coverage.items, &renderer->coverage.capacity, pixels,
                        sizeof(double)))
        return false;
    int64_t *edges = renderer->edges.items;
    find_edges(blocks.left, camera->x, columns, level,
               (double)(stage->x.origin - board.left) - camera->into_x, camera->scale, edges);
    find_edges(blocks.top, camera->y, rows, level, (double)(stage->y.origin - board.top) - camera->into_y,
               camera->scale, edges + columns + 1);
    struct shader shader = {rect_width(board),
                            rect_height(board),
                            edges,
                            edges + columns + 1,
                            renderer->coverage.items,
                            blocks,
                            renderer,
                            picture};
    picture_fill(picture, board, 0);
    if (camera->scale >= 1 && universe_world(renderer->universe)->rule->states > 2) {
        universe_visit(renderer->universe, blocks, paint_states, &shader);
        return task_ok(renderer->task);
    }
    memset(shader.coverage, 0, pixels * sizeof(double));
    universe_density(renderer->universe, blocks, level, add_block, &shader);
    double thresholds[SHADE_LEVELS + 1];
    find_thresholds(camera->scale, thresholds);
    for (int shade = 1; shade <= SHADE_LEVELS; shade++)
        thresholds[shade] = ldexp(thresholds[shade] * FINE * FINE, 2 * level);
    for (int64_t y = 0; y < shader.height; y++)
        for (int64_t x = 0; x < shader.width; x++) {
            double covered = shader.coverage[y * shader.width + x];
            if (covered == 0)
                continue;
            int shade = 0;
            for (int i = 1; i <= SHADE_LEVELS; i++)
                shade += covered >= thresholds[i];
            picture_set(picture, board.left + x, board.top + y, renderer->inks.shades[shade]);
        }
    return task_ok(renderer->task);
}
