/* The GIF container, written by giflib around our own compressed frames. */
#include "output/encode/gif_frame.h"

#include <gif_lib.h>
#include <math.h>
#include <string.h>

/* In hundredths of a second. Browsers play anything under two as ten. */
enum { SHORTEST_DELAY = 2, LONGEST_DELAY = 65535 };
enum { SUB_BLOCK = 255, BITS_PER_CHANNEL = 8 };

struct gif {
    struct sink sink;
    GifFileType *file;
    struct palette first_palette; /* the file's own; a frame with another brings its own table */
    bool abandoned;
};

static int64_t delay_of(const struct movie *movie, int64_t frame) {
    double exact = fmax(100 / movie->playback.fps, SHORTEST_DELAY);
    /* Where the whole length matters, the time so far is rounded, and not each frame's. */
    int64_t before = movie->playback.duration > 0 ? frame : 0;
    int64_t usual = llround(exact * (double)(before + 1)) - llround(exact * (double)before);
    int64_t held = (int64_t)floor(100 * movie_hold(movie, frame) + 0.5);
    return usual + held;
}

static bool validate(struct task *task, const struct movie *movie) {
    if (100 / movie->playback.fps < SHORTEST_DELAY)
        task_warn(task,
                  "a GIF plays at most 50 frames a second, so fps %g becomes 50; an APNG (-o NAME.png) can "
                  "go faster",
                  movie->playback.fps);
    return max64(delay_of(movie, 0), delay_of(movie, movie->frames - 1)) <= LONGEST_DELAY ||
           task_reject(task, "a GIF frame cannot last longer than 655.35 seconds; lower hold");
}

/* giflib overlooks some failed writes, but the task remembers them. */
static int write_bytes(GifFileType *file, const GifByteType *bytes, int size) {
    struct gif *self = file->UserData;
    if (self->abandoned)
        return size;
    return output_write(self->sink.output, bytes, (size_t)size) ? size : 0;
}

/* The count is of repeats, and no block at all plays once. */
static bool put_plays(GifFileType *file, int64_t plays) {
    static const char APPLICATION[] = "NETSCAPE2.0";
    if (plays == 1)
        return true;
    int64_t repeats = max64(plays - 1, 0);
    uint8_t block[] = {1, (uint8_t)repeats, (uint8_t)(repeats >> 8)};
    return EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(file, sizeof APPLICATION - 1, APPLICATION) &&
           EGifPutExtensionBlock(file, sizeof block, block) && EGifPutExtensionTrailer(file);
}

static ColorMapObject color_table(const struct movie *movie, GifColorType colors[PALETTE_SIZE]) {
    int bits = gif_table_bits(movie);
    for (int i = 0; i < 1 << bits; i++) {
        uint32_t color = movie->palette.colors[i < movie->palette.count ? i : 0];
        colors[i] = (GifColorType){(GifByteType)(color >> 16), (GifByteType)(color >> 8), (GifByteType)color};
    }
    return (ColorMapObject){.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors};
}

static bool begin(struct gif *self) {
    const struct movie *movie = self->sink.movie;
    self->first_palette = movie->palette;
    int error;
    self->file = EGifOpen(self, write_bytes, &error);
    if (!self->file)
        return false;
    EGifSetGifVersion(self->file, true);
    GifColorType colors[PALETTE_SIZE];
    ColorMapObject table = color_table(movie, colors);
    return EGifPutScreenDesc(self->file, (int)movie->width, (int)movie->height, BITS_PER_CHANNEL, 0,
                             &table) &&
           put_plays(self->file, movie->playback.plays);
}

static bool put_control(struct gif *self, int64_t frame, const struct packet *packet) {
    const struct movie *movie = self->sink.movie;
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                    .DelayTime = (int)delay_of(movie, frame),
                                    .TransparentColor = NO_TRANSPARENT_COLOR};
    if (movie->palette.transparent) {
        /* A cell can die on a clear ground only if the frame before is wiped. */
        control.DisposalMode = DISPOSE_BACKGROUND;
        control.TransparentColor = 0;
    } else if (packet->see_through) {
        control.TransparentColor = movie->palette.count;
    }
    GifByteType block[SUB_BLOCK];
    int size = (int)EGifGCBToExtension(&control, block);
    return EGifPutExtension(self->file, GRAPHICS_EXT_FUNC_CODE, size, block);
}

static bool put_frame(struct gif *self, int64_t frame, const struct packet *packet) {
    struct rect rect = packet->rect;
    const struct movie *movie = self->sink.movie;
    bool has_own_table = !palette_equal(&movie->palette, &self->first_palette);
    GifColorType colors[PALETTE_SIZE];
    ColorMapObject table = has_own_table ? color_table(movie, colors) : (ColorMapObject){0};
    /* Older versions of giflib lose their copy of the table before, unless it is freed here. */
    GifFreeMapObject(self->file->Image.ColorMap);
    self->file->Image.ColorMap = NULL;
    if (!put_control(self, frame, packet) ||
        !EGifPutImageDesc(self->file, (int)rect.left, (int)rect.top, (int)rect_width(rect),
                          (int)rect_height(rect), false, has_own_table ? &table : NULL))
        return false;
    for (size_t done = 0; done < packet->bytes.size; done += SUB_BLOCK) {
        GifByteType block[1 + SUB_BLOCK];
        block[0] = (GifByteType)min64((int64_t)(packet->bytes.size - done), SUB_BLOCK);
        memcpy(block + 1, packet->bytes.data + done, block[0]);
        if (!EGifPutCodeNext(self->file, block))
            return false;
    }
    return EGifPutCodeNext(self->file, NULL);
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
    struct gif *self = (struct gif *)sink;
    self->abandoned = true;
    close_file(self);
}

const struct sink_type gif_sink = {.size = sizeof(struct gif),
                                   .one_file = true,
                                   .validate = validate,
                                   .compress = gif_frame_compress,
                                   .release_scratch = gif_frame_release,
                                   .write = write_frame,
                                   .release = release};
