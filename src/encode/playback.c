/* Plays a GIF, PNG or APNG from any encoder onto a canvas, and fingerprints what is seen. Optimisers merge
 * equal frames, so the fingerprint is of stills: each picture that differs from the one before, and how long
 * it stays. A file of one still has no timing to speak of. */
#include "encode/encoder.h"

#include "base/memory.h"

#include <gif_lib.h>
#include <libdeflate.h>
#include <png.h>
#include <string.h>

enum disposal { DISPOSAL_KEEP, DISPOSAL_WIPE, DISPOSAL_RESTORE };

struct screen {
    struct task *task;
    struct digest *digest;
    int64_t width, height;
    int64_t stills;
    int64_t looping;                 /* as the format counts it */
    struct digest still;             /* of the picture that is showing */
    double seconds;                  /* for which it has been */
    uint8_t *canvas, *saved, *patch; /* RGBA; a pixel that cannot be seen is all zeros */
};

struct showing {
    struct rect rect;
    enum disposal disposal;
    bool over; /* transparent pixels leave what is under them */
    double seconds;
};

static bool open_screen(struct screen *screen, int64_t width, int64_t height) {
    if (width < 1 || height < 1 || width > CANVAS_LIMIT || height > CANVAS_LIMIT ||
        !(screen->canvas = memory_alloc(screen->task, (size_t)(width * height), 12)))
        return false;
    screen->width = width;
    screen->height = height;
    screen->saved = screen->canvas + 4 * width * height;
    screen->patch = screen->saved + 4 * width * height;
    digest_add_number(screen->digest, width);
    return true;
}

static bool fits(const struct screen *screen, struct rect rect) {
    return !rect_empty(rect) && rect_holds((struct rect){0, 0, screen->width, screen->height}, rect);
}

/* In whole microseconds, so that a sum of thirds equals its total. */
static void end_still(struct screen *screen) {
    digest_add_number(screen->digest, (int64_t)(screen->seconds * 1e6 + 0.5));
    screen->seconds = 0;
}

static void look(struct screen *screen, double seconds) {
    struct digest picture = {0};
    digest_add(&picture, screen->canvas, 4 * (size_t)(screen->width * screen->height));
    if (!screen->stills || memcmp(&picture, &screen->still, sizeof picture) != 0) {
        end_still(screen);
        digest_add(screen->digest, &picture, sizeof picture);
        screen->still = picture;
        screen->stills++;
    }
    screen->seconds += seconds;
}

/* Draws the patch, looks, and disposes of it. */
static bool show(struct screen *screen, struct showing showing) {
    size_t size = 4 * (size_t)(screen->width * screen->height);
    if (showing.disposal == DISPOSAL_RESTORE)
        memcpy(screen->saved, screen->canvas, size);
    const uint8_t *pixel = screen->patch;
    for (int64_t y = showing.rect.top; y < showing.rect.bottom; y++)
        for (int64_t x = showing.rect.left; x < showing.rect.right; x++, pixel += 4)
            if (pixel[3] || !showing.over)
                memcpy(screen->canvas + 4 * (y * screen->width + x),
                       pixel[3] ? pixel : (const uint8_t *)"\0\0\0", 4);
    look(screen, showing.seconds);
    if (showing.disposal == DISPOSAL_RESTORE)
        memcpy(screen->canvas, screen->saved, size);
    for (int64_t y = showing.rect.top; showing.disposal == DISPOSAL_WIPE && y < showing.rect.bottom; y++)
        memset(screen->canvas + 4 * (y * screen->width + showing.rect.left), 0,
               4 * (size_t)rect_width(showing.rect));

    return task_continue(screen->task);
}

static int read_gif_bytes(GifFileType *gif, GifByteType *bytes, int size) {
    struct buffer *rest = gif->UserData;
    size_t taken = (size_t)min64(size, (int64_t)rest->size);
    memcpy(bytes, rest->data, taken);
    rest->data += taken;
    rest->size -= taken;
    return (int)taken;
}

