#include "output/encode/sink.h"

#include "base/memory.h"
#include "os/pool.h"

/* With several threads, each has a frame at work, one waiting for it, and one waiting to be written. */
enum { FRAMES_PER_THREAD = 3 };
/* About the most that a compressor's tables take. */
enum { COMPRESSOR_BYTES = 4 << 20 };

struct queued_frame {
    struct movie movie; /* with its palette */
    bool keeps_palette; /* of the frame before */
    struct picture picture;
    struct packet packet;
    struct task task;
};

/* Frame n uses place n % queue_size of the queue. One place more than the frames in flight keeps the picture
 * before the oldest. */
struct encoder {
    struct task *task;
    const struct sink_type *type;
    struct sink *sink;
    struct movie movie;
    struct pool *pool;
    struct queued_frame *queue;
    void **scratch;
    size_t threads, queue_size, submitted, written;
};

bool destination_put(const struct destination *destination, const struct buffer *bytes) {
    struct output *output = destination->open(destination->context, 0);
    if (output && output_write(output, bytes->data, bytes->size))
        return destination->close(destination->context, output);
    output_destroy(output);
    return false;
}

static struct queued_frame *queued_frame_of(const struct encoder *encoder, size_t frame) {
    return &encoder->queue[frame % encoder->queue_size];
}

static void compress(void *context, size_t frame, size_t worker) {
    struct encoder *encoder = context;
    struct queued_frame *queued = queued_frame_of(encoder, frame);
    const struct picture *previous =
        queued->keeps_palette ? &queued_frame_of(encoder, frame - 1)->picture : NULL;
    buffer_truncate(&queued->packet.bytes, 0);
    encoder->type->compress(&queued->task, &queued->movie, &encoder->scratch[worker], previous,
                            &queued->picture, &queued->packet);
}

static int depth_of(const struct movie *movie) {
    return movie->palette.count <= 2 && !movie->changes_palette ? 1 : 8;
}

/* As many as have frames to work on, and fit in half of the memory that is left. */
static size_t affordable_threads(const struct task *task, const struct movie *movie, size_t wanted) {
    /* Its pictures, their packets and its scratch come to about eight frames. */
    int64_t per_thread = movie->width * movie->height * depth_of(movie) + COMPRESSOR_BYTES;
    int64_t affordable = (int64_t)memory_available(task) / 2 / per_thread;
    return (size_t)clamp64(affordable, 1, min64((int64_t)wanted, movie->frames));
}

static bool start(struct encoder *encoder, const struct destination *destination) {
    struct task *task = encoder->task;
    encoder->queue = memory_alloc(task, encoder->queue_size, sizeof *encoder->queue);
    encoder->scratch = memory_alloc(task, encoder->threads, sizeof *encoder->scratch);
    encoder->sink = memory_alloc(task, 1, encoder->type->size);
    if (!encoder->queue || !encoder->scratch || !encoder->sink)
        return false;
    *encoder->sink = (struct sink){.task = task, .movie = &encoder->movie, .destination = destination};
    if (encoder->type->one_file) {
        encoder->sink->output = destination->open(destination->context, 0);
        if (!encoder->sink->output)
            return false;
    }
    encoder->pool = pool_create(task, encoder->threads, encoder->queue_size, compress, encoder);
    return encoder->pool != NULL;
}

struct encoder *encoder_create(struct task *task, const struct sink_type *type, const struct movie *movie,
                               const struct destination *destination, size_t threads) {
    assert(movie->frames >= 1 && movie->playback.fps > 0 && movie->palette.count >= 2);
    if (type->validate && !type->validate(task, movie))
        return NULL;
    struct encoder *encoder = memory_alloc(task, 1, sizeof *encoder);
    if (!encoder)
        return NULL;
    threads = affordable_threads(task, movie, threads);
    size_t in_flight = threads == 1 ? 1 : FRAMES_PER_THREAD * threads;
    *encoder = (struct encoder){
        .task = task, .type = type, .movie = *movie, .threads = threads, .queue_size = in_flight + 1};
    encoder->movie.has_true_color = movie->changes_palette && type->has_one_palette;
    if (start(encoder, destination))
        return encoder;
    encoder_destroy(encoder);
    return NULL;
}

static bool write_oldest(struct encoder *encoder) {
    size_t frame = encoder->written++;
    struct queued_frame *queued = queued_frame_of(encoder, frame);
    pool_await(encoder->pool);
    encoder->sink->movie = &queued->movie;
    return task_join(encoder->task, &queued->task) &&
           encoder->type->write(encoder->sink, (int64_t)frame, &queued->packet) &&
           task_continue(encoder->task);
}

struct picture *encoder_picture(struct encoder *encoder) {
    const struct movie *movie = &encoder->movie;
    size_t in_flight = encoder->submitted - encoder->written;
    if (in_flight == encoder->queue_size - 1 && !write_oldest(encoder))
        return NULL;
    struct queued_frame *queued = queued_frame_of(encoder, encoder->submitted);
    queued->task = task_fork(encoder->task);
    if (!queued->picture.pixels &&
        !picture_init(encoder->task, &queued->picture, movie->width, movie->height, depth_of(movie)))
        return NULL;
    return &queued->picture;
}

void encoder_submit(struct encoder *encoder, const struct palette *palette) {
    size_t frame = encoder->submitted;
    struct queued_frame *queued = queued_frame_of(encoder, frame);
    queued->movie = encoder->movie;
    queued->movie.palette = *palette;
    queued->keeps_palette =
        frame > 0 && palette_equal(palette, &queued_frame_of(encoder, frame - 1)->movie.palette);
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
    for (size_t i = 0; encoder->queue && i < encoder->queue_size; i++) {
        picture_free(&encoder->queue[i].picture);
        buffer_free(&encoder->queue[i].packet.bytes);
    }
    memory_free(encoder->sink);
    memory_free(encoder->scratch);
    memory_free(encoder->queue);
    memory_free(encoder);
}
