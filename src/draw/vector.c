/* A board is first painted by the raster, without its grid, so that no rule of drawing is written twice. Its
 * pixels are then merged into runs, and runs that repeat from row to row into rects. Grid lines and discs
 * come from the cells' edges, and polygons from polygons.c. */
#include "draw/vector.h"

#include "base/pixel_font.h"

#include <math.h>
#include <string.h>

/* A board of more rects, such as a field of shades, becomes an image. It looks the same, is a tenth of the
 * size, and does not stall the viewer. A fresh soup of 256 cells a side has fewer. */
enum { MOST_RECTS = 20000 };
/* In pixels. Its hundredths fit a whole number. */
#define FURTHEST_PLACE 1e15

static struct vector *vector_of(struct surface *surface) {
    return (struct vector *)surface;
}

/* To a hundredth, without zeros at the end. printf would take most of a figure's time. */
static void add_number(struct vector *vector, double number) {
    int64_t hundredths = (int64_t)rint(100 * clamp_real(fabs(number), 0, FURTHEST_PLACE));
    char digits[DECIMAL_SIZE];
    if (number < 0 && hundredths)
        buffer_add(vector->task, &vector->text, "-");
    buffer_add(vector->task, &vector->text, number_format((uint128)(hundredths / 100), false, digits));
    char fraction[] = {'.', (char)('0' + hundredths / 10 % 10), (char)('0' + hundredths % 10)};
    if (hundredths % 100)
        buffer_append(vector->task, &vector->text, fraction, hundredths % 10 ? 3 : 2);
}

void vector_print(struct vector *vector, const char *format, const double *numbers) {
    while (*format) {
        size_t plain = strcspn(format, "#");
        buffer_append(vector->task, &vector->text, format, plain);
        format += plain;
        if (!*format)
            return;
        add_number(vector, *numbers++);
        format++;
    }
}

static void fill(struct surface *surface, struct rect rect, uint8_t ink) {
    struct vector *vector = vector_of(surface);
    if (!rect_empty(rect) && !(ink == 0 && vector->palette->transparent))
        vector->type->paint(vector, &rect, 1, false, ink);
}

static void note(struct vector *vector, struct rect rect, uint8_t ink) {
    if (!rect_empty(rect))
        (void)ARRAY_PUSH(vector->task, &vector->found, (struct inked_rect){rect, ink});
}

/* Paints what has been noted, one ink at a time. */
static void flush(struct vector *vector, bool discs) {
    bool used[COUNT_OF(vector->palette->colors)] = {false};
    for (size_t i = 0; i < vector->found.count; i++)
        used[vector->found.items[i].ink] = true;
    for (size_t ink = 0; ink < COUNT_OF(used); ink++) {
        vector->rects.count = 0;
        for (size_t i = 0; used[ink] && i < vector->found.count; i++)
            if (vector->found.items[i].ink == ink)
                (void)ARRAY_PUSH(vector->task, &vector->rects, vector->found.items[i].rect);
        if (vector->rects.count)
            vector->type->paint(vector, vector->rects.items, vector->rects.count, discs, (uint8_t)ink);
    }
    vector->found.count = 0;
}

/* Leaves the board alone in the picture, in squares, and without lines unless it is to stay an image. */
static bool paint_pixels(struct vector *vector, const struct board *board) {
    struct rect pixels = board->transform->viewport->board;
    struct picture *picture = &vector->picture;
    if (!picture->pixels || picture->width != rect_width(pixels) || picture->height != rect_height(pixels)) {
        picture_free(picture);
        if (!picture_init(vector->task, picture, rect_width(pixels), rect_height(pixels), 8))
            return false;
    }
    struct transform alone = *board->transform;
    alone.x = -pixels.left;
    alone.y = -pixels.top;
    struct board plain = *board;
    plain.transform = &alone;
    if (viewport_cell_size(alone.viewport)) {
        plain.smallest_gridded_cell = 0;
        plain.round = false;
    }
    vector->raster.canvas.picture = picture;
    vector->raster.surface.board(&vector->raster.surface, &plain);
    return task_ok(vector->task);
}

static void trace_pixels(struct vector *vector, struct rect where, uint8_t ground) {
    const struct picture *picture = &vector->picture;
    for (int64_t top = 0, bottom = 0; top < picture->height; top = bottom) {
        bottom = top + 1;
        while (bottom < picture->height && picture_row_repeats(picture, bottom))
            bottom++;
        const uint8_t *row = picture_row(picture, top);
        for (int64_t left = 0, right = 0; left < picture->width; left = right) {
            while (right < picture->width && row[right] == row[left])
                right++;
            if (row[left] != ground)
                note(vector, rect_move((struct rect){left, top, right, bottom}, where.left, where.top),
                     row[left]);
        }
        if (vector->found.count > MOST_RECTS) {
            vector->found.count = 0;
            vector->type->image(vector, picture, where);
            return;
        }
    }
    flush(vector, false);
}

