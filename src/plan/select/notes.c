#include "plan/select/notes.h"

#include <math.h>
#include <string.h>

#include "model/mark_geometry.h"
#include "plan/color/accents.h"
#include "plan/color/note_colors.h"
#include "plan/layout/insets.h"
#include "plan/select/subjects.h"

/* All but its ink and what it points at. `scale` turns the note's size into pixels. */
static struct mark mark_of(const struct note_request *note, const struct types *types, double scale) {
    static const enum mark_kind KINDS[NOTE_KINDS] = {
        [NOTE_TEXT] = MARK_TEXT,      [NOTE_ARROW] = MARK_ARROW,   [NOTE_LINE] = MARK_LINE,
        [NOTE_BOX] = MARK_BOX,        [NOTE_CIRCLE] = MARK_CIRCLE, [NOTE_CELLS] = MARK_TINT,
        [NOTE_HIGHLIGHT] = MARK_TINT, [NOTE_PAINT] = MARK_PAINT,   [NOTE_GHOST] = MARK_TINT,
        [NOTE_BADGE] = MARK_BADGE};
    double size = fmin(note->size * scale, LARGEST_TYPE_SIZE);
    struct mark mark = {.kind = note->is_filled ? MARK_TINT : KINDS[note->kind],
                        .is_filled = note->is_filled,
                        .is_round = note->kind == NOTE_CIRCLE,
                        .is_dashed = note->is_dashed,
                        .text = note->text,
                        .has_variables = note->has_variables,
                        .hangs = note->hangs,
                        .points = note->points,
                        .count = note->count,
                        .rect = note->rect,
                        .tint = note->tint,
                        .type = note->kind == NOTE_BADGE ? types->heading : types->body,
                        .line_width = size > 0 ? size : LINE_WEIGHT * types->body.size,
                        .during = note->during,
                        .anchor = note->anchor,
                        .moves = note->moves};
    if (mark.kind != MARK_TEXT && mark.kind != MARK_BADGE)
        return mark;
    if (size > 0)
        mark.type.size = (int)fmax(size + 0.5, 1);
    mark.line_width = fmax(LEADER_WEIGHT * mark.type.size, 1);
    return mark;
}

static struct rect cells_around(struct point middle, struct point reach) {
    return (struct rect){cell_near(middle.x - reach.x), cell_near(middle.y - reach.y),
                         cell_near(middle.x + reach.x) + 1, cell_near(middle.y + reach.y) + 1};
}

/* At generation 0, with a cell to spare. */
static struct rect extent_of(const struct mark *mark, double cell_size) {
    struct rect extent = rect_union(mark->rect, cells_bounds(&mark->tint));
    for (size_t i = 0; i < mark->count; i++)
        extent = rect_union(extent, cells_around(mark->points[i], (struct point){0, 0}));
    if (mark->kind == MARK_CIRCLE && !rect_empty(mark->rect))
        extent = cells_around(mark_middle(mark), mark_radii(mark));
    if (mark->text && mark->count) {
        struct size size = type_measure(mark->type, slice_of(mark->text), CANVAS_LIMIT);
        struct point reach = {(double)size.width / 2 / cell_size, (double)size.height / 2 / cell_size};
        struct point middle = {mark->points[0].x, mark->points[0].y + (mark->hangs ? reach.y : 0)};
        extent = rect_union(extent, cells_around(middle, reach));
    }
    return rect_empty(extent) ? extent : rect_grow(extent, 1);
}

static double size_scale(const struct figure_setup *figure) {
    return figure->pixels_per_point > 0 ? figure->pixels_per_point : 1;
}

