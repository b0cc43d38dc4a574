/* Cells, or blocks of them no larger than a pixel, are shared out among the pixels that they overlap, so that
 * a glide through fractional sizes has no jitter. Shares are whole subpixels, which makes the sums exact in
 * any order, and so the same from every engine. Each pixel's sum then picks one of a few shades.
 *
 * Exact sums can also be corrected. So where cells are many, they are kept as bits, and while the camera
 * stands still only the blocks that differ from the frame before are shared out. */
#include "render/painters.h"

#include <math.h>
#include <string.h>

/* A block of this level is a quarter of all coordinates across. */
enum { HIGHEST_LEVEL = 61 };
/* The multiple of four above the number of shades. */
enum { THRESHOLDS = 16 };

/* Brightness is density while a pixel holds one cell. Further out it bends, as patterns are sparse, and it
 * has bent fully at 2^8 cells a pixel. */
#define FULL_BEND_OCTAVES 8.0
/* Any whole cell gets this much brightness, so that a lone glider shows. */
#define FLOOR_BRIGHTNESS 0.25
/* The part of a cell that counts as a whole one, since few lie within one pixel. */
#define NEARLY_A_CELL 0.75
/* Above the floor, brightness goes with the logarithm of density, over this many doublings. That parts a
 * metapixel's on and off, and still leaves a soup its texture. */
#define CURVE_OCTAVES 10.0
/* A vivid picture has a higher floor, and is at its brightest from the density of a busy pattern on. */
#define VIVID_FLOOR 0.55
#define VIVID_DENSITY 0.2
/* Telling states apart visits each cell. */
enum { MOST_COLORED_CELLS = 1 << 22 };
/* Cells are kept as bits in a view of up to so many, of which at least one in that many is alive. A block
 * then lies within a word. */
enum { MOST_KEPT_CELLS = 1 << 26, MOST_AREA_PER_KEPT_CELL = 256, HIGHEST_KEPT_LEVEL = 6 };
/* These stand in for zero in a divisor. */
#define LEAST_OCTAVES 1e-6
#define LEAST_BRIGHTNESS 1e-9

struct shader {
    const struct board *board;
    struct picture *picture;
    struct rect pixels; /* of the board */
    int64_t width, height;
    struct blocks blocks;
    struct edges edges;
    const uint8_t *inks; /* of the spans that are being painted, by state */
    double *coverage;    /* for each pixel, the sum of live cells times square subpixels */
};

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
        double share = count * (double)(next_y - y);
        for (int64_t x = left; x < right;) {
            int64_t next_x = min64(next_pixel_edge(x), right);
            sums[x / SUBPIXELS] += share * (double)(next_x - x);
            x = next_x;
        }
        y = next_y;
    }
}

static int64_t nearest_pixel(int64_t subpixel) {
    return floor_div(subpixel + SUBPIXELS / 2, SUBPIXELS);
}

/* The pixels whose centres lie between two edges, or else the one that they lie in. */
static void find_pixels(const int64_t edges[2], int64_t *first, int64_t *end) {
    *first = nearest_pixel(edges[0]);
    *end = nearest_pixel(edges[1]);
    if (*first < *end)
        return;
    *first = floor_div((edges[0] + edges[1]) / 2, SUBPIXELS);
    *end = *first + 1;
}

/* The pixels of one of a span's cells, counted from the board's corner. */
static struct rect pixels_of_cell(const struct shader *shader, const struct span *span, int bit) {
    int level = shader->blocks.level;
    int64_t column = (int64_t)(((int128)span->x + bit - shader->blocks.x) >> level);
    int64_t row = (int64_t)(((int128)span->y - shader->blocks.y) >> level);
    struct rect cell;
    find_pixels(shader->edges.across + column, &cell.left, &cell.right);
    find_pixels(shader->edges.down + row, &cell.top, &cell.bottom);
    return cell;
}

/* For cells that have a colour of their own, which cannot be shared out. */
static void paint_solid(void *context, const struct span *span) {
    const struct shader *shader = context;
    for (uint64_t mask = span->mask; mask; mask &= mask - 1) {
        struct rect cell = pixels_of_cell(shader, span, __builtin_ctzll(mask));
        struct rect pixels = rect_move(cell, shader->pixels.left, shader->pixels.top);
        picture_fill(shader->picture, rect_clip(pixels, shader->pixels), shader->inks[span->state]);
    }
}

