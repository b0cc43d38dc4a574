/* One PNG file for each frame. */
#include "output/encode/png_file.h"

static bool compress(struct task *task, const struct movie *movie, void **scratch,
                     const struct picture *previous, const struct picture *picture, struct packet *packet) {
    (void)previous;
    return png_compress(task, movie, scratch, picture, picture_rect(picture), &packet->bytes);
}

static bool write_frame(struct sink *sink, int64_t frame, const struct packet *packet) {
    const struct destination *destination = sink->destination;
    sink->output = destination->open(destination->context, frame);
    if (!sink->output || !png_put_still(sink, &packet->bytes))
        return false;
    struct output *output = sink->output;
    sink->output = NULL;
    return destination->close(destination->context, output);
}

const struct sink_type stills_sink = {.size = sizeof(struct sink),
                                      .compress = compress,
                                      .release_scratch = png_release_scratch,
                                      .write = write_frame};
