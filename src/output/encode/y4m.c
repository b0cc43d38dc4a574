/* YUV4MPEG2: raw video in BT.601 colour. A hold is the frame repeated.
 *
 * A file has its colour at full resolution. For ffmpeg it is halved both ways, as the encoders want it, and
 * the sides are made even. Only the rectangle that changed is converted, and is copied into the frame that is
 * kept. */
#include "output/encode/sink.h"

#include "base/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { PLANES = 3, WEIGHT_BITS = 16 };

/* The weights of red, green and blue in 65,536ths, and the level of zero. */
static const struct plane {
    int red, green, blue, zero;
} BT601[PLANES] = {{16829, 33039, 6416, 16}, {-9714, -19070, 28784, 128}, {28784, -24103, -4681, 128}};

static bool validate(struct task *task, const struct movie *movie) {
    if (movie->palette.transparent)
        task_warn(task, "video has no transparency, so the background is the theme's");
    return true;
}

static uint8_t level_of(const struct plane *plane, uint32_t color) {
    int red = (int)(color >> 16 & 255);
    int green = (int)(color >> 8 & 255);
    int blue = (int)(color & 255);
    int sum = plane->red * red + plane->green * green + plane->blue * blue + (plane->zero << WEIGHT_BITS);
    int half = 1 << (WEIGHT_BITS - 1);
    return (uint8_t)((sum + half) >> WEIGHT_BITS);
}

struct y4m {
    struct sink sink;
    struct buffer frame;
};

/* Y, U and V in fields of a word, which have room for the sum of four. */
enum { FIELD_BITS = 10 };

static uint32_t levels_of(uint32_t color) {
    uint32_t levels = 0;
    for (int plane = 0; plane < PLANES; plane++)
        levels |= (uint32_t)level_of(&BT601[plane], color) << (plane * FIELD_BITS);
    return levels;
}

/* The levels of a row's pixels within the rect. What lies beyond the picture has the page's. */
static void convert_row(const struct picture *picture, const uint32_t *restrict table, uint32_t page,
                        struct rect rect, int64_t y, uint32_t *restrict levels) {
    int64_t count = y < picture->height ? min64(rect.right, picture->width) - rect.left : 0;
    const uint8_t *restrict row = count ? picture_row(picture, y) : NULL;
    if (picture->depth == 8)
        for (int64_t x = 0; x < count; x++)
            levels[x] = table[row[rect.left + x]];
    else
        for (int64_t x = 0; x < count; x++)
            levels[x] = table[row[(rect.left + x) >> 3] >> (7 - ((rect.left + x) & 7)) & 1];
    for (int64_t x = count; x < rect.right - rect.left; x++)
        levels[x] = page;
}

static void take_plane(const uint32_t *restrict levels, int plane, int64_t count, uint8_t *restrict out) {
    for (int64_t x = 0; x < count; x++)
        out[x] = (uint8_t)(levels[x] >> (plane * FIELD_BITS));
}

/* Replaces the first half of `upper` by the means of the squares of four. */
static void halve(uint32_t *upper, const uint32_t *lower, int64_t count) {
    const uint32_t rounding = 2 << FIELD_BITS | 2 << 2 * FIELD_BITS;
    for (int64_t x = 0; x < count / 2; x++)
        upper[x] = (upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1] + rounding) >> 2;
}

/* `side` is that of the pixels which share a colour: 1 or 2. The packet has the planes of its rect. */
static bool convert(struct task *task, const struct movie *movie, void **scratch, int64_t side,
                    const struct picture *previous, const struct picture *picture, struct packet *packet) {
    struct rect rect = previous ? picture_changes(picture, previous) : picture_rect(picture);
    rect = (struct rect){rect.left / side * side, rect.top / side * side, ceil_div(rect.right, side) * side,
                         ceil_div(rect.bottom, side) * side};
    packet->rect = rect;
    int64_t width = rect_width(rect);
    int64_t area = width * rect_height(rect);
    if (!*scratch)
        *scratch = memory_alloc(task, 2 * (size_t)(movie->width + 1), sizeof(uint32_t));
    if (!*scratch || !buffer_reserve(task, &packet->bytes, PLANES * (size_t)area))
        return false;
    uint32_t table[PALETTE_SIZE];
    for (size_t i = 0; i < COUNT_OF(table); i++)
        table[i] = levels_of(movie->palette.colors[i]);
    uint32_t page = levels_of(movie->page);
    uint32_t *levels = *scratch;
    uint8_t *out = (uint8_t *)packet->bytes.data;
    for (int64_t y = 0; y < rect_height(rect); y += side) {
        for (int64_t row = 0; row < side; row++) {
            convert_row(picture, table, page, rect, rect.top + y + row, levels + row * width);
            take_plane(levels + row * width, 0, width, out + (y + row) * width);
        }
        if (side > 1)
            halve(levels, levels + width, width);
        for (int plane = 1; plane < PLANES; plane++)
            take_plane(levels, plane, width / side,
                       out + area + ((plane - 1) * area + y * width) / (side * side));
    }
    return true;
}

