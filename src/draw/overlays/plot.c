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
    for (int index = 0; index < ticks_plot_levels(plot); index++) {
        char text[DECIMAL_SIZE];
        double level = ticks_plot_level(plot, index, text);
        double y = (double)transform->y + ticks_plot_point(plot, plot->first, level).y;
        surface->fill(surface, (struct rect){axes.left, (int64_t)y, axes.right, (int64_t)y + 1},
                      plot->level_ink);
        line.text = slice_of(text);
        double half = type_width(line.type, line.text) / 2;
        pen_word(surface, line, (struct point){(double)axes.left - line.type.size / 2.0 - half, y});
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

/* Where a curve stands in this frame. */
struct cursor {
    struct amount amount;
    struct point point; /* on the surface */
    uint8_t ink;
};

/* The cursor goes into the curve, between the points that have passed and those to come. */
static void draw_curve(struct panel_state *state, const struct transform *transform,
                       const struct curve *curve, struct cursor cursor, struct shape style,
                       struct surface *surface) {
    size_t count = state->panel->plot.count;
    size_t passed = 0;
    while (passed < count && curve->points[passed].x + (double)transform->x < cursor.point.x)
        passed++;
    for (size_t i = 0; i < count; i++)
        state->curve[i < passed ? i : i + 1] = (struct point){curve->points[i].x + (double)transform->x,
                                                              curve->points[i].y + (double)transform->y};
    state->curve[passed] = cursor.point;
    bool is_past = style.ink == curve->ink;
    style.points = is_past ? state->curve : state->curve + passed;
    style.count = is_past ? passed + 1 : count + 1 - passed;
    surface->shape(surface, &style);
}

static void draw_dot(struct cursor cursor, struct text_line line, struct surface *surface) {
    struct point ends[] = {cursor.point, cursor.point};
    surface->shape(surface, &(struct shape){.points = ends,
                                            .count = COUNT_OF(ends),
                                            .width = CURSOR_SIZE * line.type.size,
                                            .ink = cursor.ink,
                                            .clip = line.clip});
}

enum { READING_SIZE = DECIMAL_SIZE + sizeof " cells" };

static struct slice spell_reading(struct amount amount, bool is_alone, char text[READING_SIZE]) {
    char number[DECIMAL_SIZE];
    amount_format(amount, true, number);
    if (amount.is_sum)
        snprintf(text, READING_SIZE, "sum %s", number);
    else if (is_alone)
        snprintf(text, READING_SIZE, "%s cell%s", number, amount.count == 1 ? "" : "s");
    else
        snprintf(text, READING_SIZE, "%s", number);
    return slice_of(text);
}

/* The curves' numbers stand in a row above the cursor, as many as fit. */
static void draw_readings(const struct cursor *cursors, size_t count, struct text_line line,
                          struct surface *surface) {
    char texts[MOST_CURVES][READING_SIZE];
    double widths[MOST_CURVES];
    double gap = line.type.size;
    double whole = -gap;
    size_t shown = 0;
    for (; shown < count; shown++) {
        widths[shown] = type_width(line.type, spell_reading(cursors[shown].amount, count == 1, texts[shown]));
        if (shown && whole + gap + widths[shown] > (double)rect_width(line.clip))
            break;
        whole += gap + widths[shown];
    }
    double left =
        fmax(fmin(cursors[0].point.x - whole / 2, (double)line.clip.right - whole), (double)line.clip.left);
    for (size_t i = 0; i < shown; i++) {
        line.text = slice_of(texts[i]);
        line.ink = cursors[i].ink;
        pen_word(surface, line,
                 (struct point){left + widths[i] / 2, (double)(line.clip.top + type_middle(line.type))});
        left += widths[i] + gap;
    }
}

static void find_cursors(struct panel_state *state, const struct transform *transform,
                         struct cursor *cursors) {
    const struct plot *plot = &state->panel->plot;
    for (size_t i = 0; i < plot->curve_count; i++) {
        const struct curve *curve = &plot->curves[i];
        struct amount amount = state->facts.population;
        if (plot->curves[0].state)
            amount.count = (uint128)state->state_counts[curve->state];
        struct point point = ticks_plot_point(plot, state->facts.generation, amount_value(amount));
        cursors[i] = (struct cursor){
            amount, {point.x + (double)transform->x, point.y + (double)transform->y}, curve->ink};
    }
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
    struct cursor cursors[MOST_CURVES] = {0};
    find_cursors(state, transform, cursors);
    struct shape style = {.width = CURVE_WEIGHT * line.type.size, .clip = line.clip};
    for (size_t i = 0; i < plot->curve_count; i++) {
        style.ink = plot->curves[i].future_ink;
        draw_curve(state, transform, &plot->curves[i], cursors[i], style, surface);
    }
    for (size_t i = 0; i < plot->curve_count; i++) {
        style.ink = plot->curves[i].ink;
        draw_curve(state, transform, &plot->curves[i], cursors[i], style, surface);
        draw_dot(cursors[i], line, surface);
    }
    draw_readings(cursors, plot->curve_count, line, surface);
}
