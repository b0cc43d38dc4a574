/* YUV4MPEG2: raw video for ffmpeg, in full-resolution BT.601 colour. A hold is the frame repeated. */
#include "encode/sink.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static bool validate(struct task *task, const struct movie *movie) {
    if (movie->palette.transparent)
        task_warn(task, "y4m has no transparency, so the background is the theme's");
    return true;
}

static bool compress(struct task *task, const struct movie *movie, void **scratch,
                     const struct picture *previous, const struct picture *picture, struct packet *packet) {
    /* For each plane: the weights of red, green and blue in 65,536ths, and the level of zero. */
    static const int WEIGHTS[3][4] = {
        {16829, 33039, 6416, 16}, {-9714, -19070, 28784, 128}, {28784, -24103, -4681, 128}};
    (void)scratch;
    (void)previous;
    if (!buffer_add(task, &packet->bytes, "FRAME\n") ||
        !buffer_reserve(task, &packet->bytes, 3 * (size_t)(movie->width * movie->height)))
        return false;
    for (int plane = 0; plane < 3; plane++) {
        const int *weights = WEIGHTS[plane];
        char levels[256], *out = packet->bytes.data + packet->bytes.size;
        for (int i = 0; i < 256; i++) {
            int color = (int)movie->palette.colors[i];
            levels[i] = (char)((weights[0] * (color >> 16 & 255) + weights[1] * (color >> 8 & 255) +
                                weights[2] * (color & 255) + weights[3] * 65536 + 32768) >>
                               16);
        }
        for (int64_t y = 0; y < movie->height; y++)
            for (int64_t x = 0; x < movie->width; x++)
                *out++ = levels[picture_get(picture, x, y)];
        packet->bytes.size += (size_t)(movie->width * movie->height);
    }
    return true;
}

static bool write_frame(struct sink *sink, int64_t frame, const struct packet *packet) {
    const struct movie *movie = sink->movie;
    if (frame == 0) {
        char header[96];
        uint32_t numerator, denominator;
        movie_fraction(movie->playing.fps, &numerator, &denominator);
        int size = snprintf(header, sizeof header,
                            "YUV4MPEG2 W%" PRId64 " H%" PRId64 " F%" PRIu32 ":%" PRIu32 " Ip A1:1 C444\n",
                            movie->width, movie->height, numerator, denominator);
        output_write(sink->output, header, (size_t)size);
    }
    for (int64_t copies = 1 + (int64_t)floor(movie_hold(movie, frame) * movie->playing.fps + 0.5); copies > 0;
         copies--)
        if (!output_write(sink->output, packet->bytes.data, packet->bytes.size))
            return false;
    return true;
}

const struct sink_type y4m_sink = {sizeof(struct sink), true, validate, compress, NULL, write_frame, NULL};
