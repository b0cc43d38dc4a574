/* Shades a board under a glide, where no frame may be much brighter than the one before.
 *
 * At a pixel a cell, brightness is density. Further out that would hide all that is sparse, so it is raised
 * by a gain, as a camera's exposure is: a density d shows as gain * d / (1 + (gain - 1) * d). Each frame
 * takes the highest gain that keeps to three limits. A lone cell is clearly seen, the pixels that
 * hold cells gain no more than a share on average, and the whole frame gains only a little.
 *
 * Colours and changes, which a fixed view paints outright, come and go here over some doublings of the scale.
 */
#include "draw/raster/shader.h"

/* The most by which the mean brightness is raised, over the pixels that hold cells. */
#define MOST_LIFT_OF_CELLS 0.65
/* That over all pixels. While a sparse field leaves many of them empty, its brightness depends on how its
 * cells happen to fall on them, so its lift must be small. From so many cells to the mean pixel on, and from
 * none at a pixel a cell, it may grow evenly with each doubling. */
#define FIRST_LIFT 0.035
#define FILLING_CELLS 0.35
#define LIFT_PER_DOUBLING 0.036
/* The highest gain is this many doublings more than would give a lone cell half the brightness. */
#define SPARE_DOUBLINGS 1.5
#define FADING_OCTAVES 2.0

/* Densities are counted in bins, by a double's exponent and its first bits, from 1 down to 2^-128. */
enum { MANTISSA_BITS = 52, BIN_BITS = 2, BINS = 128 << BIN_BITS, EXPONENT_OF_ONE = 1023 };
/* The gain is found to a thousandth of a doubling. */
enum { BISECTIONS = 17 };

struct histogram {
    double counts[BINS], sums[BINS];
    double mass; /* the sum of all densities */
    double lit;  /* pixels that hold cells */
};

static double density_per_coverage(const struct shader *shader) {
    return ldexp(1.0 / (SUBPIXELS * SUBPIXELS), -2 * shader->blocks.level);
}

static inline double brightness_of(double density, double gain) {
    return gain * density / (1 + (gain - 1) * density);
}

static void count_densities(const struct shader *shader, struct histogram *histogram) {
    double factor = density_per_coverage(shader);
    for (int64_t i = 0; i < shader->width * shader->height; i++) {
        if (shader->coverage[i] <= 0)
            continue;
        double density = shader->coverage[i] * factor;
        int64_t bits;
        memcpy(&bits, &density, sizeof bits);
        int64_t bin = clamp64(((int64_t)EXPONENT_OF_ONE << BIN_BITS) - (bits >> (MANTISSA_BITS - BIN_BITS)),
                              0, BINS - 1);
        histogram->counts[bin]++;
        histogram->sums[bin] += density;
        histogram->mass += density;
        histogram->lit++;
    }
}

static double lift_at(const struct histogram *histogram, double gain) {
    double lift = 0;
    for (int bin = 0; bin < BINS; bin++)
        if (histogram->counts[bin] > 0)
            lift +=
                histogram->counts[bin] * brightness_of(histogram->sums[bin] / histogram->counts[bin], gain) -
                histogram->sums[bin];
    return lift;
}

static double choose_gain(const struct shader *shader) {
    struct histogram histogram = {0};
    count_densities(shader, &histogram);
    double doublings = -2 * exact_log2(shader->board->transform->camera.scale);
    double pixels = (double)(shader->width * shader->height);
    double filling = histogram.mass > 0 ? doublings + exact_log2(histogram.mass / pixels / FILLING_CELLS) : 0;
    double lift_of_all =
        fmin(LIFT_PER_DOUBLING * doublings, FIRST_LIFT + LIFT_PER_DOUBLING * fmax(filling, 0));
    double most = fmin(MOST_LIFT_OF_CELLS * histogram.lit, lift_of_all * pixels);
    double low = 0;
    double high = doublings + fmin(doublings, SPARE_DOUBLINGS);
    for (int round = 0; round < BISECTIONS; round++) {
        double middle = (low + high) / 2;
        if (lift_at(&histogram, exact_exp2(middle)) > most)
            high = middle;
        else
            low = middle;
    }
    return exact_exp2(low);
}

static int strength_after(double doublings) {
    return (int)(FULL_FADE * clamp_real(doublings / FADING_OCTAVES, 0, 1));
}

static bool has_colorings(const struct board *board, bool over) {
    for (size_t i = 0; i < board->overlay_count; i++)
        if (!board->overlays[i].is_mark && board->overlays[i].over == over && board->overlays[i].cells->count)
            return true;
    return false;
}

/* Paints the colours apart, and then lays them on. Those over the cells are as bright as their pixels, which
 * the gain tells; it is 0 for those under them. */
