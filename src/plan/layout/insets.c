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

/* On a page of a given size an inset keeps to its share. Otherwise it may take twice that, to magnify. */
static struct size share_of(const struct arrangement *arrangement, const struct panel *panel, size_t count) {
    const struct viewport *board = &panel->sequence.viewport;
    int64_t space = panel->types.body.size;
    if (arrangement->size.width)
        return (struct size){max64(arrangement->room.width / 2, 1),
                             max64((board->height + space) / (int64_t)count - space, 1)};
    return (struct size){max64(board->width / 2, LEAST_INSET_SIDE),
                         max64(board->height * 3 / 5 / (int64_t)count, LEAST_INSET_SIDE)};
}

/* Its cells are at least twice the board's. Where the selection would not fit so, the view is cut down to its
 * middle. */
static struct viewport_request room_for(const struct arrangement *arrangement, const struct panel *panel,
                                        size_t count, struct rect *view) {
    struct size share = share_of(arrangement, panel, count);
    struct transform first = sequence_transform(&panel->sequence, 0);
    int64_t doubled = max64((int64_t)ceil(2 * transform_cell_size(&first) - ROUNDING_SLACK), 1);
    double row_height = panel->sequence.viewport.polygons ? lattice_row_height(panel->sequence.lattice) : 1;
    int64_t fitting = min64(share.width / rect_width(*view),
                            (int64_t)((double)share.height / (double)rect_height(*view) / row_height));
    int64_t cell_size =
        max64(arrangement->size.width ? fitting : min64(fitting, LARGEST_AUTOMATIC_CELL), doubled);
    int64_t stretch = arrangement->size.width ? 1 : 2;
    struct size most = {
        max64(stretch * share.width / cell_size, 1),
        max64((int64_t)((double)(stretch * share.height) / ceil((double)cell_size * row_height)), 1)};
    struct size kept = {min64(rect_width(*view), most.width), min64(rect_height(*view), most.height)};
    *view = rect_move((struct rect){0, 0, kept.width, kept.height},
                      view->left + (rect_width(*view) - kept.width) / 2,
                      view->top + (rect_height(*view) - kept.height) / 2);
    return (struct viewport_request){.within = share, .cell_size = cell_size};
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
        struct viewport_request room = room_for(arrangement, panel, setup->inset_count, &inset->view);
        if (sequence->viewport.polygons)
            room.polygon_height = lattice_row_height(sequence->lattice);
        if (!viewport_fit(arrangement->task, &room, rect_width(inset->view), rect_height(inset->view), false,
                          1, &inset->viewport))
            return false;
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
    }
}
