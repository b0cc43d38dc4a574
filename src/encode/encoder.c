#include "encode/sink.h"

#include "base/memory.h"
#include "base/pool.h"

#include <math.h>

static const struct sink_type *const SINKS[] = {[ENCODING_GIF] = &gif_sink,
                                                [ENCODING_APNG] = &apng_sink,
                                                [ENCODING_PNG_SEQUENCE] = &png_sequence_sink,
                                                [ENCODING_SHEET] = &sheet_sink,
                                                [ENCODING_Y4M] = &y4m_sink};

struct slot {
    struct picture picture;
    struct packet packet;
    struct task task;
};

/* Frame n uses slot n % slot_count. One slot more than the frames in flight keeps the picture before the
 * oldest. */
struct encoder {
    struct task *task;
    const struct sink_type *type;
    struct sink *sink;
    struct movie movie;
    struct pool *pool;
    struct slot *slots;
    void **scratch;
    size_t threads, slot_count, submitted, written;
};

static void compress(void *context, size_t frame, size_t worker) {
    struct encoder *encoder = context;
    struct slot *slot = &encoder->slots[frame % encoder->slot_count];
    buffer_truncate(&slot->packet.bytes, 0);
    encoder->type->compress(&slot->task, &encoder->movie, &encoder->scratch[worker],
                            frame ? &encoder->slots[(frame - 1) % encoder->slot_count].picture : NULL,
                            &slot->picture, &slot->packet);
}

static int depth_of(const struct movie *movie) {
    return movie->palette.count <= 2 ? 1 : 8;
}

struct encoder *encoder_create(struct task *task, enum encoding encoding, const struct movie *movie,
                               const struct destination *destination, size_t threads) {
    assert(movie->frames >= 1 && movie->playing.fps > 0 && movie->palette.count >= 2);
    struct encoder *encoder = memory_alloc(task, 1, sizeof *encoder);
    if (!encoder)
        return NULL;
    /* A thread takes a few frames' worth of memory, and its compressor's tables. */
    int64_t per_thread = movie->width * movie->height * depth_of(movie) + (4 << 20);
    threads = (size_t)clamp64((int64_t)memory_available(task) / 2 / per_thread, 1,
                              min64((int64_t)threads, movie->frames));
    *encoder = (struct encoder){.task = task,
                                .type = SINKS[encoding],
                                .movie = *movie,
                                .threads = threads,
                                .slot_count = threads == 1 ? 2 : 3 * threads + 1};
    bool ok = (encoder->slots = memory_alloc(task, encoder->slot_count, sizeof *encoder->slots)) &&
              (encoder->scratch = memory_alloc(task, threads, sizeof *encoder->scratch)) &&
              (encoder->sink = memory_alloc(task, 1, encoder->type->size));
    if (ok)
        *encoder->sink = (struct sink){task, &encoder->movie, destination, NULL};
    if (ok &&
        (!encoder->type->one_file || (encoder->sink->output = destination->open(destination->context, 0))) &&
        (encoder->pool = pool_create(task, threads, encoder->slot_count, compress, encoder)))
        return encoder;
    encoder_destroy(encoder);
    return NULL;
}

static bool write_oldest(struct encoder *encoder) {
    struct slot *slot = &encoder->slots[encoder->written % encoder->slot_count];
    pool_await(encoder->pool);
    return task_join(encoder->task, &slot->task) &&
           encoder->type->write(encoder->sink, (int64_t)encoder->written++, &slot->packet) &&
           task_continue(encoder->task);
}

struct picture *encoder_picture(struct encoder *encoder) {
    if (encoder->submitted - encoder->written == encoder->slot_count - 1 && !write_oldest(encoder))
        return NULL;
    struct slot *slot = &encoder->slots[encoder->submitted % encoder->slot_count];
    slot->task = task_fork(encoder->task);
    return slot->picture.pixels || picture_init(encoder->task, &slot->picture, encoder->movie.width,
                                                encoder->movie.height, depth_of(&encoder->movie))
               ? &slot->picture
               : NULL;
}

void encoder_submit(struct encoder *encoder) {
    encoder->submitted++;
    pool_submit(encoder->pool);
}

bool encoder_finish(struct encoder *encoder) {
    assert((int64_t)encoder->submitted == encoder->movie.frames);
    while (encoder->written < encoder->submitted)
        if (!write_oldest(encoder))
            return false;
    struct sink *sink = encoder->sink;
    struct output *output = sink->output;
    sink->output = NULL;
    return !output || sink->destination->close(sink->destination->context, output);
}

void encoder_destroy(struct encoder *encoder) {
    if (!encoder)
        return;
    pool_destroy(encoder->pool);
    if (encoder->sink) {
        if (encoder->type->release)
            encoder->type->release(encoder->sink);
        output_destroy(encoder->sink->output);
    }
    for (size_t i = 0; encoder->scratch && i < encoder->threads; i++)
        if (encoder->scratch[i])
            encoder->type->release_scratch(encoder->scratch[i]);
    for (size_t i = 0; encoder->slots && i < encoder->slot_count; i++) {
        picture_free(&encoder->slots[i].picture);
        buffer_free(&encoder->slots[i].packet.bytes);
    }
    memory_free(encoder->sink);
    memory_free(encoder->scratch);
    memory_free(encoder->slots);
    memory_free(encoder);
}

bool encoder_validate(struct task *task, enum encoding encoding, const struct movie *movie) {
    return !SINKS[encoding]->validate || SINKS[encoding]->validate(task, movie);
}

/* The last convergent of the continued fraction that fits. */
void movie_fraction(double value, uint32_t *numerator, uint32_t *denominator) {
    double above[2] = {0, 1}, below[2] = {1, 0};
    for (double rest = value;;) {
        double whole = floor(rest + 1e-9), next_above = whole * above[1] + above[0],
               next_below = whole * below[1] + below[0];
        if (next_above > UINT16_MAX || next_below > UINT16_MAX)
            break;
        above[0] = above[1];
        below[0] = below[1];
        above[1] = next_above;
        below[1] = next_below;
        if (rest - whole < 1e-9)
            break;
        rest = 1 / (rest - whole);
    }
    *numerator = (uint32_t)above[1];
    *denominator = (uint32_t)below[1];
}