static struct rect cell_of(const struct mesh *mesh, int64_t column, int64_t row) {
    const int64_t *across = mesh->edges.across + column;
    const int64_t *down = mesh->edges.down + row;
    struct rect cell = {across[0] / SUBPIXELS, down[0] / SUBPIXELS, across[1] / SUBPIXELS,
                        down[1] / SUBPIXELS};
    return rect_move(cell, mesh->pixels.left - mesh->indents[row & 1] / SUBPIXELS, mesh->pixels.top);
}

static void trace_lines(struct vector *vector, const struct board *board, const struct mesh *mesh) {
    struct rect pixels = mesh->pixels;
    struct rect window = transform_window(board->transform);
    bool straight = lattice_row_period(board->transform->lattice) == 1;
    bool closed = !board->transform->camera.rides;
    for (int64_t row = 0; row < rect_height(window); row++) {
        struct rect first = cell_of(mesh, 0, row);
        uint8_t ink = board_line_ink(board, window.top + row);
        note(vector, rect_clip(pixels, (struct rect){pixels.left, first.top, pixels.right, first.top + 1}),
             ink);
        if (closed && first.bottom == pixels.bottom)
            note(vector, (struct rect){pixels.left, pixels.bottom - 1, pixels.right, pixels.bottom}, ink);
        for (int64_t column = 0; (row == 0 || !straight) && column < rect_width(window); column++) {
            struct rect cell = cell_of(mesh, column, row);
            ink = board_line_ink(board, window.left + column);
            int64_t bottom = straight ? pixels.bottom : cell.bottom;
            note(vector, rect_clip(pixels, (struct rect){cell.left, cell.top, cell.left + 1, bottom}), ink);
            if (closed && cell.right == pixels.right)
                note(vector, rect_clip(pixels, (struct rect){cell.right - 1, cell.top, cell.right, bottom}),
                     ink);
        }
    }
    flush(vector, false);
}

/* The ground of each cell, or the disc of each that has another ink in front. */
static void trace_cells(struct vector *vector, const struct board *board, const struct mesh *mesh,
                        bool discs) {
    const struct cell_inks *inks = &vector->raster.canvas.cell_inks;
    int64_t line = board_has_gridlines(board) ? 1 : 0;
    for (int64_t row = 0; row < mesh->rows; row++) {
        for (int64_t column = 0; column < mesh->columns; column++) {
            struct rect cell = cell_of(mesh, column, row);
            uint8_t ground = picture_get(&inks->ground, column, row);
            uint8_t ink = picture_get(&inks->front, column, row);
            if (!discs && ground != board->inks->states[0])
                note(vector, rect_clip(cell, mesh->pixels), ground);
            if (discs && ink != ground && rect_meets(cell, mesh->pixels))
                note(vector, (struct rect){cell.left + line, cell.top + line, cell.right, cell.bottom}, ink);
        }
    }
    flush(vector, discs);
}

static void trace_board(struct vector *vector, const struct board *board, struct rect pixels) {
    struct canvas *canvas = &vector->raster.canvas;
    bool has_discs = board_has_discs(board);
    struct mesh mesh;
    if (!(has_discs ? cell_inks_prepare(canvas, board) : paint_pixels(vector, board)) ||
        !mesh_find(canvas, board, &mesh))
        return;
    fill(&vector->surface, pixels, board->inks->states[0]);
    if (has_discs)
        trace_cells(vector, board, &mesh, false);
    else
        trace_pixels(vector, pixels, board->inks->states[0]);
    if (board_has_gridlines(board))
        trace_lines(vector, board, &mesh);
    if (!has_discs)
        return;
    vector->type->clip(vector, &pixels);
    trace_cells(vector, board, &mesh, true);
    vector->type->clip(vector, NULL);
}

/* The first corners of a cell's outline, of which the cells around draw the rest. */
enum { RULED_CORNERS = 4, ANY_INK = -1 };

/* Gathers so many corners of each cell that has the ink. */
static void gather_polygons(struct vector *vector, const struct board *board, int ink, size_t corners) {
    const struct picture *inks = &vector->raster.canvas.cell_inks.front;
    struct rect window = transform_window(board->transform);
    vector->corners.count = 0;
    for (int64_t y = 0; y < inks->height; y++) {
        for (int64_t x = 0; x < inks->width; x++) {
            uint8_t own = picture_get(inks, x, y);
            if (ink == ANY_INK ? polygons_is_outside(board, own) : own != ink)
                continue;
            struct polygon polygon = polygons_outline(board, window.left + x, window.top + y);
            for (size_t i = 0; i < corners; i++)
                (void)ARRAY_PUSH(vector->task, &vector->corners, polygon.corners[i % polygon.count]);
        }
    }
}

static void trace_polygons(struct vector *vector, const struct board *board, int ink, size_t corners,
                           struct shape style) {
    gather_polygons(vector, board, ink, corners);
    style.points = vector->corners.items;
    style.count = vector->corners.count;
    vector->type->shape(vector, &style, corners);
}

