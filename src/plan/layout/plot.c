/* Each panel's curves are first traced as generations and populations. Then the panels agree on their axes,
 * and the points get their places. A curve has at most a point for each pixel across, so its memory does not
 * grow with the frames. */
#include "plan/layout/plot.h"

#include <float.h>
#include <math.h>

#include "model/ticks.h"
#include "plan/color/accents.h"

/* In ems of the small type. The cursor's text stands in the headroom, above the top line. */
enum { USUAL_HEIGHT = 7, LEAST_WIDTH = 20 };
#define HEADROOM 1.6
enum { MOST_LEVELS = 3 };

static int64_t curve_height(const struct plot_request *request, struct type type) {
    return request->height ? request->height : USUAL_HEIGHT * (int64_t)type.size;
}

static int64_t headroom(struct type type) {
    return (int64_t)(HEADROOM * type.size);
}

struct size plot_measure(const struct plot_request *request, struct type type) {
    if (!request->wanted)
        return (struct size){0};
    return (struct size){LEAST_WIDTH * (int64_t)type.size, headroom(type) + curve_height(request, type) +
                                                               type.size / 3 + type_line_height(type)};
}

/* Counting by state goes through every cell, which takes too long for more. */
enum { MOST_COUNTED_CELLS = 1 << 22 };
/* Past this, a sum's levels would overflow. */
#define LARGEST_PLOTTED 1e300

/* What the frames have shown so far. */
struct tracing {
    struct curve curves[RULE_MOST_STATES]; /* by state; without points until that has a cell */
    bool counts_states;
    double lowest, highest; /* of the whole population */
    double highest_of_a_state;
};

static bool trace_states(const struct panel_colors *colors, struct tracing *tracing, bool is_point,
                         size_t index) {
    int64_t counts[RULE_MOST_STATES];
    source_count_states(colors->setup->findings.source, counts);
    size_t curves = 0;
    for (int state = 1; state < colors->setup->scene->rule->states; state++) {
        struct curve *curve = &tracing->curves[state];
        curves += curve->points || counts[state];
        tracing->counts_states = curves <= MOST_CURVES;
        if (counts[state] && !curve->points && tracing->counts_states)
            curve->points =
                arena_alloc(colors->task, colors->arena, colors->panel->plot.count, sizeof *curve->points);
        if (curve->points && is_point)
            curve->points[index].y = (double)counts[state];
        tracing->highest_of_a_state = fmax(tracing->highest_of_a_state, (double)counts[state]);
    }
    return task_ok(colors->task);
}

static bool trace_frames(const struct panel_colors *colors, struct tracing *tracing) {
    struct source *source = colors->setup->findings.source;
    const struct sequence *sequence = &colors->panel->sequence;
    int64_t gaps = max64((int64_t)colors->panel->plot.count - 1, 1);
    size_t next = 0;
    for (int64_t frame = 0; frame < sequence->frames; frame++) {
        int64_t generation = sequence_generation(sequence, frame);
        if (!source_seek(source, generation))
            return false;
        double population =
            fmin(fmax(amount_value(source_amount(source)), -LARGEST_PLOTTED), LARGEST_PLOTTED);
        tracing->lowest = fmin(tracing->lowest, population);
        tracing->highest = fmax(tracing->highest, population);
        bool is_point = frame == (int64_t)next * (sequence->frames - 1) / gaps;
        tracing->counts_states &= source->recorded_frames || population <= MOST_COUNTED_CELLS;
        if (tracing->counts_states && !trace_states(colors, tracing, is_point, next))
            return false;
        if (is_point)
            tracing->curves[0].points[next++] =
                (struct point){(double)(generation - sequence->unseen), population};
    }
    return task_ok(colors->task);
}

static void color_curve(const struct panel_colors *colors, struct curve *curve) {
    /* A thin line needs more contrast than a patch. */
    enum { LEAST_LINE_CONTRAST = 4 * LEAST_CONTRAST };
    struct palette_draft *draft = colors->draft;
    uint32_t page = draft->palette.colors[colors->page_ink];
    uint32_t text = draft->palette.colors[colors->panel->inks.text];
    uint32_t color = curve->state ? draft->palette.colors[colors->panel->inks.states[curve->state]]
                                  : accent_of_curve(page);
    if (color_distance(color, page) < LEAST_LINE_CONTRAST)
        color = color_mix(color, text, 1, 2);
    curve->ink = palette_ink(draft, color);
    curve->future_ink = palette_ink(draft, color_mix(page, curve->state ? color : text, 1, 3));
    palette_add_blends(draft, curve->ink, colors->page_ink);
}

static bool keep_curves(const struct panel_colors *colors, struct tracing *tracing) {
    struct plot *plot = &colors->panel->plot;
    struct curve *curves = arena_alloc(colors->task, colors->arena, MOST_CURVES, sizeof *curves);
    if (!curves)
        return false;
    plot->curves = curves;
    for (int state = 1; tracing->counts_states && state < RULE_MOST_STATES; state++) {
        struct point *points = tracing->curves[state].points;
        for (size_t i = 0; points && i < plot->count; i++)
            points[i].x = tracing->curves[0].points[i].x;
        if (points)
            curves[plot->curve_count++] = (struct curve){.state = state, .points = points};
    }
    plot->top = plot->curve_count ? tracing->highest_of_a_state : tracing->highest;
    if (!plot->curve_count)
        curves[plot->curve_count++] = tracing->curves[0];
    for (size_t i = 0; i < plot->curve_count; i++)
        color_curve(colors, &curves[i]);
    return true;
}