static bool put_header(struct sink *sink, struct size size, int64_t side) {
    uint32_t numerator;
    uint32_t denominator;
    movie_fraction(sink->movie->playback.fps, &numerator, &denominator);
    char header[96];
    int length = snprintf(header, sizeof header,
                          "YUV4MPEG2 W%" PRId64 " H%" PRId64 " F%" PRIu32 ":%" PRIu32 " Ip A1:1 C%s\n",
                          size.width, size.height, numerator, denominator, side > 1 ? "420jpeg" : "444");
    return output_write(sink->output, header, (size_t)length);
}

static bool write_frame(struct sink *sink, int64_t side, int64_t frame, const struct packet *packet) {
    static const char MARK[] = "FRAME\n";
    const struct movie *movie = sink->movie;
    struct buffer *kept = &((struct y4m *)sink)->frame;
    struct size size = {ceil_div(movie->width, side) * side, ceil_div(movie->height, side) * side};
    size_t bytes = (size_t)(size.width * size.height + 2 * size.width * size.height / (side * side));
    if (frame == 0 && (!put_header(sink, size, side) || !buffer_add(sink->task, kept, MARK) ||
                       !buffer_reserve(sink->task, kept, bytes)))
        return false;
    const char *from = packet->bytes.data;
    char *plane_start = kept->data + strlen(MARK);
    for (int plane = 0; plane < PLANES; plane++) {
        int64_t shrink = plane ? side : 1;
        size_t width = (size_t)(rect_width(packet->rect) / shrink);
        for (int64_t y = packet->rect.top / shrink; y < packet->rect.bottom / shrink; y++, from += width)
            memcpy(plane_start + (y * size.width + packet->rect.left) / shrink, from, width);
        plane_start += size.width * size.height / (shrink * shrink);
    }
    int64_t repeats = llround(movie_hold(movie, frame) * movie->playback.fps);
    for (int64_t i = 0; i <= repeats; i++)
        if (!output_write(sink->output, kept->data, strlen(MARK) + bytes))
            return false;
    return true;
}

static void release(struct sink *sink) {
    buffer_free(&((struct y4m *)sink)->frame);
}

static bool convert_444(struct task *task, const struct movie *movie, void **scratch,
                        const struct picture *previous, const struct picture *picture,
                        struct packet *packet) {
    return convert(task, movie, scratch, 1, previous, picture, packet);
}

static bool convert_420(struct task *task, const struct movie *movie, void **scratch,
                        const struct picture *previous, const struct picture *picture,
                        struct packet *packet) {
    return convert(task, movie, scratch, 2, previous, picture, packet);
}

static bool write_444(struct sink *sink, int64_t frame, const struct packet *packet) {
    return write_frame(sink, 1, frame, packet);
}

static bool write_420(struct sink *sink, int64_t frame, const struct packet *packet) {
    return write_frame(sink, 2, frame, packet);
}

const struct sink_type y4m_sink = {.size = sizeof(struct y4m),
                                   .one_file = true,
                                   .validate = validate,
                                   .compress = convert_444,
                                   .release_scratch = memory_free,
                                   .write = write_444,
                                   .release = release};
const struct sink_type y4m_420_sink = {.size = sizeof(struct y4m),
                                       .one_file = true,
                                       .validate = validate,
                                       .compress = convert_420,
                                       .release_scratch = memory_free,
                                       .write = write_420,
                                       .release = release};
