#include "render/raster.h"

#include "base/font.h"
#include <math.h>

static struct canvas *canvas_of(struct surface *surface) {
    return &((struct raster *)surface)->canvas;
}

static void fill(struct surface *surface, struct rect rect, uint8_t ink) {
    picture_fill(canvas_of(surface)->picture, rect, ink);
}

static void draw_board(struct surface *surface, const struct board *board) {
    if (board->transform->stage->shaded)
        paint_shaded(canvas_of(surface), board);
    else if (board->transform->stage->polygons)
        paint_mosaic(canvas_of(surface), board);
    else
        paint_crisp(canvas_of(surface), board);
}

/* The pixel font has no soft edges, and so needs no brush. */
static void draw_dots(struct picture *picture, const struct lettering *lettering, char character,
                      int64_t left) {
    int64_t size = type_dot_size(lettering->type);
    struct rect corner = rect_move((struct rect){0, 0, size, size}, left, lettering->y + size);
    struct rect clip = rect_clip(lettering->clip, picture_rect(picture));
    for (int y = 0; y < FONT_HEIGHT; y++)
        for (int x = 0; x < FONT_WIDTH; x++)
            if (font_dot(character, x, y))
                picture_fill(picture, rect_clip(rect_move(corner, x * size, y * size), clip), lettering->ink);
}

static void draw_pixel_text(struct picture *picture, const struct lettering *lettering) {
    double pen = lettering->x;
    for (struct slice rest = lettering->text; rest.at < rest.end;) {
        double advance;
        uint32_t character = type_next(lettering->type, &rest, &advance);
        draw_dots(picture, lettering, font_substitute(character), (int64_t)floor(pen));
        pen += advance;
    }
}

static void draw_text(struct surface *surface, const struct lettering *lettering) {
    struct canvas *canvas = canvas_of(surface);
    if (lettering->type.face) {
        paint_lettering(canvas, lettering);
        return;
    }
    struct lettering halo = *lettering;
    halo.ink = lettering->halo;
    int dot = type_dot_size(lettering->type);
    for (int dy = -dot; lettering->has_halo && dy <= dot; dy += dot) {
        for (int dx = -dot; dx <= dot; dx += dot) {
            halo.x = lettering->x + dx;
            halo.y = lettering->y + dy;
            draw_pixel_text(canvas->picture, &halo);
        }
    }
    draw_pixel_text(canvas->picture, lettering);
}

static void draw_shape(struct surface *surface, const struct shape *shape) {
    paint_shape(canvas_of(surface), shape);
}

struct raster raster_open(struct task *task, const struct palette *palette) {
    return (struct raster){
        .surface = {.fill = fill, .board = draw_board, .shape = draw_shape, .text = draw_text},
        .canvas = {.task = task, .palette = palette}};
}

void raster_close(struct raster *raster) {
    memory_free(raster->canvas.blends);
    memory_free(raster->canvas.cover);
    memory_free(raster->canvas.edges.items);
    memory_free(raster->canvas.coverage.items);
    picture_free(&raster->canvas.shades);
    picture_free(&raster->canvas.cell_inks);
}
