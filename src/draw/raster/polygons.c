/* Hexagons and triangles. Their pattern repeats every two rows and columns, so one such tile is worked out:
 * for each of its pixels, the cell that it lies in, the cell across the nearest side, and how near that side
 * is.
 *
 * At whole sizes the board is first covered with the tile of dead cells. Each other cell then paints the
 * pixels that it has a part in, from a list. Under a zoom, each pixel is looked up in a fine tile. */
#include "draw/raster/painters.h"

#include <math.h>

enum { TILE_CELLS = 2 };
/* In pixels of a tile, to a column of cells under a zoom. Only larger cells than this show its steps. */
enum { FINE_CELL = 192 };
/* A depth counts in so many parts of a tile's pixel. */
enum { DEPTH_PARTS = 256 };

/* A cell's column and row, from a tile's first. */
struct offset {
    int8_t x, y;
};

struct tile_pixel {
    struct offset own, other;
    int32_t depth; /* within its own cell */
};

/* A pixel that a cell has a part in. All counts from that cell and its first pixel. */
struct touched_pixel {
    int32_t x, y;
    struct offset own, other;
    uint8_t edge; /* how much of it the other cell covers, or else the grid line */
};

struct tile {
    const struct lattice *lattice;
    struct size cell;
    bool has_lines, is_fine;
    struct tile_pixel *pixels;
    ARRAY_OF(struct touched_pixel) touched[TILE_CELLS][TILE_CELLS]; /* by a cell's row and column */
};

/* The pixel at which a cell's place begins. */
static struct point corner_of(const struct transform *transform, int64_t column, int64_t row) {
    const struct viewport *viewport = transform->viewport;
    const struct camera *camera = &transform->camera;
    int64_t x = transform->x + viewport->x.origin + (column - camera->x) * viewport->x.pixels;
    int64_t y = transform->y + viewport->y.origin + (row - camera->y) * viewport->y.pixels;
    return (struct point){(double)x - camera->into_x, (double)y - camera->into_y};
}

/* A line is sharp where it runs through the middle of its pixels. */
static struct polygon place_polygon(struct polygon polygon, struct point corner, struct size cell,
                                    bool has_lines) {
    double nudge = has_lines ? 0.5 : 0;
    for (size_t i = 0; i < polygon.count; i++) {
        polygon.corners[i].x = corner.x + nudge + polygon.corners[i].x * (double)cell.width;
        polygon.corners[i].y = corner.y + nudge + polygon.corners[i].y * (double)cell.height;
    }
    return polygon;
}

struct polygon polygons_outline(const struct board *board, int64_t column, int64_t row) {
    const struct viewport *viewport = board->transform->viewport;
    return place_polygon(lattice_polygon(board->transform->lattice, column, row),
                         corner_of(board->transform, column, row),
                         (struct size){viewport->x.pixels, viewport->y.pixels}, board_has_gridlines(board));
}

