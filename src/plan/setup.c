#include "plan/setup.h"

#include "model/plan.h"
#include "plan/direct/automatic.h"
#include "plan/direct/review.h"
#include "plan/layout/captions.h"
#include "plan/layout/fonts.h"
#include "plan/layout/insets.h"
#include "plan/layout/legend_entries.h"
#include "plan/layout/paper.h"
#include "plan/select/notes.h"
#include "plan/select/subjects.h"
#include "plan/timeline.h"

/* A plain soup is shown while it is still lively. */
enum { SOUP_GENERATIONS = 50 };
/* An item of a gallery fits a card of its page, and no one pattern holds up a collection. */
enum { CARD_WIDTH = 320, CARD_HEIGHT = 240, CARD_FRAMES = 120 };
/* Past LONGEST_MEMORY, an envelope looks back so far. A pattern that late is often large, and its single
 * steps are slow. */
enum { FAR_ENVELOPE_GENERATIONS = 2000 };

static int64_t max_frames_of(const struct figure_setup *figure, const struct job *job) {
    return figure->is_card && !job_has(job, KEY_MAX_FRAMES) ? CARD_FRAMES : job->frames.max_frames;
}

static struct frame_request frame_request_for(const struct figure_setup *figure, const struct scene *scene) {
    const struct job *job = &scene->job;
    const struct grid *grid = &scene->world.grid;
    struct frame_request request = job->frames;
    request.max_frames = figure->format->lists_generations ? FRAME_LIMIT : max_frames_of(figure, job);
    request.max_frames_is_given = job_has(job, KEY_MAX_FRAMES) && !figure->format->lists_generations;
    if (request.view.framing == FRAMING_DEFAULT && !grid_is_bounded(grid))
        request.view.framing = scene->recording ? FRAMING_ALL : FRAMING_AUTO;
    /* A recording is played whole, unless max_frames is asked for. */
    if (scene->recording && request.length.kind != LENGTH_COUNT)
        request.length = (struct length){.kind = LENGTH_COUNT,
                                         .count = scene->meaning->frames - request.start,
                                         .is_thinned = figure->is_card || request.max_frames_is_given};
    if (scene->random && !job_has(job, KEY_GENERATIONS)) {
        /* A Wolfram rule adds a row a generation, and is done when it has filled the grid. */
        bool fills_rows = scene->rule->by_rows && grid->height;
        request.length =
            (struct length){.kind = LENGTH_COUNT, .count = fills_rows ? grid->height : SOUP_GENERATIONS};
    }
    /* A duration leaves out frames anyway, so the view is not chosen by all of them. */
    int64_t most = figure->format->is_picture ? timeline_most_frames(figure->job, false) : 0;
    bool has_too_many =
        request.length.kind == LENGTH_COUNT && !request.step && most && request.length.count > most;
    if (has_too_many && !request.length.is_thinned && !strip_is_given(&request.strip)) {
        request.length.is_thinned = true;
        request.max_frames = most;
    }
    return request;
}

struct size film_canvas(const struct job *film, const struct job *first, bool is_card) {
    if (film->size.width || first->size.width)
        return film->size.width ? film->size : first->size;
    return is_card ? (struct size){CARD_WIDTH, CARD_HEIGHT} : USUAL_CANVAS;
}

struct look figure_look(const struct job *job) {
    struct look look = job->look;
    look.color_by = part_colors_color_by(job);
    /* A style's colours were chosen for its own theme, so they give way to another. */
    if (job->style && job_has(job->style, KEY_THEME) && job->style->look.theme != look.theme)
        for (size_t use = 0; use < COLOR_USES; use++)
            if (look.colors.of[use] == job->style->look.colors.of[use])
                look.colors.of[use] = 0;
    return look;
}

static void read_job(const struct figure_setup *figure, struct panel_setup *panel) {
    const struct job *job = panel->job;
    panel->request = frame_request_for(figure, panel->scene);
    panel->look = figure_look(job);
    /* A soup has no reaction for a style's roles to explain. */
    if (panel->scene->has_soup && panel->look.color_by == COLOR_BY_ROLE && !job_asks(job, KEY_COLOR_BY))
        panel->look.color_by = COLOR_BY_STATE;
    if (figure->format->is_picture)
        subjects_prepare(panel);
    panel->lookback = panel->look.trail + (panel->look.color_by == COLOR_BY_AGE ? OLDEST_AGE - 1 : 0);
    panel->heading = job_gives_own(job, figure->job, KEY_TITLE) ? job->title : NULL;
    panel->has_own_type =
        job_gives_own(job, figure->job, KEY_FONT) || job_gives_own(job, figure->job, KEY_FONT_SIZE);

    /* An inherited size is that of the whole figure. matplotlib's layout chooses its own cell size. */
    bool has_own_size = job_gives_own(job, figure->job, KEY_SIZE);
    panel->has_own_scale = has_own_size || job_gives_own(job, figure->job, KEY_CELL_SIZE);
    panel->room =
        (struct viewport_request){.cell_size = job->layout == LAYOUT_MATPLOTLIB ? 0 : job->cell_size,
                                  .size = has_own_size ? job->size : (struct size){0},
                                  .layout = job->layout,
                                  .favors_detail = panel->needs_objects};
}

