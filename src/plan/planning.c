#include "plan/planning.h"

#include <inttypes.h>

#include "analysis/catalog.h"
#include "plan/accents.h"
#include "plan/colorings.h"
#include "plan/frames.h"
#include "plan/insets.h"
#include "plan/notes.h"
#include "plan/palette.h"
#include "plan/plot.h"

/* By default an animation lasts a second, within what can be followed and what looks smooth. */
enum { SLOWEST_USUAL_FPS = 4, FASTEST_USUAL_FPS = 30 };
/* A wider row of a sheet does not fit a screen. */
enum { WIDEST_SHEET_ROW = 2048 };

/* Chooses a panel's frames again if it has more than `most`. Keyframes and strips keep theirs. */
static bool thin_frames(const struct figure_setup *figure, const struct panel_setup *setup, int64_t most,
                        struct arena *arena, struct sequence *sequence) {
    if (!most || sequence->frames <= most || sequence->poses || sequence->moments)
        return true;
    struct frame_request request = setup->request;
    request.max_frames = most;
    request.step = 0;
    /* A count does not go by max_frames. Its step is odd, so that blinkers blink. */
    if (request.length.kind == LENGTH_COUNT && !request.length.is_thinned)
        request.step = ceil_div(request.length.count, most) | 1;
    if (figure->format->why_no_picture)
        return frames_choose_generations(&setup->findings, &request, arena, sequence);
    return frames_choose(&setup->findings, &request, arena, sequence);
}

/* A format without transparency shows the colour of a clear ground. */
static void warn_if_invisible(const struct panel_colors *colors) {
    const struct palette *palette = colors->palette;
    const struct panel *panel = colors->panel;
    if (panel->inks.states[0] == 0 && palette->transparent && !colors->layout->setup->format->is_video)
        return;
    uint32_t dead = palette->colors[panel->inks.states[0]];
    /* Shades lead to one colour for all states, which need not be that of state 1. */
    uint32_t alive = palette->colors[panel->sequence.viewport.shaded ? panel->inks.shades[SHADE_LEVELS]
                                                                     : panel->inks.states[1]];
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
        panel->id_ink = palette_ink(colors->palette, accent_of_pointer(&colors->scheme, 0));
        panel->inks.reverse_text = palette_ink(colors->palette, colors->scheme.fades_to);
        palette_add_blends(colors->palette, panel->id_ink, panel->inks.states[0]);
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

static void choose_swatch_inks(const struct layout *layout, struct shot *shot) {
    for (size_t i = 0; i < layout->signs.count; i++) {
        struct sign *sign = &layout->signs.items[i];
        if (rect_empty(sign->swatch))
            continue;
        sign->swatch_ink = palette_ink(&shot->palette, sign->swatch_color);
        palette_ink(&shot->palette,
                    color_mix(sign->swatch_color, shot->palette.colors[shot->page_ink], 1, 2));
    }
}

static bool color_panel(const struct layout *layout, size_t index, struct arena *arena, struct shot *shot) {
    const struct panel_setup *setup = &layout->setup->panels[index];
    struct panel *panel = &layout->panels[index];
    struct panel_colors colors = {.task = layout->setup->task,
                                  .arena = arena,
                                  .layout = layout,
                                  .setup = setup,
                                  .panel = panel,
                                  .palette = &shot->palette};

    panel->needs_population =
        setup->job->plot.wanted || (panel->caption && label_needs_population(panel->caption));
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

static bool choose_tiling(const struct figure_setup *setup, struct plan *plan) {
    int64_t frames = plan->shot.frames;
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
        if (layout->panels[i].sequence.story && layout->panels[i].sequence.frames == layout->frames)
            return true;
    return false;
}

static struct playback playback_of(const struct layout *layout, const struct reductions *reductions) {
    const struct job *job = layout->setup->job;
    struct playback playback = job->playback;
    if (playback.fps == 0)
        playback.fps = (double)clamp64(layout->frames, SLOWEST_USUAL_FPS, FASTEST_USUAL_FPS);
    /* A style's pause is for the two ends of a run, and a loop has none. */
    if (layout->loops && !job_asks(job, KEY_HOLD))
        playback.hold = (struct hold){0};
    /* A reaction rests a second on its outcome, which may be there for only one frame. */
    if (ends_a_story(layout) && !job_has(job, KEY_HOLD) && playback.hold.last == 0)
        playback.hold.last = 1;
    if (reductions->max_effort)
        playback.effort = EFFORT_MAX;
    return playback;
}

static bool plan_picture(struct layout *layout, const struct reductions *reductions, struct arena *arena,
                         struct plan *plan) {
    const struct figure_setup *setup = layout->setup;
    struct task *task = setup->task;
    int64_t cell_sizes[PANEL_LIMIT];
    for (size_t i = 0; i < setup->count; i++) {
        bool sets_own_zoom = layout->panels[i].sequence.poses != NULL;
        int64_t given = sets_own_zoom ? 0 : setup->panels[i].room.cell_size;
        cell_sizes[i] = reductions->cell_sizes[i] ? reductions->cell_sizes[i] : given;
    }
    int64_t max_frames =
        reductions->max_frames ? min64(reductions->max_frames, setup->max_frames) : setup->max_frames;
    if (!layout_compose(layout, cell_sizes, max_frames))
        return false;

    struct shot *shot = &plan->shot;
    for (size_t i = 0; i < setup->count; i++)
        if (!color_panel(layout, i, arena, shot))
            return false;
    choose_swatch_inks(layout, shot);
    shot->frames = layout->frames;
    shot->slot_count = layout->slots.count;
    shot->slots = arena_copy(task, arena, layout->slots.items, shot->slot_count * sizeof *shot->slots);
    shot->sign_count = layout->signs.count;
    if (shot->sign_count)
        shot->signs = arena_copy(task, arena, layout->signs.items, shot->sign_count * sizeof *shot->signs);
    plan->width = layout->width;
    plan->height = layout->height;
    if (setup->pixels_per_point > 0)
        plan->points_per_pixel = setup->job->print_width / (double)layout->width;
    plan->playback = playback_of(layout, reductions);
    return task_ok(task) && choose_tiling(setup, plan);
}

const struct plan *plan_create(const struct figure_setup *setup, const struct reductions *reductions,
                               struct arena *arena) {
    struct plan *plan = arena_alloc(setup->task, arena, 1, sizeof *plan);
    struct panel *panels = arena_alloc(setup->task, arena, setup->count, sizeof *panels);
    if (!plan || !panels)
        return NULL;
    for (size_t i = 0; i < setup->count; i++) {
        panels[i].sequence = setup->panels[i].sequence;
        if (!thin_frames(setup, &setup->panels[i], reductions->max_frames, arena, &panels[i].sequence))
            return NULL;
    }
    plan->format = setup->format;
    plan->is_numbered = setup->is_numbered;
    plan->shot =
        (struct shot){.frames = panels[0].sequence.frames, .panels = panels, .panel_count = setup->count};
    if (setup->format->why_no_picture)
        return plan;

    struct layout layout = {.setup = setup, .panels = panels, .arena = arena};
    bool ok = plan_picture(&layout, reductions, arena, plan);
    memory_free(layout.slots.items);
    memory_free(layout.signs.items);

    return ok ? plan : NULL;
}