bool plot_trace(const struct panel_colors *colors) {
    const struct plot_request *request = &colors->setup->job->plot;
    if (!request->wanted)
        return true;
    const struct sequence *sequence = &colors->panel->sequence;
    const struct rule *rule = colors->setup->scene->rule;
    struct plot *plot = &colors->panel->plot;
    plot->count = (size_t)min64(sequence->frames, rect_width(plot->box));
    struct tracing tracing = {.counts_states = rule->states > 2 && !rule->has_exact_colors,
                              .lowest = INFINITY,
                              .highest = -INFINITY};
    tracing.curves[0].points = arena_alloc(colors->task, colors->arena, plot->count, sizeof(struct point));
    if (!tracing.curves[0].points || !trace_frames(colors, &tracing) || !keep_curves(colors, &tracing))
        return false;
    plot->first = sequence_generation(sequence, 0) - sequence->unseen;
    plot->last = sequence_last_generation(sequence) - sequence->unseen;
    plot->logarithmic = request->logarithmic;
    /* Counts are seen against none. A sum may be far from zero, and change little. */
    if (colors->setup->findings.source->has_sums) {
        plot->bottom = tracing.lowest;
    } else {
        plot->bottom = plot->logarithmic ? 1 : 0;
        plot->top = fmax(plot->top, 1);
    }
    if (plot->logarithmic && plot->bottom < 1 / LARGEST_PLOTTED) {
        task_warn(colors->task, "the plot is not logarithmic, since the sum falls to %g", plot->bottom);
        plot->logarithmic = false;
    }
    const struct palette *palette = &colors->draft->palette;
    plot->level_ink = palette_ink(colors->draft, color_mix(palette->colors[colors->page_ink],
                                                           palette->colors[colors->panel->inks.text], 1, 6));
    return task_ok(colors->task);
}

static void choose_logarithmic_levels(struct plot *plot) {
    int lowest = 0;
    while (ticks_power_of_ten(lowest) > plot->bottom)
        lowest--;
    while (ticks_power_of_ten(lowest + 1) <= plot->bottom)
        lowest++;
    int highest = lowest + 1;
    while (ticks_power_of_ten(highest) < plot->top)
        highest++;
    int step = (int)ceil_div(highest - lowest, MOST_LEVELS + 1);
    plot->level_step = ticks_power_of_ten(step);
    plot->bottom = ticks_power_of_ten(lowest);
    plot->top =
        ticks_power_of_ten((int)min64(lowest + step * ceil_div(highest - lowest, step), DBL_MAX_10_EXP));
}

static void choose_levels(struct plot *plot, bool has_sums) {
    /* Sums that differ by a smaller part differ only by rounding, and are drawn level. */
    const double least_change = 1e-6;
    if (plot->logarithmic) {
        choose_logarithmic_levels(plot);
        return;
    }
    double size = fmax(fabs(plot->bottom), fabs(plot->top));
    if (plot->top - plot->bottom <= size * least_change || size < 1 / LARGEST_PLOTTED) {
        plot->bottom = fmin(plot->bottom, 0);
        plot->top = size < 1 / LARGEST_PLOTTED ? 1 : fmax(plot->top, 0);
    }
    double least_step = (plot->top - plot->bottom) / (MOST_LEVELS + 1);
    plot->level_step = has_sums ? ticks_fine_step(least_step) : ticks_step(least_step);
    plot->bottom = plot->level_step * floor(plot->bottom / plot->level_step);
    plot->top = plot->level_step * ceil(plot->top / plot->level_step);
}

static struct rect axes_of(const struct plot *plot, const struct plot_request *request, struct type type) {
    double widest = 0;
    for (int level = 0; level < ticks_plot_levels(plot); level++) {
        char text[DECIMAL_SIZE];
        ticks_plot_level(plot, level, text);
        widest = fmax(widest, type_width(type, slice_of(text)));
    }
    struct rect axes = plot->box;
    axes.left += (int64_t)widest + type.size / 2;
    /* The cursor is whole on the last frame. */
    axes.right -= type.size / 2;
    axes.top += headroom(type);
    axes.bottom = axes.top + curve_height(request, type);
    return axes;
}

static bool has_sums(const struct layout *layout, size_t index) {
    return layout->setup->panels[index].findings.source->has_sums;
}

/* Widens a plot to all others that measure the same thing in the same way. */
static void share_axes(const struct layout *layout, size_t index) {
    struct plot *plot = &layout->panels[index].plot;
    for (size_t i = 0; i < layout->setup->count; i++) {
        const struct plot *other = &layout->panels[i].plot;
        if (!other->count || other->logarithmic != plot->logarithmic ||
            has_sums(layout, i) != has_sums(layout, index))
            continue;
        plot->first = min64(plot->first, other->first);
        plot->last = max64(plot->last, other->last);
        plot->bottom = fmin(plot->bottom, other->bottom);
        plot->top = fmax(plot->top, other->top);
    }
}

void plots_place(const struct layout *layout) {
    for (size_t i = 0; i < layout->setup->count; i++)
        if (layout->panels[i].plot.count)
            share_axes(layout, i);
    for (size_t i = 0; i < layout->setup->count; i++) {
        struct plot *plot = &layout->panels[i].plot;
        if (!plot->count)
            continue;
        choose_levels(plot, has_sums(layout, i));
        plot->axes = axes_of(plot, &layout->setup->panels[i].job->plot, layout->panels[i].types.small);
        for (const struct curve *curve = plot->curves; curve < plot->curves + plot->curve_count; curve++)
            for (struct point *point = curve->points; point < curve->points + plot->count; point++)
                *point = ticks_plot_point(plot, (int64_t)point->x, point->y);
    }
}
