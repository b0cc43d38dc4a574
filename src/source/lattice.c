#include "source/lattice.h"

struct lattice {
    bool offset; /* each row lies half a cell left of the one above */
    double row_height;
    /* About the middle of their places, for cells whose column and row add up to an even number and an odd.
     */
    struct polygon shapes[2];
};

#define ROOT_OF_THREE 1.7320508075688772

#define HEXAGON                                                                                              \
    { {{0, -2. / 3}, {.5, -1. / 3}, {.5, 1. / 3}, {0, 2. / 3}, {-.5, 1. / 3}, {-.5, -1. / 3}}, 6 }

static const struct lattice SQUARES = {.row_height = 1};
static const struct lattice BRICKS = {
    .offset = true, .row_height = ROOT_OF_THREE / 2, .shapes = {HEXAGON, HEXAGON}};

static const struct lattice TRIANGLES = {
    .row_height = ROOT_OF_THREE,
    .shapes = {{{{-1, -.5}, {1, -.5}, {0, .5}}, 3}, {{{0, -.5}, {1, .5}, {-1, .5}}, 3}}};

const struct lattice *lattice_of(const struct rule *rule) {
    if (rule->neighborhood == NEIGHBORHOOD_TRIANGULAR)
        return &TRIANGLES;
    return rule->neighborhood == NEIGHBORHOOD_HEXAGONAL ? &BRICKS : &SQUARES;
}

const struct lattice *lattice_square(void) {
    return &SQUARES;
}

int64_t lattice_row_period(const struct lattice *lattice) {
    return lattice->offset ? 2 : 1;
}

/* The whole cells by which a row has drifted left of row 0. */
static int64_t drift(const struct lattice *lattice, int64_t row) {
    return lattice->offset ? row >> 1 : 0;
}

static bool is_indented(const struct lattice *lattice, int64_t row) {
    return lattice->offset && row % 2 != 0;
}

int64_t lattice_column(const struct lattice *lattice, int64_t x, int64_t y) {
    return x - drift(lattice, y);
}

double lattice_slant(const struct lattice *lattice) {
    return lattice->offset ? 0.5 : 0;
}

int64_t lattice_indent(const struct lattice *lattice, int64_t row, int64_t cell_size) {
    return is_indented(lattice, row) ? cell_size / 2 : 0;
}

bool lattice_has_polygons(const struct lattice *lattice) {
    return lattice->shapes[0].count != 0;
}

double lattice_row_height(const struct lattice *lattice) {
    return lattice->row_height;
}

struct polygon lattice_polygon(const struct lattice *lattice, int64_t column, int64_t row) {
    struct polygon polygon = lattice->shapes[(column ^ row) & 1];
    struct point middle = {is_indented(lattice, row) ? 0 : 0.5, 0.5};
    for (size_t i = 0; i < polygon.count; i++) {
        polygon.corners[i].x += middle.x;
        polygon.corners[i].y += middle.y;
    }
    return polygon;
}

struct rect lattice_with_overhang(const struct lattice *lattice, struct rect view) {
    if (lattice->offset)
        view.right++;
    return view;
}

struct rect lattice_view_of(const struct lattice *lattice, struct rect cells) {
    cells.left -= drift(lattice, cells.bottom);
    cells.right -= drift(lattice, cells.top);
    return cells;
}

struct rect lattice_cells_in(const struct lattice *lattice, struct rect view) {
    view.left += drift(lattice, view.top);
    view.right += drift(lattice, view.bottom);
    return view;
}

struct rect lattice_clip(const struct lattice *lattice, struct rect view, struct rect grid) {
    return lattice->offset ? view : rect_clip(view, grid);
}

struct rect lattice_footprint(const struct lattice *lattice, struct span span) {
    span.x = lattice_column(lattice, span.x, span.y);
    struct rect footprint = span_rect(span);
    if (is_indented(lattice, span.y))
        footprint.left--;
    return footprint;
}

static void add_brick_footprint(void *context, const struct span *span) {
    struct rect *bounds = context;
    *bounds = rect_union(*bounds, lattice_footprint(&BRICKS, *span));
}

struct rect lattice_bounds(const struct lattice *lattice, struct source *source) {
    if (!lattice->offset)
        return source_bounds(source);
    struct rect bounds = {0};
    source_visit(source, RECT_EVERYTHING, add_brick_footprint, &bounds);
    return bounds;
}

struct relay {
    struct rect window;
    span_visitor *visitor;
    void *context;
};

static void relay_bricks(void *context, const struct span *visited) {
    const struct relay *relay = context;
    struct span span = *visited;
    span.x = lattice_column(&BRICKS, span.x, span.y);
    span.mask &= span_columns(span.x, relay->window);
    if (span.mask)
        relay->visitor(relay->context, &span);
}

void lattice_visit(const struct lattice *lattice, struct source *source, struct rect window,
                   span_visitor *visitor, void *context) {
    if (!lattice->offset) {
        source_visit(source, window, visitor, context);
        return;
    }
    struct relay relay = {.window = window, .visitor = visitor, .context = context};
    source_visit(source, lattice_cells_in(lattice, window), relay_bricks, &relay);
}

void lattice_visit_cells(const struct lattice *lattice, const struct cells *cells, struct rect window,
                         span_visitor *visitor, void *context) {
    for (size_t i = cells_find_row(cells, window.top); i < cells->count && cells->items[i].y < window.bottom;
         i++) {
        struct span span = cells->items[i];
        span.x = lattice_column(lattice, span.x, span.y);
        /* Most spans lie within the window, and are passed on as they are, which saves reading a fresh copy.
         */
        if (!lattice->offset && span.x >= window.left && span.x + 64 <= window.right) {
            visitor(context, &cells->items[i]);
            continue;
        }
        span.mask &= span_columns(span.x, window);
        if (span.mask)
            visitor(context, &span);
    }
}
