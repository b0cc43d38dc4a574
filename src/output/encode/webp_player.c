/* Plays a WebP, by libwebp's decoder of animations. */
#include "output/encode/screen.h"
#include <webp/demux.h>

static bool show_frames(struct screen *screen, WebPAnimDecoder *decoder) {
    WebPAnimInfo info;
    if (!WebPAnimDecoderGetInfo(decoder, &info) || info.canvas_width != screen->width ||
        info.canvas_height != screen->height)
        return false;
    screen->looping = info.loop_count;
    int began = 0;
    for (uint32_t frame = 0; frame < info.frame_count; frame++) {
        uint8_t *pixels;
        int ends;
        if (!WebPAnimDecoderGetNext(decoder, &pixels, &ends))
            return false;
        memcpy(screen->patch, pixels, (size_t)(screen->width * screen->height) * sizeof *screen->patch);
        struct showing showing = {.rect = {0, 0, screen->width, screen->height},
                                  .seconds = ((double)ends - began) / 1000};
        if (!screen_show(screen, showing))
            return false;
        began = ends;
    }
    return true;
}

bool webp_play(struct screen *screen, const struct buffer *file) {
    WebPData data = {(const uint8_t *)file->data, file->size};
    int width;
    int height;
    /* The screen comes first, so that the memory limit refuses a huge canvas before libwebp takes it. */
    if (!WebPGetInfo(data.bytes, data.size, &width, &height) || !screen_open(screen, width, height))
        return false;
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
    bool ok = decoder && show_frames(screen, decoder);
    WebPAnimDecoderDelete(decoder);
    return ok;
}
