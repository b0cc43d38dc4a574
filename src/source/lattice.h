/* How a rule's cells lie in the plane of the picture.
 *
 * A universe keeps every rule on square coordinates. A view has coordinates of its own, in which what looks
 * like a rectangle is one. The two are the same for square cells. For a hexagonal rule the rows are offset
 * like bricks: a view's x counts from floor(y / 2), and odd rows lie half a cell further left. A cell's true
 * shape is a polygon about the middle of its brick, which reaches into the bricks around. */
#ifndef LIFEGIF_SOURCE_LATTICE_H
#define LIFEGIF_SOURCE_LATTICE_H

#include "source/source.h"

struct lattice;

enum { MOST_CORNERS = 6 };

/* Its corners go clockwise. */
struct polygon {
    struct point corners[MOST_CORNERS];
    size_t count;
};

const struct lattice *lattice_of(const struct rule *rule);
/* Serves any rule, and is the only one that can be shaded. */
const struct lattice *lattice_square(void);

/* After how many rows the cells lie in the same columns again. */
int64_t lattice_row_period(const struct lattice *lattice);
/* The view's column of the cell (x, y). */
int64_t lattice_column(const struct lattice *lattice, int64_t x, int64_t y);
/* The cells by which each row lies left of the one above. */
double lattice_slant(const struct lattice *lattice);
/* The pixels by which a row of the view lies left of its columns. */
int64_t lattice_indent(const struct lattice *lattice, int64_t row, int64_t cell_size);
/* Whether its cells' true shape is other than square. */
bool lattice_has_polygons(const struct lattice *lattice);
/* The height of a row of regular polygons, in the widths of a column. */
double lattice_row_height(const struct lattice *lattice);
/* That of a view's cell, in columns and rows from the corner of its place. It repeats every two of each. */
struct polygon lattice_polygon(const struct lattice *lattice, int64_t column, int64_t row);
/* Widens a view by the cells that reach into it from the next column. */
struct rect lattice_with_overhang(const struct lattice *lattice, struct rect view);

/* From a universe's coordinates to a view's, and back. Each gives a rect that holds the other. */
struct rect lattice_view_of(const struct lattice *lattice, struct rect cells);
struct rect lattice_cells_in(const struct lattice *lattice, struct rect view);
/* Cuts a view down to a grid's cells, where those are a rectangle in it. */
struct rect lattice_clip(const struct lattice *lattice, struct rect view, struct rect grid);

/* The least view that shows all of a span, and all of a universe. */
struct rect lattice_footprint(const struct lattice *lattice, struct span span);
struct rect lattice_bounds(const struct lattice *lattice, struct source *source);

/* universe_visit(), with the window and the spans in a view's coordinates. */
void lattice_visit(const struct lattice *lattice, struct source *source, struct rect window,
                   span_visitor *visitor, void *context);

/* The same for normalized cells. */
void lattice_visit_cells(const struct lattice *lattice, const struct cells *cells, struct rect window,
                         span_visitor *visitor, void *context);

#endif
