/* Round cells. The grounds are painted as squares, and each cell that has another ink in front gets a disc.
 *
 * Cells of whole pixels all have one stamp, which tells how far each pixel is from the ground to the ink.
 * Under a zoom each disc is worked out where it lies. There small discs turn into squares, as their corners
 * fill in. */
#include "draw/raster/painters.h"

struct painter {
    const struct canvas *canvas;
    struct rect clip;
    int64_t side;         /* of the stamp */
    const uint8_t *steps; /* its pixels, from 0 to BLEND_STEPS; NULL under a zoom */
};

/* A cell without its grid lines, in pixels. */
struct square {
    double left, top, side;
};

static uint8_t cover_of(struct square square, int64_t x, int64_t y) {
    double radius = DISC_DIAMETER * square.side / 2;
    struct point off = {(double)x + 0.5 - square.left - square.side / 2,
                        (double)y + 0.5 - square.top - square.side / 2};
    double squared = off.x * off.x + off.y * off.y;
    if (squared < (radius - 1) * (radius - 1) && radius > 1)
        return FULL_COVER;
    return brush_cover_at(radius - sqrt(squared));
}

static void paint_disc(const struct painter *painter, struct square square, uint8_t ink) {
    struct picture picture = *painter->canvas->picture;
    struct rect box = {(int64_t)floor(square.left), (int64_t)floor(square.top),
                       (int64_t)ceil(square.left + square.side), (int64_t)ceil(square.top + square.side)};
    box = rect_clip(box, painter->clip);
    for (int64_t y = box.top; y < box.bottom; y++)
        for (int64_t x = box.left; x < box.right; x++)
            picture_set(
                &picture, x, y,
                canvas_mix(painter->canvas, ink, picture_get(&picture, x, y), cover_of(square, x, y)));
}

static void stamp_disc(const struct painter *painter, int64_t left, int64_t top, uint8_t ink,
                       uint8_t ground) {
    uint8_t ramp[BLEND_STEPS + 1];
    for (int step = 0; step <= BLEND_STEPS; step++)
        ramp[step] = canvas_blend(painter->canvas, ink, ground, step * FULL_COVER / BLEND_STEPS);
    struct picture picture = *painter->canvas->picture;
    int64_t side = painter->side;
    struct rect part = rect_clip((struct rect){left, top, left + side, top + side}, painter->clip);
    for (int64_t y = part.top; y < part.bottom; y++) {
        const uint8_t *steps = painter->steps + (y - top) * side;
        /* The corners are left as they are, since a board's last line may cross them. */
        for (int64_t x = part.left; x < part.right; x++)
            if (steps[x - left])
                picture_set(&picture, x, y, ramp[steps[x - left]]);
    }
}

static uint8_t *make_stamp(struct task *task, int64_t side) {
    uint8_t *steps = memory_alloc(task, (size_t)side, (size_t)side);
    for (int64_t y = 0; steps && y < side; y++)
        for (int64_t x = 0; x < side; x++)
            steps[y * side + x] =
                (uint8_t)((cover_of((struct square){0, 0, (double)side}, x, y) * BLEND_STEPS +
                           FULL_COVER / 2) /
                          FULL_COVER);
    return steps;
}

static void fill_in_corners(const struct canvas *canvas, struct cell_inks *inks, int amount) {
    for (int64_t y = 0; y < inks->front.height; y++) {
        const uint8_t *front = picture_row(&inks->front, y);
        uint8_t *ground = picture_row(&inks->ground, y);
        for (int64_t x = 0; x < inks->front.width; x++)
            ground[x] = canvas_mix(canvas, front[x], ground[x], amount);
    }
}

static void paint_row(const struct painter *painter, const struct mesh *mesh, int64_t row,
                      struct square first) {
    const uint8_t *front = picture_row(&painter->canvas->cell_inks.front, row);
    const uint8_t *ground = picture_row(&painter->canvas->cell_inks.ground, row);
    struct square square = first;
    square.top += (double)mesh->edges.down[row] / SUBPIXELS;
    for (int64_t eight = 0; eight < mesh->columns; eight += 8) {
        uint64_t differing = mark_nonzero_bytes(load_little(front + eight) ^ load_little(ground + eight));
        for (; differing; differing &= differing - 1) {
            int64_t column = eight + __builtin_ctzll(differing) / 8;
            square.left =
                first.left + (double)(mesh->edges.across[column] - mesh->indents[row & 1]) / SUBPIXELS;
            if (painter->steps)
                stamp_disc(painter, (int64_t)square.left, (int64_t)square.top, front[column], ground[column]);
            else
                paint_disc(painter, square, front[column]);
        }
    }
}

void paint_discs(struct canvas *canvas, const struct board *board, const struct mesh *mesh) {
    int roundness = board_strength(board, SMALLEST_ROUND_CELL);
    if (roundness < FULL_FADE)
        fill_in_corners(canvas, &canvas->cell_inks, FULL_FADE - roundness);
    paint_squares(canvas, board, mesh, &canvas->cell_inks.ground);
    double line = board_has_gridlines(board) ? 1 : 0;
    struct square first = {(double)mesh->pixels.left + line, (double)mesh->pixels.top + line,
                           transform_cell_size(board->transform) - line};
    struct painter painter = {.canvas = canvas, .clip = mesh->pixels, .side = (int64_t)first.side};
    /* A stamp for cells that are larger than the board would not pay. */
    bool has_stamp =
        !board->transform->viewport->shaded && first.side * first.side <= rect_area(mesh->pixels);
    uint8_t *steps = has_stamp ? make_stamp(canvas->task, painter.side) : NULL;
    painter.steps = steps;
    for (int64_t row = 0; row < mesh->rows && task_ok(canvas->task); row++)
        paint_row(&painter, mesh, row, first);
    memory_free(steps);
}
