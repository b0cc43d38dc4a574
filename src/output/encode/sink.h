/* The interface of a way to store pixels. */
#ifndef LIFEGIF_OUTPUT_ENCODE_SINK_H
#define LIFEGIF_OUTPUT_ENCODE_SINK_H

#include "output/encode/encoder.h"

/* One compressed frame. */
struct packet {
    struct rect rect; /* the part of the canvas that it covers */
    bool see_through; /* it leaves some pixels as they were */
    struct buffer bytes;
};

/* The first member of every sink's own struct. */
struct sink {
    struct task *task;
    const struct movie *movie;
    const struct destination *destination;
    struct output *output; /* the open file, if any */
};

struct sink_type {
    size_t size;          /* of the sink's own struct, which starts out zeroed */
    bool one_file;        /* the encoder opens and closes `output` */
    bool has_one_palette; /* for all frames of a file */
    /* Refuses or warns of what it cannot store. It may be NULL. */
    bool (*validate)(struct task *task, const struct movie *movie);
    /* Runs on any thread, with that thread's own task and `scratch`, which starts as NULL. `previous` is NULL
     * for the first frame, and after a change of the palette. The packet's buffer comes empty. */
    bool (*compress)(struct task *task, const struct movie *movie, void **scratch,
                     const struct picture *previous, const struct picture *picture, struct packet *packet);
    void (*release_scratch)(void *scratch);
    /* Runs for each frame in order, so frame 0 also begins the file, and the last one ends it. */
    bool (*write)(struct sink *sink, int64_t frame, const struct packet *packet);
    void (*release)(struct sink *sink); /* may be NULL */
};

/* The seconds by which a frame outlasts 1 / fps. */
double movie_hold(const struct movie *movie, int64_t frame);

/* `format` comes with its article. */
void movie_warn_if_too_fast(struct task *task, const struct movie *movie, const char *format);
/* The fraction nearest to `value` whose terms fit in 16 bits. */
void movie_fraction(double value, uint32_t *numerator, uint32_t *denominator);

#endif
