#include "draw/raster/raster.h"

#include "base/pixel_font.h"
#include <math.h>

static struct canvas *canvas_of(struct surface *surface) {
    return &((struct raster *)surface)->canvas;
}

static void begin(struct surface *surface, const struct palette *planned, const struct palette *shown) {
    struct canvas *canvas = canvas_of(surface);
    if (canvas->palette != planned) {
        memory_free(canvas->blends);
        canvas->blends = NULL;
    }
    canvas->palette = planned;
    ((struct raster *)surface)->shown = *shown;
}

static void fill(struct surface *surface, struct rect rect, uint8_t ink) {
    picture_fill(canvas_of(surface)->picture, rect, ink);
}

static void paint_cells(struct canvas *canvas, const struct board *board) {
    struct mesh mesh;
    if (!mesh_find(canvas, board, &mesh))
        return;
    if (is_bit_board(canvas, board)) {
        paint_bit_board(canvas, board, &mesh);
        return;
    }
    if (!cell_inks_prepare(canvas, board))
        return;
    if (board->transform->viewport->polygons) {
        paint_polygons(canvas, board);
        return;
    }
    if (board_has_discs(board))
        paint_discs(canvas, board, &mesh);
    else
        paint_squares(canvas, board, &mesh, &canvas->cell_inks.front);
    paint_arrows(canvas, board, &mesh);
}

static void draw_board(struct surface *surface, const struct board *given) {
    struct board board = *given;
    struct viewport viewport;
    struct transform transform = transform_in_whole_pixels(given->transform, &viewport);
    board.transform = &transform;
    if (viewport.shaded && transform_cell_size(&transform) < 1)
        paint_shaded(canvas_of(surface), &board);
    else
        paint_cells(canvas_of(surface), &board);
    if (board.dot_spacing)
        paint_dots(canvas_of(surface), &board);
}

/* The pixel font has no soft edges, and so needs no brush. */
static void draw_dots(struct picture *picture, const struct text_line *line, char character, int64_t left) {
    int64_t size = type_dot_size(line->type);
    struct rect corner = rect_move((struct rect){0, 0, size, size}, left, line->y + size);
    struct rect clip = rect_clip(line->clip, picture_rect(picture));
    for (int y = 0; y < PIXEL_FONT_HEIGHT; y++)
        for (int x = 0; x < PIXEL_FONT_WIDTH; x++)
            if (pixel_font_dot(character, x, y))
                picture_fill(picture, rect_clip(rect_move(corner, x * size, y * size), clip), line->ink);
}

static void draw_pixel_text(struct picture *picture, const struct text_line *line) {
    int64_t left = (int64_t)floor(line->x);
    for (struct slice rest = line->text; rest.at < rest.end;) {
        draw_dots(picture, line, type_next_pixel_character(&rest), left);
        left += PIXEL_FONT_ADVANCE * type_dot_size(line->type);
    }
}

static void draw_text(struct surface *surface, const struct text_line *line) {
    struct canvas *canvas = canvas_of(surface);
    if (line->type.face) {
        paint_text(canvas, line);
        return;
    }
    struct text_line halo = *line;
    halo.ink = line->halo;
    int dot = type_dot_size(line->type);
    for (int dy = -dot; line->has_halo && dy <= dot; dy += dot) {
        for (int dx = -dot; dx <= dot; dx += dot) {
            halo.x = line->x + dx;
            halo.y = line->y + dy;
            draw_pixel_text(canvas->picture, &halo);
        }
    }
    draw_pixel_text(canvas->picture, line);
}

static void draw_shape(struct surface *surface, const struct shape *shape) {
    paint_shape(canvas_of(surface), shape);
}

struct raster raster_open(struct task *task) {
    return (struct raster){.surface = {.begin = begin,
                                       .fill = fill,
                                       .board = draw_board,
                                       .shape = draw_shape,
                                       .text = draw_text},
                           .canvas = {.task = task}};
}

void raster_close(struct raster *raster) {
    memory_free(raster->canvas.blends);
    memory_free(raster->canvas.cover);
    memory_free(raster->canvas.edges.items);
    memory_free(raster->canvas.coverage.items);
    picture_free(&raster->canvas.shades);
    cell_inks_free(&raster->canvas.cell_inks);
    buffer_free(&raster->canvas.rows);
    polygons_free_tile(raster->canvas.tile);
}
