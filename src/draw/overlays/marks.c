/* A panel's texts, arrows, lines, boxes, circles and badges. */
#include "draw/overlays/overlays.h"
#include "draw/pen.h"
#include "model/mark_geometry.h"

/* Pixels this far off the surface are as good as any further, and safe to compute with. */
#define FAR_OFF 1e9

bool marks_shows(const struct panel_state *state, const struct mark *mark) {
    return during_holds(mark->during, &state->facts);
}

/* One mark in one frame. */
struct placed_mark {
    struct panel_state *state;
    const struct mark *mark;
    const struct transform *transform;
    struct surface *surface;
    struct point shift;
    struct rect rect; /* the mark's, or that around one of its tracks */
    struct shape style;
};

static struct point pixel_at(const struct panel *panel, const struct transform *transform,
                             struct point place) {
    struct point point = transform_point(transform, place);
    /* A grid line takes each cell's first pixels, so what is left of it lies half a pixel further on. */
    double nudge =
        panel->smallest_gridded_cell > 0 && transform_cell_size(transform) >= panel->smallest_gridded_cell
            ? 0.5
            : 0;
    return (struct point){fmin(fmax(point.x + nudge, -FAR_OFF), FAR_OFF),
                          fmin(fmax(point.y + nudge, -FAR_OFF), FAR_OFF)};
}

static struct point pixel_of(const struct placed_mark *placed, struct point place) {
    return pixel_at(placed->state->panel, placed->transform,
                    (struct point){place.x + placed->shift.x, place.y + placed->shift.y});
}

struct pixel_box marks_box_of(const struct panel *panel, const struct transform *transform,
                              struct rect cells) {
    double left = (double)cells.left - 0.5;
    double top = (double)cells.top - 0.5;
    double right = (double)cells.right - 0.5;
    double bottom = (double)cells.bottom - 0.5;
    /* Where rows slant, the lower ones lie further left. */
    return (struct pixel_box){{pixel_at(panel, transform, (struct point){left, bottom}).x,
                               pixel_at(panel, transform, (struct point){left, top}).y},
                              {pixel_at(panel, transform, (struct point){right, top}).x,
                               pixel_at(panel, transform, (struct point){right, bottom}).y}};
}

bool marks_sees(const struct panel_state *state, const struct transform *transform,
                const struct track *track) {
    int64_t generation = source_generation(state->source);
    return track_is_there(track, generation) &&
           rect_meets(track_box(track, generation),
                      lattice_cells_in(transform->lattice, transform_window(transform)));
}

static void draw_segment(const struct placed_mark *placed, struct point from, struct point to) {
    struct shape line = placed->style;
    struct point ends[] = {from, to};
    line.points = ends;
    line.count = COUNT_OF(ends);
    pen_stroke(placed->surface, &line);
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
    struct rect rect = placed->rect;
    struct point near = {(double)rect.left - 0.5, (double)rect.top - 0.5};
    struct point far = {(double)rect.right - 0.5, (double)rect.bottom - 0.5};
    struct point corners[] = {near, {far.x, near.y}, far, {near.x, far.y}, near};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        corners[i] = pixel_of(placed, corners[i]);
    struct shape outline = placed->style;
    outline.points = corners;
    outline.count = COUNT_OF(corners);
    pen_stroke(placed->surface, &outline);
}

static void draw_circle(const struct placed_mark *placed) {
    double cell_size = transform_cell_size(placed->transform);
    struct mark around = {.rect = placed->rect};
    struct point radii = mark_radii(&around);
    /* It clears the corners, and can be seen around the smallest cell. */
    double clearance = 2 * placed->style.width;
    radii = (struct point){fmin(radii.x * cell_size, FAR_OFF) + clearance,
                           fmin(radii.y * cell_size, FAR_OFF) + clearance};
    pen_ellipse(placed->surface, placed->style, pixel_of(placed, mark_middle(&around)), radii);
}

