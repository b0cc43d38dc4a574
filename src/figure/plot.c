/* The whole curve is traced before the first frame, with at most a point for each pixel across, so its memory
 * does not grow with the frames. Each frame draws what has passed in colour, and what is to come faintly. */
#include "figure/plot.h"

#include "figure/ticks.h"
#include "render/accents.h"
#include "render/palette.h"
#include "render/pen.h"

#include <math.h>
#include <stdio.h>

/* In ems of the small type. */
enum { USUAL_HEIGHT = 7, LEAST_WIDTH = 20 };
/* In the same. */
#define CURVE_WEIGHT 0.12
#define CURSOR_SIZE 0.6
/* The cursor's text stands in the room above the top line. */
#define HEADROOM 1.6
enum { MOST_LEVELS = 3 };

struct plot {
    struct rect axes;    /* from the stage's corner */
    int64_t first, last; /* generations, as labels count them */
    double top;          /* the population at the highest level */
    double level_step;   /* from one level to the next: a difference, or a factor */
    uint8_t curve_ink, future_ink, level_ink;
    size_t count;
    struct spot *points; /* from the stage's corner */
    struct spot *placed; /* the same on the surface, and one more */
};

static int64_t curve_height(const struct panel *panel) {
    return panel->plot.height ? panel->plot.height : USUAL_HEIGHT * (int64_t)panel->dress.types->small.size;
}

static int64_t headroom(struct type type) {
    return (int64_t)(HEADROOM * type.size);
}

struct size plot_measure(const struct panel *panel) {
    if (!panel->plot.wanted)
        return (struct size){0};
    struct type type = panel->dress.types->small;
    return (struct size){LEAST_WIDTH * (int64_t)type.size,
                         headroom(type) + curve_height(panel) + type.size / 3 + type_line_height(type)};
}

static struct spot place_of(const struct panel *panel, int64_t generation, double population) {
    const struct plot *plot = panel->pass->plot;
    double across = plot->last > plot->first
                        ? (double)(generation - plot->first) / (double)(plot->last - plot->first)
                        : 0.5;
    double up = population / plot->top;
    if (panel->plot.logarithmic)
        up = exact_log2(fmax(population, 1)) / exact_log2(plot->top);
    return (struct spot){(double)plot->axes.left + 0.5 + across * (double)(rect_width(plot->axes) - 1),
                         (double)plot->axes.bottom - 0.5 - up * (double)(rect_height(plot->axes) - 1)};
}

/* Stores each point as a generation and a population, and returns the highest population of any frame. */
static double trace(const struct panel *panel, struct plot *plot) {
    const struct plan *plan = &panel->plan;
    struct universe *universe = panel->director.universe;
    double highest = 1;
    size_t next = 0;
    for (int64_t frame = 0; frame < plan->frames && universe_seek(universe, plan_generation(plan, frame));
         frame++) {
        double population = (double)universe_population(universe);
        highest = fmax(highest, population);
        if (frame == (int64_t)next * (plan->frames - 1) / max64((int64_t)plot->count - 1, 1))
            plot->points[next++] =
                (struct spot){(double)(plan_generation(plan, frame) - plan->unseen), population};
    }
    return highest;
}

static void choose_levels(bool logarithmic, double highest, struct plot *plot) {
    if (!logarithmic) {
        plot->level_step = ticks_step(highest / (MOST_LEVELS + 1));
        plot->top = plot->level_step * ceil(highest / plot->level_step);
        return;
    }
    plot->level_step = 10;
    while (plot->level_step * plot->level_step * plot->level_step * plot->level_step < highest)
        plot->level_step *= 10;
    plot->top = plot->level_step;
    while (plot->top < highest)
        plot->top *= plot->level_step;
}

/* Past a billion, a level is written as a power of ten. */
static struct slice spell(double number, char text[DECIMAL_SIZE]) {
    if (number < 1e9)
        number_format((uint128)number, true, text);
    else
        snprintf(text, DECIMAL_SIZE, "%.2g", number);
    return slice_of(text);
}

static void lay_out_axes(const struct panel *panel, struct plot *plot) {
    struct type type = panel->dress.types->small;
    char text[DECIMAL_SIZE];
    double widest = type_width(type, spell(plot->top, text));
    plot->axes = panel->dress.plot;
    plot->axes.left += (int64_t)widest + type.size / 2;
    /* The cursor is whole on the last frame. */
    plot->axes.right -= type.size / 2;
    plot->axes.top += headroom(type);
    plot->axes.bottom = plot->axes.top + curve_height(panel);
    for (size_t i = 0; i < plot->count; i++)
        plot->points[i] = place_of(panel, (int64_t)plot->points[i].x, plot->points[i].y);
}

bool plot_begin(struct panel *panel, const struct scheme *scheme) {
    struct task *task = universe_task(panel->director.universe);
    struct pass *pass = panel->pass;
    task_use(task, KEY_PLOT);
    if (!panel->plot.wanted)
        return true;
    struct plot *plot = memory_alloc(task, 1, sizeof *plot);
    if (!plot)
        return false;
    pass->plot = plot;
    plot->count = (size_t)min64(panel->plan.frames, rect_width(panel->dress.plot));
    plot->points = memory_alloc(task, 2 * plot->count + 1, sizeof *plot->points);
    if (!plot->points)
        return false;
    plot->placed = plot->points + plot->count;
    plot->first = plan_generation(&panel->plan, 0) - panel->plan.unseen;
    plot->last = plan_last_generation(&panel->plan) - panel->plan.unseen;
    choose_levels(panel->plot.logarithmic, trace(panel, plot), plot);
    lay_out_axes(panel, plot);
    const uint32_t *colors = pass->palette->colors;
    plot->curve_ink = palette_ink(pass->palette, accent_of_curve(scheme));
    plot->future_ink =
        palette_ink(pass->palette, color_mix(colors[0], colors[pass->text_ink], 2, BLEND_STEPS));
    plot->level_ink =
        palette_ink(pass->palette, color_mix(colors[0], colors[pass->text_ink], 1, BLEND_STEPS));
    palette_add_blends(pass->palette, plot->curve_ink, 0);
    return task_ok(task);
}

