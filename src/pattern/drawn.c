/* Patterns drawn from text and from pictures. */
#include "pattern/pattern.h"

#include "base/font.h"
#include "base/memory.h"

#include <png.h>

bool pattern_from_text(struct task *task, const char *text, struct pattern *pattern) {
    for (int64_t left = 0, top = 0; *text && task_ok(task);) {
        uint32_t code = text_next_character(&text);
        for (int dot = 0; dot < FONT_WIDTH * FONT_HEIGHT; dot++)
            cells_add_run(task, &pattern->cells, left + dot % FONT_WIDTH, top + dot / FONT_WIDTH, 1,
                          font_dot(font_substitute(code), dot % FONT_WIDTH, dot / FONT_WIDTH));
        left = code == '\n' ? 0 : left + FONT_ADVANCE;
        top += code == '\n' ? FONT_HEIGHT + 1 : 0;
    }
    return task_ok(task);
}

bool pattern_from_image(struct task *task, const struct buffer *png, struct pattern *pattern) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint8_t *pixels = NULL;
    bool ok = png_image_begin_read_from_memory(&image, buffer_text(png), png->size);
    image.format = PNG_FORMAT_RGBA;
    /* Viewers take 16-bit samples without a gamma chunk as sRGB, where libpng would take them as linear. */
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    ok = ok && (pixels = memory_alloc(task, (size_t)image.width * image.height, 4)) &&
         png_image_finish_read(&image, NULL, pixels, 0, NULL);
    if (!ok)
        task_record(task, FAILURE_INPUT, "cannot read it as a PNG (%s); save the picture as one",
                    image.message);
    for (size_t i = 0; ok && i < (size_t)image.width * image.height; i++) {
        const uint8_t *pixel = pixels + 4 * i;
        /* Darker than middle grey, when laid over white. */
        int darkness = 255000 - 299 * pixel[0] - 587 * pixel[1] - 114 * pixel[2];
        ok = cells_add_run(task, &pattern->cells, (int64_t)(i % image.width), (int64_t)(i / image.width), 1,
                           darkness * pixel[3] > 127500 * 255);
    }
    pattern->frame = (struct rect){0, 0, image.width, image.height};
    pattern->placement = PLACEMENT_FRAMED;
    png_image_free(&image);
    memory_free(pixels);
    return ok;
}
