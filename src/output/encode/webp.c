/* Lossless WebP. libwebp compresses the rectangle that changed as a picture of its own, on any thread, and
 * its one chunk becomes a frame. The file begins with its size, so the frames wait
 * in memory. They are joined here because libwebpmux walks its whole list for each frame, and its memory is
 * beyond max_memory's reach. A movie of one frame is a plain WebP. */
#include "output/encode/sink.h"
#include <webp/encode.h>

#include "base/memory.h"
#include "output/encode/webp_job.h"

#include <math.h>

enum { MOST_PLAYS = UINT16_MAX, FILE_HEADER_SIZE = 12, FRAME_HEADER_SIZE = 16 };
enum { HAS_ANIMATION = 2, HAS_ALPHA = 16, BLENDS = 0, REPLACES = 2 };

/* libwebp's method and quality. Method 0 takes several times the bytes, and 6 several times as long. */
static const struct {
    int method;
    float quality;
} EFFORTS[] = {[EFFORT_FAST] = {1, 25}, [EFFORT_NORMAL] = {4, 75}, [EFFORT_MAX] = {5, 100}};

struct webp_sink {
    struct sink sink;
    struct buffer body; /* all that follows the file's size */
    double seconds;     /* of the frames so far */
};

static bool validate(struct task *task, const struct movie *movie) {
    if (max64(movie->width, movie->height) > WEBP_MAX_DIMENSION)
        return task_reject(task, "a WebP has at most %d pixels a side; lower cell_size or size",
                           WEBP_MAX_DIMENSION);
    if (movie->playback.plays > MOST_PLAYS)
        return task_reject(task, "a WebP plays at most %d times; lower plays, or give 0 for ever",
                           MOST_PLAYS);
    movie_warn_if_too_fast(task, movie, "a WebP");
    return true;
}

/* The bytes go with the edges between colours. So the pixels that did not change are left out if that leaves
 * fewer edges. A pixel that turns transparent could not be told from those. */
static bool should_see_through(const struct palette *palette, const struct picture *previous,
                               const struct picture *picture, struct rect rect) {
    if (!previous || palette->transparent || picture->depth == 1)
        return false;
    enum { UNCHANGED = -1 };
    int64_t edges_of_changes = 0;
    int64_t edges = 0;
    for (int64_t y = rect.top; y < rect.bottom; y++) {
        const uint8_t *row = picture_row(picture, y);
        const uint8_t *before = picture_row(previous, y);
        for (int64_t x = rect.left + 1; x < rect.right; x++) {
            int own = row[x] == before[x] ? UNCHANGED : row[x];
            int left = row[x - 1] == before[x - 1] ? UNCHANGED : row[x - 1];
            edges_of_changes += own != left;
            edges += row[x] != row[x - 1];
        }
    }
    return edges_of_changes < edges;
}

/* Pixels that are the same in `under` become transparent. It may be NULL. */
static void color_pixels(const struct palette *palette, const struct picture *under,
                         const struct picture *picture, struct rect rect, uint32_t *pixels) {
    for (int64_t y = rect.top; y < rect.bottom; y++)
        for (int64_t x = rect.left; x < rect.right; x++) {
            uint8_t index = picture_get(picture, x, y);
            bool clear = under ? index == picture_get(under, x, y) : index == 0 && palette->transparent;
            *pixels++ = clear ? 0 : 0xff000000 | palette->colors[index];
        }
}

static bool compress(struct task *task, const struct movie *movie, void **kept,
                     const struct picture *previous, const struct picture *picture, struct packet *packet) {
    if (!*kept)
        *kept = memory_alloc(task, (size_t)(movie->width * movie->height), sizeof(uint32_t));
    uint32_t *pixels = *kept;
    if (!pixels)
        return false;
    packet->rect = previous ? picture_changes(picture, previous) : picture_rect(picture);
    /* A frame's place is stored halved. */
    packet->rect.left -= packet->rect.left % 2;
    packet->rect.top -= packet->rect.top % 2;
    packet->see_through = should_see_through(&movie->palette, previous, picture, packet->rect);
    color_pixels(&movie->palette, packet->see_through ? previous : NULL, picture, packet->rect, pixels);
    struct webp_request request = {.pixels = pixels,
                                   .width = (int)rect_width(packet->rect),
                                   .height = (int)rect_height(packet->rect),
                                   .method = EFFORTS[movie->playback.effort].method,
                                   .quality = EFFORTS[movie->playback.effort].quality};
    return webp_compress(task, request, &packet->bytes);
}

