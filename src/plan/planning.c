#include "plan/planning.h"

#include <inttypes.h>

#include "model/palette.h"
#include "plan/color/accents.h"
#include "plan/color/colorings.h"
#include "plan/direct/frames.h"
#include "plan/layout/insets.h"
#include "plan/layout/plot.h"
#include "plan/layout/title_card.h"
#include "plan/select/notes.h"
#include "plan/timeline.h"
/* A wider row of a sheet does not fit a screen. */
enum { WIDEST_SHEET_ROW = 2048 };

/* Chooses a panel's frames again if it has more than `most`. Keyframes and strips keep theirs. */
static bool thin_frames(const struct figure_setup *figure, const struct panel_setup *setup, int64_t most,
                        struct arena *arena, struct sequence *sequence) {
    if (!most || sequence->frames <= most || sequence->poses || sequence->is_strip)
        return true;
    struct frame_request request = setup->request;
    request.max_frames = most;
    request.step = 0;
    /* A count does not go by max_frames. Its step is odd, so that blinkers blink. */
    if (request.length.kind == LENGTH_COUNT && !request.length.is_thinned)
        request.step = ceil_div(request.length.count, most) | 1;
    if (!figure->format->is_picture)
        return frames_choose_generations(&setup->findings, &request, arena, sequence);
    return frames_choose(&setup->findings, &request, arena, sequence);
}

/* Spreads a glide's keyframes over so many frames, so that it is as smooth in any duration. */
static bool stretch_keyframes(const struct panel_setup *setup, int64_t frames, struct arena *arena,
                              struct sequence *sequence) {
    struct frame_request request = setup->request;
    size_t count = request.keyframes.count;
    struct keyframe *items = arena_copy(source_task(setup->findings.source), arena, request.keyframes.items,
                                        count * sizeof *items);
    if (!items)
        return false;
    int64_t last = max64(items[count - 1].frame, 1);
    for (size_t i = 0; i < count; i++)
        items[i].frame =
            max64(multiply_divide(items[i].frame, frames - 1, last), i ? items[i - 1].frame + 1 : 0);
    request.keyframes.items = items;
    return frames_choose(&setup->findings, &request, arena, sequence);
}

/* A step that is given stays, and only the pace is fitted to it. */
static bool fit_to_duration(const struct figure_setup *figure, const struct panel_setup *setup,
                            struct arena *arena, struct sequence *sequence) {
    int64_t most = figure->format->is_picture ? timeline_most_frames(figure->job, sequence->is_story) : 0;
    if (most && sequence->poses)
        return stretch_keyframes(setup, most, arena, sequence);
    return job_asks(setup->job, KEY_STEP) || thin_frames(figure, setup, most, arena, sequence);
}

/* A format without transparency shows the colour of a clear ground. */
static void warn_if_invisible(const struct panel_colors *colors) {
    const struct palette *palette = &colors->draft->palette;
    const struct panel *panel = colors->panel;
    if (panel->inks.states[0] == 0 && palette->transparent && !colors->layout->setup->format->is_video)
        return;
    if (colors->setup->scene->rule->has_exact_colors)
        return;
    uint32_t dead = palette->colors[panel->inks.states[0]];
    /* Shades lead to one colour for all states, which need not be that of state 1. */
    uint32_t alive =
        COLOR_CHANNELS & (panel->sequence.viewport.shaded ? colors->scheme.alive : colors->scheme.first);
    if (color_distance(dead, alive) < LEAST_CONTRAST)
        task_warn(colors->task,
                  "live cells in #%06x cannot be seen on a background of #%06x; set both colors.alive and "
                  "colors.dead, or choose another theme",
                  alive, dead);
}

/* Names and ids. */
static bool plan_object_labels(const struct panel_colors *colors) {
    const struct job *job = colors->setup->job;
    struct panel *panel = colors->panel;
    if (!colors->setup->has_names && !job->ids)
        return true;
    panel->objects = findings_objects(&colors->setup->findings, sequence_last_generation(&panel->sequence));
    if (!panel->objects)
        return false;
    if (panel->objects->why_none)
        return true;
    panel->has_names = colors->setup->has_names;
    panel->has_ids = job->ids;
    if (panel->has_ids) {
        panel->id_ink = palette_ink(colors->draft, accent_of_pointer(&colors->scheme, 0));
        panel->inks.reverse_text = palette_ink(colors->draft, colors->scheme.fades_to);
        palette_add_blends(colors->draft, panel->id_ink, panel->inks.states[0]);
    }
    return true;
}

