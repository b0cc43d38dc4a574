#include "figure/annotation.h"

#include "render/accents.h"
#include "render/palette.h"
#include "render/pen.h"

#include <math.h>
#include <string.h>

/* A line is this part of the body type's size. A leader is thinner. */
#define LINE_WEIGHT 0.13
#define LEADER_WEIGHT 0.08
/* The ellipse through a rect's corners is this much larger than it. */
#define ROOT_OF_TWO 1.4142135623730951
/* Pixels this far off the surface are as good as any further, and safe to compute with. */
#define FAR_OFF 1e9

/* What a pass keeps of each note. */
struct inked_note {
    uint8_t inks[2]; /* the second is its own, as a coat of state 1 takes it */
    struct cells moved;
};

static struct spot shift_at(const struct note *note, int64_t generation) {
    if (!motion_moves(note->moves))
        return (struct spot){0, 0};
    double periods = (double)generation / (double)note->moves.period;
    return (struct spot){(double)note->moves.dx * periods, (double)note->moves.dy * periods};
}

static struct type type_of(const struct panel *panel, const struct note *note) {
    struct type type = panel->dress.types->body;
    if (note->size > 0)
        type.size = (int)fmax(note->size + 0.5, 1);
    return type;
}

static struct size text_size(const struct panel *panel, const struct note *note) {
    return type_measure(type_of(panel, note), slice_of(note->text), CANVAS_LIMIT);
}

static struct spot radii_of(struct rect rect) {
    return (struct spot){(double)rect_width(rect) / 2 * ROOT_OF_TWO,
                         (double)rect_height(rect) / 2 * ROOT_OF_TWO};
}

static struct spot middle_of(struct rect rect) {
    return (struct spot){(double)rect.left + (double)(rect_width(rect) - 1) / 2,
                         (double)rect.top + (double)(rect_height(rect) - 1) / 2};
}

static int64_t cell_near(double place) {
    return (int64_t)floor(fmin(fmax(place + 0.5, -(double)NUMBER_LIMIT / 2), (double)NUMBER_LIMIT / 2));
}

static struct rect cells_around(struct spot middle, struct spot reach) {
    return (struct rect){cell_near(middle.x - reach.x), cell_near(middle.y - reach.y),
                         cell_near(middle.x + reach.x) + 1, cell_near(middle.y + reach.y) + 1};
}

/* At generation 0, with a cell to spare. */
static struct rect extent_of(const struct panel *panel, const struct note *note, double cell_size) {
    struct rect extent = rect_union(note->rect, cells_bounds(&note->tint));
    for (size_t i = 0; i < note->count; i++)
        extent = rect_union(extent, cells_around(note->points[i], (struct spot){0, 0}));
    if (note->kind == MARK_CIRCLE)
        extent = cells_around(middle_of(note->rect), radii_of(note->rect));
    if (note->kind == MARK_TEXT) {
        struct size size = text_size(panel, note);
        struct spot reach = {(double)size.width / 2 / cell_size, (double)size.height / 2 / cell_size};
        struct spot middle = {note->points[0].x, note->points[0].y + (note->hangs ? reach.y : 0)};
        extent = rect_union(extent, cells_around(middle, reach));
    }
    return rect_grow(extent, 1);
}

void annotation_widen_view(struct panel *panel, double cell_size) {
    struct plan *plan = &panel->plan;
    if (!plan->fitted)
        return;
    for (size_t i = 0; i < panel->notes.count; i++) {
        const struct note *note = &panel->notes.items[i];
        struct rect extent = extent_of(panel, note, cell_size);
        int64_t ends[] = {max64(plan->first, note->first), min64(plan_last_generation(plan), note->last)};
        for (size_t end = 0; end < COUNT_OF(ends) && ends[0] <= ends[1]; end++) {
            struct spot shift = shift_at(note, ends[end]);
            struct rect moved =
                rect_clip(rect_move(extent, cell_near(shift.x), cell_near(shift.y)), RECT_EVERYTHING);
            struct rect seen = lattice_view_of(plan->lattice, moved);
            plan->view = rect_union(plan->view, motion_carry(plan->motion, seen, plan->first - ends[end]));
        }
    }
}

static uint32_t color_of(const struct panel *panel, const struct note *note, const struct scheme *scheme) {
    if (note->color)
        return note->color;
    if (note->tint.count)
        return accent_of_tints(scheme);
    return note->kind == MARK_TEXT ? panel->pass->palette->colors[panel->pass->text_ink]
                                   : accent_of_marks(scheme);
}