/* Lowest byte first. */
static void add_number(struct task *task, struct buffer *bytes, int64_t number, int size) {
    for (int i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)(number >> 8 * i);
        buffer_append(task, bytes, &byte, 1);
    }
}

static void add_header(struct task *task, struct buffer *body, const struct movie *movie) {
    enum { FEATURES_SIZE = 10, ANIMATION_SIZE = 6 };
    buffer_add(task, body, "WEBPVP8X");
    add_number(task, body, FEATURES_SIZE, 4);
    add_number(task, body,
               HAS_ANIMATION |
                   (movie->palette.transparent || movie->palette.count > 2 || movie->changes_palette
                        ? HAS_ALPHA
                        : 0),
               4);
    add_number(task, body, movie->width - 1, 3);
    add_number(task, body, movie->height - 1, 3);
    buffer_add(task, body, "ANIM");
    add_number(task, body, ANIMATION_SIZE, 4);
    add_number(task, body, movie->palette.transparent ? 0 : 0xff000000 | movie->palette.colors[0], 4);
    add_number(task, body, movie->playback.plays, 2);
}

/* Rounding the time so far, and not each frame's, keeps the whole length right. */
static int64_t take_milliseconds(struct webp_sink *webp, int64_t frame) {
    const struct movie *movie = webp->sink.movie;
    int64_t began = llround(webp->seconds * 1000);
    webp->seconds += 1 / movie->playback.fps + movie_hold(movie, frame);
    return llround(webp->seconds * 1000) - began;
}

static void add_frame(struct webp_sink *webp, int64_t frame, const struct packet *packet) {
    struct task *task = webp->sink.task;
    struct buffer *body = &webp->body;
    size_t size = packet->bytes.size - FILE_HEADER_SIZE;
    buffer_add(task, body, "ANMF");
    add_number(task, body, (int64_t)size + FRAME_HEADER_SIZE, 4);
    add_number(task, body, packet->rect.left / 2, 3);
    add_number(task, body, packet->rect.top / 2, 3);
    add_number(task, body, rect_width(packet->rect) - 1, 3);
    add_number(task, body, rect_height(packet->rect) - 1, 3);
    add_number(task, body, take_milliseconds(webp, frame), 3);
    add_number(task, body, packet->see_through ? BLENDS : REPLACES, 1);
    buffer_append(task, body, packet->bytes.data + FILE_HEADER_SIZE, size);
}

static bool put_file(struct webp_sink *webp) {
    struct sink *sink = &webp->sink;
    if (webp->body.size > UINT32_MAX - FILE_HEADER_SIZE)
        return task_reject(sink->task, "a WebP holds at most 4 GiB; ask for fewer frames, or write an MP4");
    struct buffer head = {0};
    buffer_add(sink->task, &head, "RIFF");
    add_number(sink->task, &head, (int64_t)webp->body.size, 4);
    bool ok = output_write(sink->output, head.data, head.size) &&
              output_write(sink->output, webp->body.data, webp->body.size);
    buffer_free(&head);
    return ok;
}

static bool write_frame(struct sink *sink, int64_t frame, const struct packet *packet) {
    struct webp_sink *webp = (struct webp_sink *)sink;
    if (sink->movie->frames == 1)
        return output_write(sink->output, packet->bytes.data, packet->bytes.size);
    if (frame == 0)
        add_header(sink->task, &webp->body, sink->movie);
    add_frame(webp, frame, packet);
    return frame < sink->movie->frames - 1 ? task_ok(sink->task) : put_file(webp);
}

static void release(struct sink *sink) {
    buffer_free(&((struct webp_sink *)sink)->body);
}

const struct sink_type webp_sink = {.size = sizeof(struct webp_sink),
                                    .one_file = true,
                                    .validate = validate,
                                    .compress = compress,
                                    .release_scratch = memory_free,
                                    .write = write_frame,
                                    .release = release};
