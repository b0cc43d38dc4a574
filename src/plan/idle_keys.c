/* A key is idle if the user gave it and the plan does not go by it. Each function here returns the reason why
 * a key is idle in one panel, or NULL if it is not. A key gets a warning if it is idle in every panel. */
#include "config/options.h"
#include "plan/color/inks.h"
#include "plan/layout/paper.h"
#include "plan/planning.h"

struct planned_panel {
    const struct figure_setup *figure;
    const struct plan *plan;
    const struct shot *shot;
    const struct panel_setup *setup;
    const struct panel *panel;
};

static const char *const REPLACED_BY_KEYFRAMES = "keyframes take its place";
static const char *const TOO_FAR_OUT = "it needs at most 16 cells to a pixel";

static const char *unless(bool has_effect, const char *reason) {
    return has_effect ? NULL : reason;
}

static const char *why_idle_in_scene(const struct scene *scene, enum key key) {
    switch (key) {
    case KEY_LIVE_CHARS:
        return unless(scene->used_live_chars, "no file is a grid of text with any of those characters");
    case KEY_SCRIPT:
        return unless(!scene->job.honors_script || scene->script_layer.present,
                      scene->part_count > 1 ? "only a lone pattern's is honoured" : "the pattern has none");
    case KEY_TOPOLOGY:
        return unless(!grid_is_infinite(&scene->world.grid), "the grid is infinite; give it a size");
    case KEY_COLORMAP:
    case KEY_RANGE:
        return unless(scene->recording, "it is for a recording");
    case KEY_SEED:
    case KEY_DENSITY:
        return unless(scene->has_soup, "the pattern is not random");
    default:
        return NULL;
    }
}

static bool is_tour(const struct panel_setup *setup) {
    return setup->sequence.poses && !setup->job->frames.keyframes.count;
}

/* For start, generations, step and max_frames. */
static const char *why_timing_is_idle(struct planned_panel planned, enum key key) {
    const struct frame_request *request = &planned.setup->request;
    const struct sequence *sequence = &planned.panel->sequence;
    if (is_tour(planned.setup))
        return unless(key != KEY_STEP, REPLACED_BY_KEYFRAMES);
    /* It also limits the frames in which the loops of several panels close together. */
    if (key == KEY_MAX_FRAMES && planned.figure->count > 1)
        return NULL;
    if (sequence->poses)
        return REPLACED_BY_KEYFRAMES;
    if (sequence->is_strip && !strip_needs_end(&request->strip))
        return "the strip takes its place";
    if (key != KEY_MAX_FRAMES)
        return NULL;
    if (planned.plan->format->lists_generations)
        return "it thins pictures, and not data; raise step for fewer rows";
    return unless(request->length.kind != LENGTH_COUNT || request->length.is_thinned,
                  "the length is given; raise step for fewer frames");
}

static bool has_fitted_view(const struct panel_setup *setup) {
    struct keyframes keyframes = setup->job->frames.keyframes;
    for (size_t i = 0; i < keyframes.count; i++) {
        enum framing framing = keyframes.items[i].view.framing;
        bool fits_by_default = i == 0 && !grid_is_bounded(&setup->scene->world.grid);
        if (framing == FRAMING_DEFAULT ? fits_by_default : framing != FRAMING_RECT)
            return true;
    }
    return setup->sequence.fitted || is_tour(setup);
}

static const char *why_idle_in_frames(struct planned_panel planned, enum key key) {
    const struct panel_setup *setup = planned.setup;
    bool glides = setup->sequence.poses != NULL;
    bool is_of_time = key == KEY_GENERATIONS || key == KEY_STEP || key == KEY_KEYFRAMES ||
                      (key == KEY_STRIP && strip_is_given(&setup->job->frames.strip));
    if (is_of_time && setup->job->summary && planned.plan->format->is_picture)
        return "a summary is one still";
    switch (key) {
    case KEY_START:
    case KEY_GENERATIONS:
    case KEY_STEP:
        return why_timing_is_idle(planned, key);
    case KEY_MAX_FRAMES:
        /* A gallery's is given for a whole collection, and is no mistake where one item has no use for it. */
        return planned.figure->is_card ? NULL : why_timing_is_idle(planned, key);
    case KEY_PERIOD:
        return unless(setup->findings.was_classified, "nothing here goes by what the pattern is");
    case KEY_VIEW:
        return unless(!glides || is_tour(setup), REPLACED_BY_KEYFRAMES);
    case KEY_STRIP:
        return unless(!glides || !strip_is_given(&setup->request.strip), REPLACED_BY_KEYFRAMES);
    case KEY_MARGIN:
        return unless(has_fitted_view(setup), "the view is not a fitted one");
    case KEY_CELL_SIZE:
        if (glides)
            return "keyframes set the zoom; use size";
        return unless(setup->job->layout == LAYOUT_TIGHT, "the matplotlib layout sets it");
    case KEY_LAYOUT:
        return unless(!glides || setup->job->layout == LAYOUT_TIGHT, "keyframes fill the canvas");
    default:
        return NULL;
    }
}