/* The point of the mark's objects in view that is nearest; `from` itself if there is none. */
static struct point nearest_object(const struct placed_mark *placed, struct point from) {
    struct point nearest = from;
    double least = INFINITY;
    for (size_t i = 0; i < placed->mark->of.count; i++) {
        const struct track *track = &placed->mark->of.items[i];
        if (!marks_sees(placed->state, placed->transform, track))
            continue;
        struct pixel_box box = marks_box_of(placed->state->panel, placed->transform,
                                            track_box(track, source_generation(placed->state->source)));
        struct point edge = {fmin(fmax(from.x, box.near.x), box.far.x),
                             fmin(fmax(from.y, box.near.y), box.far.y)};
        double distance = (edge.x - from.x) * (edge.x - from.x) + (edge.y - from.y) * (edge.y - from.y);
        if (distance < least) {
            least = distance;
            nearest = edge;
        }
    }
    return nearest;
}

/* From where it leaves the text's box. */
static void draw_leader(const struct placed_mark *placed, struct point middle, struct point half) {
    struct point to =
        placed->mark->of.count ? nearest_object(placed, middle) : pixel_of(placed, placed->mark->points[1]);
    struct point way = {to.x - middle.x, to.y - middle.y};
    double inside = fmin(half.x / fmax(fabs(way.x), 1), half.y / fmax(fabs(way.y), 1));
    if (inside < 1)
        draw_segment(placed, (struct point){middle.x + way.x * inside, middle.y + way.y * inside}, to);
}

/* Beside an object it lies off the top left corner, and within the board. */
static void draw_badge(const struct placed_mark *placed) {
    const struct mark *mark = placed->mark;
    struct rect board = placed->style.clip;
    struct text_line line = {.text = slice_of(mark->text),
                             .type = mark->type,
                             .ink = placed->state->panel->inks.reverse_text,
                             .clip = board};
    double radius = pen_badge_radius(line.type, line.text);
    struct point middle;
    if (mark->count) {
        middle = pixel_of(placed, mark->points[0]);
        if (!rect_has_cell(board, (int64_t)floor(middle.x), (int64_t)floor(middle.y)))
            return;
    } else {
        struct point corner = marks_box_of(placed->state->panel, placed->transform, placed->rect).near;
        middle = (struct point){corner.x - radius / 2, corner.y - radius / 2};
    }
    middle.x = fmax(fmin(middle.x, (double)board.right - radius), (double)board.left + radius);
    middle.y = fmax(fmin(middle.y, (double)board.bottom - radius), (double)board.top + radius);
    pen_badge(placed->surface, line, mark->ink, middle);
}

/* The mark's text at this frame. It lasts until the next call. */
static const char *text_now(struct panel_state *state, const struct mark *mark) {
    if (!mark->has_variables)
        return mark->text;
    label_fill_in_variables(state->task, mark->text, &state->facts, &state->text);
    return buffer_text(&state->text);
}

/* A text that goes by the clock fades in and out. One that is there from the start is whole in the first
 * frame, which stands for the clip where it does not play. */
static uint8_t faded_now(struct during during, int64_t milliseconds) {
    enum { FADE_MILLISECONDS = 300 };
    if (!during.is_in_time)
        return 0;
    int64_t fade = clamp64((during.last - during.first) / 4, 1, FADE_MILLISECONDS);
    int64_t since = during.first ? milliseconds - during.first : fade;
    return (uint8_t)(FULL_FADE -
                     min64(min64(since, during.last + 1 - milliseconds), fade) * FULL_FADE / fade);
}

/* A text at an edge keeps a margin, of half an em or of a twentieth of the board, which screens may crop. */
static struct rect room_of(const struct mark *mark, struct rect board) {
    enum { MARGIN_PARTS = 20 };
    if (!mark->anchor.is_given)
        return board;
    int64_t across =
        min64(max64(mark->type.size / 2, rect_width(board) / MARGIN_PARTS), rect_width(board) / 4);
    int64_t down =
        min64(max64(mark->type.size / 2, rect_height(board) / MARGIN_PARTS), rect_height(board) / 4);
    return (struct rect){board.left + across, board.top + down, board.right - across, board.bottom - down};
}

