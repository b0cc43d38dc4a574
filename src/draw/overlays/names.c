/* Labels beside objects: their names, and the texts of notes that have no place of their own. Each label
 * takes the nearest of a few places around its object that is clear of the live cells and of the
 * labels before it, by a map of the pixels that those cover. A name that finds none is left out, and a note's
 * text lies over the cells. */
#include "draw/overlays/overlays.h"

#include <math.h>

#include "draw/pen.h"

/* With more cells in view there would be no room for any label. */
enum { MOST_NAMED_CELLS = 20000 };
/* Labels are tried at so many distances, a line's height apart. All but the nearest get a leader. */
enum { RINGS = 4, SIDES = 8, PLACES_AROUND = RINGS * SIDES, CLEARANCE = 2 };

struct namer {
    struct task *task;
    struct panel_state *state;
    const struct transform *transform;
    struct surface *surface;
    struct rect board;
    uint64_t *taken; /* a bit for each pixel of the board */
    int64_t words;   /* in a row of those */
};

static struct rect pixels_of(const struct namer *namer, struct rect cells) {
    struct pixel_box box = marks_box_of(namer->state->panel, namer->transform, cells);
    return (struct rect){(int64_t)floor(box.near.x), (int64_t)floor(box.near.y), (int64_t)floor(box.far.x),
                         (int64_t)floor(box.far.y)};
}

static struct rect pixels_of_track(const struct namer *namer, const struct track *track) {
    return pixels_of(namer, track_box(track, source_generation(namer->state->source)));
}

/* Counted from the board's corner, and within it. */
static struct rect on_map(const struct namer *namer, struct rect pixels) {
    return rect_move(rect_clip(pixels, namer->board), -namer->board.left, -namer->board.top);
}

static void take(const struct namer *namer, struct rect pixels) {
    struct rect rect = on_map(namer, pixels);
    for (int64_t word = rect.left / 64; !rect_empty(rect) && 64 * word < rect.right; word++) {
        uint64_t columns = span_columns(64 * word, rect);
        for (int64_t y = rect.top; y < rect.bottom; y++)
            namer->taken[y * namer->words + word] |= columns;
    }
}

static bool is_clear(const struct namer *namer, struct rect label) {
    if (!rect_holds(rect_grow(namer->board, -CLEARANCE), label))
        return false;
    struct rect rect = on_map(namer, rect_grow(label, CLEARANCE));
    for (int64_t word = rect.left / 64; 64 * word < rect.right; word++) {
        uint64_t columns = span_columns(64 * word, rect);
        for (int64_t y = rect.top; y < rect.bottom; y++)
            if (namer->taken[y * namer->words + word] & columns)
                return false;
    }
    return true;
}

/* Where something of that size begins, if it lies before a stretch, in its middle or after it. */
static int64_t beside(int64_t begin, int64_t end, int side, int64_t distance, int64_t size) {
    if (side == 0)
        return floor_div(begin + end - size, 2);
    return side < 0 ? begin - distance - size : end + distance;
}

/* Moves a label in from the board's edges. */
static struct rect within_board(const struct namer *namer, struct rect label) {
    struct rect room = rect_grow(namer->board, -CLEARANCE);
    label = rect_move(label, min64(room.right - label.right, 0), min64(room.bottom - label.bottom, 0));
    return rect_move(label, max64(room.left - label.left, 0), max64(room.top - label.top, 0));
}

/* The places go around the object ring by ring. */
static struct rect label_at(const struct namer *namer, struct rect object, struct size size, int place) {
    static const int WAYS[SIDES][2] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    int64_t distance = CLEARANCE + place / SIDES * size.height;
    int64_t left = beside(object.left, object.right, WAYS[place % SIDES][0], distance, size.width);
    int64_t top = beside(object.top, object.bottom, WAYS[place % SIDES][1], distance, size.height);
    return within_board(namer, (struct rect){left, top, left + size.width, top + size.height});
}

