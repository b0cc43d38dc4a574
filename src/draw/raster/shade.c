/* Paints a zoomed-out board. coverage.c measures how much of each pixel is alive, and that picks one of a few
 * shades. The rows that have not changed since the frame before are copied from it. */
#include "draw/raster/shader.h"

#include <math.h>
#include <string.h>

/* The multiple of four above the number of shades. */
enum { THRESHOLDS = 16 };

/* Brightness is density while a pixel holds one cell. Further out it bends, as patterns are sparse, and it
 * has bent fully at 2^8 cells a pixel. */
#define FULL_BEND_OCTAVES 8.0
/* Any whole cell gets this much brightness, so that a lone glider shows. */
#define FLOOR_BRIGHTNESS 0.55
/* The part of a cell that counts as a whole one, since few lie within one pixel. */
#define NEARLY_A_CELL 0.75
/* Above the floor, brightness goes with the logarithm of density, over this many doublings. That parts a
 * metapixel's on and off, and still leaves a soup its texture. */
#define CURVE_OCTAVES 10.0
/* A busy pattern has about this density, and is shown at full brightness. */
#define BRIGHTEST_DENSITY 0.2
/* These stand in for zero in a divisor. */
#define LEAST_OCTAVES 1e-6
#define LEAST_BRIGHTNESS 1e-9