static bool play_gif_image(struct screen *screen, GifFileType *gif, const GraphicsControlBlock *control) {
    static const int PASSES[5][2] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0, 1}};
    if (!DGifGetImageDesc(gif))
        return false;
    const GifImageDesc *image = &gif->Image;
    const ColorMapObject *map = image->ColorMap ? image->ColorMap : gif->SColorMap;
    struct rect rect = rect_move((struct rect){0, 0, image->Width, image->Height}, image->Left, image->Top);
    if (!map || !fits(screen, rect))
        return false;
    GifPixelType line[CANVAS_LIMIT];
    for (int pass = image->Interlace ? 0 : 4; pass < (image->Interlace ? 4 : 5); pass++)
        for (int64_t y = PASSES[pass][0]; y < image->Height; y += PASSES[pass][1]) {
            if (!DGifGetLine(gif, line, image->Width))
                return false;
            for (int x = 0; x < image->Width; x++) {
                GifColorType color = map->Colors[line[x] < map->ColorCount ? line[x] : 0];
                memcpy(screen->patch + 4 * (y * image->Width + x),
                       (uint8_t[]){color.Red, color.Green, color.Blue,
                                   line[x] == control->TransparentColor ? 0 : 255},
                       4);
            }
        }
    enum disposal disposal = control->DisposalMode == DISPOSE_BACKGROUND ? DISPOSAL_WIPE
                             : control->DisposalMode == DISPOSE_PREVIOUS ? DISPOSAL_RESTORE
                                                                         : DISPOSAL_KEEP;
    return show(screen, (struct showing){rect, disposal, true, control->DelayTime / 100.0});
}

static bool read_gif_extension(GifFileType *gif, GraphicsControlBlock *control, int64_t *repeats) {
    int code;
    GifByteType *block;
    if (!DGifGetExtension(gif, &code, &block))
        return false;
    bool looping = code == APPLICATION_EXT_FUNC_CODE && block && block[0] == 11 &&
                   memcmp(block + 1, "NETSCAPE2.0", 11) == 0;
    if (code == GRAPHICS_EXT_FUNC_CODE && (!block || !DGifExtensionToGCB(block[0], block + 1, control)))
        return false;
    while (block) {
        if (!DGifGetExtensionNext(gif, &block))
            return false;
        if (looping && block && block[0] == 3 && block[1] == 1)
            *repeats = block[2] | block[3] << 8;
    }
    return true;
}

static bool play_gif(struct screen *screen, struct buffer rest) {
    static const GraphicsControlBlock NO_CONTROL = {.TransparentColor = NO_TRANSPARENT_COLOR};
    int error;
    GifFileType *gif = DGifOpen(&rest, read_gif_bytes, &error);
    if (!gif)
        return false;
    GraphicsControlBlock control = NO_CONTROL;
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    screen->looping = -1;
    bool ok = open_screen(screen, gif->SWidth, gif->SHeight);
    while (ok && (ok = DGifGetRecordType(gif, &record)) && record != TERMINATE_RECORD_TYPE) {
        ok = record == IMAGE_DESC_RECORD_TYPE ? play_gif_image(screen, gif, &control)
                                              : read_gif_extension(gif, &control, &screen->looping);
        if (record == IMAGE_DESC_RECORD_TYPE)
            control = NO_CONTROL;
    }

    DGifCloseFile(gif, &error);
    return ok;
}

/* libpng knows no animation, so each frame is dressed up as a PNG of its own. */
struct apng_reader {
    struct screen *screen;
    uint8_t header[13];
    struct buffer shared, data, still; /* the chunks that all frames need, and this frame's image data */
    struct showing showing;
    bool animated, announced;
};

static void add_chunk(struct task *task, struct buffer *file, const char *name, const void *data,
                      size_t size) {
    png_byte number[4];
    png_save_uint_32(number, (png_uint_32)size);
    if (!buffer_append(task, file, number, 4) || !buffer_add(task, file, name) ||
        !buffer_append(task, file, data, size))
        return;
    png_save_uint_32(number, libdeflate_crc32(0, file->data + file->size - size - 4, size + 4));
    buffer_append(task, file, number, 4);
}

