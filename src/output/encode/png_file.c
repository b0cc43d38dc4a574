#include "output/encode/png_file.h"

#include "base/memory.h"

#include <libdeflate.h>
#include <png.h>
#include <string.h>

struct scratch {
    struct libdeflate_compressor *compressor;
    struct buffer rows;
};

static bool prepare_scratch(struct task *task, enum effort effort, void **memory) {
    static const int LEVELS[] = {[EFFORT_FAST] = 1, [EFFORT_NORMAL] = 5, [EFFORT_MAX] = 11};
    if (!*memory)
        *memory = memory_alloc(task, 1, sizeof(struct scratch));
    struct scratch *scratch = *memory;
    if (!scratch)
        return false;
    if (!scratch->compressor)
        scratch->compressor = libdeflate_alloc_compressor(LEVELS[effort]);
    return scratch->compressor || task_fail(task, FAILURE_MEMORY, "out of memory while compressing the PNG");
}

static int bits_per_pixel(const struct movie *movie) {
    if (movie->has_true_color)
        return movie->palette.transparent ? 32 : 24;
    return picture_bits_for(movie->palette.count);
}

static void color_row(const struct palette *palette, const uint8_t *inks, int64_t count, uint8_t *out) {
    for (int64_t i = 0; i < count; i++) {
        uint32_t color = palette->colors[inks[i]];
        *out++ = (uint8_t)(color >> 16);
        *out++ = (uint8_t)(color >> 8);
        *out++ = (uint8_t)color;
        if (palette->transparent)
            *out++ = inks[i] ? UINT8_MAX : 0;
    }
}

bool png_compress(struct task *task, const struct movie *movie, void **memory, const struct picture *picture,
                  struct rect rect, struct buffer *out) {
    if (!prepare_scratch(task, movie->playback.effort, memory))
        return false;
    struct scratch *scratch = *memory;
    int bits = bits_per_pixel(movie);
    /* Each row begins with its filter. */
    size_t pitch = 1 + (size_t)ceil_div(rect_width(rect) * bits, 8);
    size_t size = pitch * (size_t)rect_height(rect);
    size_t bound = libdeflate_zlib_compress_bound(scratch->compressor, size);
    if (!buffer_reserve(task, &scratch->rows, size + PACKING_SLACK) || !buffer_reserve(task, out, bound))
        return false;
    uint8_t *row = (uint8_t *)scratch->rows.data;
    for (int64_t y = rect.top; y < rect.bottom; y++) {
        row[0] = PNG_FILTER_VALUE_NONE;
        if (y > rect.top && picture_row_repeats(picture, y))
            memcpy(row, row - pitch, pitch);
        else if (movie->has_true_color)
            color_row(&movie->palette, picture_row(picture, y) + rect.left, rect_width(rect), row + 1);
        else
            picture_pack_row(picture, y, rect.left, rect_width(rect), bits, row + 1);
        row += pitch;
    }
    size_t compressed =
        libdeflate_zlib_compress(scratch->compressor, scratch->rows.data, size, out->data, bound);
    buffer_truncate(out, compressed);
    return true;
}

void png_release_scratch(void *memory) {
    struct scratch *scratch = memory;
    libdeflate_free_compressor(scratch->compressor);
    buffer_free(&scratch->rows);
    memory_free(scratch);
}

static void write_bytes(png_structp png, png_bytep bytes, size_t size) {
    output_write(png_get_io_ptr(png), bytes, size);
}

static void on_error(png_structp png, png_const_charp message) {
    task_record(png_get_error_ptr(png), FAILURE_RUN, "libpng: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void write_chunk(png_structp png, const struct chunk *chunk) {
    if (strcmp(chunk->name, "IHDR") == 0)
        png_write_sig(png);
    png_write_chunk_start(png, (png_const_bytep)chunk->name, (png_uint_32)(4 * chunk->count + chunk->size));
    for (size_t i = 0; i < chunk->count; i++) {
        png_byte bytes[4];
        png_save_uint_32(bytes, chunk->numbers[i]);
        png_write_chunk_data(png, bytes, sizeof bytes);
    }
    if (chunk->size)
        png_write_chunk_data(png, chunk->bytes, chunk->size);
    png_write_chunk_end(png);
}

bool png_put_chunk(struct sink *sink, const struct chunk *chunk) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, sink->task, on_error, on_warning);
    if (!png)
        return task_fail(sink->task, FAILURE_MEMORY, "out of memory while writing the PNG");
    png_set_write_fn(png, sink->output, write_bytes, NULL);
    if (!setjmp(png_jmpbuf(png)))
        write_chunk(png, chunk);
    png_destroy_write_struct(&png, NULL);
    return task_ok(sink->task);
}