static void draw_levels(const struct panel *panel, const struct transform *transform,
                        struct lettering lettering, struct surface *surface) {
    const struct plot *plot = panel->pass->plot;
    struct rect axes = transform_place(transform, plot->axes);
    char text[DECIMAL_SIZE];
    double level = panel->plot.logarithmic ? 1 : 0;
    /* Rounding must not lose the top one. */
    while (level < plot->top * 1.001) {
        double y = (double)transform->y + place_of(panel, plot->first, level).y;
        surface->fill(surface, (struct rect){axes.left, (int64_t)y, axes.right, (int64_t)y + 1},
                      plot->level_ink);
        lettering.text = spell(level, text);
        double half = type_width(lettering.type, lettering.text) / 2;
        pen_word(surface, lettering, (struct spot){(double)axes.left - lettering.type.size / 2.0 - half, y});
        level = panel->plot.logarithmic ? level * plot->level_step : level + plot->level_step;
    }
}

static void draw_generations(const struct panel *panel, const struct transform *transform,
                             struct lettering lettering, struct surface *surface) {
    const struct plot *plot = panel->pass->plot;
    struct rect axes = transform_place(transform, plot->axes);
    char text[DECIMAL_SIZE];
    /* Numbers stand at least three ems apart. */
    double room = type_width(lettering.type, slice_of(number_format((uint128)plot->last, true, text))) +
                  3 * lettering.type.size;
    double least = (double)(plot->last - plot->first) * room / (double)max64(rect_width(axes), 1);
    int64_t step = (int64_t)fmin(ticks_step(least), (double)NUMBER_LIMIT);
    int gap = lettering.type.size / 3;
    double y = (double)(axes.bottom + gap + type_middle(lettering.type));
    for (int64_t tick = ceil_div(plot->first, step); tick <= plot->last / step; tick++) {
        int64_t generation = tick * step;
        lettering.text = slice_of(number_format((uint128)generation, true, text));
        pen_word(surface, lettering,
                 (struct spot){(double)transform->x + place_of(panel, generation, 0).x, y});
    }
}

static void draw_cursor(const struct panel *panel, struct spot cursor, struct lettering lettering,
                        struct surface *surface) {
    uint128 population = panel->pass->facts.population;
    struct spot dot[] = {cursor, cursor};
    struct shape shape = {.points = dot,
                          .count = COUNT_OF(dot),
                          .width = CURSOR_SIZE * lettering.type.size,
                          .ink = panel->pass->plot->curve_ink,
                          .clip = lettering.clip};
    surface->shape(surface, &shape);
    char number[DECIMAL_SIZE];
    char text[DECIMAL_SIZE + sizeof " cells"];
    snprintf(text, sizeof text, "%s cell%s", number_format(population, true, number),
             population == 1 ? "" : "s");
    lettering.text = slice_of(text);
    lettering.ink = shape.ink;
    pen_word(surface, lettering,
             (struct spot){cursor.x, (double)(lettering.clip.top + type_middle(lettering.type))});
}

void plot_draw(const struct panel *panel, const struct transform *transform, struct surface *surface) {
    const struct pass *pass = panel->pass;
    struct plot *plot = pass->plot;
    if (!plot)
        return;
    struct lettering lettering = {.type = panel->dress.types->small,
                                  .ink = pass->faint_ink,
                                  .clip = transform_place(transform, panel->dress.plot)};
    draw_levels(panel, transform, lettering, surface);
    draw_generations(panel, transform, lettering, surface);
    /* The cursor goes into the curve, between the points that have passed and those to come. */
    struct spot cursor = place_of(panel, pass->facts.generation, (double)pass->facts.population);
    size_t passed = 0;
    while (passed < plot->count && plot->points[passed].x < cursor.x)
        passed++;
    for (size_t i = 0; i <= plot->count; i++) {
        struct spot point = i == passed ? cursor : plot->points[i < passed ? i : i - 1];
        plot->placed[i] = (struct spot){point.x + (double)transform->x, point.y + (double)transform->y};
    }
    struct shape future = {.points = plot->placed + passed,
                           .count = plot->count + 1 - passed,
                           .width = CURVE_WEIGHT * lettering.type.size,
                           .ink = plot->future_ink,
                           .clip = lettering.clip};
    struct shape past = {.points = plot->placed,
                         .count = passed + 1,
                         .width = future.width,
                         .ink = plot->curve_ink,
                         .clip = lettering.clip};
    surface->shape(surface, &future);
    surface->shape(surface, &past);
    draw_cursor(panel, plot->placed[passed], lettering, surface);
}

void plot_end(struct panel *panel) {
    if (panel->pass->plot)
        memory_free(panel->pass->plot->points);
    memory_free(panel->pass->plot);
}
