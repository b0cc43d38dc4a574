#include "encode/png_file.h"

#include "base/memory.h"

#include <libdeflate.h>
#include <png.h>
#include <string.h>

struct scratch {
    struct libdeflate_compressor *compressor;
    struct buffer rows;
};

bool png_compress(struct task *task, const struct movie *movie, void **memory, const struct picture *picture,
                  struct rect rect, struct buffer *out) {
    static const int LEVELS[] = {[EFFORT_FAST] = 1, [EFFORT_NORMAL] = 5, [EFFORT_MAX] = 11};
    if (!*memory && !(*memory = memory_alloc(task, 1, sizeof(struct scratch))))
        return false;
    struct scratch *scratch = *memory;
    if (!scratch->compressor &&
        !(scratch->compressor = libdeflate_alloc_compressor(LEVELS[movie->playing.effort])))
        return task_fail(task, FAILURE_MEMORY, "out of memory while compressing the PNG");
    int bits = picture_bits_for(movie->palette.count);
    size_t pitch = 1 + (size_t)ceil_div(rect_width(rect) * bits, 8), size = pitch * (size_t)rect_height(rect),
           bound = libdeflate_zlib_compress_bound(scratch->compressor, size);
    if (!buffer_reserve(task, &scratch->rows, size + 8) || !buffer_reserve(task, out, bound))
        return false;
    uint8_t *row = (uint8_t *)scratch->rows.data;
    for (int64_t y = rect.top; y < rect.bottom; y++, row += pitch) {
        row[0] = PNG_FILTER_VALUE_NONE;
        if (y > rect.top && picture_row_repeats(picture, y))
            memcpy(row, row - pitch, pitch);
        else
            picture_pack_row(picture, y, rect.left, rect_width(rect), bits, row + 1);
    }
    buffer_truncate(
        out, libdeflate_zlib_compress(scratch->compressor, scratch->rows.data, size, out->data, bound));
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

struct chunk {
    const char *name;
    const uint32_t *numbers;
    size_t words;
    const struct buffer *data;
};

static void write_chunk(png_structp png, const struct chunk *chunk) {
    if (strcmp(chunk->name, "IHDR") == 0)
        png_write_sig(png);
    png_write_chunk_start(png, (png_const_bytep)chunk->name,
                          (png_uint_32)(4 * chunk->words + (chunk->data ? chunk->data->size : 0)));
    for (size_t i = 0; i < chunk->words; i++) {
        png_byte bytes[4];
        png_save_uint_32(bytes, chunk->numbers[i]);
        png_write_chunk_data(png, bytes, sizeof bytes);
    }
    if (chunk->data)
        png_write_chunk_data(png, (png_const_bytep)chunk->data->data, chunk->data->size);
    png_write_chunk_end(png);
}

bool png_put_chunk(struct sink *sink, const char *name, const uint32_t *numbers, size_t words,
                   const struct buffer *data) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, sink->task, on_error, on_warning);
    if (!png)
        return task_fail(sink->task, FAILURE_MEMORY, "out of memory while writing the PNG");
    png_set_write_fn(png, sink->output, write_bytes, NULL);
    if (!setjmp(png_jmpbuf(png)))
        write_chunk(png, &(struct chunk){name, numbers, words, data});
    png_destroy_write_struct(&png, NULL);
    return task_ok(sink->task);
}

bool png_put_header(struct sink *sink, int64_t width, int64_t height) {
    const struct palette *palette = &sink->movie->palette;
    char layout[5] = {(char)picture_bits_for(palette->count), PNG_COLOR_TYPE_PALETTE}, colors[3 * 256],
         clear[1] = {0};
    for (int i = 0; i < 3 * palette->count; i++)
        colors[i] = (char)(palette->colors[i / 3] >> (16 - i % 3 * 8));
    return png_put_chunk(sink, "IHDR", (uint32_t[]){(uint32_t)width, (uint32_t)height}, 2,
                         &(struct buffer){layout, sizeof layout, 0}) &&
           png_put_chunk(sink, "PLTE", NULL, 0, &(struct buffer){colors, 3 * (size_t)palette->count, 0}) &&
           (!palette->transparent || png_put_chunk(sink, "tRNS", NULL, 0, &(struct buffer){clear, 1, 0}));
}

bool png_put_still(struct sink *sink, int64_t width, int64_t height, const struct buffer *data) {
    return png_put_header(sink, width, height) && png_put_chunk(sink, "IDAT", NULL, 0, data) &&
           png_put_chunk(sink, "IEND", NULL, 0, NULL);
}