/* The density at which a brightness begins, at so many cells a pixel. */
static double density_for(double brightness, double cells) {
    double bend = fmin(fmax(exact_log2(cells) / FULL_BEND_OCTAVES, 0), 1);
    /* The floor is all there by half the bend. */
    double floor_share = fmin(2 * bend, 1);
    double floor_brightness = FLOOR_BRIGHTNESS * floor_share;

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
    on_curve *= fmax(1 / fmax(cells, 1), BRIGHTEST_DENSITY);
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

/* The coverage at which each shade but the first begins. */
static void find_thresholds(const struct shader *shader, double scale, double thresholds[THRESHOLDS]) {
    for (int i = SHADE_LEVELS; i < THRESHOLDS; i++)
        thresholds[i] = INFINITY;
    for (int i = 0; i < SHADE_LEVELS; i++) {
        double density = density_for((i + 0.5) / SHADE_LEVELS, 1 / (scale * scale));
        thresholds[i] = ldexp(density * SUBPIXELS * SUBPIXELS, 2 * shader->blocks.level);
    }
}

/* `row` counts from the board's top. */
static void paint_row(const struct shader *shader, const double thresholds[THRESHOLDS], int64_t row) {
    /* Copies, which the compiler need not read again after each pixel that is stored. */
    const uint8_t *const steady = shader->board->inks->shades;
    const uint8_t *const changing = shader->board->inks->changing;
    struct picture picture = *shader->picture;
    const struct rect pixels = shader->pixels;
    const double *coverage = shader->coverage + row * shader->width;
    const double *earlier =
        shader->board->earlier ? shader->board->earlier->items + row * shader->width : coverage;
    const double faintest = thresholds[0];
    for (int64_t x = pixels.left; x < pixels.right; x++, coverage++, earlier++) {
        if (*coverage < faintest)
            continue;
        const uint8_t *shades = *earlier == *coverage ? steady : changing;
        picture_set(&picture, x, pixels.top + row, shades[shade_of(thresholds, *coverage)]);
    }
}

/* Zeroed where the pixels depend on more than the coverage. */
static struct digest digest_look(const struct shader *shader, const double thresholds[THRESHOLDS]) {
    const struct board *board = shader->board;
    struct digest look = {0};
    if (board->earlier || board->overlay_count || shader->picture->depth != 8)
        return look;
    digest_add(&look, thresholds, THRESHOLDS * sizeof *thresholds);
    digest_add(&look, board->inks->shades, sizeof board->inks->shades);
    digest_add_number(&look, board->inks->states[0]);
    return look;
}

static void paint_coverage(struct canvas *canvas, const struct shader *shader, double scale) {
    double thresholds[THRESHOLDS];
    find_thresholds(shader, scale, thresholds);
    struct digest look = digest_look(shader, thresholds);
    bool keeps = look.size && canvas->coverage.geometry.size && shader_prepare_shades(canvas, shader);
    bool has_kept = keeps && memcmp(&look, &canvas->shaded_with, sizeof look) == 0;
    for (int64_t row = 0; row < shader->height; row++) {
        uint8_t *painted =
            keeps ? picture_row(shader->picture, shader->pixels.top + row) + shader->pixels.left : NULL;
        if (has_kept && (row < shader->changed_top || row >= shader->changed_bottom)) {
            memcpy(painted, picture_row(&canvas->shades, row), (size_t)shader->width);
            continue;
        }
        paint_row(shader, thresholds, row);
        if (keeps)
            memcpy(picture_row(&canvas->shades, row), painted, (size_t)shader->width);
    }
    canvas->shaded_with = keeps ? look : (struct digest){0};
}

static int64_t cell_at(double place) {
    return (int64_t)floor(clamp_real(place, -1, GRID_SIDE_LIMIT));
}

/* Of the cells that are numbers; 0 if none is. */
static int mean_shade(struct byte_cells cells, struct rect rect) {
    int64_t sum = 0;
    int64_t count = 0;
    for (int64_t y = rect.top; y < rect.bottom; y++) {
        for (int64_t x = rect.left; x < rect.right; x++) {
            uint8_t shade = cells.states[y * cells.size.width + x];
            sum += shade;
            count += shade != 0;
        }
    }
    return count ? (int)((sum + count / 2) / count) : 0;
}

/* A recording's shades are averaged over each pixel's cells. Of its colours, the middle one is taken. */
static void paint_recorded(const struct shader *shader, double scale) {
    const struct board *board = shader->board;
    struct byte_cells cells = source_bytes(board->source);
    struct rect all = {0, 0, cells.size.width, cells.size.height};
    struct point center = transform_center(board->transform);
    struct point corner = {center.x - (double)shader->width / 2 / scale + 0.5,
                           center.y - (double)shader->height / 2 / scale + 0.5};
    for (int64_t y = 0; y < shader->height; y++) {
        for (int64_t x = 0; x < shader->width; x++) {
            struct rect own = rect_clip(all, (struct rect){cell_at(corner.x + (double)x / scale),
                                                           cell_at(corner.y + (double)y / scale),
                                                           cell_at(corner.x + (double)(x + 1) / scale),
                                                           cell_at(corner.y + (double)(y + 1) / scale)});
            if (rect_empty(own))
                continue;
            int state =
                board->source->has_sums
                    ? mean_shade(cells, own)
                    : cells
                          .states[(own.top + own.bottom) / 2 * cells.size.width + (own.left + own.right) / 2];
            picture_set(shader->picture, shader->pixels.left + x, shader->pixels.top + y,
                        shader->inks[state]);
        }
    }
}

void paint_shaded(struct canvas *canvas, const struct board *board) {
    struct source *source = board->source;
    double scale = board->transform->camera.scale;
    struct shader shader;
    struct rect window = shader_aim(source, board->transform, 0, &shader);
    shader.board = board;
    shader.picture = canvas->picture;
    shader.inks = board->inks->states;
    if (!canvas_prepare_tables(canvas) ||
        !canvas_find_edges(canvas, board->transform, shader.blocks, &shader.edges))
        return;
    picture_fill(canvas->picture, shader.pixels, board->inks->states[0]);
    if (board->glides)
        glide_paint_colorings(canvas, &shader, window);
    shader_paint_overlays(shader, window, false, true);
    if (source_world(source)->rule->has_exact_colors) {
        paint_recorded(&shader, scale);
    } else if (!board->glides && shader_can_tell_states(source, window)) {
        shader_paint_states(&shader, window, scale);
    } else if (shader_measure(source, board->transform, board->glides, &shader, window, &canvas->coverage)) {
        if (board->glides)
            glide_paint_coverage(canvas, &shader, window);
        else
            paint_coverage(canvas, &shader, scale);
    }
    shader_paint_overlays(shader, window, true, true);
}