static void paint_coats(struct shader shader, struct rect window, bool over) {
    for (size_t i = 0; i < shader.board->coat_count; i++) {
        const struct coat *coat = &shader.board->coats[i];
        shader.inks = coat->inks;
        if (coat->over == over)
            lattice_visit_cells(lattice_square(), coat->cells, window, paint_solid, &shader);
    }
}

/* The density at which a brightness begins, at so many cells a pixel. */
static double density_for(double brightness, double cells, bool vivid) {
    double bend = fmin(fmax(exact_log2(cells) / FULL_BEND_OCTAVES, 0), 1);
    /* The floor is all there by half the bend. */
    double floor_share = fmin(2 * bend, 1);
    double floor_brightness = (vivid ? VIVID_FLOOR : FLOOR_BRIGHTNESS) * floor_share;

    double on_floor = 0;
    if (cells > 1) {
        double part_of_floor = fmin(brightness / fmax(floor_brightness, LEAST_BRIGHTNESS), 1);
        on_floor = part_of_floor * floor_share * NEARLY_A_CELL / cells;
    }
    double above = (brightness - floor_brightness) / (1 - floor_brightness);
    if (above <= 0)
        return on_floor;
    double octaves = CURVE_OCTAVES * bend + LEAST_OCTAVES;
    double on_curve = (exact_exp2(octaves * above) - 1) / (exact_exp2(octaves) - 1);
    if (vivid)
        on_curve *= fmax(1 / fmax(cells, 1), VIVID_DENSITY);
    return fmax(on_curve, on_floor);
}

/* The number of thresholds that it reaches, first by fours, and with no branch for a soup to mispredict. They
 * rise, and those past the last shade are infinite. */
static inline int shade_of(const double thresholds[THRESHOLDS], double covered) {
    enum { FOUR = 4 };
    int fours = (covered >= thresholds[FOUR - 1]) + (covered >= thresholds[2 * FOUR - 1]) +
                (covered >= thresholds[3 * FOUR - 1]);
    const double *within = thresholds + FOUR * fours;
    return FOUR * fours + (covered >= within[0]) + (covered >= within[1]) + (covered >= within[2]);
}

static void paint_coverage(const struct shader *shader, double scale) {
    /* The coverage at which each shade but the first begins. */
    double thresholds[THRESHOLDS];
    for (int i = SHADE_LEVELS; i < THRESHOLDS; i++)
        thresholds[i] = INFINITY;
    for (int i = 0; i < SHADE_LEVELS; i++) {
        double density =
            density_for((i + 0.5) / SHADE_LEVELS, 1 / (scale * scale), shader->board->inks->vivid);
        thresholds[i] = ldexp(density * SUBPIXELS * SUBPIXELS, 2 * shader->blocks.level);
    }
    /* Copies, which the compiler need not read again after each pixel that is stored. */
    const struct inks inks = *shader->board->inks;
    struct picture picture = *shader->picture;
    const struct rect pixels = shader->pixels;
    const double *coverage = shader->coverage;
    const double *earlier = shader->board->earlier ? shader->board->earlier->items : coverage;
    const double faintest = thresholds[0];
    for (int64_t y = pixels.top; y < pixels.bottom; y++) {
        for (int64_t x = pixels.left; x < pixels.right; x++, coverage++, earlier++) {
            if (*coverage < faintest)
                continue;
            const uint8_t *shades = *earlier == *coverage ? inks.shades : inks.changing;
            picture_set(&picture, x, y, shades[shade_of(thresholds, *coverage)]);
        }
    }
}
struct bitmap {
    struct rect window;
    int64_t stride; /* with a spare word */
    uint64_t *words;
};

static void set_bits(void *context, const struct span *span) {
    const struct bitmap *bitmap = context;
    int skipped = __builtin_ctzll(span->mask);
    uint64_t mask = span->mask >> skipped;
    int64_t x = span->x + skipped - bitmap->window.left;
    uint64_t *word = bitmap->words + (span->y - bitmap->window.top) * bitmap->stride + (x >> 6);
    word[0] |= mask << (x & 63);
    word[1] |= mask >> 1 >> (63 - (x & 63));
}

