/* YUV4MPEG2: raw video for ffmpeg, in full-resolution BT.601 colour. A hold is the frame repeated. */
#include "output/encode/sink.h"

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

static char level_of(const struct plane *plane, uint32_t color) {
    int red = (int)(color >> 16 & 255);
    int green = (int)(color >> 8 & 255);
    int blue = (int)(color & 255);
    int sum = plane->red * red + plane->green * green + plane->blue * blue + (plane->zero << WEIGHT_BITS);
    int half = 1 << (WEIGHT_BITS - 1);
    return (char)((sum + half) >> WEIGHT_BITS);
}

static bool compress(struct task *task, const struct movie *movie, void **scratch,
                     const struct picture *previous, const struct picture *picture, struct packet *packet) {
    (void)scratch;
    (void)previous;
    size_t area = (size_t)(movie->width * movie->height);
    if (!buffer_add(task, &packet->bytes, "FRAME\n") || !buffer_reserve(task, &packet->bytes, PLANES * area))
        return false;
    for (int plane = 0; plane < PLANES; plane++) {
        char levels[COUNT_OF(movie->palette.colors)];
        for (size_t i = 0; i < sizeof levels; i++)
            levels[i] = level_of(&BT601[plane], movie->palette.colors[i]);
        char *out = packet->bytes.data + packet->bytes.size;
        for (int64_t y = 0; y < movie->height; y++)
            for (int64_t x = 0; x < movie->width; x++)
                *out++ = levels[picture_get(picture, x, y)];
        packet->bytes.size += area;
    }
    return true;
}

static bool put_header(struct sink *sink) {
    const struct movie *movie = sink->movie;
    uint32_t numerator;
    uint32_t denominator;
    movie_fraction(movie->playback.fps, &numerator, &denominator);
    char header[96];
    int size = snprintf(header, sizeof header,
                        "YUV4MPEG2 W%" PRId64 " H%" PRId64 " F%" PRIu32 ":%" PRIu32 " Ip A1:1 C444\n",
                        movie->width, movie->height, numerator, denominator);
    return output_write(sink->output, header, (size_t)size);
}

static bool write_frame(struct sink *sink, int64_t frame, const struct packet *packet) {
    const struct movie *movie = sink->movie;
    if (frame == 0 && !put_header(sink))
        return false;
    int64_t repeats = llround(movie_hold(movie, frame) * movie->playback.fps);
    for (int64_t i = 0; i <= repeats; i++)
        if (!output_write(sink->output, packet->bytes.data, packet->bytes.size))
            return false;
    return true;
}

const struct sink_type y4m_sink = {.size = sizeof(struct sink),
                                   .one_file = true,
                                   .validate = validate,
                                   .compress = compress,
                                   .write = write_frame};
