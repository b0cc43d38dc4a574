#include "plan/direct/fitting.h"

#include <inttypes.h>
#include <math.h>

#include "base/format.h"

/* In pixels. A smaller hexagon or triangle has no slanted side to show. */
enum { SMALLEST_POLYGON = 4 };

/* A view that is too large for the usual canvas keeps a pixel a cell, up to this one. */
static const struct size LARGEST_CANVAS = {1920, 1080};

/* matplotlib drops the cells that fall between pixels. A view wider than this is shaded instead, as the work
 * of dropping them grows with the cells. */
enum { MOST_SAMPLED_CELLS = 8192 };

/* matplotlib's default axes span 0.125 to 0.9 of the width, and 0.12 to 0.89 of the height from the top. */
#define AXES_WIDTH 0.775
#define AXES_HEIGHT 0.77
#define AXES_CENTER_X 0.5125
#define AXES_CENTER_Y 0.505

static struct size canvas_for(const struct viewport_request *request) {
    if (request->size.width)
        return request->size;
    return request->within.width ? request->within : USUAL_CANVAS;
}

static struct viewport whole_canvas(const struct viewport_request *request) {
    struct size canvas = canvas_for(request);
    return (struct viewport){
        .width = canvas.width, .height = canvas.height, .board = {0, 0, canvas.width, canvas.height}};
}

struct viewport viewport_for_glides(const struct viewport_request *request) {
    struct viewport viewport = whole_canvas(request);
    viewport.shaded = true;
    return viewport;
}

static int64_t nearest(double value) {
    return (int64_t)floor(value + 0.5);
}

static int64_t pixels_covering(double length) {
    return max64((int64_t)ceil(length - ROUNDING_SLACK), 1);
}

/* matplotlib rounds the image's size up and its lower left corner to the nearest pixel, and then clips it to
 * the axes. */
static void lay_out_as_matplotlib(int64_t columns, int64_t rows, struct viewport *viewport) {
    double width = (double)viewport->width;
    double height = (double)viewport->board.bottom;
    double scale = fmin(AXES_WIDTH * width / (double)columns, AXES_HEIGHT * height / (double)rows);
    double across = scale * (double)columns;
    double down = scale * (double)rows;
    double exact_bottom = AXES_CENTER_Y * height + down / 2;
    int64_t left = nearest(AXES_CENTER_X * width - across / 2);
    int64_t bottom = nearest(exact_bottom);
    int64_t axes_top = min64(nearest(exact_bottom - down), bottom - 1);

    viewport->x = (struct axis){.origin = left, .pixels = pixels_covering(across), .cells = columns};
    viewport->y = (struct axis){.pixels = pixels_covering(down), .cells = rows};
    viewport->y.origin = bottom - viewport->y.pixels;
    struct rect image = {left, max64(viewport->y.origin, axes_top), left + viewport->x.pixels, bottom};
    viewport->board = rect_clip(viewport->board, image);
    viewport->white_surround = true;
    viewport->shaded = max64(columns, rows) > MOST_SAMPLED_CELLS;
    if (!viewport->shaded)
        return;
    /* Shading takes one scale for both directions, and the longer side's is the more exact. */
    struct axis longer = columns > rows ? viewport->x : viewport->y;
    viewport->x = (struct axis){.origin = left, .pixels = longer.pixels, .cells = longer.cells};
    viewport->y =
        (struct axis){.origin = viewport->board.top, .pixels = longer.pixels, .cells = longer.cells};
}

/* The whole pixels to a cell that fit; failing that, the whole cells to a pixel. */
static struct axis fit(int64_t columns, int64_t rows, struct size room) {
    int64_t pixels = min64(room.width / columns, room.height / rows);
    if (pixels > 0)
        return (struct axis){.pixels = pixels, .cells = 1};
    return (struct axis){.pixels = 1,
                         .cells = max64(ceil_div(columns, room.width), ceil_div(rows, room.height))};
}

int64_t viewport_usual_reduction(int64_t columns, int64_t rows) {
    return fit(columns, rows, LARGEST_CANVAS).cells;
}