void notes_widen_view(const struct figure_setup *figure, const struct panel_setup *setup, double cell_size,
                      struct panel *panel) {
    struct sequence *sequence = &panel->sequence;
    const struct part_labels *labels = &setup->scene->labels;
    for (size_t i = 0; sequence->fitted && i < labels->notes.count; i++) {
        struct mark mark = mark_of(&labels->notes.items[i], &panel->types, size_scale(figure));
        if (labels->notes.items[i].kind == NOTE_GHOST)
            mark.tint = setup->ghosts[i];
        struct rect extent = extent_of(&mark, cell_size);
        struct during during = mark.during.is_in_time ? ALWAYS : mark.during;
        int64_t ends[] = {max64(sequence->first, during.first),
                          min64(sequence_last_generation(sequence), during.last)};
        for (size_t end = 0; end < COUNT_OF(ends) && ends[0] <= ends[1] && !rect_empty(extent); end++) {
            struct point shift = mark_shift(&mark, ends[end]);
            struct rect moved =
                rect_clip(rect_move(extent, cell_near(shift.x), cell_near(shift.y)), RECT_EVERYTHING);
            struct rect seen = lattice_view_of(sequence->lattice, moved);
            sequence->view =
                rect_union(sequence->view, motion_carry(sequence->motion, seen, sequence->first - ends[end]));
        }
    }
}

/* A selection names the objects of the generation at which they are first looked at. Before the picture's
 * start that is the ghost's own, so the pattern is studied again from there. */
static bool find_earlier_ghost(const struct panel_setup *setup, const struct note_request *note,
                               struct arena *arena, struct cells *ghost) {
    struct found_objects objects = {.arena = arena};
    struct findings earlier = {.source = setup->findings.source, .objects = &objects};
    struct frame_request request = {
        .start = note->generation, .search = setup->request.search, .period = setup->request.period};
    struct findings_request needs = {
        .is_picture = true, .needs_classification = true, .lookback = note->generation};
    bool ok = findings_gather(&earlier, &request, needs);
    struct selecting selecting = {.findings = &earlier,
                                  .scene = setup->scene,
                                  .arena = arena,
                                  .shown = earlier.classification.first_bounds};
    ok = ok && selecting_cells_at(&selecting, note->of, note->generation, ghost) &&
         source_seek(earlier.source, 0);
    classification_free(&earlier.classification);
    return ok;
}

bool notes_find_earlier_ghosts(struct panel_setup *setup, struct arena *arena) {
    const struct part_labels *labels = &setup->scene->labels;
    setup->ghosts =
        arena_alloc(source_task(setup->findings.source), arena, labels->notes.count, sizeof *setup->ghosts);
    for (size_t i = 0; setup->ghosts && i < labels->notes.count; i++) {
        const struct note_request *note = &labels->notes.items[i];
        bool is_earlier =
            note->kind == NOTE_GHOST && note->generation < findings_first_generation(&setup->request, true);
        if (is_earlier && !find_earlier_ghost(setup, note, arena, &setup->ghosts[i]))
            return false;
    }
    return setup->ghosts != NULL;
}

bool notes_find_ghosts(struct panel_setup *setup, struct arena *arena) {
    const struct part_labels *labels = &setup->scene->labels;
    struct selecting selecting = subjects_selecting(setup, arena);
    for (size_t i = 0; i < labels->notes.count; i++) {
        const struct note_request *note = &labels->notes.items[i];
        if (note->kind == NOTE_GHOST && note->generation >= setup->findings.start &&
            !selecting_cells_at(&selecting, note->of, note->generation, &setup->ghosts[i]))
            return false;
    }
    return true;
}

/* Tints are drawn in this order, and other marks in that of their notes. */
enum layer_rank { RANK_WIDE_TINT, RANK_OTHER, RANK_GHOST, RANKS };

struct ranked_mark {
    struct mark mark;
    enum layer_rank rank;
};

static bool point_at_selection(const struct panel_colors *colors, const struct note_request *note,
                               struct ranked_mark *ranked) {
    struct shown_cells shown = inks_find_shown_cells(&colors->panel->sequence, SMALLEST_COLORED_CELL);
    struct selecting selecting = subjects_selecting(colors->setup, colors->arena);
    selecting.last = sequence_last_generation(&colors->panel->sequence);
    selecting.shown = rect_union(selecting.shown, shown.region);
    if (note->kind == NOTE_HIGHLIGHT && note->size > 0)
        selecting.lane_width = (int64_t)(note->size + 0.5);
    struct selected selected;
    if (!selecting_find(&selecting, note->of, &selected))
        return false;
    ranked->mark.of = selected.tracks;
    if (note->kind != NOTE_HIGHLIGHT)
        return true;
    struct cells wide = {0};
    if (cells_widen(colors->task, &selected.covered, &wide) &&
        cells_unite(colors->task, &wide, &selected.lanes))
        ranked->mark.tint = cells_keep(colors->task, colors->arena, &wide);
    cells_free(&wide);
    ranked->mark.of = selected.ships;
    if (selected.is_wide)
        ranked->rank = RANK_WIDE_TINT;
    return task_ok(colors->task);
}

