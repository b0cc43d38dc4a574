/* Plays a GIF through giflib. */
#include "output/encode/screen.h"

#include <gif_lib.h>
#include <string.h>

static const GraphicsControlBlock NO_CONTROL = {.TransparentColor = NO_TRANSPARENT_COLOR};

struct player {
    struct screen *screen;
    GifFileType *gif;
    GraphicsControlBlock control; /* of the next image */
};

/* One run through an image's rows. */
struct sweep {
    int first, step;
};

static int read_bytes(GifFileType *gif, GifByteType *bytes, int size) {
    struct buffer *rest = gif->UserData;
    size_t taken = (size_t)min64(size, (int64_t)rest->size);
    memcpy(bytes, rest->data, taken);
    rest->data += taken;
    rest->size -= taken;
    return (int)taken;
}

static bool read_rows(const struct player *player, const ColorMapObject *map, struct sweep sweep) {
    const GifImageDesc *image = &player->gif->Image;
    GifPixelType line[CANVAS_LIMIT];
    for (int64_t y = sweep.first; y < image->Height; y += sweep.step) {
        if (!DGifGetLine(player->gif, line, image->Width))
            return false;
        struct rgba *row = player->screen->patch + y * image->Width;
        for (int x = 0; x < image->Width; x++) {
            GifColorType color = map->Colors[line[x] < map->ColorCount ? line[x] : 0];
            uint8_t alpha = line[x] == player->control.TransparentColor ? 0 : UINT8_MAX;
            row[x] = (struct rgba){color.Red, color.Green, color.Blue, alpha};
        }
    }
    return true;
}

static bool read_pixels(const struct player *player, const ColorMapObject *map) {
    static const struct sweep INTERLACED[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}};
    if (!player->gif->Image.Interlace)
        return read_rows(player, map, (struct sweep){.first = 0, .step = 1});
    for (size_t i = 0; i < COUNT_OF(INTERLACED); i++)
        if (!read_rows(player, map, INTERLACED[i]))
            return false;
    return true;
}

static enum disposal disposal_of(int mode) {
    if (mode == DISPOSE_BACKGROUND)
        return DISPOSAL_WIPE;
    return mode == DISPOSE_PREVIOUS ? DISPOSAL_RESTORE : DISPOSAL_KEEP;
}

static bool play_image(struct player *player) {
    if (!DGifGetImageDesc(player->gif))
        return false;
    const GifImageDesc *image = &player->gif->Image;
    const ColorMapObject *map = image->ColorMap ? image->ColorMap : player->gif->SColorMap;
    struct rect rect = rect_move((struct rect){0, 0, image->Width, image->Height}, image->Left, image->Top);
    if (!map || !screen_fits(player->screen, rect) || !read_pixels(player, map))
        return false;
    struct showing showing = {.rect = rect,
                              .disposal = disposal_of(player->control.DisposalMode),
                              .over = true,
                              .seconds = player->control.DelayTime / 100.0};
    player->control = NO_CONTROL;
    return screen_show(player->screen, showing);
}

/* Each block begins with its size. */
static bool read_extension(struct player *player) {
    static const char LOOPING[] = "\x0bNETSCAPE2.0";
    int code;
    GifByteType *block;
    if (!DGifGetExtension(player->gif, &code, &block))
        return false;
    bool looping = code == APPLICATION_EXT_FUNC_CODE && block && block[0] == (GifByteType)LOOPING[0] &&
                   memcmp(block, LOOPING, sizeof LOOPING - 1) == 0;
    if (code == GRAPHICS_EXT_FUNC_CODE &&
        (!block || !DGifExtensionToGCB(block[0], block + 1, &player->control)))
        return false;
    while (block) {
        if (!DGifGetExtensionNext(player->gif, &block))
            return false;
        bool holds_repeats = looping && block && block[0] == 3 && block[1] == 1;
        if (holds_repeats)
            player->screen->looping = block[2] | block[3] << 8;
    }
    return true;
}

static bool play_records(struct player *player) {
    GifRecordType record;
    while (DGifGetRecordType(player->gif, &record)) {
        if (record == TERMINATE_RECORD_TYPE)
            return true;
        bool ok = record == IMAGE_DESC_RECORD_TYPE ? play_image(player) : read_extension(player);
        if (!ok)
            return false;
    }
    return false;
}

bool gif_play(struct screen *screen, const struct buffer *file) {
    struct buffer rest = *file;
    int error;
    GifFileType *gif = DGifOpen(&rest, read_bytes, &error);
    if (!gif)
        return false;
    /* With no count of repeats it plays once, which no count says. */
    screen->looping = -1;
    struct player player = {.screen = screen, .gif = gif, .control = NO_CONTROL};
    bool ok = screen_open(screen, gif->SWidth, gif->SHeight) && play_records(&player);
    DGifCloseFile(gif, &error);
    return ok;
}
