/* Animated PNG. Each frame replaces the rectangle that changed. A movie of one frame is a plain PNG. */
#include "encode/png_file.h"

/* Chromium plays a frame of 10 ms or less for 100 ms, and counts in whole milliseconds. */
enum { FASTEST_FPS = 90 };

static bool validate(struct task *task, const struct movie *movie) {
    if (movie->frames > 1 && movie->playing.fps > FASTEST_FPS)
        task_warn(task,
                  "browsers may play an APNG of more than %d frames a second at 10; lower fps, and raise "
                  "step for the same pace",
                  FASTEST_FPS);
    return true;
}

static bool compress(struct task *task, const struct movie *movie, void **scratch,
                     const struct picture *previous, const struct picture *picture, struct packet *packet) {
    packet->rect = previous ? picture_changes(picture, previous) : picture_rect(picture);
    /* ffmpeg misplaces a frame of less than 8 bits a pixel unless it begins at the left edge. */
    if (picture_bits_for(movie->palette.count) < 8)
        packet->rect.left = 0;
    return png_compress(task, movie, scratch, picture, packet->rect, &packet->bytes);
}

static bool write_frame(struct sink *sink, int64_t frame, const struct packet *packet) {
    const struct movie *movie = sink->movie;
    if (movie->frames == 1)
        return png_put_still(sink, movie->width, movie->height, &packet->bytes);
    if (frame == 0 &&
        !(png_put_header(sink, movie->width, movie->height) &&
          png_put_chunk(sink, "acTL", (uint32_t[]){(uint32_t)movie->frames, (uint32_t)movie->playing.plays},
                        2, NULL)))
        return false;
    uint32_t numerator, denominator, sequence = frame ? 2 * (uint32_t)frame - 1 : 0;
    movie_fraction(1 / movie->playing.fps + movie_hold(movie, frame), &numerator, &denominator);
    struct rect rect = packet->rect;
    uint32_t control[] = {
        sequence,           (uint32_t)rect_width(rect),   (uint32_t)rect_height(rect), (uint32_t)rect.left,
        (uint32_t)rect.top, numerator << 16 | denominator};
    char keep_and_replace[2] = {0, 0};
    return png_put_chunk(sink, "fcTL", control, COUNT_OF(control),
                         &(struct buffer){keep_and_replace, 2, 0}) &&
           png_put_chunk(sink, frame ? "fdAT" : "IDAT", &(uint32_t){sequence + 1}, frame != 0,
                         &packet->bytes) &&
           (frame < movie->frames - 1 || png_put_chunk(sink, "IEND", NULL, 0, NULL));
}

const struct sink_type apng_sink = {sizeof(struct sink), true,        validate, compress,
                                    png_release_scratch, write_frame, NULL};