/* PLACES_AROUND if none is clear. */
static int find_place(const struct namer *namer, struct rect object, struct size size) {
    for (int place = 0; place < PLACES_AROUND; place++) {
        struct rect label = label_at(namer, object, size, place);
        if (!rect_meets(label, object) && is_clear(namer, label))
            return place;
    }
    return PLACES_AROUND;
}

static struct point middle_of(struct rect rect) {
    return (struct point){(double)(rect.left + rect.right) / 2, (double)(rect.top + rect.bottom) / 2};
}

static struct point nearest_in(struct rect rect, struct point point) {
    return (struct point){fmin(fmax(point.x, (double)rect.left), (double)rect.right),
                          fmin(fmax(point.y, (double)rect.top), (double)rect.bottom)};
}

static void draw_leader(const struct namer *namer, struct shape style, struct rect label,
                        struct rect object) {
    struct point from = nearest_in(label, middle_of(object));
    struct point ends[] = {from, nearest_in(rect_grow(object, 1), from)};
    style.points = ends;
    style.count = COUNT_OF(ends);
    style.clip = namer->board;
    pen_stroke(namer->surface, &style);
}

static void draw_name(struct namer *namer, const char *title, struct rect object) {
    const struct panel *panel = namer->state->panel;
    struct text_line line = {
        .text = slice_of(title), .type = panel->types.small, .ink = panel->inks.text, .clip = namer->board};
    struct size size = {(int64_t)ceil(type_width(line.type, line.text)), line.type.size + 1};
    int place = find_place(namer, object, size);
    struct rect label = label_at(namer, object, size, place);
    if (place == PLACES_AROUND)
        return;
    take(namer, label);
    pen_word(namer->surface, line, (struct point){middle_of(label).x, middle_of(label).y - 1});
    if (place >= SIDES)
        draw_leader(namer, (struct shape){.width = 1, .ink = panel->inks.faint_text}, label, object);
}

/* Beside the first of its objects that is in view, clear of the cell around it that a tint or a box takes. It
 * keeps its side, so that a passing ship does not make it jump. */
static void draw_note(struct namer *namer, const struct mark *mark, struct mark_state *kept) {
    size_t index = 0;
    while (index < mark->of.count && !marks_sees(namer->state, namer->transform, &mark->of.items[index]))
        index++;
    if (index == mark->of.count)
        return;
    struct rect object = pixels_of(
        namer, rect_grow(track_box(&mark->of.items[index], source_generation(namer->state->source)), 1));
    object = rect_clip(object, namer->board);
    struct text_line line = {.text = slice_of(mark->text),
                             .type = mark->type,
                             .ink = mark->ink,
                             .has_halo = true,
                             .halo = mark->halo_ink,
                             .clip = namer->board};
    struct size size =
        type_measure(line.type, line.text, max64(rect_width(namer->board) - 2 * (int64_t)CLEARANCE, 1));
    /* The place is the board's, so an inset finds its own each time. */
    struct mark_state of_inset = {0};
    if (namer->transform->viewport != &namer->state->panel->sequence.viewport)
        kept = &of_inset;
    if (!kept->place || rect_meets(label_at(namer, object, size, kept->place - 1), object))
        kept->place = find_place(namer, object, size) % PLACES_AROUND + 1;
    struct rect label = label_at(namer, object, size, kept->place - 1);
    if (kept->place > SIDES)
        draw_leader(namer,
                    (struct shape){.width = mark->line_width, .is_dashed = mark->is_dashed, .ink = mark->ink},
                    label, object);
    take(namer, label);
    pen_paragraph(namer->surface, line, label);
}

