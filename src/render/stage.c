#include "render/stage.h"

#include "encode/picture.h"
#include "render/label.h"

#include <inttypes.h>
#include <math.h>

enum {
    USUAL_WIDTH = 640,
    USUAL_HEIGHT = 480,
    LARGEST_WIDTH = 1920,
    LARGEST_HEIGHT = 1080,
    MOST_SAMPLED_CELLS = 8192
};

/* Takes the label's strip off the bottom of the canvas. */
static bool reserve_strip(struct task *task, const char *label, struct stage *stage) {
    int64_t height = label ? label_measure(label, stage->width, stage->height, &stage->label_scale) : 0;
    stage->strip = (struct rect){0, stage->height - height, stage->width, stage->height};
    stage->board = (struct rect){0, 0, stage->width, stage->strip.top};
    return height < stage->height || task_reject(task,
                                                 "the label does not fit on a canvas of %" PRId64 "x%" PRId64
                                                 "; shorten it, or raise size",
                                                 stage->width, stage->height);
}

static bool open_canvas(struct task *task, const struct stage_request *request, struct stage *stage) {
    *stage = (struct stage){.width = request->size.width     ? request->size.width
                                     : request->within.width ? request->within.width
                                                             : USUAL_WIDTH,
                            .height = request->size.width     ? request->size.height
                                      : request->within.width ? request->within.height
                                                              : USUAL_HEIGHT};
    return reserve_strip(task, request->label, stage);
}

bool stage_lay_out_free(struct task *task, const struct stage_request *request, struct stage *stage) {
    bool ok = open_canvas(task, request, stage);
    stage->shaded = true;
    return ok;
}

static int64_t nearest(double value) {
    return (int64_t)floor(value + 0.5);
}

/* matplotlib's default axes span 0.125 to 0.9 of the width, and 0.11 to 0.88 of the height from the bottom.
 * It rounds the image's size up and its lower left corner to the nearest pixel, then clips it to the axes. */
static void lay_out_figure(int64_t columns, int64_t rows, struct stage *stage) {
    double width = (double)stage->width, height = (double)stage->board.bottom;
    double scale = fmin(0.775 * width / (double)columns, 0.77 * height / (double)rows),
           across = scale * (double)columns, down = scale * (double)rows;
    double left = 0.5125 * width - across / 2, bottom = 0.505 * height + down / 2;
    stage->x = (struct axis){nearest(left), max64((int64_t)ceil(across - 1e-9), 1), columns};
    stage->y = (struct axis){0, max64((int64_t)ceil(down - 1e-9), 1), rows};
    stage->y.origin = nearest(bottom) - stage->y.pixels;
    stage->board =
        rect_clip(stage->board,
                  (struct rect){stage->x.origin,
                                max64(stage->y.origin, min64(nearest(bottom - down), nearest(bottom) - 1)),
                                stage->x.origin + stage->x.pixels, nearest(bottom)});
    stage->white_surround = true;
    stage->shaded = max64(columns, rows) > MOST_SAMPLED_CELLS;
    if (stage->shaded)
        stage->x = stage->y = columns > rows ? stage->x : stage->y;
    stage->x.origin = nearest(left);
    stage->y.origin = stage->shaded ? stage->board.top : stage->y.origin;
}

/* The whole pixels to a cell that fit; failing that, the whole cells to a pixel. */
static struct axis fit(int64_t columns, int64_t rows, int64_t width, int64_t height) {
    int64_t pixels = min64(width / columns, height / rows);
    return (struct axis){0, max64(pixels, 1),
                         pixels ? 1 : max64(ceil_div(columns, width), ceil_div(rows, height))};
}

static struct axis choose_scale(const struct stage_request *request, struct rect room, int64_t columns,
                                int64_t rows, int64_t favored) {
    if (request->cell_size)
        return (struct axis){0, request->cell_size, 1};
    struct axis scale = fit(columns, rows, room.right, room.bottom);
    if (request->size.width)
        return scale;
    if (scale.cells > 1 && !request->within.width)
        scale = (struct axis){0, 1, fit(columns, rows, LARGEST_WIDTH, LARGEST_HEIGHT).cells};
    scale.pixels = min64(scale.pixels, LARGEST_AUTOMATIC_CELL);
    int64_t smooth = scale.pixels / favored * favored;
    if (smooth * 3 >= scale.pixels * 2)
        scale.pixels = smooth;
    return scale;
}

