/* A panel's texts, arrows, lines, boxes, circles and tints. */
#include "draw/overlays/overlays.h"
#include "draw/pen.h"
#include "plan/mark_geometry.h"

/* Pixels this far off the surface are as good as any further, and safe to compute with. */
#define FAR_OFF 1e9

static bool shows(const struct panel_state *state, const struct mark *mark) {
    return state->facts.generation >= mark->first && state->facts.generation <= mark->last;
}

bool marks_add_tints(struct panel_state *state) {
    for (size_t i = 0; i < state->panel->mark_count && task_continue(state->task); i++) {
        const struct mark *mark = &state->panel->marks[i];
        struct tint_state *tint = &state->tints[i];
        if (mark->kind != MARK_TINT || !shows(state, mark))
            continue;
        tint->inks[1] = mark->ink;
        struct cell_overlay overlay = {.cells = &mark->tint, .inks = tint->inks, .hides_trail = true};
        if (motion_moves(mark->moves)) {
            struct point shift = mark_shift(mark, source_generation(state->source));
            tint->moved.count = 0;
            cells_add_all(state->task, &tint->moved, &mark->tint);
            cells_move(&tint->moved, cell_near(shift.x), cell_near(shift.y));
            overlay.cells = &tint->moved;
        }
        if (!cells_normalize(state->task, &tint->moved) ||
            !ARRAY_PUSH(state->task, &state->overlays, overlay))
            return false;
    }
    return task_ok(state->task);
}

/* One mark in one frame. */
struct placed_mark {
    struct panel_state *state;
    const struct mark *mark;
    const struct transform *transform;
    struct surface *surface;
    struct point shift;
    struct shape style;
};

static struct point pixel_of(const struct placed_mark *placed, struct point place) {
    struct point point = transform_point(
        placed->transform, (struct point){place.x + placed->shift.x, place.y + placed->shift.y});
    /* A grid line takes each cell's first pixels, so what is left of it lies half a pixel further on. */
    double nudge =
        placed->state->panel->smallest_gridded_cell > 0 && !placed->transform->viewport->shaded ? 0.5 : 0;
    return (struct point){fmin(fmax(point.x + nudge, -FAR_OFF), FAR_OFF),
                          fmin(fmax(point.y + nudge, -FAR_OFF), FAR_OFF)};
}

static void draw_segment(const struct placed_mark *placed, struct point from, struct point to) {
    struct shape line = placed->style;
    struct point ends[] = {from, to};
    line.points = ends;
    line.count = COUNT_OF(ends);
    placed->surface->shape(placed->surface, &line);
}

static void draw_path(const struct placed_mark *placed) {
    const struct mark *mark = placed->mark;
    for (size_t i = 1; i < mark->count && task_continue(placed->state->task); i++) {
        struct point from = pixel_of(placed, mark->points[i - 1]);
        struct point to = pixel_of(placed, mark->points[i]);
        if (mark->kind == MARK_ARROW && i + 1 == mark->count)
            pen_arrow(placed->surface, placed->style, from, to);
        else
            draw_segment(placed, from, to);
    }
}

static void draw_box(const struct placed_mark *placed) {
    struct rect rect = placed->mark->rect;
    struct point near = {(double)rect.left - 0.5, (double)rect.top - 0.5};
    struct point far = {(double)rect.right - 0.5, (double)rect.bottom - 0.5};
    struct point corners[] = {near, {far.x, near.y}, far, {near.x, far.y}, near};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        corners[i] = pixel_of(placed, corners[i]);
    struct shape outline = placed->style;
    outline.points = corners;
    outline.count = COUNT_OF(corners);
    placed->surface->shape(placed->surface, &outline);
}

static void draw_circle(const struct placed_mark *placed) {
    double cell_size = transform_cell_size(placed->transform);
    struct point radii = mark_radii(placed->mark);
    /* It clears the corners, and can be seen around the smallest cell. */
    double clearance = 2 * placed->style.width;
    radii = (struct point){fmin(radii.x * cell_size, FAR_OFF) + clearance,
                           fmin(radii.y * cell_size, FAR_OFF) + clearance};
    pen_ellipse(placed->surface, placed->style, pixel_of(placed, mark_middle(placed->mark)), radii);
}

/* From where it leaves the text's box. */
static void draw_leader(const struct placed_mark *placed, struct point middle, struct point half) {
    struct point to = pixel_of(placed, placed->mark->points[1]);
    struct point way = {to.x - middle.x, to.y - middle.y};
    double inside = fmin(half.x / fmax(fabs(way.x), 1), half.y / fmax(fabs(way.y), 1));
    if (inside < 1)
        draw_segment(placed, (struct point){middle.x + way.x * inside, middle.y + way.y * inside}, to);
}

/* The mark's text at this frame. It lasts until the next call. */
static const char *text_now(struct panel_state *state, const struct mark *mark) {
    if (!mark->has_variables)
        return mark->text;
    label_fill_in_variables(state->task, mark->text, &state->facts, &state->text);
    return buffer_text(&state->text);
}

static void draw_text(const struct placed_mark *placed) {
    const struct mark *mark = placed->mark;
    struct rect board = placed->style.clip;
    struct slice text = slice_of(text_now(placed->state, mark));
    struct text_line line = {.type = type_fit_words(mark->type, text, rect_width(board)),
                             .ink = mark->ink,
                             .has_halo = true,
                             .halo = placed->state->panel->inks.states[0],
                             .clip = board};
    struct size size = type_measure(line.type, text, rect_width(board));
    struct point half = {(double)size.width / 2, (double)size.height / 2};
    struct point middle = pixel_of(placed, mark->points[0]);
    bool in_view = rect_has_cell(board, (int64_t)floor(middle.x), (int64_t)floor(middle.y));
    if (mark->hangs)
        middle.y += half.y;
    /* Text whose place is in view moves in from the edge, so that it is whole. */
    if (in_view) {
        middle.x = fmax(fmin(middle.x, (double)board.right - half.x), (double)board.left + half.x);
        middle.y = fmax(fmin(middle.y, (double)board.bottom - half.y), (double)board.top + half.y);
    }
    if (mark->count > 1)
        draw_leader(placed, middle, (struct point){half.x + line.type.size / 4.0, half.y});
    if (!in_view)
        return;

    double y = middle.y - (double)(size.height - type_line_height(line.type)) / 2;
    for (struct slice rest = text; !slice_empty(rest); y += (double)type_line_height(line.type)) {
        line.text = type_take_line(line.type, &rest, rect_width(board));
        pen_word(placed->surface, line, (struct point){middle.x, y});
    }
}

void marks_draw(struct panel_state *state, const struct transform *transform, struct surface *surface) {
    static void (*const DRAW[])(const struct placed_mark *placed) = {[MARK_TEXT] = draw_text,
                                                                     [MARK_ARROW] = draw_path,
                                                                     [MARK_LINE] = draw_path,
                                                                     [MARK_BOX] = draw_box,
                                                                     [MARK_CIRCLE] = draw_circle};
    for (size_t i = 0; i < state->panel->mark_count && task_continue(state->task); i++) {
        const struct mark *mark = &state->panel->marks[i];
        if (mark->kind == MARK_TINT || !shows(state, mark))
            continue;
        struct placed_mark placed = {
            .state = state,
            .mark = mark,
            .transform = transform,
            .surface = surface,
            .shift = mark_shift(mark, source_generation(state->source)),
            .style = {.width = mark->line_width,
                      .ink = mark->ink,
                      .clip = transform_place(transform, transform->viewport->board)}};
        DRAW[mark->kind](&placed);
    }
}