static struct point middle_at(struct anchor anchor, struct rect room, struct point half) {
    return (struct point){
        (double)(room.left + room.right) / 2 + anchor.x * ((double)rect_width(room) / 2 - half.x),
        (double)(room.top + room.bottom) / 2 + anchor.y * ((double)rect_height(room) / 2 - half.y)};
}

static void draw_text(const struct placed_mark *placed) {
    const struct mark *mark = placed->mark;
    struct rect board = room_of(mark, placed->style.clip);
    struct slice text = slice_of(text_now(placed->state, mark));
    struct text_line line = {.type = type_fit_words(mark->type, text, rect_width(board)),
                             .ink = mark->ink,
                             .has_halo = true,
                             .halo = mark->halo_ink,
                             .faded = faded_now(mark->during, placed->state->facts.milliseconds),
                             .clip = placed->style.clip};
    struct size size = type_measure(line.type, text, rect_width(board));
    struct point half = {(double)size.width / 2, (double)size.height / 2};
    struct point middle =
        mark->anchor.is_given ? middle_at(mark->anchor, board, half) : pixel_of(placed, mark->points[0]);
    bool in_view =
        mark->anchor.is_given || rect_has_cell(board, (int64_t)floor(middle.x), (int64_t)floor(middle.y));
    if (mark->hangs)
        middle.y += half.y;
    /* Text whose place is in view moves in from the edge, so that it is whole. */
    if (in_view) {
        middle.x = fmax(fmin(middle.x, (double)board.right - half.x), (double)board.left + half.x);
        middle.y = fmax(fmin(middle.y, (double)board.bottom - half.y), (double)board.top + half.y);
    }
    if (mark->count > 1 || mark->of.count)
        draw_leader(placed, middle, (struct point){half.x + line.type.size / 4.0, half.y});
    if (!in_view)
        return;

    double y = middle.y - (double)(size.height - type_line_height(line.type)) / 2;
    for (struct slice rest = text; !slice_empty(rest); y += (double)type_line_height(line.type)) {
        line.text = type_take_line(line.type, &rest, rect_width(board));
        double shortfall = half.x - type_width(line.type, line.text) / 2;
        pen_word(placed->surface, line, (struct point){middle.x + mark->anchor.x * shortfall, y});
    }
}

void marks_draw(struct panel_state *state, const struct transform *transform, struct surface *surface) {
    static void (*const DRAW[])(const struct placed_mark *placed) = {
        [MARK_TEXT] = draw_text, [MARK_ARROW] = draw_path,    [MARK_LINE] = draw_path,
        [MARK_BOX] = draw_box,   [MARK_CIRCLE] = draw_circle, [MARK_BADGE] = draw_badge};
    for (size_t i = 0; i < state->panel->mark_count && task_continue(state->task); i++) {
        const struct mark *mark = &state->panel->marks[i];
        /* names.c finds a place for a text that has none. */
        bool is_drawn_elsewhere = mark->kind == MARK_TINT || mark->kind == MARK_PAINT ||
                                  (mark->kind == MARK_TEXT && !mark->count && !mark->anchor.is_given);
        bool is_in_inset = transform->viewport != &state->panel->sequence.viewport;
        if (is_drawn_elsewhere || (is_in_inset && mark->anchor.is_given) || !marks_shows(state, mark))
            continue;
        struct placed_mark placed = {
            .state = state,
            .mark = mark,
            .transform = transform,
            .surface = surface,
            .shift = mark_shift(mark, source_generation(state->source)),
            .rect = mark->rect,
            .style = {.width = mark->line_width,
                      .is_dashed = mark->is_dashed,
                      .ink = mark->ink,
                      .clip = transform_place(transform, transform->viewport->board)}};
        bool is_at_each = mark->of.count && mark->kind != MARK_TEXT;
        if (!is_at_each)
            DRAW[mark->kind](&placed);
        for (size_t j = 0; is_at_each && j < mark->of.count; j++) {
            const struct track *track = &mark->of.items[j];
            if (!marks_sees(state, transform, track))
                continue;
            placed.rect = rect_grow(track_box(track, source_generation(state->source)),
                                    mark->kind == MARK_CIRCLE ? 0 : 1);
            DRAW[mark->kind](&placed);
        }
    }
}