bool annotation_begin(struct panel *panel, const struct scheme *scheme) {
    struct task *task = universe_task(panel->director.universe);
    struct pass *pass = panel->pass;
    task_use(task, KEY_NOTES);
    if (!panel->notes.count)
        return true;
    pass->notes = memory_alloc(task, panel->notes.count, sizeof *pass->notes);
    for (size_t i = 0; pass->notes && i < panel->notes.count; i++) {
        const struct note *note = &panel->notes.items[i];
        uint8_t ink = palette_ink(pass->palette, color_of(panel, note, scheme));
        pass->notes[i].inks[1] = ink;
        if (!note->tint.count)
            palette_add_blends(pass->palette, ink, pass->inks.states[0]);
        if (note->text)
            type_warn_of_missing(task, panel->dress.types->body, note->text);
    }
    task_use(task, KEY_FONT);
    task_use(task, KEY_FONT_SIZE);
    return pass->notes != NULL;
}

static bool shows(const struct panel *panel, const struct note *note) {
    int64_t generation = panel->pass->facts.generation;
    return generation >= note->first && generation <= note->last;
}

bool annotation_add_tints(const struct panel *panel) {
    struct universe *universe = panel->director.universe;
    struct task *task = universe_task(universe);
    for (size_t i = 0; i < panel->notes.count; i++) {
        const struct note *note = &panel->notes.items[i];
        struct inked_note *inked = &panel->pass->notes[i];
        if (!task_continue(task))
            return false;
        if (!note->tint.count || !shows(panel, note))
            continue;
        struct coat coat = {.cells = &note->tint, .inks = inked->inks, .hides_trail = true};
        if (motion_moves(note->moves)) {
            struct spot shift = shift_at(note, universe_generation(universe));
            inked->moved.count = 0;
            cells_add_all(task, &inked->moved, &note->tint);
            cells_move(&inked->moved, cell_near(shift.x), cell_near(shift.y));
            coat.cells = &inked->moved;
        }
        if (!cells_normalize(task, &inked->moved) || !ARRAY_PUSH(task, &panel->pass->coats, coat))
            return false;
    }
    return true;
}

struct drawing {
    const struct panel *panel;
    const struct note *note;
    const struct transform *transform;
    struct surface *surface;
    struct spot shift;
    struct shape style;
};

static struct spot spot_of(const struct drawing *drawing, struct spot place) {
    struct spot spot = transform_spot(drawing->transform,
                                      (struct spot){place.x + drawing->shift.x, place.y + drawing->shift.y});
    /* A grid line takes each cell's first pixels, so what is left of it lies half a pixel further on. */
    double nudge = drawing->panel->pass->ruled && !drawing->transform->stage->shaded ? 0.5 : 0;
    return (struct spot){fmin(fmax(spot.x + nudge, -FAR_OFF), FAR_OFF),
                         fmin(fmax(spot.y + nudge, -FAR_OFF), FAR_OFF)};
}

static void draw_segment(const struct drawing *drawing, struct spot from, struct spot to) {
    struct shape line = drawing->style;
    struct spot ends[] = {from, to};
    line.points = ends;
    line.count = COUNT_OF(ends);
    drawing->surface->shape(drawing->surface, &line);
}

static void draw_path(const struct drawing *drawing) {
    const struct note *note = drawing->note;
    for (size_t i = 1; i < note->count && task_continue(universe_task(drawing->panel->director.universe));
         i++) {
        struct spot from = spot_of(drawing, note->points[i - 1]);
        struct spot to = spot_of(drawing, note->points[i]);
        if (note->kind == MARK_ARROW && i + 1 == note->count)
            pen_arrow(drawing->surface, drawing->style, from, to);
        else
            draw_segment(drawing, from, to);
    }
}

static void draw_box(const struct drawing *drawing) {
    struct rect rect = drawing->note->rect;
    struct spot near = {(double)rect.left - 0.5, (double)rect.top - 0.5};
    struct spot far = {(double)rect.right - 0.5, (double)rect.bottom - 0.5};
    struct spot corners[] = {near, {far.x, near.y}, far, {near.x, far.y}, near};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        corners[i] = spot_of(drawing, corners[i]);
    struct shape outline = drawing->style;
    outline.points = corners;
    outline.count = COUNT_OF(corners);
    drawing->surface->shape(drawing->surface, &outline);
}

static void draw_circle(const struct drawing *drawing) {
    double cell_size = transform_cell_size(drawing->transform);
    struct spot radii = radii_of(drawing->note->rect);
    /* It clears the corners, and can be seen around the smallest cell. */
    double clearance = 2 * drawing->style.width;
    radii = (struct spot){fmin(radii.x * cell_size, FAR_OFF) + clearance,
                          fmin(radii.y * cell_size, FAR_OFF) + clearance};
    pen_ellipse(drawing->surface, drawing->style, spot_of(drawing, middle_of(drawing->note->rect)), radii);
}