/* A machine keeps its name while it is busy. */
static void draw_names(struct namer *namer) {
    struct panel_state *state = namer->state;
    const struct object_list *list = state->panel->objects;
    for (size_t i = 0; i < list->count && task_continue(namer->task); i++) {
        const struct track *track = &list->objects[i].track;
        if (!track->form->title || !marks_sees(state, namer->transform, track) ||
            !rect_holds(rect_grow(namer->board, 1), pixels_of_track(namer, track)))
            continue;
        if (form_is_machine(track->form) ||
            cells_have_all(&state->live, track_cells(track, source_generation(state->source))))
            draw_name(namer, track->form->title, pixels_of_track(namer, track));
    }
}

static void take_places(const struct namer *namer, const struct cells *cells) {
    struct rect seen = lattice_cells_in(namer->transform->lattice, transform_window(namer->transform));
    for (size_t i = cells_find_row(cells, seen.top); i < cells->count && cells->items[i].y < seen.bottom;
         i++) {
        const struct span *span = &cells->items[i];
        for (uint64_t mask = span->mask & span_columns(span->x, seen); mask;) {
            int length;
            int64_t x = span->x + take_run(&mask, &length);
            take(namer, pixels_of(namer, (struct rect){x, span->y, x + length, span->y + 1}));
        }
    }
}

/* False if there are too many cells in view to keep clear of. */
static bool take_cells(struct namer *namer) {
    struct panel_state *state = namer->state;
    const char *obstacle = NULL;
    if (transform_cell_size(namer->transform) < 1)
        obstacle = "cells are smaller than pixels";
    else if (source_cells(state->source,
                          lattice_cells_in(namer->transform->lattice, transform_window(namer->transform)),
                          &state->live) &&
             cells_population(&state->live) > MOST_NAMED_CELLS)
        obstacle = "more than 20,000 cells are in view";
    if (obstacle && state->panel->has_names && !state->has_warned_of_names)
        task_warn(state->task, "names are left out where %s; choose a closer view", obstacle);
    state->has_warned_of_names |= obstacle != NULL;
    if (obstacle || !task_ok(namer->task))
        return false;
    objects_drop_marks(source_world(state->source)->rule, &state->live);
    take_places(namer, &state->live);
    return true;
}

static bool needs_place(const struct panel_state *state, const struct mark *mark) {
    return mark->kind == MARK_TEXT && !mark->count && !mark->anchor.is_given && marks_shows(state, mark);
}

static bool is_placing_a_note(const struct panel_state *state) {
    for (size_t i = 0; i < state->panel->mark_count; i++)
        if (needs_place(state, &state->panel->marks[i]) && !state->marks[i].place)
            return true;
    return false;
}

/* On a lane or a highlight, a text would be taken for the name of that. */
static void take_tints(const struct namer *namer) {
    const struct panel *panel = namer->state->panel;
    for (size_t i = 0; i < panel->mark_count; i++)
        if (panel->marks[i].kind == MARK_TINT && marks_shows(namer->state, &panel->marks[i]))
            take_places(namer, &panel->marks[i].tint);
}

void names_draw(struct panel_state *state, const struct transform *transform, struct surface *surface) {
    const struct panel *panel = state->panel;
    bool has_labels = panel->has_names;
    for (size_t i = 0; i < panel->mark_count; i++)
        has_labels |= needs_place(state, &panel->marks[i]);
    if (!has_labels)
        return;
    struct namer namer = {.task = state->task,
                          .state = state,
                          .transform = transform,
                          .surface = surface,
                          .board = transform_place(transform, transform->viewport->board)};
    namer.words = ceil_div(rect_width(namer.board), 64);
    namer.taken =
        memory_alloc(state->task, (size_t)(namer.words * rect_height(namer.board)), sizeof *namer.taken);
    if (!namer.taken)
        return;
    bool has_room = take_cells(&namer);
    if (has_room && is_placing_a_note(state))
        take_tints(&namer);
    for (size_t i = 0; i < panel->mark_count && task_continue(state->task); i++)
        if (needs_place(state, &panel->marks[i]))
            draw_note(&namer, &panel->marks[i], &state->marks[i]);
    if (has_room && panel->has_names)
        draw_names(&namer);
    memory_free(namer.taken);
}