static bool has_envelope(const struct panel *panel) {
    return panel->coloring_count && panel->colorings[0].kind == COLORING_ENVELOPE;
}

/* Grid lines or hairlines, on the board or in an inset. */
static bool has_lines(const struct panel *panel) {
    for (size_t i = 0; i < panel->inset_count; i++)
        if (panel->insets[i].has_gridlines)
            return true;
    return panel->smallest_gridded_cell > 0;
}

static const char *why_shape_is_idle(struct planned_panel planned) {
    enum cell_shape shape = planned.setup->look.cell_shape;
    if (shape == CELL_ROUND)
        return unless(planned.panel->has_round_cells, "round cells need 5 or more whole pixels");
    bool needs_polygons =
        shape == CELL_POLYGON && lattice_has_polygons(lattice_of(planned.setup->scene->rule));
    return unless(!needs_polygons || planned.panel->sequence.viewport.polygons,
                  "polygons need cells of 4 or more whole pixels, in the tight layout");
}

static const char *why_idle_in_look(struct planned_panel planned, enum key key) {
    const struct look *look = &planned.setup->look;
    const struct panel *panel = planned.panel;
    bool is_near = !rect_empty(inks_find_shown_cells(&panel->sequence, SMALLEST_COLORED_CELL).region);
    switch (key) {
    case KEY_COLOR_BY:
        return unless(is_near || panel->shows_changes || look->color_by == COLOR_BY_STATE, TOO_FAR_OUT);
    case KEY_ENVELOPE:
        return unless(!look->envelope || has_envelope(panel),
                      is_near ? "a ship's loop would have a seam; give generations as a count" : TOO_FAR_OUT);
    case KEY_NEIGHBORS:
        return unless(!look->neighbors || panel->has_counts, "digits need cells of 12 or more whole pixels");
    case KEY_CELL_SHAPE:
        return why_shape_is_idle(planned);
    case KEY_GRIDLINES:
        return unless(!look->gridlines || has_lines(panel), "lines need cells of 3 or more whole pixels");
    case KEY_BLEND:
        return unless(!planned.figure->job->blend || panel->blends,
                      "it is for animations in pixels, with cells of a pixel or more");
    case KEY_TRAIL:
        return unless(!look->trail || panel->trail.span.lookback || panel->shows_changes,
                      "trails need cells of a pixel or more");
    case KEY_NAMES:
        return unless(!planned.setup->job->names || planned.setup->has_names,
                      "the library knows only objects of B3/S23");
    case KEY_HAIRLINES:
        return unless(!look->hairlines || (!look->gridlines && has_lines(panel)),
                      "they are for square cells of 4 or more whole pixels, without grid lines");
    default:
        return NULL;
    }
}

static const char *why_idle_in_layout(struct planned_panel planned, enum key key) {
    bool has_several = planned.shot->slot_count > 1;
    switch (key) {
    case KEY_COLUMNS:
        return unless(has_several, "there is only one panel");
    case KEY_GAP:
        return unless(has_several || planned.plan->format->id == FORMAT_SHEET, "there is only one panel");
    case KEY_LEGEND:
        return unless(!planned.setup->job->legend || planned.figure->legend.count,
                      "no colour means anything; give color_by, or a note with a label");
    case KEY_STATE_NAMES:
        if (planned.setup->scene->rule->has_exact_colors)
            return "shades and colours have no states";
        return unless(job_wants_legend(planned.setup->job), "they show in the legend, which is off");
    case KEY_PRINT_WIDTH:
        return unless(paper_suits(planned.plan->format), "it is for PDF, SVG and PNG");
    case KEY_DPI:
        return unless(planned.figure->has_free_height && planned.plan->format->id == FORMAT_PNG,
                      "it is for a PNG that has a print_width and no size");
    case KEY_TRANSITION:
        return unless(planned.plan->shot_count > 1, "there is no shot before it");
    case KEY_ARROW:
        return unless(planned.setup != planned.figure->panels, "there is no panel before it");
    case KEY_FONT:
        return unless(planned.figure->has_words || planned.panel->has_counts, "there is no text");
    case KEY_FONT_SIZE:
        return unless(planned.figure->has_words, "there is no text");
    default:
        return NULL;
    }
}