static void add_differences(struct shader *shader, const struct bitmap *now, const uint64_t *before) {
    int level = shader->blocks.level;
    uint64_t first_block = low_bits((int64_t)1 << level);
    for (int64_t y = 0; y < rect_height(now->window); y++) {
        const uint64_t *new_row = now->words + y * now->stride;
        const uint64_t *old_row = before + y * now->stride;
        for (int64_t word = 0; word < now->stride; word++) {
            for (uint64_t changed = new_row[word] ^ old_row[word]; changed;) {
                int bit = __builtin_ctzll(changed) >> level << level;
                uint64_t block = first_block << bit;
                add_block(shader, (64 * word + bit) >> level, y >> level,
                          count_bits(new_row[word] & block) - count_bits(old_row[word] & block));
                changed &= ~block;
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
static size_t words_to_keep(struct universe *universe, const struct shader *shader, struct rect window,
                            const struct shading *shading) {
    enum { ROOM_PER_USE = 8 };
    double area = rect_area(window);
    if (area > MOST_KEPT_CELLS || shader->blocks.level > HIGHEST_KEPT_LEVEL ||
        (double)universe_population(universe) * MOST_AREA_PER_KEPT_CELL < area)
        return 0;
    size_t words = (size_t)((rect_width(window) / 64 + 2) * rect_height(window));
    size_t needed = (size_t)(shader->width * shader->height) + 2 * words;
    return needed <= shading->capacity ||
                   ROOM_PER_USE * needed * sizeof(double) < memory_available(universe_task(universe))
               ? words
               : 0;
}

static void measure_changes(struct universe *universe, struct shader *shader, struct rect window,
                            size_t words, struct shading *shading) {
    size_t area = (size_t)(shader->width * shader->height);
    struct digest geometry = geometry_of(shader, window);
    if (memcmp(&geometry, &shading->geometry, sizeof geometry) != 0)
        memset(shading->items, 0, (area + 2 * words) * sizeof(double));
    uint64_t *rooms = (uint64_t *)(shading->items + area);
    const uint64_t *before = rooms + (shading->in_second_room ? words : 0);
    shading->geometry = geometry;
    shading->in_second_room = !shading->in_second_room;
    struct bitmap now = {window, rect_width(window) / 64 + 2, rooms + (shading->in_second_room ? words : 0)};
    memset(now.words, 0, words * sizeof *now.words);
    universe_visit(universe, window, set_bits, &now);
    add_differences(shader, &now, before);
}

static bool measure(struct universe *universe, struct shader *shader, struct rect window,
                    struct shading *shading) {
    size_t area = (size_t)(shader->width * shader->height);
    size_t words = words_to_keep(universe, shader, window, shading);
    if (!memory_reserve(universe_task(universe), &shading->items, &shading->capacity, area + 2 * words,
                        sizeof(double)))
        return false;
    shader->coverage = shading->items;
    if (words) {
        measure_changes(universe, shader, window, words, shading);
        return true;
    }
    shading->geometry = (struct digest){0};
    memset(shader->coverage, 0, area * sizeof(double));
    universe_density(universe, window, shader->blocks.level, add_block, shader);
    return true;
}

/* Where states share a pixel, the rarest shows, so that signals are seen on their wires. Far out, a rare kind
 * of wire would be in every pixel and hide all others. Such states come last, and the commonest of them
 * first. */
struct ranking {
    const struct shader *shader;
    int64_t counts[RULE_MOST_STATES];
    struct rect bounds;
    int64_t ranks[COUNT_OF(((struct palette *)NULL)->colors)]; /* by ink; 0 for one that is no state's */
};

static void count_states(void *context, const struct span *span) {
    struct ranking *ranking = context;
    ranking->counts[span->state] += count_bits(span->mask);
    ranking->bounds = rect_union(ranking->bounds, span_rect(*span));
}

static void paint_rarest(void *context, const struct span *span) {
    const struct ranking *ranking = context;
    const struct shader *shader = ranking->shader;
    for (uint64_t mask = span->mask; mask; mask &= mask - 1) {
        struct rect cell = pixels_of_cell(shader, span, __builtin_ctzll(mask));
        int64_t x = shader->pixels.left + cell.left;
        int64_t y = shader->pixels.top + cell.top;
        if (!rect_has_cell(shader->pixels, x, y))
            continue;
        int64_t rival = ranking->ranks[picture_get(shader->picture, x, y)];
        uint8_t ink = shader->inks[span->state];
        int64_t own = ranking->ranks[ink];
        if (!rival || own < rival || (own == rival && ink < picture_get(shader->picture, x, y)))
            picture_set(shader->picture, x, y, ink);
    }
}

static void paint_states(const struct shader *shader, struct rect window, double scale) {
    struct ranking ranking = {.shader = shader};
    universe_visit(shader->board->universe, window, count_states, &ranking);
    for (int state = 1; state < RULE_MOST_STATES; state++)
        if (shader->inks[state] != shader->inks[0])
            ranking.ranks[shader->inks[state]] += ranking.counts[state];
    /* A cell to so many of the pixels that the pattern spans is enough to fill it. */
    enum { PIXELS_PER_FLOODING_CELL = 4, FEWEST_FLOODING_CELLS = 100 };
    double flood = rect_area(ranking.bounds) * scale * scale / PIXELS_PER_FLOODING_CELL;
    for (size_t ink = 0; ink < COUNT_OF(ranking.ranks); ink++)
        if ((double)ranking.ranks[ink] > fmax(flood, FEWEST_FLOODING_CELLS))
            ranking.ranks[ink] = 2 * (int64_t)MOST_COLORED_CELLS - ranking.ranks[ink];
    universe_visit(shader->board->universe, window, paint_rarest, &ranking);
}

/* Each line takes the pixel in which two cells meet. */
static void paint_lines(const struct shader *shader, double scale) {
    uint8_t ink = shader->board->inks->grids[(int)fmin(scale, GRID_WHOLE_AT)];
    struct rect pixels = shader->pixels;
    for (int64_t column = 0; column <= shader->blocks.columns; column++) {
        int64_t x = pixels.left + floor_div(shader->edges.across[column], SUBPIXELS);
        picture_fill(shader->picture, rect_clip(pixels, (struct rect){x, pixels.top, x + 1, pixels.bottom}),
                     ink);
    }
    for (int64_t row = 0; row <= shader->blocks.rows; row++) {
        int64_t y = pixels.top + floor_div(shader->edges.down[row], SUBPIXELS);
        picture_fill(shader->picture, rect_clip(pixels, (struct rect){pixels.left, y, pixels.right, y + 1}),
                     ink);
    }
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

/* Returns the cells that its blocks cover. It has no edges yet. */
static struct rect aim(struct universe *universe, const struct transform *transform, struct shader *shader) {
    int level = level_for(transform->camera.scale);
    struct rect window = transform_window(transform);
    if (!transform->camera.rides)
        window = universe_align(universe, window, level);
    struct rect pixels = transform_place(transform, transform->stage->board);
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

void shading_measure(struct universe *universe, const struct transform *transform, struct shading *shading) {
    struct shader shader;
    struct rect window = aim(universe, transform, &shader);
    struct canvas edges_only = {.task = universe_task(universe)};
    if (canvas_find_edges(&edges_only, transform, shader.blocks, &shader.edges))
        measure(universe, &shader, window, shading);
    memory_free(edges_only.edges.items);
}

void paint_shaded(struct canvas *canvas, const struct board *board) {
    struct universe *universe = board->universe;
    double scale = board->transform->camera.scale;
    struct shader shader;
    struct rect window = aim(universe, board->transform, &shader);
    shader.board = board;
    shader.picture = canvas->picture;
    shader.inks = board->inks->states;
    if (!canvas_find_edges(canvas, board->transform, shader.blocks, &shader.edges))
        return;
    picture_fill(canvas->picture, shader.pixels, board->inks->states[0]);
    paint_coats(shader, window, false);
    bool many_states = universe_world(universe)->rule->states > 2;
    if (many_states && scale >= 1)
        universe_visit(universe, window, paint_solid, &shader);
    else if (many_states && board->inks->vivid && universe_population(universe) <= MOST_COLORED_CELLS)
        paint_states(&shader, window, scale);
    else if (measure(universe, &shader, window, &canvas->coverage))
        paint_coverage(&shader, scale);
    paint_coats(shader, window, true);
    if (board->ruled)
        paint_lines(&shader, scale);
}