/* Makes the canvas as large as the board, and then adds the label. */
static void wrap_canvas(const struct stage_request *request, int64_t width, int64_t height,
                        struct stage *stage) {
    int64_t canvas_width =
        request->label ? min64(max64(width, label_least_width(request->label)), max64(width, stage->width))
                       : width;
    int64_t strip =
        request->label ? label_measure(request->label, canvas_width, height, &stage->label_scale) : 0;
    stage->width = canvas_width;
    stage->height = height + strip;
    stage->board = (struct rect){0, 0, canvas_width, height};
    stage->strip = (struct rect){0, height, canvas_width, height + strip};
}

bool stage_lay_out(struct task *task, const struct stage_request *request, int64_t columns, int64_t rows,
                   bool fills, int64_t favored, struct stage *stage) {
    assert(columns >= 1 && rows >= 1 && favored >= 1);
    if (!open_canvas(task, request, stage))
        return false;
    if (request->layout == LAYOUT_MATPLOTLIB) {
        lay_out_figure(columns, rows, stage);
        return true;
    }
    struct rect room = request->size.width || request->within.width
                           ? stage->board
                           : (struct rect){0, 0, USUAL_WIDTH, USUAL_HEIGHT};
    struct axis scale = choose_scale(request, room, columns, rows, favored);
    double exact_width = (double)ceil_div(columns, scale.cells) * (double)scale.pixels,
           exact_height = (double)ceil_div(rows, scale.cells) * (double)scale.pixels;
    if (request->size.width && (exact_width > (double)room.right || exact_height > (double)room.bottom))
        return task_reject(task,
                           "at cell_size %" PRId64
                           " the view takes %.0fx%.0f pixels, and size leaves %" PRId64 "x%" PRId64
                           "; leave out one of the two, or choose a smaller view",
                           scale.pixels, exact_width, exact_height, room.right, room.bottom);
    int64_t width = (int64_t)fmin(exact_width, 1e9), height = (int64_t)fmin(exact_height, 1e9);
    if (!request->size.width)
        wrap_canvas(request, width, height, stage);
    if (stage->width > CANVAS_LIMIT || stage->height > CANVAS_LIMIT)
        return task_reject(task,
                           "a canvas of %.0fx%.0f is past the limit of 16,384 pixels a side; lower cell_size "
                           "or leave it out, or choose a smaller view",
                           exact_width, exact_height + (double)rect_height(stage->strip));
    stage->shaded = scale.cells > 1;
    stage->x = stage->y = scale;
    stage->x.origin = (stage->board.right - width) / 2;
    stage->y.origin = (stage->board.bottom - height) / 2;
    if (!fills)
        stage->board = rect_move((struct rect){0, 0, width, height}, stage->x.origin, stage->y.origin);
    return true;
}

static int64_t cell_at(const struct stage *stage, const struct camera *camera, struct axis axis, int64_t base,
                       double pixel, bool round_up) {
    double cells = stage->shaded ? (pixel - (double)axis.origin) / camera->scale
                                 : (pixel - (double)axis.origin) * (double)axis.cells / (double)axis.pixels;
    int128 cell = base + (int128)fmax(fmin(round_up ? ceil(cells) : floor(cells), 2e19), -2e19),
           most = RECT_EVERYTHING.right;
    return (int64_t)(cell > most ? most : cell < -most ? -most : cell);
}

struct rect stage_window(const struct stage *stage, const struct camera *camera) {
    struct rect board = stage->board;
    return (struct rect){
        cell_at(stage, camera, stage->x, camera->x, (double)board.left + camera->into_x, false),
        cell_at(stage, camera, stage->y, camera->y, (double)board.top + camera->into_y, false),
        cell_at(stage, camera, stage->x, camera->x, (double)board.right + camera->into_x, true) +
            stage->sheared,
        cell_at(stage, camera, stage->y, camera->y, (double)board.bottom + camera->into_y, true)};
}

struct rect stage_shear(struct rect rect) {
    return (struct rect){rect.left - (rect.bottom >> 1), rect.top, rect.right - (rect.top >> 1), rect.bottom};
}

struct rect stage_unshear(struct rect rect) {
    return (struct rect){rect.left + (rect.top >> 1), rect.top, rect.right + (rect.bottom >> 1), rect.bottom};
}

struct shearer {
    struct rect window;
    span_visitor *visitor;
    void *context;
};

static void shear_span(void *context, const struct span *visited) {
    struct span span = *visited;
    const struct shearer *shearer = context;
    span.x -= span.y >> 1;
    span.mask &= span_columns(span.x, shearer->window);
    if (span.mask)
        shearer->visitor(shearer->context, &span);
}

void stage_visit(struct universe *universe, bool sheared, struct rect window, span_visitor *visitor,
                 void *context) {
    if (sheared)
        universe_visit(universe, stage_unshear(window), shear_span,
                       &(struct shearer){window, visitor, context});
    else
        universe_visit(universe, window, visitor, context);
}
