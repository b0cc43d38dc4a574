#include "plan/layout/insets.h"

#include <math.h>

#include "model/palette.h"
#include "plan/color/note_colors.h"
#include "plan/direct/framing.h"
#include "plan/select/subjects.h"

/* Each takes a share of the board's height, and more would be too small to see. */
enum { INSET_LIMIT = 8 };

/* An inset is about half as wide and half as tall as its board. Beside a small board it is at least so many
 * pixels. */
enum { LEAST_INSET_SIDE = 200 };

bool insets_find(struct panel_setup *setup, struct arena *arena) {
    struct task *task = source_task(setup->findings.source);
    const struct part_labels *labels = &setup->scene->labels;
    struct selecting selecting = subjects_selecting(setup, arena);
    struct inset_request found[INSET_LIMIT];
    size_t count = 0;
    for (size_t i = 0; i < labels->notes.count; i++) {
        if (labels->notes.items[i].kind != NOTE_INSET)
            continue;
        if (count == INSET_LIMIT)
            return task_reject(task,
                               "the notes are past the limit of %d insets; show more parts as panels, each "
                               "with its own view",
                               INSET_LIMIT);
        found[count].note = i;
        if (!selecting_box(&selecting, labels->notes.items[i].of, setup->findings.start, true,
                           &found[count++].box))
            return false;
    }
    setup->insets = count ? arena_copy(task, arena, found, count * sizeof *found) : NULL;
    setup->inset_count = setup->insets ? count : 0;
    return task_ok(task);
}

int64_t insets_leave_room(const struct figure_setup *figure, int64_t width) {
    for (size_t i = 0; i < figure->count; i++)
        if (figure->panels[i].inset_count)
            return width * 3 / 5;
    return width;
}

/* On a page of a given size it keeps to its share. Otherwise its cells are at least twice the board's. */
static struct viewport_request room_for(const struct arrangement *arrangement, const struct panel *panel,
                                        size_t count, struct rect view) {
    const struct viewport *board = &panel->sequence.viewport;
    struct size share = {max64(board->width / 2, 1), max64(board->height * 3 / 5 / (int64_t)count, 1)};
    if (arrangement->size.width) {
        int64_t space = panel->types.body.size;
        share = (struct size){max64(arrangement->room.width / 2, 1),
                              max64((board->height + space) / (int64_t)count - space, 1)};
        int64_t cell_size = min64(share.width / rect_width(view), share.height / rect_height(view));
        return (struct viewport_request){.within = share, .cell_size = cell_size};
    }
    share = (struct size){max64(share.width, LEAST_INSET_SIDE), max64(share.height, LEAST_INSET_SIDE)};
    int64_t fitting = min64(share.width / rect_width(view), share.height / rect_height(view));
    int64_t doubled = 2 * viewport_cell_size(board);
    bool may_double =
        doubled * rect_width(view) <= 2 * share.width && doubled * rect_height(view) <= 2 * share.height;
    return (struct viewport_request){
        .within = share,
        .cell_size = may_double && min64(fitting, LARGEST_AUTOMATIC_CELL) < doubled ? doubled : 0};
}

bool insets_place(const struct arrangement *arrangement, size_t index) {
    const struct panel_setup *setup = &arrangement->setup->panels[index];
    struct panel *panel = &arrangement->layout->panels[index];
    struct inset *insets = arrangement->layout->insets[index];
    const struct sequence *sequence = &panel->sequence;
    int64_t em = panel->types.body.size;
    int64_t left = panel->whole.right + wide_space(em);
    int64_t height = -em;
    for (size_t i = 0; i < setup->inset_count; i++) {
        struct selected_box box = setup->insets[i].box;
        struct inset *inset = &insets[i];
        struct rect cells = motion_carry(box.motion, rect_grow(box.bounds, USUAL_MARGIN),
                                         sequence_generation(sequence, 0) - setup->findings.start);
        *inset = (struct inset){.view = lattice_view_of(sequence->lattice, cells),
                                .motion = framing_motion_in_view(sequence->lattice, box.motion),
                                .x = left,
                                .y = height + em};
        struct viewport_request room = room_for(arrangement, panel, setup->inset_count, inset->view);
        if (sequence->viewport.polygons)
            room.polygon_height = lattice_row_height(sequence->lattice);
        if (!viewport_fit(arrangement->task, &room, rect_width(inset->view), rect_height(inset->view), false,
                          1, &inset->viewport))
            return false;
        if (inset->viewport.shaded && sequence->lattice != lattice_square())
            return task_reject(arrangement->task,
                               "an inset has no room for whole cells; select less, or raise size");
        height = inset->y + inset->viewport.height;
    }
    for (size_t i = 0; i < setup->inset_count; i++) {
        struct inset *inset = &insets[i];
        inset->y += max64((sequence->viewport.height - height) / 2, 0);
        panel->whole = rect_union(
            panel->whole, rect_move((struct rect){0, 0, inset->viewport.width, inset->viewport.height},
                                    inset->x, inset->y));
    }
    panel->insets = insets;
    panel->inset_count = setup->inset_count;
    return true;
}

void insets_choose_inks(const struct panel_colors *colors, struct inset *insets) {
    const struct panel_setup *setup = colors->setup;
    const struct note_request *notes = setup->scene->labels.notes.items;
    for (size_t i = 0; i < setup->inset_count; i++) {
        struct inset *inset = &insets[i];
        const struct note_request *note = &notes[setup->insets[i].note];
        uint32_t color = note_color(&colors->scheme, notes, setup->insets[i].note);
        inset->inks = colors->panel->inks;
        inset->ink = color ? palette_ink(colors->draft, color) : inset->inks.faint_text;
        palette_add_blends(colors->draft, inset->ink, inset->inks.states[0]);
        inset->line_width =
            note->size > 0 ? note->size : fmax(LEADER_WEIGHT * colors->panel->types.body.size, 1);
        inset->is_dashed = note->is_dashed;
        inset->has_gridlines = (setup->look.gridlines || setup->look.hairlines) &&
                               viewport_cell_size(&inset->viewport) >= LEGIBLE_CELL;
        inset->inks.major_lines = 0;
        uint8_t grid =
            setup->look.gridlines ? palette_ink(colors->draft, colors->scheme.grid) : inset->inks.states[0];
        memset(inset->inks.grids, grid, sizeof inset->inks.grids);
        if (inset->viewport.shaded)
            inks_add_shades(colors, &inset->inks);
    }
}