static void trace_polygon_board(struct vector *vector, const struct board *board, struct rect pixels) {
    const struct picture *inks = &vector->raster.canvas.cell_inks.front;
    if (!cell_inks_prepare(&vector->raster.canvas, board))
        return;
    bool used[COUNT_OF(vector->palette->colors)] = {false};
    for (int64_t y = 0; y < inks->height; y++)
        for (int64_t x = 0; x < inks->width; x++)
            used[picture_get(inks, x, y)] = true;
    fill(&vector->surface, pixels, board->inks->states[0]);
    vector->type->clip(vector, &pixels);
    size_t corners = lattice_polygon(board->transform->lattice, 0, 0).count;
    for (int ink = 0; ink < (int)COUNT_OF(used); ink++)
        if (used[ink] && ink != board->inks->states[0])
            trace_polygons(vector, board, ink, corners, (struct shape){.ink = (uint8_t)ink});
    if (board_has_gridlines(board))
        trace_polygons(vector, board, ANY_INK, RULED_CORNERS,
                       (struct shape){.width = 1, .ink = board_grid_ink(board)});
    vector->type->clip(vector, NULL);
}

static void draw_board(struct surface *surface, const struct board *board) {
    struct vector *vector = vector_of(surface);
    struct rect pixels = transform_place(board->transform, board->transform->viewport->board);
    if (viewport_cell_size(board->transform->viewport) == 0) {
        if (paint_pixels(vector, board))
            vector->type->image(vector, &vector->picture, pixels);
    } else if (board->transform->viewport->polygons) {
        trace_polygon_board(vector, board, pixels);
    } else {
        trace_board(vector, board, pixels);
    }
}

static bool is_clipped(struct rect clip) {
    return rect_width(clip) <= CANVAS_LIMIT;
}

static void draw_shape(struct surface *surface, const struct shape *shape) {
    struct vector *vector = vector_of(surface);
    if (shape->count < 2)
        return;
    if (is_clipped(shape->clip))
        vector->type->clip(vector, &shape->clip);
    vector->type->shape(vector, shape, shape->count);
    if (is_clipped(shape->clip))
        vector->type->clip(vector, NULL);
}

static void trace_dots(struct vector *vector, const struct text_line *line, bool halo) {
    int64_t size = type_dot_size(line->type);
    double pen = line->x;
    for (struct slice rest = line->text; rest.at < rest.end;) {
        char character = type_next_pixel_character(&rest);
        struct rect corner = rect_move((struct rect){0, 0, size, size}, (int64_t)floor(pen), line->y + size);
        for (int i = 0; i < PIXEL_FONT_WIDTH * PIXEL_FONT_HEIGHT; i++) {
            int column = i % PIXEL_FONT_WIDTH;
            int row = i / PIXEL_FONT_WIDTH;
            struct rect dot = rect_grow(rect_move(corner, column * size, row * size), halo ? size : 0);
            if (pixel_font_dot(character, column, row))
                note(vector, rect_clip(dot, line->clip), halo ? line->halo : line->ink);
        }
        pen += (double)(PIXEL_FONT_ADVANCE * size);
    }
    flush(vector, false);
}

static void draw_text(struct surface *surface, const struct text_line *given) {
    struct vector *vector = vector_of(surface);
    struct text_line line = *given;
    /* Nothing can be painted clear. */
    if (line.halo == 0 && vector->palette->transparent)
        line.has_halo = false;
    if (!line.type.face) {
        if (line.has_halo)
            trace_dots(vector, &line, true);
        trace_dots(vector, &line, false);
        return;
    }
    int64_t left = (int64_t)floor(line.x);
    struct rect box = {left, line.y, left + (int64_t)type_width(line.type, line.text),
                       line.y + type_line_height(line.type)};
    bool cut = !rect_holds(line.clip, box);
    if (slice_empty(line.text) || !rect_meets(line.clip, box))
        return;
    if (cut)
        vector->type->clip(vector, &line.clip);
    vector->type->text(vector, &line);
    if (cut)
        vector->type->clip(vector, NULL);
}

static void begin(struct surface *surface, const struct palette *planned, const struct palette *shown) {
    struct vector *vector = (struct vector *)surface;
    vector->raster.surface.begin(&vector->raster.surface, planned, shown);
    vector->palette = &vector->raster.shown;
}

void vector_open(struct vector *vector, const struct vector_type *type, struct task *task) {
    *vector = (struct vector){.surface = {.has_seams = true,
                                          .begin = begin,
                                          .fill = fill,
                                          .board = draw_board,
                                          .shape = draw_shape,
                                          .text = draw_text},
                              .type = type,
                              .task = task,
                              .raster = raster_open(task)};
}

void vector_close(struct vector *vector) {
    raster_close(&vector->raster);
    picture_free(&vector->picture);
    buffer_free(&vector->text);
    memory_free(vector->found.items);
    memory_free(vector->rects.items);
    memory_free(vector->corners.items);
}
