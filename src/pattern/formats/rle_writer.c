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

/* Writes backward from `at`, and returns where the letters begin. */
static char *prepend_state(const struct writer *writer, char *at) {
    int state = writer->state;
    if (state == ROW_END) {
        *--at = '$';
    } else if (state == PATTERN_END) {
        *--at = '!';
    } else if (writer->two_states) {
        *--at = state ? 'o' : 'b';
    } else if (state == 0) {
        *--at = '.';
    } else {
        int round = (state - 1) / RLE_CAPITALS;
        *--at = (char)('A' + (state - 1) % RLE_CAPITALS);
        if (round > 0)
            *--at = (char)('p' + round - 1);
    }
    return at;
}

static void write_run(struct writer *writer) {
    char token[sizeof "\n18446744073709551615pA"];
    char *end = token + sizeof token;
    char *at = prepend_state(writer, end);
    if (writer->count > 1)
        for (uint64_t count = writer->count; count; count /= 10)
            *--at = (char)('0' + count % 10);
    size_t size = (size_t)(end - at);
    if (writer->column + size > LINE_WIDTH) {
        *--at = '\n';
        writer->column = 0;
    }
    writer->column += size;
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

static void write_header(struct task *task, const struct rle_header *header, struct rect bounds,
                         struct buffer *text) {
    /* Golly looks for the position in the first line only. */
    if (!rect_empty(bounds)) {
        buffer_printf(task, text, "#CXRLE Pos=%" PRId64 ",%" PRId64, bounds.left - header->origin_x,
                      bounds.top - header->origin_y);
        if (header->generation)
            buffer_printf(task, text, " Gen=%" PRId64, header->generation);
        buffer_add(task, text, "\n");
    }
    write_about(task, text, "N", &header->about->name);
    write_about(task, text, "O", &header->about->author);
    write_about(task, text, "C", &header->about->comments);
    buffer_printf(task, text, "x = %" PRId64 ", y = %" PRId64 "%s%s\n", rect_width(bounds),
                  rect_height(bounds), *header->rule ? ", rule = " : "", header->rule);
}

/* Writes the spans of one place, a state each, from the column `x` on. Returns the column after their last
 * cell. */
static int64_t write_spans(struct writer *writer, const struct span *spans, size_t count, int64_t x) {
    uint64_t unwritten = 0;
    for (size_t i = 0; i < count; i++)
        unwritten |= spans[i].mask;
    while (unwritten) {
        uint64_t first_cell = unwritten & -unwritten;
        const struct span *span = spans;
        while (!(span->mask & first_cell))
            span++;
        uint64_t of_this_state = span->mask & unwritten;
        int length;
        int offset = take_run(&of_this_state, &length);
        add_run(writer, 0, (uint64_t)(span->x + offset) - (uint64_t)x);
        add_run(writer, span->state, (uint64_t)length);
        x = span->x + offset + length;
        unwritten &= ~low_bits(offset + length);
    }
    return x;
}

bool pattern_write_rle(struct task *task, const struct cells *cells, const struct rle_header *header,
                       struct buffer *text) {
    assert(cells_are_normal(cells));
    struct rect bounds = cells_bounds(cells);
    write_header(task, header, bounds, text);
    struct writer writer = {.task = task, .text = text, .two_states = header->states == 2};
    const struct span *spans = cells->items;
    int64_t x = bounds.left;
    int64_t y = bounds.top;
    for (size_t first = 0, end = 0; first < cells->count && task_ok(task); first = end) {
        while (end < cells->count && spans[end].x == spans[first].x && spans[end].y == spans[first].y)
            end++;
        if (spans[first].y != y) {
            add_run(&writer, ROW_END, (uint64_t)spans[first].y - (uint64_t)y);
            x = bounds.left;
            y = spans[first].y;
        }
        x = write_spans(&writer, spans + first, end - first, x);
    }
    add_run(&writer, PATTERN_END, 1);
    write_run(&writer);
    buffer_add(task, text, "\n");
    if (header->about->rule_file.size)
        buffer_printf(task, text, "\n%s", header->about->rule_file.data);
    return task_ok(task);
}
