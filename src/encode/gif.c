/* The GIF container, written by giflib around our own compressed frames. */
#include "encode/gif_frame.h"

#include <gif_lib.h>
#include <math.h>
#include <string.h>

enum { SHORTEST_DELAY = 2, LONGEST_DELAY = 65535, SUB_BLOCK = 255 };

struct gif {
    struct sink sink;
    GifFileType *file;
    bool abandoned;
};

/* Browsers play anything under two hundredths as ten. */
static int64_t delay_of(const struct movie *movie, int64_t frame) {
    return max64((int64_t)floor(100 / movie->playing.fps + 0.5), SHORTEST_DELAY) +
           (int64_t)floor(100 * movie_hold(movie, frame) + 0.5);
}

static bool validate(struct task *task, const struct movie *movie) {
    if (100 / movie->playing.fps < SHORTEST_DELAY)
        task_warn(task,
                  "a GIF plays at most 50 frames a second, so fps %g becomes 50; an APNG (-o NAME.png) can "
                  "go faster",
                  movie->playing.fps);
    return max64(delay_of(movie, 0), delay_of(movie, movie->frames - 1)) <= LONGEST_DELAY ||
           task_reject(task, "a GIF frame cannot last longer than 655.35 seconds; lower hold");
}

/* giflib overlooks some failed writes, but the task remembers them. */
static int write_bytes(GifFileType *file, const GifByteType *bytes, int size) {
    struct gif *self = file->UserData;
    return self->abandoned || output_write(self->sink.output, bytes, (size_t)size) ? size : 0;
}

static bool begin(struct gif *self) {
    const struct movie *movie = self->sink.movie;
    int bits = gif_table_bits(movie), error;
    GifColorType colors[256] = {{0}};
    for (int i = 0; i < 1 << bits; i++) {
        uint32_t color = movie->palette.colors[i < movie->palette.count ? i : 0];
        colors[i] = (GifColorType){(GifByteType)(color >> 16), (GifByteType)(color >> 8), (GifByteType)color};
    }
    if (!(self->file = EGifOpen(self, write_bytes, &error)))
        return false;
    EGifSetGifVersion(self->file, true);
    if (!EGifPutScreenDesc(self->file, (int)movie->width, (int)movie->height, 8, 0,
                           &(ColorMapObject){1 << bits, bits, false, colors}))
        return false;
    /* The count is of repeats, and no block at all plays once. */
    int64_t repeats = max64(movie->playing.plays - 1, 0);
    return movie->playing.plays == 1 ||
           (EGifPutExtensionLeader(self->file, APPLICATION_EXT_FUNC_CODE) &&
            EGifPutExtensionBlock(self->file, 11, "NETSCAPE2.0") &&
            EGifPutExtensionBlock(self->file, 3, (uint8_t[]){1, (uint8_t)repeats, (uint8_t)(repeats >> 8)}) &&
            EGifPutExtensionTrailer(self->file));
}

static bool put_frame(struct gif *self, int64_t frame, const struct packet *packet) {
    const struct movie *movie = self->sink.movie;
    bool wiped = movie->palette.transparent;
    GraphicsControlBlock control = {wiped ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
                                    (int)delay_of(movie, frame),
                                    wiped                 ? 0
                                    : packet->see_through ? movie->palette.count
                                                          : NO_TRANSPARENT_COLOR};
    GifByteType block[1 + SUB_BLOCK];
    struct rect rect = packet->rect;
    bool ok = EGifPutExtension(self->file, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(&control, block),
                               block) &&
              EGifPutImageDesc(self->file, (int)rect.left, (int)rect.top, (int)rect_width(rect),
                               (int)rect_height(rect), false, NULL);
    for (size_t done = 0; ok && done < packet->bytes.size; done += SUB_BLOCK) {
        block[0] = (GifByteType)min64((int64_t)(packet->bytes.size - done), SUB_BLOCK);
        memcpy(block + 1, packet->bytes.data + done, block[0]);
        ok = EGifPutCodeNext(self->file, block);
    }
    return ok && EGifPutCodeNext(self->file, NULL);
}

static void close_file(struct gif *self) {
    int error;
    if (self->file)
        EGifCloseFile(self->file, &error);
    self->file = NULL;
}

static bool write_frame(struct sink *sink, int64_t frame, const struct packet *packet) {
    struct gif *self = (struct gif *)sink;
    /* Any failure but a write's, which is in the task already, is one of allocation. */
    if ((frame == 0 && !begin(self)) || !put_frame(self, frame, packet))
        return task_fail(sink->task, FAILURE_MEMORY, "out of memory while writing the GIF");
    if (frame == sink->movie->frames - 1)
        close_file(self);
    return task_ok(sink->task);
}

static void release(struct sink *sink) {
    ((struct gif *)sink)->abandoned = true;
    close_file((struct gif *)sink);
}

const struct sink_type gif_sink = {sizeof(struct gif), true,        validate, gif_frame_compress,
                                   gif_frame_release,  write_frame, release};
