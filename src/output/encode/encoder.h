/* Turns frames into a file's bytes. Frames are compressed on several threads and written in order; only a few
 * are in memory at once, and the bytes do not depend on the number of threads. */
#ifndef LIFEGIF_OUTPUT_ENCODE_ENCODER_H
#define LIFEGIF_OUTPUT_ENCODE_ENCODER_H

#include "base/format.h"
#include "draw/picture.h"
#include "model/palette.h"
#include "os/output.h"

struct movie {
    int64_t width, height, frames;
    /* That of the first frame. A sink sees the movie with that of the frame in hand. Frames are 1 bit deep if
     * there is one palette of two colours, and else 8. */
    struct palette palette;
    bool changes_palette;
    bool has_true_color; /* the encoder sets this, where that is so and the file can hold only one palette */
    uint32_t page;       /* the colour around the first shot's panels */
    struct playback playback;
    double points_per_pixel; /* on paper; 0 if it has no such size */
};

/* Where files go. Stills open one for each frame; the other sinks open one, as frame 0. */
struct destination {
    struct output *(*open)(void *context, int64_t frame);
    /* Takes the finished output, to commit and destroy. */
    bool (*close)(void *context, struct output *output);
    void *context;
};

/* Delivers one file that is all in memory. */
MUST_CHECK bool destination_put(const struct destination *destination, const struct buffer *bytes);

struct sink_type;
struct encoder;

/* Warns of timing that the sink cannot hold, and rejects a movie that it cannot hold at all. */
MUST_CHECK struct encoder *encoder_create(struct task *task, const struct sink_type *type,
                                          const struct movie *movie, const struct destination *destination,
                                          size_t threads);
/* The picture to draw the next frame in, holding an earlier frame or nothing. NULL on failure. */
MUST_CHECK struct picture *encoder_picture(struct encoder *encoder);
void encoder_submit(struct encoder *encoder, const struct palette *palette);
/* After the last frame. */
MUST_CHECK bool encoder_finish(struct encoder *encoder);
void encoder_destroy(struct encoder *encoder);

/* Appends one picture as a PNG file. */
MUST_CHECK bool png_encode(struct task *task, const struct picture *picture, const struct palette *palette,
                           struct buffer *file);

/* Adds to `digest` what a viewer would see of a GIF, PNG, APNG or WebP: size, looping, and each frame's
 * pixels and time. False if it is none of those, or damaged; only running out of memory or time also fails
 * the task. */
bool movie_fingerprint(struct task *task, const struct buffer *file, struct digest *digest);

#endif
