#include "pattern/pattern.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_WIDTH = 70, ROW_END = -1, PATTERN_END = -2 };

struct writer {
    struct task *task;
    struct buffer *text;
    bool two_states;
    size_t column;
    int state; /* of the run that is not written yet */
    uint64_t count;
};

static void write_run(struct writer *writer) {
    char token[24], *end = token + sizeof token, *at = end;
    int state = writer->state;
    if (state < 0)
        *--at = state == ROW_END ? '$' : '!';
    else if (writer->two_states)
        *--at = state ? 'o' : 'b';
    else
        *--at = (char)(state ? 'A' + (state - 1) % 24 : '.');
    if (state > 24)
        *--at = (char)('p' + (state - 25) / 24);
    for (uint64_t count = writer->count > 1 ? writer->count : 0; count; count /= 10)
        *--at = (char)('0' + count % 10);
    writer->column += (size_t)(end - at);
    if (writer->column > LINE_WIDTH) {
        writer->column = (size_t)(end - at);
        *--at = '\n';
    }
    buffer_append(writer->task, writer->text, at, (size_t)(end - at));
}

static void add_run(struct writer *writer, int state, uint64_t count) {
    if (count && state != writer->state) {
        if (writer->count)
            write_run(writer);
        writer->state = state;
        writer->count = 0;
    }
    writer->count += count;
}

static void write_about(struct task *task, struct buffer *text, const char *tag, const struct buffer *field) {
    for (struct slice rest = slice_of(buffer_text(field)); !slice_empty(rest);) {
        struct slice line = slice_split(&rest, '\n');
        buffer_printf(task, text, "#%s%s%.*s\n", tag, slice_empty(line) ? "" : " ", (int)slice_size(line),
                      line.at);
    }
}

bool pattern_write_rle(struct task *task, const struct cells *cells, const struct pattern *about,
                       const char *rule, int states, int64_t origin_x, int64_t origin_y,
                       struct buffer *text) {
    assert(cells_are_normal(cells));
    struct rect bounds = cells_bounds(cells);
    /* Golly looks for the position in the first line only. */
    if (cells->count)
        buffer_printf(task, text, "#CXRLE Pos=%" PRId64 ",%" PRId64 "\n", bounds.left - origin_x,
                      bounds.top - origin_y);
    write_about(task, text, "N", &about->name);
    write_about(task, text, "O", &about->author);
    write_about(task, text, "C", &about->comments);
    buffer_printf(task, text, "x = %" PRId64 ", y = %" PRId64 ", rule = %s\n", rect_width(bounds),
                  rect_height(bounds), rule);
    struct writer writer = {.task = task, .text = text, .two_states = states == 2};
    int64_t x = bounds.left, y = bounds.top;
    for (size_t first = 0, end = 0; first < cells->count && task_ok(task); first = end) {
        const struct span *spans = cells->items;
        uint64_t left = 0;
        for (; end < cells->count && spans[end].x == spans[first].x && spans[end].y == spans[first].y; end++)
            left |= spans[end].mask;
        if (spans[first].y != y)
            x = bounds.left;
        add_run(&writer, ROW_END, (uint64_t)spans[first].y - (uint64_t)y);
        y = spans[first].y;
        while (left) {
            const struct span *span = &spans[first];
            while (!(span->mask & left & -left))
                span++;
            int length, offset = take_run(&(uint64_t){span->mask & left}, &length);
            add_run(&writer, 0, (uint64_t)(span->x + offset) - (uint64_t)x);
            add_run(&writer, span->state, (uint64_t)length);
            x = span->x + offset + length;
            left &= ~low_bits(offset + length);
        }
    }
    add_run(&writer, PATTERN_END, 1);
    write_run(&writer);
    return task_ok(task) && buffer_add(task, text, "\n");
}
