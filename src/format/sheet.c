/* All frames on one picture, in reading order. With no gap it also serves as a sprite sheet. */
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

bool sheet_write(const struct format *format, const struct take *take, struct summary *summary) {
    const struct layout *layout = take->layout;
    task_use(take->task, KEY_GAP);
    struct tiling tiling = {.pictures = 1, .gap = layout->sheet_gap};
    tiling.columns =
        max64(columns_for(layout->frames, layout->width + tiling.gap, layout->height + tiling.gap), 1);
    tiling.rows = ceil_div(layout->frames, tiling.columns);
    if (tiling_length(tiling.rows, layout->height, tiling.gap) > CANVAS_LIMIT)
        return task_reject(take->task,
                           "a sheet of %" PRId64 " frames of %" PRId64 "x%" PRId64
                           " is past the limit of 16,384 pixels a side; raise step, or lower cell_size",
                           layout->frames, layout->width, layout->height);
    return movie_shoot(take, tiling, format->sink, summary);
}