/* No polygon reaches past the next place. */
static struct tile_pixel survey_pixel(const struct tile *tile, int64_t x, int64_t y) {
    struct point middle = {(double)x + 0.5, (double)y + 0.5};
    struct tile_pixel pixel = {0};
    double deepest = -INFINITY;
    double next = -INFINITY;
    for (int i = 0; i < 9; i++) {
        struct offset cell = {(int8_t)(x / tile->cell.width + i % 3 - 1),
                              (int8_t)(y / tile->cell.height + i / 3 - 1)};
        struct point corner = {(double)(cell.x * tile->cell.width), (double)(cell.y * tile->cell.height)};
        struct polygon polygon = place_polygon(lattice_polygon(tile->lattice, cell.x, cell.y), corner,
                                               tile->cell, tile->has_lines);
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
    pixel.depth = (int32_t)(deepest * DEPTH_PARTS + 0.5);
    return pixel;
}

static uint8_t edge_at(double depth, bool has_lines) {
    return brush_cover_at(has_lines ? 0.5 - depth : -depth);
}

static struct offset offset_from(struct offset cell, struct offset origin) {
    return (struct offset){(int8_t)(cell.x - origin.x), (int8_t)(cell.y - origin.y)};
}

static bool list_for_cell(struct task *task, struct tile *tile, struct offset cell,
                          struct touched_pixel pixel) {
    pixel.x -= cell.x * (int32_t)tile->cell.width;
    pixel.y -= cell.y * (int32_t)tile->cell.height;
    pixel.own = offset_from(pixel.own, cell);
    pixel.other = offset_from(pixel.other, cell);
    return ARRAY_PUSH(task, &tile->touched[cell.y & 1][cell.x & 1], pixel);
}

static bool survey_tile(struct task *task, struct tile *tile) {
    int64_t width = TILE_CELLS * tile->cell.width;
    int64_t height = TILE_CELLS * tile->cell.height;
    tile->pixels = memory_alloc(task, (size_t)(width * height), sizeof *tile->pixels);
    for (int64_t y = 0; tile->pixels && y < height && task_continue(task); y++) {
        for (int64_t x = 0; x < width; x++) {
            struct tile_pixel pixel = survey_pixel(tile, x, y);
            tile->pixels[y * width + x] = pixel;
            struct touched_pixel touched = {(int32_t)x, (int32_t)y, pixel.own, pixel.other,
                                            edge_at((double)pixel.depth / DEPTH_PARTS, tile->has_lines)};
            if (!tile->is_fine && list_for_cell(task, tile, pixel.own, touched) && touched.edge)
                list_for_cell(task, tile, pixel.other, touched);
        }
    }
    return task_ok(task);
}

void polygons_free_tile(struct tile *tile) {
    if (!tile)
        return;
    for (int i = 0; i < TILE_CELLS * TILE_CELLS; i++)
        memory_free(tile->touched[i / TILE_CELLS][i % TILE_CELLS].items);
    memory_free(tile->pixels);
    memory_free(tile);
}

static bool prepare_tile(struct canvas *canvas, struct tile wanted) {
    const struct tile *kept = canvas->tile;
    if (kept && kept->lattice == wanted.lattice && kept->cell.width == wanted.cell.width &&
        kept->cell.height == wanted.cell.height && kept->has_lines == wanted.has_lines &&
        kept->is_fine == wanted.is_fine)
        return task_ok(canvas->task);
    polygons_free_tile(canvas->tile);
    canvas->tile = memory_alloc(canvas->task, 1, sizeof wanted);
    if (!canvas->tile)
        return false;
    *canvas->tile = wanted;
    return survey_tile(canvas->task, canvas->tile);
}

struct painter {
    const struct canvas *canvas;
    const struct board *board;
    struct rect pixels;
    bool has_lines;
    uint8_t line_ink;
};

/* What an edge shows between two cells. No line runs between two places beyond the grid. */
static inline uint8_t edge_ink(const struct painter *painter, uint8_t own, uint8_t other) {
    return painter->has_lines && !(other == own && polygons_is_outside(painter->board, own))
               ? painter->line_ink
               : other;
}

static void paint_ground(const struct painter *painter, uint8_t *row) {
    const struct tile *tile = painter->canvas->tile;
    struct rect pixels = painter->pixels;
    uint8_t ground = painter->board->inks->states[0];
    if (!painter->has_lines) {
        picture_fill(painter->canvas->picture, pixels, ground);
        return;
    }
    struct rect window = painter->canvas->cell_inks.window;
    struct point corner =
        corner_of(painter->board->transform, window.left & ~(int64_t)1, window.top & ~(int64_t)1);
    struct size size = {TILE_CELLS * tile->cell.width, TILE_CELLS * tile->cell.height};
    int64_t width = rect_width(pixels);
    for (int64_t y = pixels.top; y < pixels.bottom; y++) {
        const struct tile_pixel *tile_row = tile->pixels + (y - (int64_t)corner.y) % size.height * size.width;
        for (int64_t x = 0; x < min64(size.width, width); x++) {
            struct tile_pixel pixel = tile_row[(pixels.left + x - (int64_t)corner.x) % size.width];
            row[x] = canvas_blend(painter->canvas, painter->line_ink, ground,
                                  edge_at((double)pixel.depth / DEPTH_PARTS, true));
        }
        for (int64_t done = size.width; done < width; done *= 2)
            memcpy(row + done, row, (size_t)min64(done, width - done));
        picture_put_row(painter->canvas->picture, y, pixels.left, row, width);
    }
}

/* The window has a cell to spare all round, so each pixel on the board has both its cells in it. */
static void paint_cell(const struct painter *painter, int64_t column, int64_t row,
                       struct point first_corner) {
    const struct cell_inks *inks = &painter->canvas->cell_inks;
    const struct tile *tile = painter->canvas->tile;
    int64_t left = (int64_t)first_corner.x + column * tile->cell.width;
    int64_t top = (int64_t)first_corner.y + row * tile->cell.height;
    /* Copies, which the compiler need not read again after each pixel that is stored. */
    const struct painter own_painter = *painter;
    struct picture picture = *painter->canvas->picture;
    const uint8_t *cell = picture_row(&inks->front, row) + column;
    ptrdiff_t stride = (ptrdiff_t)inks->front.stride;
    const struct touched_pixel *pixel =
        tile->touched[(inks->window.top + row) & 1][(inks->window.left + column) & 1].items;
    const struct touched_pixel *end =
        pixel + tile->touched[(inks->window.top + row) & 1][(inks->window.left + column) & 1].count;
    for (; pixel < end; pixel++) {
        int64_t x = left + pixel->x;
        int64_t y = top + pixel->y;
        if (!rect_has_cell(own_painter.pixels, x, y))
            continue;
        uint8_t ink = cell[pixel->own.y * stride + pixel->own.x];
        if (pixel->edge)
            ink = canvas_blend(own_painter.canvas,
                               edge_ink(&own_painter, ink, cell[pixel->other.y * stride + pixel->other.x]),
                               ink, pixel->edge);
        picture_set(&picture, x, y, ink);
    }
}

/* Of the places beyond the grid in a row, those from the window's edges up to near the grid are one plain
 * colour. Returns the columns that are left between those. */
static struct rect paint_plain_ends(const struct painter *painter, int64_t row, struct point corner) {
    const struct cell_inks *inks = &painter->canvas->cell_inks;
    struct size cell = painter->canvas->tile->cell;
    struct rect rest = {0, row, inks->front.width, row + 1};
    if (!painter->board->inks->has_outside)
        return rest;
    /* A cell is felt up to so many places away. */
    enum { REACH = 3 };
    struct rect near = rect_grow(
        rect_clip(grid_rect(&source_world(painter->board->source)->grid),
                  lattice_cells_in(painter->board->transform->lattice, rect_grow(inks->window, REACH))),
        REACH);
    int64_t y = inks->window.top + row;
    int64_t first = inks->window.left - lattice_column(painter->board->transform->lattice, 0, y);
    rest.left = clamp64(near.left - first, 0, rest.right);
    rest.right =
        y >= near.top && y < near.bottom ? clamp64(near.right - first, rest.left, rest.right) : rest.left;
    int64_t top = (int64_t)corner.y + row * cell.height;
    /* The fill goes a cell further in, where the first cell that is painted by itself may leave a gap. */
    struct rect ends[] = {
        {painter->pixels.left, top, (int64_t)corner.x + (rest.left ? rest.left + 1 : 0) * cell.width,
         top + cell.height},
        {(int64_t)corner.x + (rest.right < inks->front.width ? rest.right - 1 : rest.right) * cell.width, top,
         painter->pixels.right, top + cell.height}};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        picture_fill(painter->canvas->picture, rect_clip(ends[i], painter->pixels),
                     painter->board->inks->outside);
    return rest;
}

static void paint_whole(struct canvas *canvas, const struct painter *painter) {
    const struct cell_inks *inks = &canvas->cell_inks;
    const struct transform *transform = painter->board->transform;
    struct tile tile = {.lattice = transform->lattice,
                        .cell = {transform->viewport->x.pixels, transform->viewport->y.pixels},
                        .has_lines = painter->has_lines};
    if (!prepare_tile(canvas, tile) ||
        !buffer_reserve(canvas->task, &canvas->rows, (size_t)rect_width(painter->pixels)))
        return;
    paint_ground(painter, (uint8_t *)canvas->rows.data);
    struct point corner = corner_of(transform, inks->window.left, inks->window.top);
    uint8_t ground = painter->board->inks->states[0];
    for (int64_t row = 0; row < inks->front.height; row++) {
        struct rect rest = paint_plain_ends(painter, row, corner);
        const uint8_t *cells = picture_row(&inks->front, row);
        for (int64_t column = rest.left; column < rest.right; column++)
            if (cells[column] != ground)
                paint_cell(painter, column, row, corner);
    }
}

/* Where a pixel's middle lies along one axis: in which of the window's cells its tile begins, and where in
 * that. */
struct tile_place {
    int32_t first_cell, within;
};

static void find_places(const int64_t *edges, int64_t cells, int64_t first, double nudge, int64_t fine_size,
                        int64_t pixels, struct tile_place *places) {
    double size = (double)(edges[cells] - edges[0]) / (double)cells / SUBPIXELS;
    int64_t odd = first & 1;
    for (int64_t pixel = 0; pixel < pixels; pixel++) {
        double place = ((double)pixel + 0.5 - nudge - (double)edges[0] / SUBPIXELS) / size;
        /* The outermost cells are spare, so that a pixel's own and the other are in the window. */
        int64_t fine = clamp64((int64_t)(place * (double)fine_size), fine_size, (cells - 1) * fine_size - 1) +
                       odd * fine_size;
        places[pixel] = (struct tile_place){(int32_t)(fine / (TILE_CELLS * fine_size) * TILE_CELLS - odd),
                                            (int32_t)(fine % (TILE_CELLS * fine_size))};
    }
}

static void paint_zoomed(struct canvas *canvas, const struct painter *painter) {
    const struct board *board = painter->board;
    const struct cell_inks *inks = &canvas->cell_inks;
    struct size fine = {FINE_CELL,
                        (int64_t)(FINE_CELL * lattice_row_height(board->transform->lattice) + 0.5)};
    struct size size = {rect_width(painter->pixels), rect_height(painter->pixels)};
    struct mesh mesh;
    if (!prepare_tile(canvas,
                      (struct tile){.lattice = board->transform->lattice, .cell = fine, .is_fine = true}) ||
        !mesh_find(canvas, board, &mesh) ||
        !buffer_reserve(canvas->task, &canvas->rows,
                        (size_t)(size.width + size.height) * sizeof(struct tile_place)))
        return;
    struct tile_place *across = (void *)canvas->rows.data;
    struct tile_place *down = across + size.width;
    int line_strength = board_strength(board, board->smallest_gridded_cell);
    double nudge = 0.5 * line_strength / FULL_FADE;
    find_places(mesh.edges.across, mesh.columns, inks->window.left, nudge, fine.width, size.width, across);
    find_places(mesh.edges.down, mesh.rows, inks->window.top, nudge, fine.height, size.height, down);
    double pixels_per_depth = transform_cell_size(board->transform) / FINE_CELL / DEPTH_PARTS;
    for (int64_t y = 0; y < size.height; y++) {
        const struct tile_pixel *tile_row = canvas->tile->pixels + down[y].within * (TILE_CELLS * fine.width);
        for (int64_t x = 0; x < size.width; x++) {
            struct tile_pixel pixel = tile_row[across[x].within];
            uint8_t own = picture_row(&inks->front,
                                      down[y].first_cell + pixel.own.y)[across[x].first_cell + pixel.own.x];
            uint8_t other = picture_row(
                &inks->front, down[y].first_cell + pixel.other.y)[across[x].first_cell + pixel.other.x];
            double depth = pixel.depth * pixels_per_depth;
            uint8_t ink = own == other ? own : canvas_mix(canvas, other, own, edge_at(depth, false));
            if (painter->has_lines && edge_ink(painter, own, other) == painter->line_ink)
                ink = canvas_mix(canvas, painter->line_ink, ink,
                                 edge_at(depth, true) * line_strength / FULL_FADE);
            picture_set(canvas->picture, painter->pixels.left + x, painter->pixels.top + y, ink);
        }
    }
}

void paint_polygons(struct canvas *canvas, const struct board *board) {
    struct painter painter = {.canvas = canvas,
                              .board = board,
                              .pixels = transform_place(board->transform, board->transform->viewport->board),
                              .has_lines = board_has_gridlines(board)};
    painter.line_ink = board_grid_ink(board);
    if (board->transform->viewport->shaded)
        paint_zoomed(canvas, &painter);
    else
        paint_whole(canvas, &painter);
}