static bool label_goes_by_time(struct label label) {
    for (size_t i = 0; i < label.count; i++)
        if (label.captions[i].during.is_in_time)
            return true;
    return false;
}

/* In any format, the pace decides how many frames fit a duration, and which of them show what is timed in
 * seconds. */
static bool frames_go_by_time(struct planned_panel planned) {
    const struct panel *panel = planned.panel;
    for (size_t i = 0; i < panel->mark_count; i++)
        if (panel->marks[i].during.is_in_time)
            return true;
    return planned.setup->job->playback.duration > 0 || label_goes_by_time(panel->label) ||
           label_goes_by_time(planned.shot->caption);
}

static const char *why_idle_in_format(struct planned_panel planned, enum key key) {
    static const char *const NOT_KEPT = "this format does not keep it";
    const struct plan *plan = planned.plan;
    const struct format *format = plan->format;
    bool is_timed = format->is_timed && !plan->is_numbered;
    /* The frames of a film, for one, are repeated to fill their time, also where each has a file. */
    bool repeats_frames = plan->playback.duration > 0;
    switch (key) {
    case KEY_FPS:
    case KEY_HOLD:
        return unless(is_timed || repeats_frames || frames_go_by_time(planned), NOT_KEPT);
    case KEY_PLAYS:
        return unless(is_timed && !format->is_video, NOT_KEPT);
    case KEY_TRANSITION:
        return unless(format->is_timed, NOT_KEPT);
    case KEY_EFFORT:
        return unless(format->has_effort, "this format is not compressed");
    default:
        return NULL;
    }
}

static const char *why_idle(struct planned_panel planned, enum key key) {
    const struct format *format = planned.plan->format;
    if (!format->is_picture && OPTIONS[key].affects == AFFECTS_PICTURE)
        return format->instead_of_picture;
    const char *reason = why_idle_in_scene(planned.setup->scene, key);
    if (!reason)
        reason = why_idle_in_frames(planned, key);
    if (reason || !format->is_picture)
        return reason;
    reason = why_idle_in_look(planned, key);
    if (!reason)
        reason = why_idle_in_layout(planned, key);
    return reason ? reason : why_idle_in_format(planned, key);
}

static bool anyone_gives(const struct figure_setup *figure, enum key key) {
    for (size_t i = 0; i < figure->count; i++)
        if (job_asks(figure->panels[i].job, key))
            return true;
    return false;
}

/* A panel's own value of a key may stand in its automatic caption. */
static bool may_be_in_caption(const struct figure_setup *figure, enum key key) {
    for (size_t i = 0; i < figure->count; i++) {
        const struct job *job = figure->panels[i].job;
        if (job_gives_own(job, figure->job, key) && !job_has(job, KEY_LABEL) && key != KEY_ARROW)
            return true;
    }
    return false;
}

/* NULL if the shot has a use for it. A title card has one for its type and its time. */
static const char *why_idle_in_shot(const struct figure_setup *figure, const struct plan *plan,
                                    const struct shot *shot, enum key key) {
    bool suits_title = key == KEY_FONT || key == KEY_FONT_SIZE || key == KEY_TRANSITION;
    const char *reason = unless(suits_title, "a title card has no cells");
    for (size_t i = 0; i < figure->count; i++) {
        reason =
            why_idle((struct planned_panel){figure, plan, shot, &figure->panels[i], &shot->panels[i]}, key);
        if (!reason)
            break;
    }
    return reason;
}

struct idleness {
    const char *reason;      /* NULL if the key is not idle */
    const char *side_effect; /* NULL if it has none */
};

static bool asks_for_round_cells_in_place_of_polygons(const struct figure_setup *figure) {
    for (size_t i = 0; i < figure->count; i++) {
        const struct panel_setup *setup = &figure->panels[i];
        if (setup->look.cell_shape == CELL_ROUND && lattice_has_polygons(lattice_of(setup->scene->rule)))
            return true;
    }
    return false;
}

/* What an idle key does all the same, or NULL. */
static const char *side_effect_of(const struct figure_setup *figure, const struct shot *shot, enum key key) {
    if (key == KEY_GRIDLINES && shot->slot_count == 1 && !rect_empty(shot->panels[0].frame))
        return "draws only the board's frame";
    if (key == KEY_CELL_SHAPE && asks_for_round_cells_in_place_of_polygons(figure))
        return "gives squares";
    return NULL;
}