static void warn_if_objects_are_cut_short(const struct panel_colors *colors) {
    const struct object_list *list = colors->setup->findings.objects->list;
    int64_t last = inks_find_shown_cells(&colors->panel->sequence, SMALLEST_COLORED_CELL).last;
    if (list && list->why_none)
        task_warn(colors->task, "roles, names and ids are left out, since %s", list->why_none);
    else if (list && list->is_cut_short && list->last < last)
        task_warn(colors->task,
                  "objects that appear after generation %" PRId64
                  " get no role, name or mark, since following them is past the limit of work; to mark them, "
                  "raise start",
                  list->last);
}

/* A swatch that is nearly of the page's colour gets a rim. */
static void choose_swatch_inks(const struct layout *layout, struct shot *shot) {
    uint32_t page = layout->draft->palette.colors[shot->page_ink];
    for (size_t i = 0; i < layout->signs.count; i++) {
        struct swatch *swatch = &layout->signs.items[i].swatch;
        if (rect_empty(swatch->rect) || swatch->kind != SWATCH_COLOR)
            continue;
        swatch->ink = palette_ink(layout->draft, swatch->color);
        bool is_lost = color_distance(swatch->color, page) < LEAST_CONTRAST;
        swatch->rim_ink = is_lost ? layout->panels[0].inks.faint_text : swatch->ink;
        palette_ink(layout->draft, color_mix(swatch->color, page, 1, 2));
    }
}

static struct panel_colors colors_of(const struct layout *layout, size_t index) {
    const struct panel_setup *setup = &layout->setup->panels[index];
    return (struct panel_colors){.task = layout->setup->task,
                                 .arena = layout->arena,
                                 .layout = layout,
                                 .setup = setup,
                                 .panel = &layout->panels[index],
                                 .draft = layout->draft,
                                 .scheme = scheme_of(&setup->look, setup->scene->rule)};
}

/* SVG and PDF have the frames of whole generations alone. */
static bool blends(const struct layout *layout, const struct panel *panel) {
    const struct format *format = layout->setup->format;
    return layout->setup->job->blend && format->is_timed && format->id != FORMAT_SVG &&
           panel->sequence.frames > 1 && !panel->sequence.is_strip &&
           !rect_empty(inks_find_shown_cells(&panel->sequence, 1).view);
}

static void choose_inks_for_mixing(const struct layout *layout) {
    struct palette *palette = &layout->draft->palette;
    int before = palette->count;
    for (size_t i = 0; i < layout->setup->count; i++) {
        struct panel_colors colors = colors_of(layout, i);
        inks_choose_for_mixing(&colors);
    }
    palette->for_mixing = palette->count - before;
}

static bool color_panel(const struct layout *layout, size_t index, struct shot *shot) {
    const struct panel_setup *setup = &layout->setup->panels[index];
    struct panel *panel = &layout->panels[index];
    struct panel_colors colors = colors_of(layout, index);
    panel->blends = blends(layout, panel);
    panel->needs_population = setup->job->plot.wanted || label_needs_population(panel->label);
    if (index == 0)
        panel->needs_population |= label_needs_population(layout->setup->caption);
    inks_choose_for_board(&colors);
    shot->page_ink = colors.page_ink;
    warn_if_invisible(&colors);
    if (!colorings_choose(&colors))
        return false;
    inks_choose_for_details(&colors);
    insets_choose_inks(&colors, layout->insets[index]);
    if (!plan_object_labels(&colors) || !notes_make_marks(&colors))
        return false;
    warn_if_objects_are_cut_short(&colors);
    return plot_trace(&colors);
}

/* One row while that is not too wide. Then a little wider than tall, and up to half as wide again for the
 * sake of a full last row. */
static int64_t sheet_columns(int64_t frames, int64_t width, int64_t height) {
    if (frames * width <= WIDEST_SHEET_ROW)
        return frames;
    int64_t columns = 1;
    while (columns < frames && columns * width < ceil_div(frames, columns) * height)
        columns++;
    int64_t most = CANVAS_LIMIT / width;
    for (int64_t even = columns; even <= min64(columns * 3 / 2, most); even++)
        if (frames % even == 0)
            return even;
    return clamp64(most, 1, columns);
}