static bool put_palette(struct sink *sink) {
    static const uint8_t FIRST_IS_CLEAR[] = {0};
    const struct palette *palette = &sink->movie->palette;
    png_color colors[COUNT_OF(palette->colors)];
    for (int i = 0; i < palette->count; i++) {
        uint32_t color = palette->colors[i];
        colors[i] = (png_color){
            .red = (png_byte)(color >> 16), .green = (png_byte)(color >> 8), .blue = (png_byte)color};
    }
    struct chunk entries = {.name = "PLTE", .bytes = colors, .size = (size_t)palette->count * sizeof *colors};
    struct chunk alphas = {.name = "tRNS", .bytes = FIRST_IS_CLEAR, .size = sizeof FIRST_IS_CLEAR};
    if (!png_put_chunk(sink, &entries))
        return false;
    if (palette->transparent)
        return png_put_chunk(sink, &alphas);
    return true;
}

static bool put_resolution(struct sink *sink) {
    static const uint8_t UNIT[] = {PNG_RESOLUTION_METER};
    const double points_per_meter = 72 / 0.0254;
    if (sink->movie->points_per_pixel == 0)
        return true;
    uint32_t pixels = (uint32_t)(points_per_meter / sink->movie->points_per_pixel + 0.5);
    uint32_t both[] = {pixels, pixels};
    return png_put_chunk(
        sink,
        &(struct chunk){
            .name = "pHYs", .numbers = both, .count = COUNT_OF(both), .bytes = UNIT, .size = sizeof UNIT});
}

bool png_put_header(struct sink *sink) {
    const struct movie *movie = sink->movie;
    uint32_t size[] = {(uint32_t)movie->width, (uint32_t)movie->height};
    uint8_t layout[] = {(uint8_t)picture_bits_for(movie->palette.count), PNG_COLOR_TYPE_PALETTE,
                        PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE, PNG_INTERLACE_NONE};
    if (movie->has_true_color) {
        layout[0] = 8;
        layout[1] = movie->palette.transparent ? PNG_COLOR_TYPE_RGB_ALPHA : PNG_COLOR_TYPE_RGB;
    }
    struct chunk header = {
        .name = "IHDR", .numbers = size, .count = COUNT_OF(size), .bytes = layout, .size = sizeof layout};
    return png_put_chunk(sink, &header) && put_resolution(sink) &&
           (movie->has_true_color || put_palette(sink));
}

bool png_put_end(struct sink *sink) {
    return png_put_chunk(sink, &(struct chunk){.name = "IEND"});
}

bool png_put_still(struct sink *sink, const struct buffer *data) {
    struct chunk image = {.name = "IDAT", .bytes = data->data, .size = data->size};
    return png_put_header(sink) && png_put_chunk(sink, &image) && png_put_end(sink);
}

bool png_encode(struct task *task, const struct picture *picture, const struct palette *palette,
                struct buffer *file) {
    struct movie movie = {.width = picture->width,
                          .height = picture->height,
                          .frames = 1,
                          .palette = *palette,
                          .playback = {.effort = EFFORT_NORMAL}};
    struct sink sink = {.task = task, .movie = &movie, .output = output_create_dry(task, file, NULL)};
    void *scratch = NULL;
    struct buffer data = {0};
    bool ok = sink.output && png_compress(task, &movie, &scratch, picture, picture_rect(picture), &data) &&
              png_put_still(&sink, &data);
    if (scratch)
        png_release_scratch(scratch);
    buffer_free(&data);
    output_destroy(sink.output);
    return ok;
}