/* From where it leaves the text's box. */
static void draw_leader(struct drawing drawing, struct spot middle, struct spot half) {
    struct spot to = spot_of(&drawing, drawing.note->points[1]);
    struct spot way = {to.x - middle.x, to.y - middle.y};
    double inside = fmin(half.x / fmax(fabs(way.x), 1), half.y / fmax(fabs(way.y), 1));
    drawing.style.width = fmax(LEADER_WEIGHT * type_of(drawing.panel, drawing.note).size, 1);
    if (inside < 1)
        draw_segment(&drawing, (struct spot){middle.x + way.x * inside, middle.y + way.y * inside}, to);
}

bool annotation_needs_population(const struct panel *panel) {
    for (size_t i = 0; i < panel->notes.count; i++)
        if (panel->notes.items[i].has_variables && strstr(panel->notes.items[i].text, "#P"))
            return true;
    return false;
}

/* The note's text at this frame. It lasts until the next call. */
static const char *text_now(const struct panel *panel, const struct note *note) {
    struct pass *pass = panel->pass;
    if (!note->has_variables)
        return note->text;
    label_fill_in_variables(universe_task(panel->director.universe), note->text, &pass->facts, &pass->label);
    return buffer_text(&pass->label);
}

static void draw_text(const struct drawing *drawing) {
    const struct note *note = drawing->note;
    struct rect board = drawing->style.clip;
    struct lettering line = {.type = type_of(drawing->panel, note),
                             .ink = drawing->style.ink,
                             .has_halo = true,
                             .halo = drawing->panel->pass->inks.states[0],
                             .clip = board};
    struct slice text = slice_of(text_now(drawing->panel, note));
    line.type = type_fit_words(line.type, text, rect_width(board));
    struct size size = type_measure(line.type, text, rect_width(board));
    struct spot half = {(double)size.width / 2, (double)size.height / 2};
    struct spot middle = spot_of(drawing, note->points[0]);
    bool in_view = rect_has_cell(board, (int64_t)floor(middle.x), (int64_t)floor(middle.y));
    if (note->hangs)
        middle.y += half.y;
    /* Text whose place is in view moves in from the edge, so that it is whole. */
    if (in_view) {
        middle.x = fmax(fmin(middle.x, (double)board.right - half.x), (double)board.left + half.x);
        middle.y = fmax(fmin(middle.y, (double)board.bottom - half.y), (double)board.top + half.y);
    }
    if (note->count > 1)
        draw_leader(*drawing, middle, (struct spot){half.x + line.type.size / 4.0, half.y});
    if (!in_view)
        return;
    double y = middle.y - (double)(size.height - type_line_height(line.type)) / 2;
    for (struct slice rest = text; !slice_empty(rest); y += (double)type_line_height(line.type)) {
        line.text = type_take_line(line.type, &rest, rect_width(board));
        pen_word(drawing->surface, line, (struct spot){middle.x, y});
    }
}

void annotation_draw(const struct panel *panel, const struct transform *transform, struct surface *surface) {
    static void (*const DRAW[MARK_KINDS])(const struct drawing *drawing) = {[MARK_TEXT] = draw_text,
                                                                            [MARK_ARROW] = draw_path,
                                                                            [MARK_LINE] = draw_path,
                                                                            [MARK_BOX] = draw_box,
                                                                            [MARK_CIRCLE] = draw_circle};
    for (size_t i = 0; i < panel->notes.count && task_continue(universe_task(panel->director.universe));
         i++) {
        const struct note *note = &panel->notes.items[i];
        if (note->tint.count || !shows(panel, note))
            continue;
        struct drawing drawing = {
            .panel = panel,
            .note = note,
            .transform = transform,
            .surface = surface,
            .shift = shift_at(note, universe_generation(panel->director.universe)),
            .style = {.width = note->size > 0 ? note->size : LINE_WEIGHT * panel->dress.types->body.size,
                      .ink = panel->pass->notes[i].inks[1],
                      .clip = transform_place(transform, transform->stage->board)}};
        DRAW[note->kind](&drawing);
    }
}

void annotation_end(struct panel *panel) {
    for (size_t i = 0; panel->pass->notes && i < panel->notes.count; i++)
        cells_free(&panel->pass->notes[i].moved);
    memory_free(panel->pass->notes);
}