static bool choose_tiling(const struct film_setup *setup, struct plan *plan) {
    int64_t frames = plan->frames;
    struct tiling *tiling = &plan->tiling;
    *tiling = (struct tiling){.pictures = frames, .columns = 1, .rows = 1};
    if (plan->format->id != FORMAT_SHEET)
        return true;
    tiling->pictures = 1;
    tiling->gap = max64(setup->job->gap, 0);
    tiling->columns = sheet_columns(frames, plan->width + tiling->gap, plan->height + tiling->gap);
    tiling->rows = ceil_div(frames, tiling->columns);
    if (tiling_length(tiling->rows, plan->height, tiling->gap) <= CANVAS_LIMIT)
        return true;
    return task_reject(setup->task,
                       "a sheet of %" PRId64 " frames of %" PRId64 "x%" PRId64
                       " is past the limit of 16,384 pixels a side; raise step, or lower cell_size",
                       frames, plan->width, plan->height);
}

static bool ends_a_story(const struct layout *layout) {
    for (size_t i = 0; i < layout->setup->count; i++)
        if (layout->panels[i].sequence.is_story && layout->panels[i].sequence.frames == layout->frames)
            return true;
    return false;
}

/* Keyframes have their own frames to blend in. */
static bool blends_between_frames(const struct layout *layout) {
    for (size_t i = 0; i < layout->setup->count; i++)
        if (layout->panels[i].blends && !layout->panels[i].sequence.poses)
            return true;
    return false;
}

static bool plan_figure(struct layout *layout, const struct reductions *reductions, struct shot *shot) {
    const struct figure_setup *setup = layout->setup;
    struct task *task = setup->task;
    int64_t cell_sizes[PANEL_LIMIT];
    for (size_t i = 0; i < setup->count; i++) {
        bool sets_own_zoom = layout->panels[i].sequence.poses != NULL;
        int64_t given = sets_own_zoom ? 0 : setup->panels[i].room.cell_size;
        int64_t reduced = reductions->cell_sizes[shot->first_source + i];
        cell_sizes[i] = reduced ? reduced : given;
    }
    int64_t max_frames =
        reductions->max_frames ? min64(reductions->max_frames, setup->max_frames) : setup->max_frames;
    if (!layout_compose(layout, cell_sizes, max_frames))
        return false;

    for (size_t i = 0; i < setup->count; i++)
        if (!color_panel(layout, i, shot))
            return false;
    plots_place(layout);
    choose_swatch_inks(layout, shot);
    choose_inks_for_mixing(layout);
    /* Signs take the inks of the first panel, as the page does. */
    shot->text_ink = layout->panels[0].inks.text;
    shot->faint_ink = layout->panels[0].inks.faint_text;
    shot->caption = setup->caption;
    shot->caption_box = layout->caption_box;
    shot->types = layout->types;
    shot->frames = layout->frames;
    shot->slot_count = layout->slots.count;
    shot->slots =
        arena_copy(task, layout->arena, layout->slots.items, shot->slot_count * sizeof *shot->slots);
    shot->sign_count = layout->signs.count;
    if (shot->sign_count)
        shot->signs =
            arena_copy(task, layout->arena, layout->signs.items, shot->sign_count * sizeof *shot->signs);
    return task_ok(task);
}

static bool choose_sequences(const struct layout *layout, const struct reductions *reductions) {
    const struct figure_setup *setup = layout->setup;
    for (size_t i = 0; i < setup->count; i++) {
        struct sequence *sequence = &layout->panels[i].sequence;
        *sequence = setup->panels[i].sequence;
        if (!fit_to_duration(setup, &setup->panels[i], layout->arena, sequence) ||
            !thin_frames(setup, &setup->panels[i], reductions->max_frames, layout->arena, sequence))
            return false;
    }
    return true;
}

/* Takes a layout that has only its setup and its arena, and leaves the shot's size in it. */
static bool plan_shot(const struct film_setup *film, struct layout *layout,
                      const struct reductions *reductions, struct shot *shot, struct shot_timing *timing) {
    const struct figure_setup *setup = layout->setup;
    *timing = (struct shot_timing){.job = setup->job, .frames = 1, .loops = true};
    if (!setup->count) {
        layout->width = setup->size.width;
        layout->height = setup->size.height;
        return title_card_plan(setup, film->job, layout->arena, layout->draft, shot);
    }
    layout->panels = arena_alloc(setup->task, layout->arena, setup->count, sizeof *layout->panels);
    if (!layout->panels || !choose_sequences(layout, reductions))
        return false;
    shot->panels = layout->panels;
    shot->panel_count = setup->count;
    shot->frames = layout->panels[0].sequence.frames;
    if (!setup->format->is_picture)
        return true;
    bool ok = plan_figure(layout, reductions, shot);
    *timing = (struct shot_timing){.job = setup->job,
                                   .frames = shot->frames,
                                   .loops = layout->loops,
                                   .ends_a_story = ends_a_story(layout),
                                   .blends = blends_between_frames(layout)};
    memory_free(layout->slots.items);
    memory_free(layout->signs.items);
    return ok;
}