/* The ground, unless the text is about as light as that. */
static uint8_t halo_ink(const struct panel_colors *colors, uint8_t text_ink) {
    /* As a sum over the channels. A text in a middling colour stands out from both black and white. */
    enum { LEAST_DISTANCE = 200 };
    uint32_t text = colors->draft->palette.colors[text_ink];
    if (color_distance(text, colors->scheme.fades_to) >= LEAST_DISTANCE)
        return colors->panel->inks.states[0];
    return palette_ink(colors->draft, color_is_light(text) ? COLOR_OPAQUE : COLOR_OPAQUE | COLOR_CHANNELS);
}

static bool make_mark(const struct panel_colors *colors, size_t index, struct ranked_mark *ranked) {
    const struct note_request *notes = colors->setup->scene->labels.notes.items;
    const struct note_request *note = &notes[index];
    struct panel *panel = colors->panel;
    struct mark *mark = &ranked->mark;
    *ranked =
        (struct ranked_mark){mark_of(note, &panel->types, size_scale(colors->layout->setup)), RANK_OTHER};
    uint32_t color = note_color(&colors->scheme, notes, index);
    mark->ink = color ? palette_ink(colors->draft, color) : panel->inks.text;
    mark->halo_ink = mark->kind == MARK_TEXT ? halo_ink(colors, mark->ink) : panel->inks.states[0];
    if (mark->kind != MARK_TINT)
        palette_add_blends(colors->draft, mark->ink, mark->halo_ink);
    if (mark->kind == MARK_BADGE)
        panel->inks.reverse_text = palette_ink(colors->draft, colors->scheme.fades_to);
    if (mark->text)
        type_warn_of_missing(colors->task, mark->type, mark->text);
    if (mark->text && mark->has_variables && strstr(mark->text, "#P"))
        panel->needs_population = true;
    if (note->kind == NOTE_GHOST) {
        mark->tint = colors->setup->ghosts[index];
        ranked->rank = RANK_GHOST;
        return true;
    }
    return !note->of.count || point_at_selection(colors, note, ranked);
}

static struct mark summary_mark(const struct panel_colors *colors) {
    uint32_t color = accent_color(&colors->setup->look, &colors->scheme, COLOR_OUTPUT);
    return (struct mark){.kind = MARK_TINT,
                         .tint = colors->setup->summary->outputs,
                         .covers_cells = true,
                         .ink = palette_ink(colors->draft, color),
                         .during = ALWAYS};
}

bool notes_make_marks(const struct panel_colors *colors) {
    const struct part_labels *labels = &colors->setup->scene->labels;
    struct panel *panel = colors->panel;
    struct mark *marks = arena_alloc(colors->task, colors->arena, labels->notes.count + 1, sizeof *marks);
    struct ranked_mark *ranked = memory_alloc(colors->task, labels->notes.count, sizeof *ranked);
    size_t count = 0;
    for (size_t i = 0; i < labels->notes.count && marks && ranked; i++)
        if (labels->notes.items[i].kind != NOTE_INSET && !make_mark(colors, i, &ranked[count++]))
            break;
    panel->marks = marks;
    for (enum layer_rank rank = 0; rank < RANKS && marks && ranked; rank++)
        for (size_t i = 0; i < count; i++)
            if (ranked[i].rank == rank)
                marks[panel->mark_count++] = ranked[i].mark;
    if (marks && colors->setup->summary)
        marks[panel->mark_count++] = summary_mark(colors);
    memory_free(ranked);
    return task_ok(colors->task);
}
