/* Plays a PNG or an APNG. libpng knows no animation, so each frame is dressed up as a PNG of its own. */
#include "output/encode/screen.h"

#include <libdeflate.h>
#include <png.h>
#include <string.h>

/* A chunk is its size, its name, its data, and a checksum of those two. */
enum { WORD = 4, CHUNK_OVERHEAD = 3 * WORD, SIGNATURE_SIZE = 8 };
enum { HEADER_SIZE = 13, ANIMATION_CONTROL_SIZE = 8 };

/* Where the fields of an fcTL chunk begin, and where it ends. */
enum {
    CONTROL_WIDTH = 4,
    CONTROL_HEIGHT = 8,
    CONTROL_LEFT = 12,
    CONTROL_TOP = 16,
    CONTROL_NUMERATOR = 20,
    CONTROL_DENOMINATOR = 22,
    CONTROL_DISPOSAL = 24,
    CONTROL_BLEND = 25,
    CONTROL_SIZE = 26
};

struct player {
    struct screen *screen;
    const char *signature;
    uint8_t header[HEADER_SIZE];
    struct buffer shared; /* the chunks that all frames need */
    struct buffer data;   /* this frame's image data */
    struct buffer still;
    struct showing showing;
    bool animated, announced;
};

static void add_chunk(struct task *task, struct buffer *file, const char *name, const void *data,
                      size_t size) {
    png_byte number[WORD];
    png_save_uint_32(number, (png_uint_32)size);
    if (!buffer_append(task, file, number, WORD) || !buffer_add(task, file, name) ||
        !buffer_append(task, file, data, size))
        return;
    size_t summed = WORD + size;
    png_save_uint_32(number, libdeflate_crc32(0, file->data + file->size - summed, summed));
    buffer_append(task, file, number, WORD);
}

static bool dress_frame(struct player *player) {
    struct task *task = player->screen->task;
    struct buffer *still = &player->still;
    png_save_uint_32(player->header, (png_uint_32)rect_width(player->showing.rect));
    png_save_uint_32(player->header + WORD, (png_uint_32)rect_height(player->showing.rect));
    buffer_truncate(still, 0);
    buffer_append(task, still, player->signature, SIGNATURE_SIZE);
    add_chunk(task, still, "IHDR", player->header, sizeof player->header);
    buffer_append(task, still, player->shared.data, player->shared.size);
    add_chunk(task, still, "IDAT", player->data.data, player->data.size);
    add_chunk(task, still, "IEND", NULL, 0);
    return task_ok(task);
}

static bool decode(const struct buffer *still, struct rgba *pixels) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool ok = png_image_begin_read_from_memory(&image, still->data, still->size);
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    ok = ok && png_image_finish_read(&image, NULL, pixels, 0, NULL);
    png_image_free(&image);
    return ok;
}

static bool end_frame(struct player *player) {
    struct screen *screen = player->screen;
    /* Image data before the first frame control is a fallback that players never show. */
    bool is_fallback = player->animated && !player->announced;
    bool ok = true;
    if (player->data.size && !is_fallback)
        ok = screen_fits(screen, player->showing.rect) && dress_frame(player) &&
             decode(&player->still, screen->patch) && screen_show(screen, player->showing);
    buffer_truncate(&player->data, 0);
    return ok;
}

static bool read_header(struct player *player, const uint8_t *data, size_t size) {
    if (size != HEADER_SIZE)
        return false;
    memcpy(player->header, data, size);
    int64_t width = png_get_uint_32(data);
    int64_t height = png_get_uint_32(data + WORD);
    player->showing.rect = (struct rect){0, 0, width, height};
    return screen_open(player->screen, width, height);
}

static bool read_frame_control(struct player *player, const uint8_t *data, size_t size) {
    if (size != CONTROL_SIZE || data[CONTROL_DISPOSAL] > DISPOSAL_RESTORE || !end_frame(player))
        return false;
    int64_t left = png_get_uint_32(data + CONTROL_LEFT);
    int64_t top = png_get_uint_32(data + CONTROL_TOP);
    int64_t width = png_get_uint_32(data + CONTROL_WIDTH);
    int64_t height = png_get_uint_32(data + CONTROL_HEIGHT);
    double numerator = png_get_uint_16(data + CONTROL_NUMERATOR);
    int denominator = png_get_uint_16(data + CONTROL_DENOMINATOR);
    player->announced = true;
    player->showing = (struct showing){.rect = {left, top, left + width, top + height},
                                       .disposal = (enum disposal)data[CONTROL_DISPOSAL],
                                       .over = data[CONTROL_BLEND],
                                       .seconds = numerator / (denominator ? denominator : 100)};
    return true;
}

static bool read_chunk(struct player *player, const char *name, const uint8_t *data, size_t size) {
    struct task *task = player->screen->task;
    if (!player->screen->patch)
        return strcmp(name, "IHDR") == 0 && read_header(player, data, size);
    if (strcmp(name, "IDAT") == 0)
        return buffer_append(task, &player->data, data, size);
    if (strcmp(name, "fdAT") == 0)
        return size >= WORD && buffer_append(task, &player->data, data + WORD, size - WORD);
    if (strcmp(name, "fcTL") == 0)
        return read_frame_control(player, data, size);
    if (strcmp(name, "PLTE") == 0 || strcmp(name, "tRNS") == 0)
        add_chunk(task, &player->shared, name, data, size);
    /* The size on paper. */
    if (strcmp(name, "pHYs") == 0)
        digest_add(player->screen->digest, data, size);
    if (strcmp(name, "acTL") == 0 && size == ANIMATION_CONTROL_SIZE) {
        player->animated = true;
        player->screen->looping = png_get_uint_32(data + WORD);
    }
    return task_ok(task);
}

static bool read_chunks(struct player *player, const uint8_t *at, size_t left) {
    while (left >= CHUNK_OVERHEAD) {
        size_t size = png_get_uint_32(at);
        const uint8_t *data = at + 2 * WORD;
        if (size > left - CHUNK_OVERHEAD)
            return false;
        if (libdeflate_crc32(0, at + WORD, WORD + size) != png_get_uint_32(data + size))
            return false;
        char name[WORD + 1] = "";
        memcpy(name, at + WORD, WORD);
        if (!read_chunk(player, name, data, size))
            return false;
        if (strcmp(name, "IEND") == 0)
            return end_frame(player);
        at += CHUNK_OVERHEAD + size;
        left -= CHUNK_OVERHEAD + size;
    }
    return false;
}

bool png_play(struct screen *screen, const struct buffer *file) {
    assert(file->size >= SIGNATURE_SIZE);
    struct player player = {.screen = screen, .signature = file->data};
    bool ok = read_chunks(&player, (const uint8_t *)file->data + SIGNATURE_SIZE, file->size - SIGNATURE_SIZE);
    buffer_free(&player.shared);
    buffer_free(&player.data);
    buffer_free(&player.still);
    return ok;
}