/* A plan while its shots are made. */
struct planner {
    const struct film_setup *film;
    const struct reductions *reductions;
    struct arena *arena;
    struct plan *plan;
    struct shot *shots;
    struct shot_timing *timings;
};

static bool blame_shot(const struct film_setup *film, size_t index) {
    return film->job->shots.count && task_blame(film->task, "shot %zu", index + 1);
}

static bool plan_with_palette(const struct planner *planner, size_t first, size_t end,
                              struct palette_draft *draft) {
    const struct film_setup *film = planner->film;
    struct shot *shots = planner->shots;
    for (size_t i = first; i < end; i++) {
        shots[i] =
            (struct shot){.first_source = i ? shots[i - 1].first_source + shots[i - 1].panel_count : 0};
        struct layout layout = {.setup = &film->shots[i], .arena = planner->arena, .draft = draft};
        if (!plan_shot(film, &layout, planner->reductions, &shots[i], &planner->timings[i]))
            return blame_shot(film, i);
        planner->plan->width = layout.width;
        planner->plan->height = layout.height;
    }
    for (size_t i = first; i < end; i++)
        shots[i].palette = draft->palette;
    return true;
}

/* Plans the shots that share one palette. If they want more colours than it holds, it is fitted to them all,
 * and they are planned again. */
static bool plan_sharing_shots(const struct planner *planner, size_t first, size_t end) {
    struct task *task = planner->film->task;
    struct palette_draft draft = {.task = task};
    if (plan_with_palette(planner, first, end, &draft) && draft.left_out.count) {
        struct listener listener = task->listener;
        task->listener.warn = NULL;
        if (palette_draft_fit(&draft))
            plan_with_palette(planner, first, end, &draft);
        else
            blame_shot(planner->film, end - 1);
        task->listener = listener;
    }
    palette_draft_free(&draft);
    return task_ok(task);
}

/* All frames of a sheet are one picture, so its shots share one palette. */
static bool plan_shots(const struct film_setup *film, const struct reductions *reductions,
                       struct arena *arena, struct shot_timing *timings, struct shot *shots,
                       struct plan *plan) {
    plan->shots = shots;
    plan->shot_count = film->count;
    struct planner planner = {.film = film,
                              .reductions = reductions,
                              .arena = arena,
                              .plan = plan,
                              .shots = shots,
                              .timings = timings};
    size_t sharing = plan->format->id == FORMAT_SHEET ? film->count : 1;
    for (size_t i = 0; i < film->count; i += sharing) {
        if (!plan_sharing_shots(&planner, i, i + sharing))
            return false;
        if (shots[i].palette.transparent != shots[0].palette.transparent) {
            task_record(
                film->task, FAILURE_INPUT,
                "either all shots have a transparent ground or none has; give colors.dead at the top level");
            return blame_shot(film, i);
        }
    }
    return true;
}

const struct plan *plan_create(const struct film_setup *film, const struct reductions *reductions,
                               struct arena *arena) {
    struct plan *plan = arena_alloc(film->task, arena, 1, sizeof *plan);
    if (!plan)
        return NULL;
    plan->format = film->shots[0].format;
    plan->is_numbered = film->shots[0].is_numbered;
    struct shot_timing timings[PANEL_LIMIT];
    struct shot *shots = arena_alloc(film->task, arena, film->count, sizeof *shots);
    if (!shots || !plan_shots(film, reductions, arena, timings, shots, plan))
        return NULL;
    plan->frames = plan->shots[0].frames;
    if (!plan->format->is_picture)
        return plan;
    if (!timeline_make(film, timings, arena, plan) || !choose_tiling(film, plan))
        return NULL;
    for (int64_t frame = plan->frames - 1; frame >= 0; frame--)
        shots[plan->timeline[frame].shot].first_frame = frame;
    plan->playback.coarsening = reductions->coarsening;
    if (reductions->max_effort)
        plan->playback.effort = EFFORT_MAX;
    if (film->shots[0].pixels_per_point > 0)
        plan->points_per_pixel = film->job->print_width / (double)plan->width;
    return plan;
}
