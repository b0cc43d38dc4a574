/* Hexagons and triangles. The painter of whole cells first finds each cell's ink, at a pixel a cell. The
 * pattern of polygons repeats every two rows and columns, so one such tile is worked out: for each of its
 * pixels, the cell that it lies in, the cell across the nearest side, and how near that side is. The board is
 * that tile over and over, with the inks looked up. */
#include "draw/raster/painters.h"

#include <math.h>

enum { TILE_CELLS = 2 };

/* A cell's column and row, from a tile's first. */
struct offset {
    int8_t x, y;
};

struct tile_pixel {
    struct offset own, other;
    uint8_t edge; /* how much of it the other cell covers, or else the grid line */
};

struct tile {
    struct tile_pixel *pixels;
    int64_t width, height;
};

static void mark_outside(const struct board *board, struct rect window, struct picture *inks) {
    struct rect grid = grid_rect(&source_world(board->source)->grid);
    for (int64_t y = window.top; y < window.bottom; y++) {
        int64_t drift = lattice_column(board->transform->lattice, 0, y);
        for (int64_t x = window.left; x < window.right; x++)
            if (!rect_has_cell(grid, x - drift, y))
                picture_set(inks, x - window.left, y - window.top, board->inks->outside);
    }
}

bool polygons_find_inks(struct canvas *canvas, const struct board *board) {
    struct rect window = transform_window(board->transform);
    struct picture *inks = &canvas->cell_inks;
    if (inks->width != rect_width(window) || inks->height != rect_height(window)) {
        picture_free(inks);
        if (!picture_init(canvas->task, inks, rect_width(window), rect_height(window), 8))
            return false;
    }
    struct axis pixel_a_cell = {.pixels = 1, .cells = 1};
    struct viewport viewport = {.board = picture_rect(inks), .x = pixel_a_cell, .y = pixel_a_cell};
    struct transform transform = {.lattice = board->transform->lattice,
                                  .viewport = &viewport,
                                  .camera = {.x = window.left, .y = window.top}};
    struct board small = *board;
    small.transform = &transform;
    small.has_gridlines = false;
    struct picture *picture = canvas->picture;
    canvas->picture = inks;
    paint_whole_cells(canvas, &small);
    canvas->picture = picture;
    if (board->inks->has_outside)
        mark_outside(board, window, inks);
    return task_ok(canvas->task);
}

/* The pixel at which a cell's place begins. */
static struct point corner_of(const struct transform *transform, int64_t column, int64_t row) {
    const struct viewport *viewport = transform->viewport;
    const struct camera *camera = &transform->camera;
    int64_t x = transform->x + viewport->x.origin + (column - camera->x) * viewport->x.pixels;
    int64_t y = transform->y + viewport->y.origin + (row - camera->y) * viewport->y.pixels;
    return (struct point){(double)x - camera->into_x, (double)y - camera->into_y};
}

struct polygon polygons_outline(const struct board *board, int64_t column, int64_t row) {
    const struct viewport *viewport = board->transform->viewport;
    struct polygon polygon = lattice_polygon(board->transform->lattice, column, row);
    struct point corner = corner_of(board->transform, column, row);
    /* A line is sharp where it runs through the middle of its pixels. */
    double nudge = board->has_gridlines ? 0.5 : 0;
    for (size_t i = 0; i < polygon.count; i++) {
        polygon.corners[i].x = corner.x + nudge + polygon.corners[i].x * (double)viewport->x.pixels;
        polygon.corners[i].y = corner.y + nudge + polygon.corners[i].y * (double)viewport->y.pixels;
    }
    return polygon;
}

/* For the pixel (x, y) of the tile that begins with the window. No polygon reaches past the next place. */
static struct tile_pixel survey_pixel(const struct board *board, struct rect window, int64_t x, int64_t y) {
    const struct viewport *viewport = board->transform->viewport;
    struct point corner = corner_of(board->transform, window.left, window.top);
    struct point middle = {corner.x + (double)x + 0.5, corner.y + (double)y + 0.5};
    struct tile_pixel pixel = {0};
    double deepest = -INFINITY;
    double next = -INFINITY;
    for (int i = 0; i < 9; i++) {
        struct offset cell = {(int8_t)(x / viewport->x.pixels + i % 3 - 1),
                              (int8_t)(y / viewport->y.pixels + i / 3 - 1)};
        struct polygon polygon = polygons_outline(board, window.left + cell.x, window.top + cell.y);
        double depth = brush_depth_in(polygon.corners, polygon.count, middle);
        if (depth > deepest) {
            pixel.other = pixel.own;
            next = deepest;
            pixel.own = cell;
            deepest = depth;
        } else if (depth > next) {
            pixel.other = cell;
            next = depth;
        }
    }
    pixel.edge = brush_cover_at(board->has_gridlines ? 0.5 - deepest : -deepest);
    return pixel;
}

static bool survey_tile(struct task *task, const struct board *board, struct rect window, struct tile *tile) {
    tile->width = TILE_CELLS * board->transform->viewport->x.pixels;
    tile->height = TILE_CELLS * board->transform->viewport->y.pixels;
    tile->pixels = memory_alloc(task, (size_t)(tile->width * tile->height), sizeof *tile->pixels);
    for (int64_t y = 0; tile->pixels && y < tile->height && task_continue(task); y++)
        for (int64_t x = 0; x < tile->width; x++)
            tile->pixels[y * tile->width + x] = survey_pixel(board, window, x, y);
    return task_ok(task);
}

static uint8_t ink_of(const struct canvas *canvas, const struct board *board, struct tile_pixel pixel,
                      int64_t column, int64_t row) {
    uint8_t own = picture_get(&canvas->cell_inks, column + pixel.own.x, row + pixel.own.y);
    if (!pixel.edge)
        return own;
    uint8_t other = picture_get(&canvas->cell_inks, column + pixel.other.x, row + pixel.other.y);
    bool in_the_void = other == own && polygons_is_outside(board, own);
    return brush_blend(canvas, board->has_gridlines && !in_the_void ? board->inks->grid : other, own,
                       pixel.edge);
}

void paint_polygons(struct canvas *canvas, const struct board *board) {
    struct rect window = transform_window(board->transform);
    struct rect pixels = transform_place(board->transform, board->transform->viewport->board);
    struct point corner = corner_of(board->transform, window.left, window.top);
    struct tile tile = {0};
    bool ready = polygons_find_inks(canvas, board) && brush_prepare_blends(canvas) &&
                 survey_tile(canvas->task, board, window, &tile);
    for (int64_t y = pixels.top; ready && y < pixels.bottom; y++) {
        int64_t down = y - (int64_t)corner.y;
        const struct tile_pixel *tile_row = tile.pixels + down % tile.height * tile.width;
        for (int64_t x = pixels.left; x < pixels.right; x++) {
            int64_t across = x - (int64_t)corner.x;
            picture_set(canvas->picture, x, y,
                        ink_of(canvas, board, tile_row[across % tile.width], across / tile.width * TILE_CELLS,
                               down / tile.height * TILE_CELLS));
        }
    }
    memory_free(tile.pixels);
}