static struct axis choose_scale(const struct viewport_request *request, struct size room, int64_t columns,
                                int64_t rows, int64_t favored) {
    if (request->cell_size)
        return (struct axis){.pixels = request->cell_size, .cells = 1};
    struct axis scale = fit(columns, rows, room);
    if (request->size.width)
        return scale;
    if (scale.cells > 1 && !request->within.width)
        scale.cells = viewport_usual_reduction(columns, rows);
    if (request->favors_detail && !request->within.width && scale.pixels < LEGIBLE_CELL) {
        scale = fit(columns, rows, LARGEST_CANVAS);
        scale.pixels = min64(scale.pixels, LEGIBLE_CELL);
        return scale;
    }
    scale.pixels = min64(scale.pixels, LARGEST_AUTOMATIC_CELL);
    /* A smooth camera is worth up to a third of the cell's size. */
    int64_t smooth = scale.pixels / favored * favored;
    if (smooth * 3 >= scale.pixels * 2)
        scale.pixels = smooth;
    return scale;
}

static int64_t polygon_row_pixels(const struct viewport_request *request, int64_t cell_size) {
    return nearest((double)cell_size * request->polygon_height);
}

/* The cell size for cells in their true shape; 0 where they would be too small for that. */
static int64_t choose_polygon_size(const struct viewport_request *request, struct size room, int64_t columns,
                                   int64_t rows, int64_t favored) {
    if (request->polygon_height == 0 || rows > CANVAS_LIMIT)
        return 0;
    int64_t square_rows = pixels_covering((double)rows * request->polygon_height);
    int64_t size = choose_scale(request, room, columns, square_rows, favored).pixels;
    /* A row's height is rounded, which may be upward. */
    while (!request->cell_size && rows * polygon_row_pixels(request, size) > room.height)
        size--;
    return size >= SMALLEST_POLYGON ? size : 0;
}

static bool lay_out_tight(struct task *task, const struct viewport_request *request, int64_t columns,
                          int64_t rows, bool fills, int64_t favored, struct viewport *viewport) {
    /* Far past the limit of a canvas, and safe to compute with. */
    const double absurd_pixels = 1e9;
    struct size room = canvas_for(request);
    struct axis scale = choose_scale(request, room, columns, rows, favored);
    struct axis down = scale;
    int64_t polygon_size = choose_polygon_size(request, room, columns, rows, favored);
    if (polygon_size) {
        scale = (struct axis){.pixels = polygon_size, .cells = 1};
        down = (struct axis){.pixels = polygon_row_pixels(request, polygon_size), .cells = 1};
    }
    double width = (double)ceil_div(columns, scale.cells) * (double)scale.pixels;
    double height = (double)ceil_div(rows, down.cells) * (double)down.pixels;
    if (request->size.width && (width > (double)room.width || height > (double)room.height))
        return task_reject(task,
                           "at cell_size %" PRId64
                           " the view takes %.0fx%.0f pixels, and size leaves %" PRId64 "x%" PRId64
                           "; leave out one of the two, or choose a smaller view",
                           scale.pixels, width, height, room.width, room.height);
    struct size view = {(int64_t)fmin(width, absurd_pixels), (int64_t)fmin(height, absurd_pixels)};
    if (!request->size.width)
        *viewport = whole_canvas(&(struct viewport_request){.size = view});
    if (viewport->width > CANVAS_LIMIT || viewport->height > CANVAS_LIMIT)
        return task_reject(task,
                           "a canvas of %.0fx%.0f is past the limit of 16,384 pixels a side; lower cell_size "
                           "or leave it out, or choose a smaller view",
                           width, height);
    viewport->shaded = scale.cells > 1;
    viewport->polygons = polygon_size != 0;
    viewport->x = scale;
    viewport->y = down;
    viewport->x.origin = (viewport->board.right - view.width) / 2;
    viewport->y.origin = (viewport->board.bottom - view.height) / 2;
    if (!fills)
        viewport->board =
            rect_move((struct rect){0, 0, view.width, view.height}, viewport->x.origin, viewport->y.origin);
    return true;
}

bool viewport_fit(struct task *task, const struct viewport_request *request, int64_t columns, int64_t rows,
                  bool fills, int64_t favored, struct viewport *viewport) {
    assert(columns >= 1 && rows >= 1 && favored >= 1);
    *viewport = whole_canvas(request);
    if (request->layout == LAYOUT_TIGHT)
        return lay_out_tight(task, request, columns, rows, fills, favored, viewport);
    lay_out_as_matplotlib(columns, rows, viewport);
    return true;
}
