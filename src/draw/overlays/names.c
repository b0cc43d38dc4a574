/* The cells in view are split into clusters. One that is not known may be several known objects that lie
 * close, as a traffic light's blinkers do. Each label then takes the nearest of a few places around its
 * object that is clear of every cluster and of the labels before it. One that finds none is left out. */
#include "draw/overlays/overlays.h"

#include "analysis/catalog.h"
#include "analysis/census.h"
#include "draw/pen.h"

#include <math.h>

/* With more cells in view there would be no room for any label. */
enum { MOST_NAMED_CELLS = 20000 };
/* Cells around the view that are read too, so that an object on its edge is whole. */
enum { OBJECT_ROOM = 16 };
/* Labels are tried at so many distances, a line's height apart. All but the nearest get a leader. */
enum { RINGS = 4, CLEARANCE = 2 };

struct object {
    struct rect pixels;
    const char *title; /* NULL if it is not known, or is a label */
};

struct namer {
    struct task *task;
    struct panel_state *state;
    const struct transform *transform;
    struct rect board;
    ARRAY_OF(struct object) objects; /* and then the labels that have been placed */
};

static bool add_object(struct namer *namer, const struct cells *cells, const char *title) {
    struct rect bounds = cells_bounds(cells);
    struct point near = transform_point(namer->transform,
                                        (struct point){(double)bounds.left - 0.5, (double)bounds.top - 0.5});
    struct point far = transform_point(
        namer->transform, (struct point){(double)bounds.right - 0.5, (double)bounds.bottom - 0.5});
    struct rect pixels = {(int64_t)floor(near.x), (int64_t)floor(near.y), (int64_t)ceil(far.x),
                          (int64_t)ceil(far.y)};
    return ARRAY_PUSH(namer->task, &namer->objects, (struct object){pixels, title});
}

static bool add_known_piece(void *context, const struct cells *cells) {
    struct namer *namer = context;
    const char *title = catalog_find(namer->state->catalog, cells);
    return title && add_object(namer, cells, title);
}

static bool add_cluster(void *context, const struct cells *cells) {
    struct namer *namer = context;
    size_t before = namer->objects.count;
    if (add_known_piece(namer, cells) || census_split(namer->task, cells, 1, add_known_piece, namer))
        return true;
    namer->objects.count = before;
    return task_ok(namer->task) && add_object(namer, cells, NULL);
}

static bool is_clear(const struct namer *namer, struct rect label) {
    if (!rect_holds(rect_grow(namer->board, -CLEARANCE), label))
        return false;
    for (size_t i = 0; i < namer->objects.count; i++)
        if (rect_meets(rect_grow(label, CLEARANCE), namer->objects.items[i].pixels))
            return false;
    return true;
}

/* Where something of that size begins, if it lies before a stretch, in its middle or after it. */
static int64_t beside(int64_t begin, int64_t end, int side, int64_t distance, int64_t size) {
    if (side == 0)
        return floor_div(begin + end - size, 2);
    return side < 0 ? begin - distance - size : end + distance;
}

/* Returns the ring that it lies in; RINGS if there is no place. */
static int find_place(const struct namer *namer, struct rect object, struct size size, struct rect *label) {
    static const int SIDES[][2] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    for (int ring = 0; ring < RINGS; ring++) {
        int64_t distance = CLEARANCE + ring * size.height;
        for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
            int64_t left = beside(object.left, object.right, SIDES[i][0], distance, size.width);
            int64_t top = beside(object.top, object.bottom, SIDES[i][1], distance, size.height);
            *label = (struct rect){left, top, left + size.width, top + size.height};
            if (is_clear(namer, *label))
                return ring;
        }
    }
    return RINGS;
}

static struct point middle_of(struct rect rect) {
    return (struct point){(double)(rect.left + rect.right) / 2, (double)(rect.top + rect.bottom) / 2};
}

static struct point nearest_in(struct rect rect, struct point point) {
    return (struct point){fmin(fmax(point.x, (double)rect.left), (double)rect.right),
                          fmin(fmax(point.y, (double)rect.top), (double)rect.bottom)};
}

static void draw_label(struct namer *namer, struct object object, struct surface *surface) {
    const struct panel *panel = namer->state->panel;
    struct text_line line = {.text = slice_of(object.title),
                             .type = panel->types.small,
                             .ink = panel->inks.text,
                             .clip = namer->board};
    struct size size = {(int64_t)ceil(type_width(line.type, line.text)), line.type.size + 1};
    struct rect label;
    int ring = find_place(namer, object.pixels, size, &label);
    if (ring == RINGS || !ARRAY_PUSH(namer->task, &namer->objects, (struct object){.pixels = label}))
        return;
    pen_word(surface, line, (struct point){middle_of(label).x, middle_of(label).y - 1});
    struct point from = nearest_in(label, middle_of(object.pixels));
    struct point ends[] = {from, nearest_in(rect_grow(object.pixels, 1), from)};
    struct shape leader = {.points = ends,
                           .count = COUNT_OF(ends),
                           .width = 1,
                           .ink = panel->inks.faint_text,
                           .clip = namer->board};
    if (ring > 0)
        surface->shape(surface, &leader);
}

static void warn_once(struct panel_state *state, const char *cause) {
    if (!state->has_warned_of_names)
        task_warn(state->task, "names are left out where %s; choose a closer view", cause);
    state->has_warned_of_names = true;
}

void names_draw(struct panel_state *state, const struct transform *transform, struct surface *surface) {
    struct source *source = state->source;
    if (!state->catalog)
        return;
    if (transform_cell_size(transform) < 1) {
        warn_once(state, "cells are smaller than pixels");
        return;
    }
    struct namer namer = {.task = source_task(source),
                          .state = state,
                          .transform = transform,
                          .board = transform_place(transform, transform->viewport->board)};
    struct cells cells = {0};
    if (source_cells(source, rect_grow(transform_window(transform), OBJECT_ROOM), &cells) &&
        cells_population(&cells) > MOST_NAMED_CELLS)
        warn_once(state, "more than 20,000 cells are in view");
    else if (task_ok(namer.task))
        census_split(namer.task, &cells, CENSUS_SHIP_GAP, add_cluster, &namer);
    size_t count = namer.objects.count;
    for (size_t i = 0; i < count && task_continue(namer.task); i++)
        if (namer.objects.items[i].title && rect_holds(namer.board, namer.objects.items[i].pixels))
            draw_label(&namer, namer.objects.items[i], surface);
    cells_free(&cells);
    memory_free(namer.objects.items);
}
