/* All frames on one picture, in reading order and edge to edge, so that it also serves as a sprite sheet. */
#include "format/writers.h"

#include <inttypes.h>

/* A wider row does not fit a screen. */
enum { WIDEST_ROW = 2048 };

/* One row while that is not too wide. Then a little wider than tall, and up to half as wide again for the
 * sake of a full last row. */
static int64_t columns_for(int64_t frames, int64_t width, int64_t height) {
    if (frames * width <= WIDEST_ROW)
        return frames;
    int64_t columns = 1;
    while (columns < frames && columns * width < ceil_div(frames, columns) * height)
        columns++;
    int64_t most = CANVAS_LIMIT / width;
    for (int64_t even = columns; even <= min64(columns * 3 / 2, most); even++)
        if (frames % even == 0)
            return even;
    return min64(columns, most);
}

static bool lay_out(struct panel *panel, struct figure *figure) {
    int64_t frames = panel->plan.frames;
    int64_t width = panel->plan.stage.width;
    int64_t height = panel->plan.stage.height;
    int64_t columns = columns_for(frames, width, height);
    if (ceil_div(frames, columns) * height > CANVAS_LIMIT)
        return task_reject(figure->task,
                           "a sheet of %" PRId64 " frames of %" PRId64 "x%" PRId64
                           " is past the limit of 16,384 pixels a side; raise step, or lower cell_size",
                           frames, width, height);
    for (int64_t frame = 0; frame < frames; frame++) {
        int64_t column = frame % columns;
        int64_t row = frame / columns;
        struct slot slot = {
            .panel = panel, .x = column * width, .y = row * height, .still = true, .frame = frame};
        if (!figure_add(figure, slot))
            return false;
    }
    return true;
}

bool sheet_write(const struct format *format, const struct take *take, struct summary *summary) {
    struct figure figure = {.task = take->task};
    bool ok = lay_out(take->panel, &figure) && movie_shoot(take, &figure, format->sink, summary);
    figure_free(&figure);
    return ok;
}
