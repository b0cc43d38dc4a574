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

/* From 0 to 1, when it is laid over white. The weights are BT.601's. */
static double darkness_of(struct pixel pixel) {
    double brightness = (299 * pixel.red + 587 * pixel.green + 114 * pixel.blue) / (1000.0 * UINT8_MAX);
    return (1 - brightness) * pixel.alpha / UINT8_MAX;
}

static double opacity_of(struct pixel pixel) {
    return (double)pixel.alpha / UINT8_MAX;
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
        if (opacity_of(pixels[i]) < 0.5)
            return true;
    return false;
}

struct bitmap {
    const struct pixel *pixels;
    struct size size;
    double (*darkness)(struct pixel pixel);
};

/* The mean of the pixels under one cell, where the picture is so many cells. */
static double darkness_of_cell(struct bitmap bitmap, struct size cells, int64_t x, int64_t y) {
    struct rect under = {x * bitmap.size.width / cells.width, y * bitmap.size.height / cells.height,
                         ceil_div((x + 1) * bitmap.size.width, cells.width),
                         ceil_div((y + 1) * bitmap.size.height, cells.height)};
    double sum = 0;
    for (int64_t row = under.top; row < under.bottom; row++)
        for (int64_t column = under.left; column < under.right; column++)
            sum += bitmap.darkness(bitmap.pixels[row * bitmap.size.width + column]);
    return sum / rect_area(under);
}

bool pattern_from_image(struct task *task, const struct buffer *png, struct image_reading reading,
                        struct pattern *pattern) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    struct pixel *pixels = decode(task, png, &image);
    png_image_free(&image);
    if (!pixels)
        return task_reject(task, "cannot read it as a PNG (%s); save the picture as one", image.message);
    struct bitmap bitmap = {
        .pixels = pixels,
        .size = {image.width, image.height},
        .darkness = has_transparency(pixels, (size_t)image.width * image.height) ? opacity_of : darkness_of};
    struct size cells = bitmap.size;
    if (reading.width)
        cells = (struct size){reading.width,
                              max64((image.height * reading.width + image.width / 2) / image.width, 1)};
    for (int64_t y = 0; y < cells.height && task_continue(task); y++) {
        for (int64_t x = 0; x < cells.width; x++) {
            bool is_dark = 1 - darkness_of_cell(bitmap, cells, x, y) < reading.threshold;
            cells_add_run(task, &pattern->cells, x, y, 1, is_dark != reading.inverts);
        }
    }
    pattern->frame = (struct rect){0, 0, cells.width, cells.height};
    pattern->placement = PLACEMENT_FRAMED;
    memory_free(pixels);
    return task_ok(task);
}
