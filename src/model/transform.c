#include "model/transform.h"

#include "model/measures.h"

#include <math.h>

/* Past any coordinate, and still safe to turn into an integer of 128 bits. */
#define FARTHEST_CELLS 2e19

/* What a transform says of one direction. */
struct ruler {
    struct axis axis;
    int64_t begin, end; /* the board's pixels */
    int64_t base;       /* the camera's cell */
    double into;
    double scale; /* 0 unless the viewport is shaded */
};

static struct ruler ruler_across(const struct transform *transform) {
    const struct viewport *viewport = transform->viewport;
    return (struct ruler){.axis = viewport->x,
                          .begin = viewport->board.left,
                          .end = viewport->board.right,
                          .base = transform->camera.x,
                          .into = transform->camera.into_x,
                          .scale = viewport->shaded ? transform->camera.scale : 0};
}

static struct ruler ruler_down(const struct transform *transform) {
    const struct viewport *viewport = transform->viewport;
    return (struct ruler){.axis = viewport->y,
                          .begin = viewport->board.top,
                          .end = viewport->board.bottom,
                          .base = transform->camera.y,
                          .into = transform->camera.into_y,
                          .scale = viewport->shaded ? transform->camera.row_scale : 0};
}

/* From the camera's cell to a pixel's near edge. */
static double cells_to(const struct ruler *ruler, int64_t pixel) {
    double pixels = (double)pixel + ruler->into - (double)ruler->axis.origin;
    if (ruler->scale > 0)
        return pixels / ruler->scale;
    return pixels * (double)ruler->axis.cells / (double)ruler->axis.pixels;
}

/* The cell so many whole cells from the camera's, kept within all coordinates. */
static int64_t cell_after(const struct ruler *ruler, double cells) {
    int128 cell = ruler->base + (int128)fmax(fmin(cells, FARTHEST_CELLS), -FARTHEST_CELLS);
    if (cell > RECT_EVERYTHING.right)
        return RECT_EVERYTHING.right;
    if (cell < RECT_EVERYTHING.left)
        return RECT_EVERYTHING.left;
    return (int64_t)cell;
}

struct rect transform_window(const struct transform *transform) {
    struct ruler across = ruler_across(transform);
    struct ruler down = ruler_down(transform);
    struct rect window = {.left = cell_after(&across, floor(cells_to(&across, across.begin))),
                          .top = cell_after(&down, floor(cells_to(&down, down.begin))),
                          .right = cell_after(&across, ceil(cells_to(&across, across.end))),
                          .bottom = cell_after(&down, ceil(cells_to(&down, down.end)))};
    window = lattice_with_overhang(transform->lattice, window);
    return transform->viewport->polygons ? rect_grow(window, 1) : window;
}

static double pixels_per_cell(const struct ruler *ruler) {
    return ruler->scale > 0 ? ruler->scale : (double)ruler->axis.pixels / (double)ruler->axis.cells;
}

static double pixel_of(const struct ruler *ruler, double cell) {
    double cells = cell - (double)ruler->base + 0.5;
    return (double)ruler->axis.origin - ruler->into + cells * pixels_per_cell(ruler);
}

struct point transform_point(const struct transform *transform, struct point place) {
    struct ruler across = ruler_across(transform);
    struct ruler down = ruler_down(transform);
    return (struct point){(double)transform->x +
                              pixel_of(&across, place.x - lattice_slant(transform->lattice) * place.y),
                          (double)transform->y + pixel_of(&down, place.y)};
}

static double center_of(struct ruler ruler) {
    return (double)ruler.base + (cells_to(&ruler, ruler.begin) + cells_to(&ruler, ruler.end)) / 2;
}

struct point transform_center(const struct transform *transform) {
    return (struct point){center_of(ruler_across(transform)), center_of(ruler_down(transform))};
}

double transform_cell_size(const struct transform *transform) {
    struct ruler across = ruler_across(transform);
    return pixels_per_cell(&across);
}

static bool is_whole(double pixels) {
    return fabs(pixels - floor(pixels + 0.5)) < ROUNDING_SLACK;
}

struct transform transform_in_whole_pixels(const struct transform *transform, struct viewport *viewport) {
    struct transform whole = *transform;
    struct camera *camera = &whole.camera;
    *viewport = *transform->viewport;
    whole.viewport = viewport;
    if (!viewport->shaded || camera->scale < 1 - ROUNDING_SLACK || !is_whole(camera->scale) ||
        !is_whole(camera->row_scale) || !is_whole(camera->into_x) || !is_whole(camera->into_y))
        return whole;
    viewport->shaded = false;
    viewport->x = (struct axis){viewport->x.origin, (int64_t)(camera->scale + 0.5), 1};
    viewport->y = (struct axis){viewport->y.origin, (int64_t)(camera->row_scale + 0.5), 1};
    camera->into_x = floor(camera->into_x + 0.5);
    camera->into_y = floor(camera->into_y + 0.5);
    return whole;
}

/* The whole pixels that so many cells take. Halves round down, as they do in matplotlib. */
static int64_t whole_pixels(struct axis axis, int64_t cells) {
    if (axis.cells == 1)
        return cells * axis.pixels;
    return floor_div(2 * cells * axis.pixels + axis.cells - 1, 2 * axis.cells);
}

static void find_whole_edges(const struct ruler *ruler, int64_t first, int64_t count, int64_t *edges) {
    int64_t offset = ruler->axis.origin - ruler->begin - (int64_t)ruler->into;
    for (int64_t i = 0; i <= count; i++)
        edges[i] = (offset + whole_pixels(ruler->axis, first - ruler->base + i)) * SUBPIXELS;
}

static void find_fine_edges(const struct ruler *ruler, int64_t first, int64_t count, int level,
                            int64_t *edges) {
    double offset = (double)(ruler->axis.origin - ruler->begin) - ruler->into;
    for (int64_t i = 0; i <= count; i++) {
        int128 cells = (int128)first - ruler->base + ((int128)i << level);
        double pixels = offset + (double)cells * ruler->scale;
        edges[i] = (int64_t)floor(pixels * SUBPIXELS + 0.5);
    }
}

void transform_edges(const struct transform *transform, struct blocks blocks, int64_t *across,
                     int64_t *down) {
    struct ruler x = ruler_across(transform);
    struct ruler y = ruler_down(transform);
    if (transform->viewport->shaded) {
        find_fine_edges(&x, blocks.x, blocks.columns, blocks.level, across);
        find_fine_edges(&y, blocks.y, blocks.rows, blocks.level, down);
        return;
    }
    assert(blocks.level == 0);
    find_whole_edges(&x, blocks.x, blocks.columns, across);
    find_whole_edges(&y, blocks.y, blocks.rows, down);
}