static bool flush_png_frame(struct apng_reader *reader) {
    struct task *task = reader->screen->task;
    size_t size = reader->data.size;
    reader->data.size = 0;
    /* Image data before the first frame control is a fallback that players never show. */
    if (!size || (reader->animated && !reader->announced))
        return true;
    if (!fits(reader->screen, reader->showing.rect))
        return false;
    png_save_uint_32(reader->header, (png_uint_32)rect_width(reader->showing.rect));
    png_save_uint_32(reader->header + 4, (png_uint_32)rect_height(reader->showing.rect));
    buffer_truncate(&reader->still, 0);
    buffer_add(task, &reader->still, "\x89PNG\r\n\x1a\n");
    add_chunk(task, &reader->still, "IHDR", reader->header, sizeof reader->header);
    buffer_append(task, &reader->still, reader->shared.data, reader->shared.size);
    add_chunk(task, &reader->still, "IDAT", reader->data.data, size);
    add_chunk(task, &reader->still, "IEND", NULL, 0);
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool ok =
        task_ok(task) && png_image_begin_read_from_memory(&image, reader->still.data, reader->still.size);
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    ok = ok && png_image_finish_read(&image, NULL, reader->screen->patch, 0, NULL);
    png_image_free(&image);
    return ok && show(reader->screen, reader->showing);
}

static bool read_png_chunk(struct apng_reader *reader, const char *name, const uint8_t *data, size_t size) {
    struct screen *screen = reader->screen;
    if (!screen->canvas) {
        if (strcmp(name, "IHDR") != 0 || size != sizeof reader->header)
            return false;
        memcpy(reader->header, data, size);
        reader->showing.rect = (struct rect){0, 0, png_get_uint_32(data), png_get_uint_32(data + 4)};
        return open_screen(screen, reader->showing.rect.right, reader->showing.rect.bottom);
    }
    if (strcmp(name, "PLTE") == 0 || strcmp(name, "tRNS") == 0)
        add_chunk(screen->task, &reader->shared, name, data, size);
    if (strcmp(name, "IDAT") == 0)
        return buffer_append(screen->task, &reader->data, data, size);
    if (strcmp(name, "fdAT") == 0)
        return size >= 4 && buffer_append(screen->task, &reader->data, data + 4, size - 4);
    if (strcmp(name, "acTL") == 0 && size == 8) {
        reader->animated = true;
        screen->looping = png_get_uint_32(data + 4);
    }
    if (strcmp(name, "fcTL") != 0)
        return true;
    if (size != 26 || data[24] > DISPOSAL_RESTORE || !flush_png_frame(reader))
        return false;
    int64_t denominator = png_get_uint_16(data + 22);
    reader->announced = true;
    reader->showing =
        (struct showing){rect_move((struct rect){0, 0, png_get_uint_32(data + 4), png_get_uint_32(data + 8)},
                                   png_get_uint_32(data + 12), png_get_uint_32(data + 16)),
                         (enum disposal)data[24], data[25],
                         png_get_uint_16(data + 20) / (double)(denominator ? denominator : 100)};
    return true;
}

static bool play_png(struct screen *screen, const struct buffer *file) {
    struct apng_reader reader = {.screen = screen};
    bool ok = true, ended = false;
    for (size_t at = 8, size; ok && !ended && file->size - at >= 12; at += size + 12) {
        const uint8_t *chunk = (const uint8_t *)file->data + at;
        char name[5] = "";
        memcpy(name, chunk + 4, 4);
        size = png_get_uint_32(chunk);
        ended = strcmp(name, "IEND") == 0;
        ok = size <= file->size - at - 12 &&
             libdeflate_crc32(0, chunk + 4, size + 4) == png_get_uint_32(chunk + 8 + size) &&
             read_png_chunk(&reader, name, chunk + 8, size);
    }
    ok = ok && ended && flush_png_frame(&reader);
    buffer_free(&reader.shared);
    buffer_free(&reader.data);
    buffer_free(&reader.still);
    return ok;
}

bool movie_fingerprint(struct task *task, const struct buffer *file, struct digest *digest) {
    if (file->size < 8)
        return false;
    struct screen screen = {.task = task, .digest = digest};
    digest_add(digest, file->data, 3);
    bool ok = memcmp(file->data, "GIF8", 4) == 0
                  ? play_gif(&screen, *file)
                  : !png_sig_cmp((png_const_bytep)file->data, 0, 8) && play_png(&screen, file);
    memory_free(screen.canvas);
    if (screen.stills > 1) {
        end_still(&screen);
        digest_add_number(digest, screen.looping);
    }
    return ok && screen.stills;
}
