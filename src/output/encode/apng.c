/* Animated PNG. Each frame replaces the rectangle that changed. A movie of one frame is a plain PNG. */
#include "output/encode/png_file.h"

static bool validate(struct task *task, const struct movie *movie) {
    movie_warn_if_too_fast(task, movie, "an APNG");
    return true;
}

static bool compress(struct task *task, const struct movie *movie, void **scratch,
                     const struct picture *previous, const struct picture *picture, struct packet *packet) {
    packet->rect = previous ? picture_changes(picture, previous) : picture_rect(picture);
    /* ffmpeg misplaces a frame of less than 8 bits a pixel unless it begins at the left edge. */
    if (!movie->has_true_color && picture_bits_for(movie->palette.count) < 8)
        packet->rect.left = 0;
    return png_compress(task, movie, scratch, picture, packet->rect, &packet->bytes);
}

static bool put_animation_header(struct sink *sink) {
    uint32_t numbers[] = {(uint32_t)sink->movie->frames, (uint32_t)sink->movie->playback.plays};
    return png_put_header(sink) &&
           png_put_chunk(sink,
                         &(struct chunk){.name = "acTL", .numbers = numbers, .count = COUNT_OF(numbers)});
}

static bool put_frame_control(struct sink *sink, int64_t frame, uint32_t sequence, struct rect rect) {
    static const uint8_t KEEP_AND_REPLACE[] = {0, 0};
    uint32_t numerator;
    uint32_t denominator;
    movie_fraction(1 / sink->movie->playback.fps + movie_hold(sink->movie, frame), &numerator, &denominator);
    uint32_t numbers[] = {
        sequence,           (uint32_t)rect_width(rect),   (uint32_t)rect_height(rect), (uint32_t)rect.left,
        (uint32_t)rect.top, numerator << 16 | denominator};
    return png_put_chunk(sink, &(struct chunk){.name = "fcTL",
                                               .numbers = numbers,
                                               .count = COUNT_OF(numbers),
                                               .bytes = KEEP_AND_REPLACE,
                                               .size = sizeof KEEP_AND_REPLACE});
}

/* Controls and data share one run of sequence numbers. The first frame's data is the plain image, and has
 * none. */
static bool put_frame(struct sink *sink, int64_t frame, const struct packet *packet) {
    struct chunk data = {.name = "IDAT", .bytes = packet->bytes.data, .size = packet->bytes.size};
    if (frame == 0)
        return put_animation_header(sink) && put_frame_control(sink, frame, 0, packet->rect) &&
               png_put_chunk(sink, &data);
    uint32_t sequence = 2 * (uint32_t)frame;
    data.name = "fdAT";
    data.numbers = &sequence;
    data.count = 1;
    return put_frame_control(sink, frame, sequence - 1, packet->rect) && png_put_chunk(sink, &data);
}

static bool write_frame(struct sink *sink, int64_t frame, const struct packet *packet) {
    if (sink->movie->frames == 1)
        return png_put_still(sink, &packet->bytes);
    if (!put_frame(sink, frame, packet))
        return false;
    return frame < sink->movie->frames - 1 || png_put_end(sink);
}

const struct sink_type apng_sink = {.size = sizeof(struct sink),
                                    .one_file = true,
                                    .has_one_palette = true,
                                    .validate = validate,
                                    .compress = compress,
                                    .release_scratch = png_release_scratch,
                                    .write = write_frame};
