/* The population under the board. Each frame draws what has passed in colour, and what is to come faintly. */
#include "draw/overlays/overlays.h"

#include "draw/pen.h"
#include "model/palette.h"
#include "model/ticks.h"

#include <math.h>
#include <stdio.h>

/* In ems of the small type. */
#define CURVE_WEIGHT 0.12
#define CURSOR_SIZE 0.6

static void draw_levels(const struct panel *panel, const struct transform *transform, struct text_line line,
                        struct surface *surface) {
    const struct plot *plot = &panel->plot;
    struct rect axes = transform_place(transform, plot->axes);
    char text[DECIMAL_SIZE];
    double level = panel->plot.logarithmic ? 1 : 0;
    /* Rounding must not lose the top one. */
    while (level < plot->top * 1.001) {
        double y = (double)transform->y + ticks_plot_point(plot, plot->first, level).y;
        surface->fill(surface, (struct rect){axes.left, (int64_t)y, axes.right, (int64_t)y + 1},
                      plot->level_ink);
        line.text = ticks_spell_population(level, text);
        double half = type_width(line.type, line.text) / 2;
        pen_word(surface, line, (struct point){(double)axes.left - line.type.size / 2.0 - half, y});
        level = panel->plot.logarithmic ? level * plot->level_step : level + plot->level_step;
    }
}

static void draw_generations(const struct panel *panel, const struct transform *transform,
                             struct text_line line, struct surface *surface) {
    const struct plot *plot = &panel->plot;
    struct rect axes = transform_place(transform, plot->axes);
    char text[DECIMAL_SIZE];
    /* Numbers stand at least three ems apart. */
    double room =
        type_width(line.type, slice_of(number_format((uint128)plot->last, true, text))) + 3 * line.type.size;
    double least = (double)(plot->last - plot->first) * room / (double)max64(rect_width(axes), 1);
    int64_t step = (int64_t)fmin(ticks_step(least), (double)NUMBER_LIMIT);
    int gap = line.type.size / 3;
    double y = (double)(axes.bottom + gap + type_middle(line.type));
    for (int64_t tick = ceil_div(plot->first, step); tick <= plot->last / step; tick++) {
        int64_t generation = tick * step;
        line.text = slice_of(number_format((uint128)generation, true, text));
        pen_word(surface, line,
                 (struct point){(double)transform->x + ticks_plot_point(plot, generation, 0).x, y});
    }
}

static void draw_cursor(const struct panel_state *state, struct point cursor, struct text_line line,
                        struct surface *surface) {
    uint128 population = state->facts.population;
    struct point dot[] = {cursor, cursor};
    struct shape shape = {.points = dot,
                          .count = COUNT_OF(dot),
                          .width = CURSOR_SIZE * line.type.size,
                          .ink = state->panel->plot.curve_ink,
                          .clip = line.clip};
    surface->shape(surface, &shape);
    char number[DECIMAL_SIZE];
    char text[DECIMAL_SIZE + sizeof " cells"];
    snprintf(text, sizeof text, "%s cell%s", number_format(population, true, number),
             population == 1 ? "" : "s");
    line.text = slice_of(text);
    line.ink = shape.ink;
    pen_word(surface, line, (struct point){cursor.x, (double)(line.clip.top + type_middle(line.type))});
}

void plot_draw(struct panel_state *state, const struct transform *transform, struct surface *surface) {
    const struct panel *panel = state->panel;
    const struct plot *plot = &panel->plot;
    if (!plot->count)
        return;
    struct text_line line = {.type = panel->types.small,
                             .ink = panel->inks.faint_text,
                             .clip = transform_place(transform, plot->box)};
    draw_levels(panel, transform, line, surface);
    draw_generations(panel, transform, line, surface);
    /* The cursor goes into the curve, between the points that have passed and those to come. */
    struct point cursor = ticks_plot_point(plot, state->facts.generation, (double)state->facts.population);
    size_t passed = 0;
    while (passed < plot->count && plot->points[passed].x < cursor.x)
        passed++;
    for (size_t i = 0; i <= plot->count; i++) {
        struct point point = i == passed ? cursor : plot->points[i < passed ? i : i - 1];
        state->curve[i] = (struct point){point.x + (double)transform->x, point.y + (double)transform->y};
    }
    struct shape future = {.points = state->curve + passed,
                           .count = plot->count + 1 - passed,
                           .width = CURVE_WEIGHT * line.type.size,
                           .ink = plot->future_ink,
                           .clip = line.clip};
    struct shape past = {.points = state->curve,
                         .count = passed + 1,
                         .width = future.width,
                         .ink = plot->curve_ink,
                         .clip = line.clip};
    surface->shape(surface, &future);
    surface->shape(surface, &past);
    draw_cursor(state, state->curve[passed], line, surface);
}
