/* Patterns drawn from text and from pictures. */
#include "pattern/pattern.h"

#include "base/memory.h"
#include "base/pixel_font.h"

#include <png.h>

static void draw_character(struct task *task, char character, int64_t left, int64_t top,
                           struct cells *cells) {
    for (int y = 0; y < PIXEL_FONT_HEIGHT; y++)
        for (int x = 0; x < PIXEL_FONT_WIDTH; x++)
            cells_add_run(task, cells, left + x, top + y, 1, pixel_font_dot(character, x, y));
}

bool pattern_from_text(struct task *task, const char *text, struct pattern *pattern) {
    int64_t left = 0;
    int64_t top = 0;
    while (*text && task_ok(task)) {
        uint32_t code = text_next_character(&text);
        draw_character(task, pixel_font_substitute(code), left, top, &pattern->cells);
        left += PIXEL_FONT_ADVANCE;
        if (code == '\n') {
            left = 0;
            top += PIXEL_FONT_HEIGHT + 1;
        }
    }
    return task_ok(task);
}

struct pixel {
    uint8_t red, green, blue, alpha;
};

/* Darker than middle grey, when laid over white. The weights are BT.601's, in thousandths. */
static bool is_dark(struct pixel pixel) {
    const int white = 1000 * 255;
    int darkness = white - 299 * pixel.red - 587 * pixel.green - 114 * pixel.blue;
    return darkness * pixel.alpha > white / 2 * 255;
}

static bool is_opaque(struct pixel pixel) {
    return pixel.alpha > UINT8_MAX / 2;
}

/* NULL on a failure, which is in the task unless it is libpng's. */
static struct pixel *decode(struct task *task, const struct buffer *png, png_image *image) {
    if (!png_image_begin_read_from_memory(image, buffer_text(png), png->size))
        return NULL;
    image->format = PNG_FORMAT_RGBA;
    /* Viewers take 16-bit samples without a gamma chunk as sRGB, where libpng would take them as linear. */
    image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    struct pixel *pixels = memory_alloc(task, (size_t)image->width * image->height, sizeof *pixels);
    if (pixels && png_image_finish_read(image, NULL, pixels, 0, NULL))
        return pixels;
    memory_free(pixels);
    return NULL;
}

static bool has_transparency(const struct pixel *pixels, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_opaque(pixels[i]))
            return true;
    return false;
}

bool pattern_from_image(struct task *task, const struct buffer *png, struct pattern *pattern) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    struct pixel *pixels = decode(task, png, &image);
    png_image_free(&image);
    if (!pixels)
        return task_reject(task, "cannot read it as a PNG (%s); save the picture as one", image.message);
    bool (*lives)(struct pixel pixel) =
        has_transparency(pixels, (size_t)image.width * image.height) ? is_opaque : is_dark;
    for (int64_t y = 0; y < image.height && task_ok(task); y++)
        for (int64_t x = 0; x < image.width; x++)
            cells_add_run(task, &pattern->cells, x, y, 1, lives(pixels[y * image.width + x]));
    pattern->frame = (struct rect){0, 0, image.width, image.height};
    pattern->placement = PLACEMENT_FRAMED;
    memory_free(pixels);
    return task_ok(task);
}
