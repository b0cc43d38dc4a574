#include "render/raster.h"

#include "base/font.h"

static struct canvas *canvas_of(struct surface *surface) {
    return &((struct raster *)surface)->canvas;
}

static void fill(struct surface *surface, struct rect rect, uint8_t ink) {
    picture_fill(canvas_of(surface)->picture, rect, ink);
}

static void draw_board(struct surface *surface, const struct board *board) {
    if (board->transform->stage->shaded)
        paint_shaded(canvas_of(surface), board);
    else
        paint_crisp(canvas_of(surface), board);
}

static void draw_character(struct picture *picture, const struct lettering *lettering, char character,
                           int64_t left) {
    int64_t scale = lettering->scale;
    struct rect corner = {left, lettering->y, left + scale, lettering->y + scale};
    for (int y = 0; y < FONT_HEIGHT; y++) {
        for (int x = 0; x < FONT_WIDTH; x++) {
            if (!font_dot(character, x, y))
                continue;
            struct rect dot = rect_move(corner, x * scale, y * scale);
            picture_fill(picture, rect_clip(dot, lettering->clip), lettering->ink);
        }
    }
}

static void draw_text(struct surface *surface, const struct lettering *lettering) {
    int64_t left = lettering->x;
    for (const char *at = lettering->text.at; at < lettering->text.end; at++) {
        draw_character(canvas_of(surface)->picture, lettering, *at, left);
        left += FONT_ADVANCE * lettering->scale;
    }
}

struct raster raster_open(struct task *task) {
    return (struct raster){.surface = {.fill = fill, .board = draw_board, .text = draw_text},
                           .canvas = {.task = task}};
}

void raster_close(struct raster *raster) {
    memory_free(raster->canvas.edges.items);
    memory_free(raster->canvas.coverage.items);
}
