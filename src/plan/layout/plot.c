/* The curve has at most a point for each pixel across, so its memory does not grow with the frames. */
#include "plan/layout/plot.h"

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

/* Stores each point as a generation and a population, and returns the highest population of any frame. */
static double count_populations(struct source *source, const struct sequence *sequence, struct point *points,
                                size_t count) {
    double highest = 1;
    size_t next = 0;
    for (int64_t frame = 0;
         frame < sequence->frames && source_seek(source, sequence_generation(sequence, frame)); frame++) {
        double population = (double)source_population(source);
        highest = fmax(highest, population);
        if (frame == (int64_t)next * (sequence->frames - 1) / max64((int64_t)count - 1, 1))
            points[next++] =
                (struct point){(double)(sequence_generation(sequence, frame) - sequence->unseen), population};
    }
    return highest;
}

static void choose_levels(double highest, struct plot *plot) {
    if (!plot->logarithmic) {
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

static struct rect axes_of(const struct plot *plot, const struct plot_request *request, struct type type) {
    char text[DECIMAL_SIZE];
    struct rect axes = plot->box;
    axes.left += (int64_t)type_width(type, ticks_spell_population(plot->top, text)) + type.size / 2;
    /* The cursor is whole on the last frame. */
    axes.right -= type.size / 2;
    axes.top += headroom(type);
    axes.bottom = axes.top + curve_height(request, type);
    return axes;
}

bool plot_trace(const struct panel_colors *colors) {
    const struct plot_request *request = &colors->setup->job->plot;
    if (!request->wanted)
        return true;
    struct panel *panel = colors->panel;
    const struct sequence *sequence = &panel->sequence;
    struct plot *plot = &panel->plot;
    plot->count = (size_t)min64(sequence->frames, rect_width(plot->box));
    struct point *points = arena_alloc(colors->task, colors->arena, plot->count, sizeof *points);
    if (!points)
        return false;
    plot->points = points;
    plot->logarithmic = request->logarithmic;
    plot->first = sequence_generation(sequence, 0) - sequence->unseen;
    plot->last = sequence_last_generation(sequence) - sequence->unseen;
    choose_levels(count_populations(colors->setup->findings.source, sequence, points, plot->count), plot);
    plot->axes = axes_of(plot, request, panel->types.small);
    for (size_t i = 0; i < plot->count; i++)
        points[i] = ticks_plot_point(plot, (int64_t)points[i].x, points[i].y);

    struct palette_draft *draft = colors->draft;
    uint32_t page = draft->palette.colors[colors->page_ink];
    uint32_t text = draft->palette.colors[panel->inks.text];
    plot->curve_ink = palette_ink(draft, accent_of_curve(&colors->scheme));
    plot->future_ink = palette_ink(draft, color_mix(page, text, 1, 3));
    plot->level_ink = palette_ink(draft, color_mix(page, text, 1, 6));
    palette_add_blends(draft, plot->curve_ink, colors->page_ink);
    return task_ok(colors->task);
}