static struct findings_request needs_of(const struct figure_setup *figure, const struct panel_setup *panel) {
    if (!figure->format->is_picture)
        return (struct findings_request){.is_drawn_again =
                                             figure->job->max_bytes && !figure->format->last_frame_only};
    const struct look *look = &panel->look;
    bool has_objects = look->color_by == COLOR_BY_ROLE || panel->needs_objects;
    bool caption_needs_it = label_needs_classification(panel->label) ||
                            (panel == figure->panels && label_needs_classification(figure->caption));
    bool card_states_it = figure->is_card && figure->count == 1;
    return (struct findings_request){
        .is_picture = true,
        .needs_classification = look->envelope || has_objects || caption_needs_it || card_states_it,
        .lookback = max64(panel->lookback, look->envelope ? FAR_ENVELOPE_GENERATIONS : 0),
        .shows_all_past = look->envelope || panel->scene->part_colors.families > 0};
}

static struct viewport_request room_when_alone(const struct figure_setup *figure,
                                               const struct panel_setup *panel) {
    struct viewport_request room = panel->room;
    room.within = figure->within;
    if (figure->count == 1)
        room.size = figure->size;
    return room;
}

static bool set_up_panel(struct figure_setup *figure, const struct figure_input *input, size_t index) {
    struct task *task = figure->task;
    const struct panel_input *own = &input->panels[index];
    struct panel_setup *panel = &figure->panels[index];
    *panel = (struct panel_setup){
        .job = &own->scene->job, .scene = own->scene, .findings = {.source = own->source}};
    panel->findings.objects = arena_copy(
        task, &figure->arena, &(struct found_objects){.arena = &figure->arena}, sizeof(struct found_objects));
    read_job(figure, panel);
    panel->label = captions_choose(task, input, index, &figure->arena);
    if (!task_ok(task) || (figure->format->is_picture && !notes_find_earlier_ghosts(panel, &figure->arena)))
        return false;
    if (!findings_gather(&panel->findings, &panel->request, needs_of(figure, panel)))
        return false;
    if (!figure->format->is_picture)
        return frames_choose_generations(&panel->findings, &panel->request, &figure->arena, &panel->sequence);
    if (!captions_gather_facts(own, &panel->findings, &figure->arena, &panel->facts))
        return false;
    if (!subjects_find(panel, &figure->arena) || !notes_find_ghosts(panel, &figure->arena) ||
        !insets_find(panel, &figure->arena))
        return false;
    if (!automatic_choose_frames(&panel->findings, room_when_alone(figure, panel), &figure->arena,
                                 &panel->request, &panel->sequence))
        return false;
    bool is_styles_envelope =
        panel->look.envelope && !job_asks(panel->job, KEY_ENVELOPE) && !panel->job->summary;
    if (is_styles_envelope && review_envelope_fills_view(&panel->findings, &panel->sequence))
        panel->look.envelope = false;
    return task_ok(task);
}

static bool has_words(const struct panel_setup *panel) {
    const struct job *job = panel->job;

    return panel->label.count || panel->heading || panel->sequence.is_strip ||
           panel->scene->labels.notes.count || panel->has_names || job->ids || job->rulers ||
           job->plot.wanted;
}

static bool open_fonts(struct figure_setup *figure, const struct buffer *file) {
    struct task *task = figure->task;
    figure->has_words =
        figure->job->title || figure->caption.count || figure->count > 1 || figure->legend.count;
    for (size_t i = 0; i < figure->count; i++)
        figure->has_words |= has_words(&figure->panels[i]);
    if (!figure->has_words && !figure->panels[0].look.neighbors)
        return true;
    if (!fonts_open(task, figure->job, file, &figure->arena, &figure->fonts))
        return false;
    for (size_t i = 0; i < figure->count; i++) {
        struct panel_setup *panel = &figure->panels[i];
        if (panel->has_own_type &&
            !fonts_open(task, panel->job, &panel->scene->font, &figure->arena, &panel->fonts))
            return false;
    }
    return true;
}

bool figure_setup_init(struct task *task, const struct figure_input *input, struct figure_setup *setup) {
    const struct job *job = input->job;
    *setup = (struct figure_setup){.task = task,
                                   .job = job,
                                   .format = input->format,
                                   .is_numbered = input->is_numbered,
                                   .is_card = input->is_card,
                                   .is_shot = input->canvas.width > 0,
                                   .size = input->canvas.width ? input->canvas : job->size};
    setup->max_frames = max_frames_of(setup, job);
    setup->caption = captions_of_figure(input);
    if (!paper_choose_size(setup))
        return false;
    if (input->is_card)
        setup->within = (struct size){CARD_WIDTH, CARD_HEIGHT};
    setup->panels = arena_alloc(task, &setup->arena, input->count, sizeof *setup->panels);
    if (!setup->panels)
        return false;
    setup->count = input->count;
    for (size_t i = 0; i < input->count; i++) {
        if (!set_up_panel(setup, input, i))
            return input->count > 1 && task_blame(task, "panel %zu", i + 1);
        findings_finish(&setup->panels[i].findings);
    }
    return !input->format->is_picture || (legend_entries_gather(setup) && open_fonts(setup, input->font));
}

void figure_setup_free(struct figure_setup *setup) {
    for (size_t i = 0; i < setup->count; i++)
        classification_free(&setup->panels[i].findings.classification);
    memory_free(setup->legend.items);
    arena_free(&setup->arena);
}