static struct idleness idleness_of(const struct film_setup *film, const struct plan *plan, enum key key) {
    struct idleness idleness = {0};
    for (size_t i = 0; i < film->count; i++) {
        const struct figure_setup *figure = &film->shots[i];
        const struct shot *shot = &plan->shots[i];
        const char *own = why_idle_in_shot(figure, plan, shot, key);
        if (!anyone_gives(figure, key) && (figure->count || own || !job_asks(figure->job, key)))
            continue;
        if (!own || may_be_in_caption(figure, key))
            return (struct idleness){0};
        idleness.reason = own;
        if (!idleness.side_effect)
            idleness.side_effect = side_effect_of(figure, shot, key);
    }
    return idleness;
}

static void warn_if_idle(const struct film_setup *film, const struct plan *plan, const struct plan *unreduced,
                         enum key key) {
    struct idleness idleness = idleness_of(film, plan, key);
    if (!idleness.reason)
        return;
    const char *verdict = "has no effect";
    if (idleness.side_effect)
        verdict = idleness.side_effect;
    else if (!idleness_of(film, unreduced, key).reason)
        verdict = "is left out to fit max_bytes";
    task_warn(film->task, "%s %s: %s", OPTIONS[key].key, verdict, idleness.reason);
}

/* Whether the colour is the user's, and not a style's or a script's. */
static bool gives_color(const struct job *job, enum color_use use) {
    uint32_t color = job->look.colors.of[use];
    bool is_styles = job->style && job->style->look.colors.of[use] == color;
    bool is_scripts = job->script && job->script->look.colors.of[use] == color;
    return color && !is_styles && !is_scripts;
}

static void warn_of_idle_colors(const struct figure_setup *figure, const struct panel *panel) {
    const struct panel_setup *setup = &figure->panels[0];
    const struct look *look = &setup->look;
    const struct {
        enum color_use use;
        bool has_effect;
        const char *warning;
    } colors[] = {
        {COLOR_GRID, look->gridlines || !rect_empty(panel->frame), "grid has no effect without gridlines"},
        {COLOR_TRAIL, look->trail > 0, "trail has no effect without a trail"},
        {COLOR_TEXT, figure->has_words || look->neighbors, "text has no effect without a label"},
        {COLOR_ENVELOPE, look->envelope, "envelope has no effect without an envelope"},
        {COLOR_BORN, look->color_by == COLOR_BY_CHANGE, "born has no effect unless color_by is \"change\""},
        {COLOR_DYING, look->color_by == COLOR_BY_CHANGE, "dying has no effect unless color_by is \"change\""},
        {COLOR_INPUT, look->color_by == COLOR_BY_ROLE, "input has no effect unless color_by is \"role\""},
        {COLOR_OUTPUT, look->color_by == COLOR_BY_ROLE, "output has no effect unless color_by is \"role\""}};
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        if (!colors[i].has_effect && gives_color(setup->job, colors[i].use))
            task_warn(figure->task, "colors.%s", colors[i].warning);
    if (job_asks(setup->job, KEY_COLORS) && look->colors.state_count > setup->scene->rule->states)
        task_warn(figure->task, "colors.states has more colours than the rule's %d states",
                  setup->scene->rule->states);
}

static void warn_of_idle_labels(const struct figure_setup *figure) {
    for (size_t panel = 0; panel < figure->count; panel++) {
        const struct job *job = figure->panels[panel].job;
        for (size_t i = 0; !job_wants_legend(job) && i < job->notes.count; i++) {
            if (job->notes.items[i].label) {
                task_warn(figure->task, "a note's label has no effect without a legend");
                return;
            }
        }
    }
}

void plan_warn_of_idle_keys(const struct film_setup *film, const struct plan *plan,
                            const struct plan *unreduced) {
    for (enum key key = 0; key < KEY_COUNT; key++)
        if (option_shapes_what_is_seen(key))
            warn_if_idle(film, plan, unreduced, key);
    if (!plan->format->is_picture)
        return;
    for (size_t i = 0; i < film->count; i++)
        warn_of_idle_labels(&film->shots[i]);
    /* A colour that one panel has no use for may serve another. */
    if (film->count == 1 && film->shots[0].count == 1)
        warn_of_idle_colors(&film->shots[0], &plan->shots[0].panels[0]);
}