static void add_colors(struct canvas *canvas, const struct shader *shader, struct rect window, double gain) {
    const struct board *board = shader->board;
    double scale = board->transform->camera.scale;
    bool over = gain > 0;
    bool has_states = over && shader_can_tell_states(board->source, window);
    if ((!has_states && !has_colorings(board, over)) || !shader_prepare_shades(canvas, shader))
        return;
    canvas->shaded_with = (struct digest){0};
    uint8_t ground = board->inks->states[0];
    struct shader apart = *shader;
    apart.picture = &canvas->shades;
    apart.pixels = picture_rect(apart.picture);
    picture_fill(apart.picture, apart.pixels, ground);
    if (has_states)
        shader_paint_states(&apart, window, scale);
    shader_paint_overlays(apart, window, over, false);
    int strength = has_states ? FULL_FADE : strength_after(exact_log2(scale / SMALLEST_COLORED_CELL));
    double factor = density_per_coverage(shader);
    for (int64_t y = 0; y < shader->height; y++) {
        for (int64_t x = 0; x < shader->width; x++) {
            uint8_t ink = picture_get(apart.picture, x, y);
            if (ink == ground)
                continue;
            if (over) {
                double brightness = brightness_of(shader->coverage[y * shader->width + x] * factor, gain);
                ink = canvas_mix(canvas, ink, ground, (int)(clamp_real(brightness, 0, 1) * FULL_COVER));
            }
            int64_t left = shader->pixels.left + x;
            int64_t top = shader->pixels.top + y;
            picture_set(shader->picture, left, top,
                        canvas_mix(canvas, ink, picture_get(shader->picture, left, top), strength));
        }
    }
}

void glide_paint_colorings(struct canvas *canvas, const struct shader *shader, struct rect window) {
    add_colors(canvas, shader, window, 0);
}

static inline double brightness_at(const struct shader *shader, int64_t pixel, double factor, double gain) {
    return clamp_real(brightness_of(shader->coverage[pixel] * factor, gain), 0, 1);
}

static inline int shade_of(double brightness) {
    return (int)(brightness * SHADE_LEVELS + 0.5);
}

/* A wide, even field would jump as one from shade to shade. So a shade that many pixels have takes the fine
 * ink of their mean brightness. A frame then still has few inks, which keeps the file small. */
static void choose_inks(const struct shader *shader, double gain, uint8_t inks[SHADE_LEVELS + 1]) {
    /* A shade of fewer pixels moves the frame's mean by less than half a level. */
    const double least_share = 0.04;
    double counts[SHADE_LEVELS + 1] = {0};
    double sums[SHADE_LEVELS + 1] = {0};
    double factor = density_per_coverage(shader);
    int64_t pixels = shader->width * shader->height;
    for (int64_t pixel = 0; pixel < pixels; pixel++) {
        if (shader->coverage[pixel] <= 0)
            continue;
        double brightness = brightness_at(shader, pixel, factor, gain);
        counts[shade_of(brightness)]++;
        sums[shade_of(brightness)] += brightness;
    }
    const struct inks *all = shader->board->inks;
    for (int shade = 0; shade <= SHADE_LEVELS; shade++)
        inks[shade] = counts[shade] > least_share * (double)pixels
                          ? all->fine_shades[(int)(sums[shade] / counts[shade] * FINE_SHADE_LEVELS + 0.5)]
                          : all->shades[shade];
}

static void paint_cells(const struct canvas *canvas, const struct shader *shader, double gain) {
    const struct board *board = shader->board;
    uint8_t steady[SHADE_LEVELS + 1];
    uint8_t changing[SHADE_LEVELS + 1];
    choose_inks(shader, gain, steady);
    int change_strength = board->earlier ? strength_after(-exact_log2(board->transform->camera.scale)) : 0;
    for (int shade = 0; shade <= SHADE_LEVELS; shade++)
        changing[shade] =
            canvas_mix(canvas, board->inks->changing[shade], steady[shade], shade ? change_strength : 0);
    const double *earlier = board->earlier ? board->earlier->items : shader->coverage;
    double factor = density_per_coverage(shader);
    struct picture picture = *shader->picture;
    for (int64_t y = 0, pixel = 0; y < shader->height; y++) {
        for (int64_t x = 0; x < shader->width; x++, pixel++) {
            if (shader->coverage[pixel] <= 0)
                continue;
            const uint8_t *inks = earlier[pixel] == shader->coverage[pixel] ? steady : changing;
            uint8_t ink = inks[shade_of(brightness_at(shader, pixel, factor, gain))];
            if (ink != board->inks->states[0])
                picture_set(&picture, shader->pixels.left + x, shader->pixels.top + y, ink);
        }
    }
}

void glide_paint_coverage(struct canvas *canvas, const struct shader *shader, struct rect window) {
    double gain = choose_gain(shader);
    paint_cells(canvas, shader, gain);
    add_colors(canvas, shader, window, gain);
}
