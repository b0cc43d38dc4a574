#include "plan/notes.h"

#include <math.h>
#include <string.h>

#include "plan/accents.h"
#include "plan/mark_geometry.h"

/* A line is this part of the body type's size. A leader is thinner. */
#define LINE_WEIGHT 0.13
#define LEADER_WEIGHT 0.08

/* All but its ink. */
static struct mark mark_of(const struct note_request *note, const struct types *types) {
    static const enum mark_kind KINDS[NOTE_KINDS] = {
        [NOTE_TEXT] = MARK_TEXT, [NOTE_ARROW] = MARK_ARROW,   [NOTE_LINE] = MARK_LINE,
        [NOTE_BOX] = MARK_BOX,   [NOTE_CIRCLE] = MARK_CIRCLE, [NOTE_CELLS] = MARK_TINT};
    struct mark mark = {.kind = note->tint.count ? MARK_TINT : KINDS[note->kind],
                        .text = note->text,
                        .has_variables = note->has_variables,
                        .hangs = note->hangs,
                        .points = note->points,
                        .count = note->count,
                        .rect = note->rect,
                        .tint = note->tint,
                        .type = types->body,
                        .line_width = note->size > 0 ? note->size : LINE_WEIGHT * types->body.size,
                        .first = note->first,
                        .last = note->last,
                        .moves = note->moves};
    if (mark.kind != MARK_TEXT)
        return mark;
    if (note->size > 0)
        mark.type.size = (int)fmax(note->size + 0.5, 1);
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
    if (mark->kind == MARK_CIRCLE)
        extent = cells_around(mark_middle(mark), mark_radii(mark));
    if (mark->kind == MARK_TEXT) {
        struct size size = type_measure(mark->type, slice_of(mark->text), CANVAS_LIMIT);
        struct point reach = {(double)size.width / 2 / cell_size, (double)size.height / 2 / cell_size};
        struct point middle = {mark->points[0].x, mark->points[0].y + (mark->hangs ? reach.y : 0)};
        extent = rect_union(extent, cells_around(middle, reach));
    }
    return rect_grow(extent, 1);
}

void notes_widen_view(const struct panel_setup *setup, double cell_size, struct panel *panel) {
    struct sequence *sequence = &panel->sequence;
    const struct part_labels *labels = &setup->scene->labels;
    for (size_t i = 0; sequence->fitted && i < labels->notes.count; i++) {
        struct mark mark = mark_of(&labels->notes.items[i], &panel->types);
        struct rect extent = extent_of(&mark, cell_size);
        int64_t ends[] = {max64(sequence->first, mark.first),
                          min64(sequence_last_generation(sequence), mark.last)};
        for (size_t end = 0; end < COUNT_OF(ends) && ends[0] <= ends[1]; end++) {
            struct point shift = mark_shift(&mark, ends[end]);
            struct rect moved =
                rect_clip(rect_move(extent, cell_near(shift.x), cell_near(shift.y)), RECT_EVERYTHING);
            struct rect seen = lattice_view_of(sequence->lattice, moved);
            sequence->view =
                rect_union(sequence->view, motion_carry(sequence->motion, seen, sequence->first - ends[end]));
        }
    }
}

static uint32_t usual_color(const struct panel_colors *colors, enum mark_kind kind) {
    if (kind == MARK_TEXT)
        return colors->palette->colors[colors->panel->inks.text];
    return kind == MARK_TINT ? accent_of_tints(&colors->scheme) : accent_of_marks(&colors->scheme);
}

bool notes_make_marks(const struct panel_colors *colors) {
    const struct part_labels *labels = &colors->setup->scene->labels;
    struct panel *panel = colors->panel;
    struct mark *marks = arena_alloc(colors->task, colors->arena, labels->notes.count, sizeof *marks);
    if (!marks)
        return false;
    panel->marks = marks;
    panel->mark_count = labels->notes.count;
    for (size_t i = 0; i < labels->notes.count; i++) {
        const struct note_request *note = &labels->notes.items[i];
        struct mark *mark = &marks[i];
        *mark = mark_of(note, &panel->types);
        mark->ink = palette_ink(colors->palette, note->color ? note->color : usual_color(colors, mark->kind));
        if (mark->kind != MARK_TINT)
            palette_add_blends(colors->palette, mark->ink, panel->inks.states[0]);
        if (mark->text)
            type_warn_of_missing(colors->task, mark->type, mark->text);
        if (mark->text && mark->has_variables && strstr(mark->text, "#P"))
            panel->needs_population = true;
    }
    return true;
}
